//! Donut Disc: a fat ring under dripping pink icing and sprinkles.

use crate::kit::*;

const DOUGH: Colour = 0xdb8a30;
const ICING: Colour = 0xff4a96;

pub fn toy() -> Toy {
    let dough = ring(0.42, 0.23).stretched(1.0, 0.85, 1.0);
    let drips = ball(0.095).at(0.0, 0.07, 0.64).around(9);
    let icing = dough
        .grown(0.032)
        .within(above(0.1).blend(drips, 0.08), 0.05);
    let colours = [WHITE, YELLOW, TEAL, BLUE, 0x7ddc3a];
    let sprinkle = |nth: u8| {
        let reach = [0.32, 0.52, 0.42][usize::from(nth % 3)];
        let grain =
            limb([-0.035, 0.0, 0.005, 0.02], [0.035, 0.0, 0.005, 0.02]).roll(f32::from(nth) * 67.0);
        vinyl(
            colours[usize::from(nth % 5)],
            grain.on(icing.top(0.0, reach)).yaw(f32::from(nth) * 15.0),
        )
    };
    Toy::all([
        vinyl(DOUGH, dough).airbrush(0xffd9a0, band(-0.02, 0.03), 0.04),
        Toy::all((0..24).map(sprinkle)).detail(),
        vinyl(ICING, icing),
    ])
}
