// localStorage and sessionStorage, either of which may be blocked or full. A value that cannot be
// stored is kept in memory until the page is closed.

function guardedStorage(storage: () => Storage) {
  const unstored = new Map<string, string | null>();
  return {
    get(key: string): string | null {
      try {
        return unstored.has(key) ? (unstored.get(key) ?? null) : storage().getItem(key);
      } catch {
        return null;
      }
    },
    /** Gives whether the browser stored it. */
    set(key: string, value: string | null): boolean {
      try {
        if (value === null) storage().removeItem(key);
        else storage().setItem(key, value);
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
      return !unstored.has(key);
    },
    /** Removes one page's keys. The pages of a site share its storage. */
    erase(prefix: string): void {
      try {
        for (const key of Object.keys(storage()))
          if (key.startsWith(prefix)) storage().removeItem(key);
      } catch {
        // Blocked storage holds nothing to remove.
      }
    },
  };
}

export const local = guardedStorage(() => localStorage);
export const perTab = guardedStorage(() => sessionStorage);

/** The fields of a JSON object. Text that is missing or is not JSON has none. */
export function parsed(text: string | null): Record<string, unknown> {
  try {
    return Object(JSON.parse(text ?? ""));
  } catch {
    return {};
  }
}

/** Returns the defaults in `usual`, each replaced by the field of `found` if that has its type. */
export function withDefaults<Fields extends object>(usual: Fields, found: unknown): Fields {
  const fields = new Map(Object.entries(found ?? {}));
  const kind = (value: unknown) => (Array.isArray(value) ? "list" : typeof value);
  const kept = Object.entries(usual).map(([name, value]) => [
    name,
    kind(fields.get(name)) === kind(value) ? fields.get(name) : value,
  ]);
  return Object.fromEntries(kept);
}
