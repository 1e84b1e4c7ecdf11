//! Meshes a recipe to GLB. The simplifier is C++ natively, so here the page lends npm's build of it.

use toy_maker::Simplification;
use wasm_bindgen::prelude::*;

use crate::read;

#[wasm_bindgen(typescript_custom_section)]
const SIMPLIFIER: &str = "export interface Simplifier {
  simplify(indices: Uint32Array, positions: Float32Array, attributes: Float32Array,
    weights: Float32Array, onPaintEdge: Uint8Array, targetIndices: number, targetError: number,
    isErrorAbsolute: boolean): Uint32Array;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Simplifier")]
    pub type Simplifier;

    #[allow(clippy::too_many_arguments, reason = "a `Simplification`'s fields")]
    #[wasm_bindgen(method)]
    fn simplify(
        this: &Simplifier,
        indices: &[u32],
        positions: &[f32],
        attributes: &[f32],
        weights: &[f32],
        on_paint_edge: &[u8],
        target_indices: usize,
        target_error: f32,
        is_error_absolute: bool,
    ) -> Vec<u32>;
}

impl Simplifier {
    fn run(&self, job: &Simplification) -> Vec<u32> {
        let on_paint_edge: Vec<u8> = job.on_paint_edge.iter().map(|&it| it.into()).collect();
        self.simplify(
            job.indices,
            job.positions,
            job.attributes,
            job.weights,
            &on_paint_edge,
            job.target_indices,
            job.target_error,
            job.is_error_absolute,
        )
    }
}

/// Coarser still than a draft, for a small picture.
#[wasm_bindgen]
pub fn thumbnail(recipe: &str) -> Result<Vec<u8>, String> {
    Ok(toy_maker::thumbnail(&read(recipe)?))
}

/// Coarse, and quick enough for each edit.
#[wasm_bindgen]
pub fn draft(recipe: &str) -> Result<Vec<u8>, String> {
    Ok(toy_maker::draft(&read(recipe)?))
}

/// The toy's Sculpt3D form.
#[wasm_bindgen]
pub fn sculpt(recipe: &str, simplifier: &Simplifier) -> Result<Vec<u8>, String> {
    let simplify = |job: &Simplification| simplifier.run(job);
    Ok(toy_maker::finished(&read(recipe)?, &simplify))
}

/// The toy's Simple3D form.
#[wasm_bindgen]
pub fn simple(recipe: &str, simplifier: &Simplifier) -> Result<Vec<u8>, String> {
    let simplify = |job: &Simplification| simplifier.run(job);
    Ok(toy_maker::simple(&read(recipe)?, &simplify))
}
