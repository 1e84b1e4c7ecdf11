//! The workbench: a thick top of planks with dowels, in the game's own units.

use crate::kit::*;

const PLANKS: [Colour; 8] = [
    0x94592e, 0x875029, 0x9a6034, 0x8c542c, 0x975c31, 0x834c27, 0x91572e, 0x9a6034,
];
const PLANK_WIDTH: f32 = 15.0;
const GAP: Colour = 0x2c1608;

pub fn toy() -> Toy {
    let top = wood(PLANKS[0], block(70.0, 3.0, 60.0, 1.5));
    let plank = |top: Toy, (nth, &colour): (usize, &Colour)| {
        let edge = (nth as f32 - 4.0) * PLANK_WIDTH;
        top.paint(GAP, before(edge - 0.07))
            .mark(colour, before(edge + 0.07))
    };
    let dowels = drum(0.8, 4.0, 0.4)
        .row(8, [0.0, 0.0, PLANK_WIDTH])
        .at(44.0, 0.0, 0.0)
        .mirrored();
    PLANKS
        .iter()
        .enumerate()
        .skip(1)
        .fold(top, plank)
        .paint(0x5a3018, dowels)
}
