//! Mouths, brows and cheeks. Positions are (x, y) on a head as seen from the front.

use super::{GULLET, PINK, WHITE, vinyl};
use crate::shape::{Place, Shape, above, below, cord, egg, oval, stroke};
use crate::toy::{Colour, Toy};

/// A stencil: a line whose ends are `lift` above its middle. A negative lift frowns.
pub fn smile(y: f32, wide: f32, lift: f32, pen: f32) -> Shape {
    let point = |across: f32| [across * wide, y + lift * across * across];
    stroke(pen, &[-1.0, -0.5, 0.0, 0.5, 1.0].map(point))
}

/// A stencil for both cheeks.
pub fn cheeks(x: f32, y: f32, size: f32) -> Shape {
    oval(x, y, size, size * 0.65).mirrored()
}

/// A head of this colour with an open, laughing mouth carved into it, its upper lip at `y`.
#[track_caller]
pub fn laughing(skin: Toy, head: &Shape, y: f32, wide: f32, tall: f32) -> Toy {
    let spot = head.front(0.0, y);
    let cavity = egg(wide, tall, tall * 0.8)
        .within(below(0.0), tall * 0.3)
        .on(spot);
    let tongue = egg(wide * 0.65, tall * 0.45, 1.0)
        .at(0.0, -tall * 0.85, 0.0)
        .on(spot);
    let inside = cavity.grown(0.008);
    (skin.carved(&cavity, 0.025))
        .mark(GULLET, inside.clone())
        .paint(PINK, tongue.within(inside, 0.0))
}

/// Paints an open grin with teeth and a tongue, its upper lip at `y`. For parts too thin to carve.
pub fn grinning(skin: Toy, y: f32, wide: f32, tall: f32) -> Toy {
    let mouth = oval(0.0, y, wide, tall).within(below(y), 0.0);
    let inside = mouth.grown(-tall * 0.1);
    let tongue = oval(0.0, y - tall, wide * 0.55, tall * 0.42);
    skin.mark(GULLET, mouth)
        .paint(PINK, tongue.within(inside.clone(), 0.0))
        .paint(WHITE, above(y - tall * 0.36).within(inside, 0.0))
}

/// A raised line that follows a surface through `[x, y]` points.
#[track_caller]
pub fn piping(surface: &Shape, radius: f32, points: &[[f32; 2]]) -> Shape {
    let mut path = Vec::new();
    for &[x, y] in points {
        path.push(surface.front(x, y).at.to_array());
    }
    cord(radius, &path)
}

/// Two raised brows; `points` are those of the toy's left one.
#[track_caller]
pub fn brows(colour: Colour, head: &Shape, radius: f32, points: &[[f32; 2]]) -> Toy {
    vinyl(colour, piping(head, radius, points)).mirrored()
}
