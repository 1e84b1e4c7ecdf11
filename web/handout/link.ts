// A card for players, as text and as the part of a link after its `#`. The first line is its title.

export function textOf({ title, paragraphs }: { title: string; paragraphs: string[] }): string {
  return [title, ...paragraphs].join("\n");
}

export function toFragment(text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Empty if the link is damaged. */
export function fromFragment(fragment: string): string {
  try {
    const bytes = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
    const decoder = new TextDecoder("utf-8", { fatal: true });
    return decoder.decode(Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)));
  } catch {
    return "";
  }
}
