// The worker that meshes a recipe, off the page's thread.

import { expose, transfer } from "comlink";
import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import init, * as wasm from "../../generated/wasm/toy.js";

/** A model set's form of a toy, or a coarse one: for a small picture, or while that is made. */
export type Form = "thumbnail" | "draft" | "sculpt" | "simple";

/** meshoptimizer's flag for a vertex that should be among the last to go. */
const PRIORITY = 4;

const simplifier: wasm.Simplifier = {
  simplify(indices, positions, attributes, weights, onPaintEdge, target, error, isAbsolute) {
    return MeshoptSimplifier.simplifyWithAttributes(
      indices,
      positions,
      3,
      attributes,
      weights.length,
      [...weights],
      onPaintEdge.length > 0 ? onPaintEdge.map((isOnEdge) => isOnEdge * PRIORITY) : null,
      Math.min(target, indices.length),
      error,
      isAbsolute ? ["ErrorAbsolute"] : [],
    )[0];
  },
};

const calls = {
  /** Must finish before `mesh` is called. */
  async start(kit: WebAssembly.Module): Promise<void> {
    await Promise.all([init({ module_or_path: kit }), MeshoptSimplifier.ready]);
  },
  mesh(code: string, form: Form): ArrayBuffer {
    const bytes = wasm[form](code, simplifier).buffer as ArrayBuffer;
    return transfer(bytes, [bytes]);
  },
};

export type Calls = typeof calls;

expose(calls);
