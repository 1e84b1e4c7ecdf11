// Reads the store through the local server.

import { useEffect, useState } from "preact/hooks";

export type Loaded<T> = { value: T } | { fault: string } | undefined;

export function pageOf(version: string): string {
  return `../api/versions/${encodeURIComponent(version)}/page`;
}

async function read<T>(path: string): Promise<Loaded<T>> {
  try {
    const response = await fetch(`../api/${path}`);
    return response.ok ? { value: await response.json() } : { fault: await response.text() };
  } catch {
    return { fault: "Oddforge is not answering. Start it again, then reload this page." };
  }
}

/** Reads again on coming back to the window, since lineages are made in a terminal. */
export function useStored<T>(path: string): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>();
  useEffect(() => {
    const refresh = () => void read<T>(path).then(setLoaded);
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [path]);
  return loaded;
}
