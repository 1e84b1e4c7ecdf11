/** What the worker answers, having done nothing, to a call that needs the extras before it has them. */
export const EXTRAS_MISSING = "\0extras missing";
