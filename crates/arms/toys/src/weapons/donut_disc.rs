//! Donut Disc: a fat, bitten ring under pink icing and sprinkles, whose hole is its astonished
//! mouth.

use crate::kit::*;

const DOUGH: Colour = 0xdb8a30;
const ICING: Colour = 0xff4a96;

pub fn toy() -> Toy {
    let dough = ring(0.42, 0.23).stretched(1.0, 0.85, 1.0);
    let drips = ball(0.095).at(0.0, 0.07, 0.64).around(9);
    let icing = dough
        .grown(0.032)
        .within(above(0.13).blend(drips, 0.08), 0.05);
    let throat = drum(0.32, 1.0, 0.05);
    let colours = [WHITE, YELLOW, TEAL, BLUE, 0x7ddc3a];
    let sprinkle = |nth: u8| {
        let reach = [0.32, 0.52, 0.42][usize::from(nth % 3)];
        let grain = limb([-0.045, 0.0, 0.005, 0.026], [0.045, 0.0, 0.005, 0.026])
            .roll(f32::from(nth) * 67.0);
        vinyl(
            colours[usize::from(nth % 5)],
            grain.on(icing.top(0.0, reach)).yaw(f32::from(nth) * 15.0),
        )
    };
    let eye = |x: f32| {
        Eye::iris(0.15, BLUE).bulging().set(Spot {
            at: [x, 0.29, -0.36].into(),
            normal: [0.0, 0.66, 0.75].into(),
        })
    };
    let tooth_mark = |x: f32, z: f32| drum(0.115, 1.0, 0.05).at(x, 0.0, z);
    let bite = Shape::all([
        tooth_mark(-0.15, 0.62),
        tooth_mark(0.0, 0.53),
        tooth_mark(0.15, 0.62),
        tooth_mark(0.0, 0.66),
    ])
    .yaw(75.0);
    Toy::all([
        eye(0.165),
        eye(-0.165),
        vinyl(DOUGH, dough)
            .airbrush(0xffd9a0, band(-0.02, 0.03).cut(throat.clone(), 0.0), 0.04)
            .paint(0x9a1038, throat)
            .carved(&bite, 0.02)
            .paint(CREAM, bite.grown(0.012)),
        Toy::all((0..4).chain(7..9).chain(16..24).map(sprinkle)).detail(),
        vinyl(ICING, icing).carved(&bite.grown(0.015), 0.02),
    ])
}
