//! Horns, feelers and crests. A pair grows from the scalp, and a single one from whatever is on top.

use toy_recipe::parts::Horns;
use toys::kit::*;

use super::hats;
use crate::design::*;
use crate::fitting::*;

/// The height above which a piece is clear of the eyes.
const BROW: f32 = 0.4;

pub fn horns(design: &Design, scalp: &Shape, top: &Shape) -> Toy {
    let is_crowded = hats::covers_crown(design.hat()) && !hats::fits_closely(design.hat());
    let pair = |left: Toy, place: f32| {
        let pushed = if is_crowded { place.max(58.0) } else { place };
        let (across, up) = sin_cos(pushed);
        both_sides(left.roll((place - pushed) * 0.9), scalp, across, up, 0.22)
    };
    let on_top = |piece: Toy, forwards: f32| piece.to(outwards(top, 0.0, 1.0, forwards).at);
    let horn = |path: &[[f32; 4]]| vinyl(IVORY, tube(path)).airbrush(0xd8a860, below(0.02), 0.12);
    let crest = |piece: Toy| {
        let ways = [0.5, 0.0, -0.55, -1.4].map(|forwards| vec3(0.0, 1.0, forwards));
        let spots = ways.map(|way| facing(surface(top, Vec3::ZERO, way).at, way));
        // On a flat thing, the foremost way comes out through the face.
        let is_clear = |spot: &Spot| spot.normal.z < 0.1 || spot.at.y > BROW;
        let clear = spots.into_iter().filter(is_clear);
        Toy::all(clear.map(|spot| piece.clone().standing(spot)))
    };
    match design.horns() {
        Horns::None => Toy::nothing(),
        Horns::Nubs => pair(
            horn(&[[0.0, -0.03, 0.0, 0.1], [0.07, 0.17, 0.0, 0.055]]),
            30.0,
        ),
        Horns::Devil => pair(
            horn(&[
                [0.0, -0.04, 0.0, 0.125],
                [0.13, 0.16, 0.0, 0.09],
                [0.1, 0.38, 0.02, 0.025],
            ]),
            32.0,
        ),
        Horns::Bull => pair(
            horn(&[
                [-0.04, -0.03, 0.0, 0.13],
                [0.24, 0.03, 0.0, 0.115],
                [0.4, 0.2, 0.04, 0.08],
                [0.39, 0.43, 0.1, 0.025],
            ]),
            50.0,
        ),
        Horns::Ram => {
            let curl = [
                [-0.04, -0.02, 0.0, 0.14],
                [0.18, 0.12, -0.08, 0.14],
                [0.4, -0.05, -0.12, 0.125],
                [0.4, -0.32, 0.0, 0.1],
                [0.3, -0.33, 0.2, 0.07],
                [0.34, -0.15, 0.26, 0.03],
            ];
            pair(vinyl(0xe0b878, tube(&curl)), 42.0)
        }
        Horns::Goat => pair(
            horn(&[
                [0.0, -0.04, 0.0, 0.115],
                [0.06, 0.24, -0.06, 0.1],
                [0.18, 0.44, -0.24, 0.07],
                [0.28, 0.44, -0.46, 0.025],
            ]),
            26.0,
        ),
        Horns::Antlers => pair(vinyl(0xe8c890, antler()), 28.0),
        Horns::Branches => {
            let tips = [
                leaf(0.3).at(0.42, 0.66, -0.04),
                leaf(0.26).roll(-70.0).at(0.46, 0.28, 0.0),
                leaf(0.24).roll(30.0).at(0.04, 0.5, 0.02),
            ];
            pair(
                Toy::all([vinyl(WALNUT, antler()), Toy::all(tips).detail()]),
                34.0,
            )
        }
        Horns::Antennae => {
            let stalk = cord(
                0.038,
                &[[0.0, -0.04, 0.0], [0.05, 0.22, 0.02], [0.17, 0.38, 0.08]],
            );
            pair(
                vinyl(
                    design.hair,
                    stalk.blend(ball(0.09).at(0.19, 0.4, 0.09), 0.02),
                ),
                24.0,
            )
        }
        Horns::Feelers => {
            let barbs = band(0.0, 0.012).row(4, [0.0, 0.1, 0.0]).at(0.0, 0.36, 0.0);
            let plume = vinyl(
                design.hair,
                rod(0.04, -0.05, 0.2).blend(blade(0.125, 0.5).at(0.0, 0.12, 0.0), 0.03),
            );
            pair(plume.paint(design.trim, barbs).roll(-26.0), 22.0)
        }
        Horns::Unicorn => {
            let twist = band(0.0, 0.016)
                .roll(20.0)
                .row(4, [0.0, 0.11, 0.0])
                .at(0.0, 0.24, 0.0);
            on_top(
                vinyl(0xffd860, spike(0.115, 0.52))
                    .paint(ORANGE, twist)
                    .pitch(22.0),
                0.6,
            )
        }
        Horns::Aerial => on_top(
            Toy::all([
                steel(rod(0.032, 0.0, 0.3).blend(egg(0.13, 0.07, 0.13), 0.03)),
                glow(design.accent, ball(0.095).at(0.0, 0.35, 0.0)),
            ]),
            0.0,
        ),
        Horns::Sprout => on_top(
            Toy::all([
                vinyl(LEAF, rod(0.045, -0.04, 0.16)),
                leaf(0.36).fanned(&[-52.0, 58.0]).at(0.0, 0.15, 0.0),
            ]),
            0.0,
        ),
        Horns::Spikes => crest(vinyl(design.hair, spike(0.12, 0.22))),
        Horns::Comb => {
            let comb = puffs(
                &[
                    [0.0, 0.06, 0.17, 0.115],
                    [0.0, 0.15, 0.0, 0.14],
                    [0.0, 0.06, -0.18, 0.125],
                    [0.0, 0.0, 0.0, 0.12],
                ],
                0.03,
            );
            on_top(vinyl(RED, comb.stretched(0.7, 1.2, 1.0)), 0.15)
        }
    }
}

fn antler() -> Shape {
    let beam = tube(&[
        [0.0, -0.04, 0.0, 0.07],
        [0.14, 0.22, 0.0, 0.062],
        [0.34, 0.42, -0.03, 0.055],
        [0.42, 0.7, -0.04, 0.04],
    ]);
    let tines = [
        limb([0.14, 0.22, 0.0, 0.055], [0.04, 0.52, 0.02, 0.038]),
        limb([0.16, 0.22, 0.0, 0.055], [0.48, 0.28, 0.0, 0.038]),
        limb([0.34, 0.42, -0.03, 0.05], [0.62, 0.54, -0.03, 0.036]),
    ];
    beam.blend(Shape::all(tines), 0.03)
}
