//! What grows from a back or hangs on it: wings, shells, capes and keys.

use toy_recipe::Kind;
use toy_recipe::parts::{Back, Size};
use toys::kit::*;

use super::cargo;
use crate::design::*;
use crate::fitting::*;
use crate::markings::Mass;

/// `is_level` is whether the back faces up, and not behind.
pub fn back(design: &Design, mass: &Mass, is_level: bool, head: &Mass) -> Toy {
    let size = design.scale(Size::Gear, 0.25);
    // A direction from the mass: `along` the spine towards the head, and `aside` to the left.
    let way = |along: f32, aside: f32| {
        if is_level {
            vec3(aside, 1.0, along)
        } else {
            vec3(aside, along, -1.0)
        }
    };
    let root = |along: f32, aside: f32| {
        facing(
            surface(&mass.shape, mass.centre, way(along, aside)).at,
            way(along, aside),
        )
    };
    let middle = root(0.0, 0.0);
    let wings = |left: Toy| {
        let at = root(0.35, 0.35).at - middle.normal * 0.04;
        left.scaled(size)
            .roll(if is_level { 14.0 } else { 0.0 })
            .yaw(18.0)
            .to(at)
            .mirrored()
    };
    let bristling = |places: &[[f32; 2]], piece: Toy| {
        Toy::all(
            places
                .iter()
                .map(|&[along, aside]| piece.clone().scaled(size).standing(root(along, aside))),
        )
    };
    // A pack is built upright, against a back that is at z = 0.
    let strapped = |pack: Toy| {
        pack.scaled(size)
            .pitch(if is_level { 90.0 } else { 0.0 })
            .to(middle.at)
    };
    let key = || {
        let key = brass(key_blank()).scaled(if is_level { 0.62 } else { 0.8 } * size);
        if is_level {
            key.pitch(90.0).yaw(30.0).to(root(-0.3, 0.0).at)
        } else {
            key.roll(90.0).joint(Joint::Key, [0.0; 3]).to(middle.at)
        }
    };
    match design.back() {
        Back::None if design.kind == Kind::Monster => key(),
        Back::None => Toy::nothing(),
        Back::Key => key(),
        Back::Cape => cape(design, mass, is_level),
        Back::Bat => wings(bat_wing(design)),
        Back::Feathers => wings(feathered_wing(lighter(design.trim), design.trim)),
        Back::Buzz => wings(Toy::all([(-48.0, 1.1), (-88.0, 0.85)].map(
            |(turn, long)| {
                vinyl(0xd4f0ff, blade(0.22, long))
                    .paint(0x8cc8f0, block(0.012, 1.0, 1.0, 0.01))
                    .roll(turn)
            },
        ))),
        Back::Moth => {
            let lobe = |turn: f32, wide: f32, long: f32| {
                let eye =
                    |share: f32| egg(wide * share, wide * share, 1.0).at(0.0, long * 0.64, 0.0);
                let wing = plate(
                    &[
                        [0.0, 0.1],
                        [wide * 0.5, long * 0.7],
                        [-wide * 0.5, long * 0.7],
                    ],
                    0.05,
                    wide * 0.55,
                );
                vinyl(darker(design.accent), wing.clone())
                    .mark(design.accent, wing.grown(-0.045).stretched(1.0, 1.0, 20.0))
                    .paint(design.trim, eye(0.5))
                    .paint(design.hair, eye(0.26))
                    .roll(turn)
            };
            wings(Toy::all([
                lobe(-56.0, 0.42, 1.2),
                lobe(-108.0, 0.3, 0.9).at(0.0, 0.0, -0.03),
            ]))
        }
        Back::Shell => shell(design, mass, is_level),
        Back::Spines => bristling(
            &[[0.9, 0.0], [0.2, 0.0], [-0.4, 0.0], [-1.2, 0.0]],
            vinyl(design.hair, spike(0.16, 0.3).stretched(0.6, 1.0, 1.0)),
        ),
        Back::Fin => {
            let fin = plate(
                &[[-0.24, -0.06], [0.24, -0.06], [0.3, 0.48], [0.0, 0.32]],
                0.06,
                0.05,
            )
            .yaw(90.0);
            strapped(design.flesh(fin.pitch(-90.0).scaled(1.3).at(0.0, 0.12, 0.0)))
        }
        Back::Quills => {
            let rows = [0.8, 0.1, -0.7].into_iter().flat_map(|along| {
                [-1.5, -0.5, 0.5, 1.5].map(|aside| [along * (1.0 + 0.3 * f32::abs(aside)), aside])
            });
            bristling(
                &Vec::from_iter(rows),
                vinyl(design.hair, spike(0.13, 0.38)).airbrush(
                    lighter(design.hair),
                    above(0.36),
                    0.1,
                ),
            )
        }
        Back::Crystals => {
            let outline = plate(
                &[
                    [-0.07, -0.1],
                    [0.07, -0.1],
                    [0.13, 0.46],
                    [0.0, 0.74],
                    [-0.13, 0.46],
                ],
                0.2,
                0.025,
            );
            let prism = outline.clone().within(outline.yaw(90.0), 0.02).yaw(35.0);
            bristling(
                &[
                    [0.4, 0.0],
                    [0.9, 1.3],
                    [0.9, -1.3],
                    [-0.5, 0.7],
                    [-0.5, -0.7],
                ],
                vinyl(design.accent, prism).airbrush(WHITE, above(0.6), 0.25),
            )
        }
        Back::Pack => strapped(Toy::all([
            vinyl(
                design.accent,
                block(0.32, 0.32, 0.2, 0.13).at(0.0, 0.0, -0.14),
            )
            .paint(darker(design.accent), above(0.1)),
            vinyl(CREAM, drum(0.13, 0.46, 0.06).roll(90.0).at(0.0, 0.38, -0.2)).paint(
                WALNUT,
                block(0.03, 1.0, 1.0, 0.02).at(0.24, 0.0, 0.0).mirrored(),
            ),
        ])),
        Back::Jets => {
            let tank = vinyl(design.accent, rod(0.16, -0.14, 0.24)).paint(WHITE, band(0.08, 0.05));
            let jet = Toy::all([
                tank,
                vinyl(STONE, turned(&[[0.11, -0.36], [0.05, -0.24]], 0.03)),
            ])
            .at(0.19, 0.0, -0.26);
            strapped(Toy::all([
                vinyl(WHITE, block(0.28, 0.22, 0.13, 0.08).at(0.0, 0.0, -0.06)),
                jet.mirrored(),
            ]))
        }
        _ => cargo::carried(design, mass, is_level, head),
    }
}

