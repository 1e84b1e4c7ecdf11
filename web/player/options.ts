// What the page's address asks for after its `#`, such as `#seed=7&lang=pt&hints=off`.

export function option(name: "seed" | "lang" | "hints" | "level" | "watch"): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

export const showsHints = () => option("hints") !== "off";
