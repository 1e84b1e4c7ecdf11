//! Big things that are carried on a back. Each stands on the origin, and stays upright.

use toy_recipe::parts::{Back, Size};
use toys::kit::*;

use super::backs::shell;
use crate::design::*;
use crate::fitting::*;
use crate::markings::Mass;

pub fn is_cargo(back: Back) -> bool {
    use Back::*;
    matches!(
        back,
        Spiral | Tower | Grove | Island | Chest | Boat | Bridge | Hive
    )
}

pub fn carried(design: &Design, mass: &Mass, is_level: bool, head: &Mass) -> Toy {
    let size = design.scale(Size::Gear, 0.22);
    let load = load(design).scaled(size);
    let behind_head = head.centre.z - head.radii.z - 0.3 * size;
    if is_level {
        let base = if design.back() == Back::Tower {
            shell(design, mass, true)
        } else {
            Toy::nothing()
        };
        let z = mass
            .centre
            .z
            .min(behind_head)
            .max(mass.centre.z - mass.radii.z * 0.45);
        let top = surface(
            &along_with(&mass.shape, &base),
            mass.centre.with_z(z),
            Vec3::Y,
        )
        .at;
        return Toy::all([base, load.to(top - Vec3::Y * 0.1)]);
    }
    // It rides high on a porter's frame, to show over the shoulders.
    let back = surface(&mass.shape, mass.centre, Vec3::NEG_Z).at;
    let seat = vec3(
        0.0,
        mass.centre.y + mass.radii.y * 0.7,
        behind_head.min(back.z - 0.2),
    );
    let strut = vinyl(
        WALNUT,
        limb(
            knot(back + vec3(0.12, -0.08, 0.08), 0.08),
            knot(seat + vec3(0.12, 0.04, 0.0), 0.07),
        ),
    );
    Toy::all([strut.mirrored(), load.scaled(1.1).to(seat)])
}

