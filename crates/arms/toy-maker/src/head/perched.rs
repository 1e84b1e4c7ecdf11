//! Hats that perch on a head. Each is built on the origin, with a base about 0.4 in radius.

use toy_recipe::parts::Hat;
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;

fn brim(radius: f32, curl: f32) -> Shape {
    turned(
        &[
            [0.3, 0.0],
            [radius * 0.75, 0.0],
            [radius, curl],
            [radius * 0.72, 0.01],
        ],
        0.04,
    )
}

/// None for a hat that is fitted to the head.
pub fn perched(design: &Design) -> Option<Toy> {
    let felt = design.felt;
    let banded = |colour, shape, ribbon| {
        vinyl(colour, shape).mark(ribbon, drum(0.5, 0.055, 0.02).at(0.0, 0.12, 0.0))
    };
    Some(match design.hat() {
        Hat::None => Toy::nothing(),
        Hat::Chef => {
            let puff = ball(0.24)
                .at(0.0, 0.48, 0.27)
                .around(6)
                .blend(ball(0.3).at(0.0, 0.54, 0.0), 0.03);
            vinyl(
                WHITE,
                drum(0.38, 0.17, 0.05).at(0.0, 0.14, 0.0).blend(puff, 0.03),
            )
            .paint(0xd8dce8, band(0.2, 0.012))
        }
        Hat::Crown => {
            let point = spike(0.1, 0.24)
                .blend(ball(0.055).at(0.0, 0.27, 0.0), 0.01)
                .pitch(16.0)
                .at(0.0, 0.13, 0.33);
            Toy::all([
                brass(
                    drum(0.4, 0.09, 0.04)
                        .at(0.0, 0.07, 0.0)
                        .blend(point.around(6), 0.03),
                ),
                vinyl(felt, egg(0.31, 0.2, 0.31).at(0.0, 0.15, 0.0)),
                vinyl(TEAL, egg(0.06, 0.065, 0.045).at(0.0, 0.08, 0.4)).detail(),
            ])
        }
        Hat::Tiara => {
            let point =
                |turn: f32, tall: f32| spike(0.07, tall).pitch(10.0).at(0.0, 0.0, 0.24).yaw(turn);
            let points = Shape::all([
                point(0.0, 0.3),
                point(42.0, 0.2),
                point(-42.0, 0.2),
                point(84.0, 0.13),
                point(-84.0, 0.13),
            ]);
            Toy::all([
                brass(drum(0.29, 0.05, 0.045).blend(points, 0.03)),
                vinyl(felt, ball(0.065).at(0.0, 0.11, 0.3)),
            ])
        }
        Hat::Wizard => {
            let cone = tube(&[
                [0.0, 0.0, 0.0, 0.39],
                [0.0, 0.36, -0.03, 0.24],
                [0.06, 0.68, -0.08, 0.12],
                [0.28, 0.8, -0.1, 0.045],
            ]);
            let hat = banded(
                felt,
                brim(0.7, -0.02).blend(cone.within(above(0.0), 0.0), 0.05),
                design.accent,
            );
            hat.paint(YELLOW, star(0.11, 1.0).at(0.02, 0.38, 0.0).cast())
        }
        Hat::Top => banded(
            SLATE,
            brim(0.56, 0.04).blend(turned(&[[0.31, 0.0], [0.35, 0.52]], 0.04), 0.02),
            felt,
        ),
        Hat::Cowboy => {
            let crown = egg(0.38, 0.42, 0.4)
                .within(above(0.0), 0.0)
                .cut(egg(0.07, 0.1, 0.4).at(0.0, 0.45, 0.0), 0.08);
            let wings = egg(0.9, 0.62, 1.7)
                .at(0.0, 0.62, 0.0)
                .hollow(0.085)
                .within(drum(0.7, 0.3, 0.05), 0.03);
            banded(felt, wings.blend(crown, 0.04), darker(felt))
        }
        Hat::Straw => {
            let weave = ring(0.52, 0.012)
                .and(ring(0.64, 0.012))
                .stretched(1.0, 12.0, 1.0);
            banded(
                STRAW,
                brim(0.74, -0.03).blend(egg(0.39, 0.34, 0.39).within(above(0.0), 0.0), 0.03),
                felt,
            )
            .paint(0xc89430, weave)
        }
        Hat::Pirate => {
            let outline = [
                [-0.68, 0.06],
                [-0.4, 0.2],
                [-0.22, 0.44],
                [0.22, 0.44],
                [0.4, 0.2],
                [0.68, 0.06],
                [0.0, 0.02],
            ];
            let flap = plate(&outline, 0.07, 0.07);
            let bones = stroke(0.02, &[[-0.13, 0.08], [0.13, 0.2]])
                .mirrored()
                .and(oval(0.0, 0.28, 0.095, 0.085));
            let front = vinyl(0xe8a93e, flap.clone())
                .mark(SLATE, flap.grown(-0.04).stretched(1.0, 1.0, 6.0))
                .paint(WHITE, bones)
                .paint(INK, oval(0.04, 0.28, 0.022, 0.026).mirrored());
            Toy::all([
                front.pitch(-10.0).at(0.0, 0.0, 0.33),
                vinyl(SLATE, egg(0.44, 0.36, 0.42).within(above(-0.03), 0.04)),
            ])
        }
        Hat::Cavalier => {
            let plume = tube(&[
                [0.3, 0.14, 0.2, 0.05],
                [0.44, 0.42, 0.05, 0.12],
                [0.42, 0.58, -0.25, 0.14],
                [0.46, 0.42, -0.58, 0.06],
            ]);
            let hat = banded(
                felt,
                brim(0.68, 0.05).blend(egg(0.38, 0.36, 0.38).within(above(0.0), 0.0), 0.03),
                YELLOW,
            );
            Toy::all([hat, vinyl(WHITE, plume)]).roll(10.0)
        }
        Hat::Peaked => Toy::all([
            vinyl(
                felt,
                turned(&[[0.37, 0.0], [0.37, 0.13], [0.5, 0.26], [0.3, 0.32]], 0.05),
            )
            .mark(SLATE, below(0.11)),
            vinyl(INK, egg(0.36, 0.045, 0.3).pitch(8.0).at(0.0, 0.0, 0.32)),
            brass(star(0.11, 0.04).pitch(20.0).at(0.0, 0.2, 0.48)),
        ]),
        Hat::Beret => vinyl(
            felt,
            egg(0.54, 0.18, 0.52)
                .roll(-10.0)
                .at(0.07, 0.15, 0.0)
                .blend(ring(0.35, 0.06), 0.05)
                .blend(rod(0.04, 0.2, 0.39).at(0.1, 0.0, 0.0), 0.02),
        ),
        Hat::Party => {
            let stripes = band(0.0, 0.045)
                .roll(18.0)
                .row(3, [0.0, 0.19, 0.0])
                .at(0.0, 0.32, 0.0);
            Toy::all([
                vinyl(felt, turned(&[[0.32, 0.0], [0.02, 0.7]], 0.04)).paint(WHITE, stripes),
                vinyl(YELLOW, ball(0.1).at(0.0, 0.76, 0.0)),
            ])
        }
        Hat::Fez => Toy::all([
            vinyl(felt, turned(&[[0.32, 0.0], [0.24, 0.36]], 0.04)),
            vinyl(
                YELLOW,
                tube(&[
                    [0.0, 0.41, 0.0, 0.035],
                    [0.26, 0.41, 0.08, 0.03],
                    [0.36, 0.26, 0.12, 0.035],
                    [0.39, 0.14, 0.13, 0.06],
                ]),
            ),
        ]),
        Hat::Kettle => Toy::all([
            steel(
                brim(0.64, -0.09)
                    .blend(egg(0.43, 0.38, 0.43).within(above(0.0), 0.0), 0.03)
                    .blend(egg(0.04, 0.43, 0.45).within(above(0.05), 0.0), 0.02),
            ),
            vinyl(felt, ring(0.42, 0.04).at(0.0, 0.08, 0.0)),
        ]),
        Hat::Bearskin => Toy::all([
            cloth(0x2c2834, block(0.43, 0.44, 0.42, 0.32).at(0.0, 0.34, 0.0)),
            vinyl(felt, blade(0.08, 0.44).at(0.44, 0.2, 0.1)),
            brass(ring(0.39, 0.04)),
        ]),
        Hat::Scholar => Toy::all([
            vinyl(
                SLATE,
                drum(0.37, 0.11, 0.04)
                    .at(0.0, 0.09, 0.0)
                    .and(block(0.46, 0.04, 0.46, 0.035).yaw(40.0).at(0.0, 0.22, 0.0)),
            ),
            vinyl(
                YELLOW,
                tube(&[
                    [0.0, 0.27, 0.0, 0.04],
                    [0.48, 0.27, 0.16, 0.028],
                    [0.56, 0.14, 0.19, 0.03],
                    [0.57, -0.02, 0.19, 0.06],
                ]),
            ),
        ]),
        Hat::Halo => Toy::all([
            glow(
                0xffd84c,
                ring(0.34, 0.055)
                    .at(0.0, 0.0, 0.34)
                    .pitch(24.0)
                    .at(0.0, 0.48, -0.3),
            ),
            brass(limb([0.0, -0.04, 0.0, 0.03], [0.0, 0.48, -0.3, 0.03])),
        ]),
        Hat::Bow => bow(felt).scaled(0.38).roll(-16.0).at(0.06, 0.12, 0.04),
        Hat::Flower => blossom(felt)
            .scaled(0.3)
            .pitch(-35.0)
            .roll(-20.0)
            .at(0.1, 0.1, 0.06),
        Hat::Mushroom => {
            let dome = egg(0.8, 0.58, 0.76).cut(below(-0.02), 0.14);
            let spot = |way: Vec3| ball(0.11 + 0.05 * way.y).on(surface(&dome, Vec3::Y * 0.1, way));
            vinyl(felt, dome.clone())
                .mark(CREAM, below(0.07))
                .mark(
                    WHITE,
                    Shape::all(spread(22).filter(|way| way.y > 0.2).map(spot)),
                )
                .at(0.0, -0.04, -0.04)
        }
        Hat::Saucepan => Toy::all([
            steel(
                drum(0.44, 0.19, 0.07)
                    .at(0.0, 0.17, 0.0)
                    .blend(ring(0.45, 0.04), 0.02),
            ),
            vinyl(
                SLATE,
                limb([0.42, 0.08, 0.0, 0.055], [0.98, 0.14, 0.0, 0.075]),
            )
            .yaw(-20.0),
        ])
        .roll(8.0),
        Hat::Bell => bell().at(0.0, 0.88, 0.0).scaled(0.78),
        Hat::Storm => {
            let cloud = puffs(
                &[
                    [0.0, 0.42, -0.1, 0.27],
                    [0.3, 0.32, -0.1, 0.21],
                    [-0.3, 0.33, -0.1, 0.22],
                    [0.0, 0.14, -0.1, 0.2],
                ],
                0.03,
            );
            Toy::all([
                vinyl(0x585c84, cloud.stretched(1.3, 1.0, 1.0)).airbrush(
                    0x9ca4c8,
                    above(0.55),
                    0.2,
                ),
                lightning()
                    .scaled(0.62)
                    .roll(38.0)
                    .at(0.66, 0.12, -0.04)
                    .mirrored(),
            ])
        }
        _ => return None,
    })
}
