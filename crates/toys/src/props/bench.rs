//! The workbench: thick planks with dowels, in the game's own units.

use crate::kit::*;

const PLANKS: [Colour; 7] = [
    0xb4733a, 0xa5652f, 0xbb7c42, 0xaa6a34, 0xb87840, 0xa2612e, 0xb06f38,
];
const HALF_PLANK: f32 = 7.5;

pub fn toy() -> Toy {
    let plank = |(nth, colour): (usize, Colour)| {
        let dowels = drum(0.7, 3.0, 0.6)
            .row(2, [0.0, 0.0, 8.0])
            .at(41.0, 0.0, 0.0)
            .mirrored();
        wood(colour, block(60.0, 2.0, HALF_PLANK - 0.02, 0.45))
            .paint(WALNUT, dowels)
            .at(0.0, 0.0, (nth as f32 - 3.0) * HALF_PLANK * 2.0)
    };
    Toy::all(PLANKS.into_iter().enumerate().map(plank))
}
