//! Donut Disc: a fat ring under pink icing and sprinkles, whose hole is its astonished mouth.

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
    let face = icing.clone().pitch(90.0);
    let eyes = Toy::all([
        Eye::iris(0.135, BLUE).pair(&face, 0.17, 0.33),
        brows(
            WALNUT,
            &face.grown(0.01),
            0.03,
            &[[0.09, 0.52], [0.2, 0.52], [0.31, 0.45]],
        )
        .detail(),
    ]);
    Toy::all([
        eyes.face_up(),
        vinyl(DOUGH, dough)
            .airbrush(0xffd9a0, band(-0.02, 0.03).cut(throat.clone(), 0.0), 0.04)
            .paint(0x9a1038, throat),
        Toy::all((0..9).chain(16..24).map(sprinkle)).detail(),
        vinyl(ICING, icing),
    ])
}
