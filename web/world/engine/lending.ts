// What passes between the worker and its WebAssembly.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Frees what the engine lent, whatever `use` does. */
export function borrow<Lent extends { free(): void }, Result>(
  lent: Lent,
  use: (lent: Lent) => Result,
) {
  try {
    return use(lent);
  } finally {
    lent.free();
  }
}