/// The left one, from the origin.
pub fn feathered_wing(colour: Colour, tips: Colour) -> Toy {
    let feather = |turn: f32, long: f32| blade(0.16, long).roll(turn);
    let feathers = Shape::all([
        feather(-46.0, 1.3),
        feather(-64.0, 1.2),
        feather(-83.0, 1.04),
        feather(-103.0, 0.85),
    ]);
    vinyl(
        colour,
        feathers.blend(egg(0.3, 0.24, 0.1).roll(35.0).at(0.26, 0.16, 0.0), 0.04),
    )
    .airbrush(tips, ball(3.0).cut(ball(0.9), 0.0), 0.2)
}

fn bat_wing(design: &Design) -> Toy {
    let (wrist, tips) = ([0.58, 0.72], [[1.3, 0.62], [1.08, 0.1], [0.6, -0.14]]);
    let outline = [
        [0.0, 0.0],
        wrist,
        tips[0],
        [1.02, 0.42],
        tips[1],
        [0.74, 0.14],
        tips[2],
        [0.34, 0.02],
    ];
    let bone =
        |[x, y]: [f32; 2], thick: f32| limb([wrist[0], wrist[1], 0.0, 0.07], [x, y, 0.0, thick]);
    let bones = Shape::all(tips.map(|tip| bone(tip, 0.045))).and(bone([0.0, 0.0], 0.085));
    Toy::all([
        vinyl(design.accent, plate(&outline, 0.04, 0.03)),
        design.flesh(bones),
    ])
}

fn cape(design: &Design, mass: &Mass, is_level: bool) -> Toy {
    let Mass { centre, radii, .. } = *mass;
    if is_level {
        let blanket = mass.shape.grown(0.05).within(
            block(1.0, 0.5, radii.z * 0.62, 0.1).to(centre + Vec3::Y * 0.4),
            0.03,
        );
        return cloth(design.accent, blanket).mark(YELLOW, below(centre.y - 0.02));
    }
    let drop = (radii.y * 1.9).min(centre.y + radii.y * 0.7 - 0.12);
    let folds = limb(
        [0.0, 0.0, radii.x * 0.55, 0.08],
        [0.0, -drop, radii.x + 0.3, 0.15],
    )
    .around(9);
    let bell = turned(
        &[[radii.x + 0.32, -drop - 0.3], [radii.x * 0.68, 0.1]],
        0.04,
    )
    .blend(folds, 0.1);
    let cape = bell
        .hollow(0.075)
        .within(band(-drop / 2.0, drop / 2.0), 0.03)
        .within(behind(-0.04), 0.03);
    cloth(design.accent, cape)
        .paint(YELLOW, below(0.08 - drop))
        .stretched(1.12, 1.0, radii.z / radii.x)
        .pitch(14.0)
        .to(centre + Vec3::Y * radii.y * 0.72)
}

pub(super) fn shell(design: &Design, mass: &Mass, is_level: bool) -> Toy {
    let Mass { centre, radii, .. } = *mass;
    let (long, deep) = if is_level {
        (radii.z, radii.y)
    } else {
        (radii.y, radii.z)
    };
    let dome = egg(radii.x + 0.16, deep + 0.26, long + 0.14);
    let scute = |way: Vec3| ball(0.2).on(surface(&dome, Vec3::ZERO, way));
    let scutes = Shape::all(
        [Vec3::Y]
            .into_iter()
            .chain((0..6u8).map(|nth| direction(f32::from(nth) * 60.0, 38.0)))
            .map(scute),
    );
    let rim = ring(1.0, 0.11).stretched(radii.x + 0.16, 0.7, long + 0.14);
    let shell = Toy::all([
        vinyl(design.hair, dome.clone().within(above(0.0), 0.03))
            .mark(mix(design.hair, YELLOW, 0.35), scutes),
        vinyl(lighter(design.hair), rim),
    ]);
    if is_level {
        shell.to(centre)
    } else {
        shell.pitch(-90.0).to(centre - Vec3::Z * 0.12)
    }
}
