// Small values in the browser's own storage, which may be blocked or full. What cannot be stored
// still lasts until the page is closed.

function shelf(storage: () => Storage) {
  const unstored = new Map<string, string | null>();
  return {
    get(key: string): string | null {
      try {
        return unstored.has(key) ? (unstored.get(key) ?? null) : storage().getItem(key);
      } catch {
        return null;
      }
    },
    set(key: string, value: string | null): void {
      try {
        if (value === null) storage().removeItem(key);
        else storage().setItem(key, value);
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
    },
    /** Removes what is WorldForge's. Other pages of the site share the storage. */
    erase(): void {
      try {
        for (const key of Object.keys(storage()))
          if (key.startsWith("worldforge.")) storage().removeItem(key);
      } catch {
        // Blocked storage holds nothing to remove.
      }
    },
  };
}

export const local = shelf(() => localStorage);
export const perTab = shelf(() => sessionStorage);

export function parsed(text: string | null): Record<string, unknown> {
  try {
    return Object(JSON.parse(text ?? ""));
  } catch {
    return {};
  }
}
