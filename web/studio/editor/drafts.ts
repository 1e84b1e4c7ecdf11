// Unsaved edits, which outlive the page. Each is kept with the rules that it was made to.

import { recall, remember } from "../remembered.ts";

/**
 * Versions of different stores can share an id, so a draft's key also has a digest of its rules.
 * The first release left that out, and its key is the second.
 */
function keysOf(id: string, original: string): [string, string] {
  const digest = [...original].reduce((sum, it) => (Math.imul(sum, 31) + it.charCodeAt(0)) | 0, 0);
  return [`draft.${id}.${digest}`, `draft.${id}`];
}

function read(key: string, original: string): string | undefined {
  const kept = recall(key);
  return kept?.startsWith(`${original}\0`) ? kept.slice(original.length + 1) : undefined;
}

/** `id` names the version as the address does, so an example and its copy have a draft each. */
export function draftOf(id: string, original: string): string {
  const [key, earlier] = keysOf(id, original);
  return read(key, original) ?? read(earlier, original) ?? original;
}

export function keepDraft(id: string, original: string, text: string): void {
  const [key, earlier] = keysOf(id, original);
  remember(key, text === original ? null : `${original}\0${text}`);
  if (read(earlier, original) !== undefined) remember(earlier, null);
}
