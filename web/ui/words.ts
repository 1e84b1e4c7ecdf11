// Fills in the templates of translated text, and gives the message of an error.

/** Puts each value in place of its `{name}`. */
export function fill(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
