//! The workbench: a thick top of knotted planks with dowels, in the game's own units.

use crate::kit::*;

/// From the back: each plank's width and colour, and how far along it its knot is.
const PLANKS: [(f32, Colour, f32); 9] = [
    (16.0, 0x8c542c, -20.0),
    (11.0, 0xa46a38, 6.0),
    (14.0, 0x804622, 24.0),
    (10.0, 0xa06434, -39.0),
    (17.0, 0x8a4e28, -29.0),
    (12.0, 0xa86c36, 29.5),
    (15.0, 0x844a26, -1.0),
    (11.0, 0x9e6032, -27.0),
    (14.0, 0x8e5228, 8.0),
];
const KNOT: Colour = 0x5a2e14;

pub fn toy() -> Toy {
    let mut edge = -60.0;
    Toy::all(PLANKS.map(|(width, colour, knot_x)| {
        edge += width;
        plank(width, colour, knot_x).at(0.0, 0.0, edge - width / 2.0)
    }))
}

/// Each is a part of its own, so that its long edges stay straight.
fn plank(width: f32, colour: Colour, knot_x: f32) -> Toy {
    let rings = ring(1.3, 0.1)
        .and(ball(0.62).at(0.2, 0.0, 0.15))
        .at(0.0, 3.04, 0.0);
    let knot = inlay(colour, 2.1)
        .airbrush(0x68381a, drum(1.3, 4.0, 0.1), 0.6)
        .paint(KNOT, rings)
        .stretched(1.7, 1.0, 1.0);
    let dowels = inlay(0x5a3018, 1.1).at(44.0, 0.0, 0.0).mirrored();
    let marks = Toy::all([knot.at(knot_x, 0.0, 1.0), dowels]);
    Toy::all([
        wood(colour, block(70.0, 3.0, width / 2.0 + 0.2, 0.7)).emphasis(2.0),
        marks.detail(),
    ])
}

/// A knot is a solid that barely stands out of its plank. Paint on so large a part would come out
/// as polygons.
fn inlay(colour: Colour, radius: f32) -> Toy {
    wood(colour, drum(radius, 0.6, 0.4).at(0.0, 2.44, 0.0)).emphasis(4.0)
}
