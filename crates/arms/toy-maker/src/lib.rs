//! Gives a toy's recipe a shape, from the same kit as the built-in toys, and meshes it.
//!
//! Each model is a plain GLB that faces +Z, with the built-in toys' materials and moving parts.

mod assembly;
mod body;
mod design;
mod fitting;
mod head;
mod markings;
mod things;
mod weapon;

use toy_recipe::{Kind, Recipe};

use toys::mesh::{self, Grid, Piece};
pub use toys::mesh::{Simplification, Simplifier};
#[cfg(not(target_family = "wasm"))]
pub use toys::native::simplify;

pub use assembly::Assembly;

const THUMBNAIL: Grid = Grid {
    across_toy: 18.0,
    across_part: [4.0, 16.0],
    most_cells: 3_000.0,
    refinements: 1,
    is_hasty: true,
};
const DRAFT: Grid = Grid {
    across_toy: 24.0,
    across_part: [6.0, 22.0],
    most_cells: 8_000.0,
    refinements: 2,
    is_hasty: true,
};
const FINISHED: Grid = Grid {
    across_toy: 64.0,
    across_part: [12.0, 80.0],
    most_cells: 70_000.0,
    refinements: 3,
    is_hasty: false,
};

/// Good enough for a picture of about 100 pixels.
pub fn thumbnail(recipe: &Recipe) -> Vec<u8> {
    glb(&mesh::sketch(&Assembly::of(recipe).toy(), THUMBNAIL))
}

/// Coarse, and quick enough to follow each edit.
pub fn draft(recipe: &Recipe) -> Vec<u8> {
    glb(&draft_pieces(recipe))
}

/// As fine as a toy of Sculpt3D.
pub fn finished(recipe: &Recipe, simplifier: Simplifier) -> Vec<u8> {
    glb(&finished_pieces(recipe, simplifier))
}

/// The toy as Simple3D has it.
pub fn simple(recipe: &Recipe, simplifier: Simplifier) -> Vec<u8> {
    glb(&simple_pieces(recipe, simplifier))
}

pub fn glb(pieces: &[Piece]) -> Vec<u8> {
    toys::glb::plain("toy", pieces)
}

pub fn triangles(pieces: &[Piece]) -> usize {
    let meshes = pieces.iter().flat_map(|piece| &piece.meshes);
    meshes.map(|(_, mesh)| mesh.indices.len() / 3).sum()
}

pub fn draft_pieces(recipe: &Recipe) -> Vec<Piece> {
    mesh::sketch(&Assembly::of(recipe).toy(), DRAFT)
}

pub fn finished_pieces(recipe: &Recipe, simplifier: Simplifier) -> Vec<Piece> {
    let triangles = match recipe.kind {
        Kind::Hero => 24_000,
        Kind::Weapon => 5_500,
        Kind::Monster => 6_000,
    };
    mesh::sculpt(&Assembly::of(recipe).toy(), FINISHED, triangles, simplifier)
}

pub fn simple_pieces(recipe: &Recipe, simplifier: Simplifier) -> Vec<Piece> {
    mesh::block_out(&Assembly::of(recipe).toy().simplified(), simplifier)
}

/// A square PNG of the toy, turned a little, on nothing.
#[cfg(not(target_family = "wasm"))]
pub fn portrait(pieces: &[Piece], side: usize) -> Vec<u8> {
    let picture = toys::picture::draw(pieces, side, -22.0, 16.0);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.side as u32, picture.side as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(picture.pixels.as_flattened()));
    written.expect("the pixels fill the picture, and memory takes any write");
    bytes
}
