//! Pieces that several toys share: limbs, gloves, keys, seams, steam and ornaments.

use super::{WHITE, brass, vapour, vinyl};
use crate::shape::{
    Place, Shape, ball, band, below, block, disc, drum, egg, limb, ring, stroke, tube,
};
use crate::toy::{Colour, Joint, Toy};

/// Both arms, from the left one and its shoulder.
pub fn arms(left: Toy, shoulder: [f32; 3]) -> Toy {
    left.joint(Joint::ArmLeft, shoulder).mirrored()
}

/// Both legs, from the left one and its hip.
pub fn legs(left: Toy, hip: [f32; 3]) -> Toy {
    left.joint(Joint::FootLeft, hip).mirrored()
}

/// A left boot standing on the origin, its leg reaching to `top`.
pub fn boot(size: f32, top: f32) -> Shape {
    let foot = egg(size, size * 0.95, size * 1.4).at(0.0, size * 0.4, size * 0.35);
    let leg = limb(
        [0.0, size, 0.0, size * 0.75],
        [-0.02, top, 0.0, size * 0.78],
    );
    foot.blend(leg, size * 0.5)
        .cut(below(0.0), size * 0.25)
        .yaw(12.0)
}

/// A left foot with three webbed toes, standing on the origin.
pub fn webbed_foot(length: f32) -> Shape {
    let toe = limb([0.0, 0.08, 0.0, 0.08], [0.0, 0.065, length, 0.065]);
    let web = egg(length * 0.5, 0.05, length * 0.55).at(0.0, 0.055, length * 0.45);
    Shape::all([-28.0, 0.0, 28.0].map(|spread| toe.clone().yaw(spread)))
        .blend(web, 0.05)
        .yaw(20.0)
}

/// A left boxing glove about 0.6 across, its wrist at the origin and its knuckles up.
pub fn boxing_glove(colour: Colour) -> Toy {
    let back = block(0.22, 0.26, 0.17, 0.165).at(0.0, 0.34, -0.03);
    let curl = limb([-0.07, 0.45, 0.12, 0.165], [0.07, 0.45, 0.12, 0.165]);
    let thumb = limb([-0.15, 0.17, 0.08, 0.1], [-0.25, 0.3, 0.16, 0.085]);
    Toy::all([
        vinyl(colour, back.blend(curl, 0.04).blend(thumb, 0.02)),
        vinyl(WHITE, drum(0.175, 0.09, 0.05).at(0.0, 0.03, 0.0)).paint(colour, band(0.03, 0.02)),
    ])
}

/// A knot at the origin, its two ends flying out behind.
pub fn ribbon_ends() -> Shape {
    let end = tube(&[
        [0.0, 0.0, 0.0, 0.07],
        [0.16, 0.04, -0.22, 0.11],
        [0.36, -0.04, -0.42, 0.06],
    ]);
    end.stretched(1.0, 0.5, 1.0)
        .mirrored()
        .blend(ball(0.09), 0.02)
}

/// A brass [`key_blank`] that turns.
pub fn wind_up_key() -> Toy {
    brass(key_blank()).joint(Joint::Key, [0.0; 3])
}

/// A wind-up key that goes in at the origin and sticks out behind, about 1 wide.
pub fn key_blank() -> Shape {
    let shaft = limb([0.0, 0.0, 0.15, 0.075], [0.0, 0.0, -0.42, 0.075]);
    let bow = ring(0.175, 0.08).at(0.24, 0.0, -0.48);
    shaft.blend(bow.mirrored(), 0.06)
}

/// A stencil: a seam from one `[x, y]` to another, crossed by `count` stitches.
pub fn seam([x, y]: [f32; 2], [to_x, to_y]: [f32; 2], count: u16, pen: f32) -> Shape {
    let (run, rise) = (to_x - x, to_y - y);
    let reach = pen * 3.0 / (run * run + rise * rise).sqrt();
    let stitch = stroke(
        pen,
        &[[rise * reach, -run * reach], [-rise * reach, run * reach]],
    );
    let step = [run / f32::from(count), rise / f32::from(count), 0.0];
    stitch
        .row(count, step)
        .at(x + run / 2.0, y + rise / 2.0, 0.0)
}

/// A wisp of steam about 1 tall, rising from the origin.
pub fn wisp() -> Toy {
    vapour(tube(&[
        [0.0, 0.0, 0.0, 0.04],
        [0.1, 0.25, 0.0, 0.09],
        [-0.08, 0.55, 0.0, 0.12],
        [0.06, 0.82, 0.0, 0.08],
        [0.02, 1.0, 0.0, 0.035],
    ]))
}

/// A brass flower of radius 1, facing the front.
pub fn rosette() -> Toy {
    let petals = egg(0.22, 0.16, 0.4)
        .at(0.0, 0.04, 0.58)
        .around(8)
        .pitch(90.0);
    let boss = ball(0.27).at(0.0, 0.0, 0.08);
    brass(petals.blend(boss, 0.05).blend(disc(0.55, 0.08, 0.07), 0.04))
}