fn load(design: &Design) -> Toy {
    match design.back() {
        Back::Tower => {
            let merlons = block(0.085, 0.09, 0.06, 0.03).at(0.0, 1.02, 0.35).around(6);
            let walls =
                turned(&[[0.36, 0.0], [0.3, 0.76], [0.38, 0.8], [0.38, 0.93]], 0.04).and(merlons);
            let courses = band(0.42, 0.012).row(4, [0.0, 0.19, 0.0]);
            let flag = Toy::all([
                vinyl(WALNUT, rod(0.03, 0.9, 1.45)),
                vinyl(
                    design.accent,
                    plate(&[[0.0, 1.44], [0.36, 1.33], [0.0, 1.22]], 0.035, 0.025),
                ),
            ]);
            Toy::all([
                vinyl(0xc0bcc4, walls)
                    .paint(0x7c7884, courses)
                    .mark(INK, rod(0.06, 0.48, 0.6).cast().around(4)),
                flag,
            ])
        }
        Back::Grove => {
            let fir = |x: f32, z: f32, size: f32| {
                let tiers = turned(
                    &[[0.3, 0.26], [0.1, 0.54], [0.22, 0.54], [0.0, 0.95]],
                    0.035,
                );
                Toy::all([vinyl(WALNUT, rod(0.07, 0.0, 0.3)), vinyl(0x248c40, tiers)])
                    .scaled(size)
                    .at(x, 0.02, z)
            };
            Toy::all([
                vinyl(0x68b030, egg(0.46, 0.17, 0.46)),
                fir(0.16, -0.12, 1.25),
                fir(-0.24, 0.04, 0.9),
                fir(0.24, 0.24, 0.6),
            ])
        }
        Back::Island => {
            let trunk = vinyl(
                TIMBER,
                tube(&[
                    [0.0, 0.1, 0.0, 0.09],
                    [0.1, 0.55, 0.0, 0.07],
                    [0.04, 1.0, 0.0, 0.06],
                ]),
            );
            let frond = vinyl(
                LEAF,
                tube(&[
                    [0.0, 0.0, 0.0, 0.04],
                    [0.0, 0.12, 0.24, 0.075],
                    [0.0, -0.08, 0.52, 0.035],
                ])
                .stretched(1.9, 1.0, 1.0),
            );
            let nuts = vinyl(WALNUT, ball(0.075).at(0.0, -0.08, 0.09).around(3));
            Toy::all([
                vinyl(0xf8dc8c, egg(0.5, 0.24, 0.52)).mark(0x68c038, above(0.17)),
                trunk,
                Toy::all([frond.around(6), nuts]).at(0.04, 1.0, 0.0),
            ])
        }
        Back::Chest => {
            let chest = block(0.46, 0.22, 0.32, 0.04)
                .at(0.0, 0.22, 0.0)
                .and(drum(0.32, 0.46, 0.04).roll(90.0).at(0.0, 0.44, 0.0));
            let bands = block(0.05, 1.0, 1.0, 0.02)
                .at(0.3, 0.0, 0.0)
                .mirrored()
                .and(band(0.44, 0.04));
            Toy::all([
                vinyl(0x9c5424, chest).mark(YELLOW, bands),
                brass(block(0.08, 0.1, 0.04, 0.03).at(0.0, 0.42, 0.33)),
            ])
        }
        Back::Boat => {
            let hull = egg(0.85, 0.44, 0.4)
                .within(below(0.0), 0.03)
                .cut(egg(0.74, 0.26, 0.3).at(0.0, 0.03, 0.0), 0.03)
                .at(0.0, 0.42, 0.0);
            let sail = vinyl(
                WHITE,
                plate(&[[0.05, 0.62], [0.55, 0.62], [0.05, 1.26]], 0.04, 0.03),
            )
            .paint(design.accent, band(0.8, 0.06));
            Toy::all([
                vinyl(TIMBER, hull)
                    .mark(design.accent, above(0.32))
                    .paint(WALNUT, band(0.18, 0.012)),
                vinyl(WALNUT, rod(0.04, 0.1, 1.34)),
                sail,
            ])
        }
        Back::Bridge => {
            let span = plate(
                &[
                    [-1.15, 0.0],
                    [1.15, 0.0],
                    [1.15, 0.5],
                    [0.5, 0.92],
                    [-0.5, 0.92],
                    [-1.15, 0.5],
                ],
                0.2,
                0.04,
            );
            let arches = disc(0.3, 1.0, 0.02).at(0.66, 0.06, 0.0).mirrored();
            let post = |x: f32, y: f32| rod(0.045, y, y + 0.26).at(x, 0.0, 0.0);
            let rail = cord(
                0.045,
                &[[0.0, 1.22, 0.0], [0.5, 1.18, 0.0], [1.12, 0.8, 0.0]],
            )
            .and(Shape::all([
                post(0.17, 0.94),
                post(0.52, 0.9),
                post(0.82, 0.72),
                post(1.12, 0.53),
            ]));
            let stones = vinyl(0xb8b0ac, span.cut(arches.clone(), 0.03))
                .mark(0x847c7c, arches.grown(0.1))
                .paint(0x847c7c, band(0.62, 0.012).row(2, [0.0, 0.18, 0.0]));
            Toy::all([
                stones,
                vinyl(0xb8542c, rail.mirrored()).row(2, [0.0, 0.0, 0.3]),
            ])
        }
        Back::Hive => {
            let coils = [(0.1, 0.32), (0.3, 0.35), (0.5, 0.3), (0.68, 0.2)]
                .map(|(y, radius)| ring(radius, 0.125).at(0.0, y, 0.0));
            let skep = vinyl(
                0xf8b428,
                Shape::all(coils).blend(egg(0.33, 0.46, 0.33).at(0.0, 0.42, 0.0), 0.02),
            )
            .mark(INK, oval(0.0, 0.3, 0.1, 0.1).around(3));
            let bee = |x: f32, y: f32, z: f32| {
                let body = vinyl(YELLOW, egg(0.15, 0.11, 0.11))
                    .mark(INK, block(0.022, 1.0, 1.0, 0.02).row(3, [0.095, 0.0, 0.0]));
                let wire = vinyl(SLATE, limb([0.0, 0.5, 0.0, 0.024], [x, y, z, 0.024]));
                Toy::all([
                    Toy::all([
                        body,
                        vinyl(
                            WHITE,
                            blade(0.065, 0.2).fanned(&[-24.0, 24.0]).at(0.0, 0.06, 0.0),
                        ),
                    ])
                    .at(x, y, z),
                    wire.detail(),
                ])
            };
            Toy::all([
                skep,
                bee(0.62, 0.82, 0.1),
                bee(-0.6, 0.72, 0.1),
                bee(-0.2, 1.14, -0.1),
            ])
        }
        _ => {
            let whorl = coil([0.48, 0.03], 0.032, 0.0, 2.5)
                .pitch(90.0)
                .cast()
                .yaw(90.0)
                .mirrored();
            let shell = egg(0.38, 0.55, 0.55).blend(egg(0.46, 0.28, 0.28), 0.04);
            vinyl(design.accent, shell)
                .paint(lighter(design.accent), whorl)
                .at(0.0, 0.46, 0.0)
        }
    }
}
