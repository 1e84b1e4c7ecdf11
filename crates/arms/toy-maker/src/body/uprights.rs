//! The body plans that stand up like a person, on legs or on something else.

use toy_recipe::parts::{Body, Neck, Outfit};
use toys::kit::*;

use super::legs::leg;
use super::{Build, Frame};
use crate::design::*;
use crate::fitting::*;
use crate::markings::Mass;

pub(super) fn frame(design: &Design, build: Build) -> Option<Frame> {
    let Build {
        head,
        girth,
        height,
        limbs,
    } = build;
    // A chest of these proportions, whose underside is at `base`.
    let chest = |[x, y, z]: [f32; 3], base: f32| {
        Mass::egg(
            vec3(x * girth, y * height, z * girth),
            Vec3::Y * (base + y * height),
        )
    };
    let biped = |chest: Mass, head_share: f32, brawn: f32| {
        let hip = chest.centre + chest.radii * vec3(0.5, -0.6, 0.0);
        Frame {
            legs: legs(leg(design, hip, brawn), hip.to_array()),
            brawn,
            ..Frame::upright(chest, head * head_share)
        }
    };
    let on = |chest: Mass, extra: Toy| Frame {
        extra,
        ..Frame::upright(chest, head)
    };
    Some(match design.body() {
        Body::Upright => biped(chest([0.45, 0.46, 0.39], 0.3 * limbs), 1.0, 1.0),
        Body::Chubby => biped(chest([0.62, 0.55, 0.55], 0.17 * limbs), 0.97, 1.12),
        Body::Lanky => biped(chest([0.35, 0.47, 0.31], 0.5 * limbs), 0.92, 0.8),
        Body::Brawny => {
            let mut chest = chest([0.58, 0.54, 0.46], 0.27 * limbs);
            let Mass { centre, radii, .. } = chest;
            let shoulders =
                egg(radii.x * 1.15, radii.y * 0.6, radii.z).to(centre + Vec3::Y * radii.y * 0.32);
            chest.shape = egg(radii.x * 0.85, radii.y, radii.z * 0.95)
                .to(centre)
                .blend(shoulders, 0.1);
            biped(chest, 0.88, 1.45)
        }
        Body::Boxy => {
            let mut chest = chest([0.47, 0.39, 0.36], 0.38 * limbs);
            chest.shape = block(chest.radii.x, chest.radii.y, chest.radii.z, 0.12).to(chest.centre);
            let mut frame = biped(chest, 0.95, 1.0);
            frame.heads[0].at.y += 0.07;
            frame.extra = control_panel(design, &frame.masses[0]);
            frame
        }
        Body::Robed => {
            let mut chest = chest([0.46, 0.5, 0.42], 0.2);
            let skirt = turned(
                &[[0.58 * girth, 0.12], [0.34 * girth, chest.centre.y + 0.1]],
                0.06,
            );
            chest.shape = chest.shape.blend(skirt, 0.08);
            let hip = vec3(0.22, 0.3, 0.4 * girth);
            Frame {
                legs: legs(leg(design, hip, 0.9), hip.to_array()),
                ..Frame::upright(chest, head)
            }
        }
        Body::Bean => {
            let (scale, base) = (head * 1.35, 0.32 * limbs);
            if is_dressed(design) {
                biped(chest([0.46, 0.32, 0.4], base * 0.8), 1.25, 0.95)
            } else {
                let hip = vec3(0.22 * girth, base + 0.26, 0.0);
                let frame = Frame::all_head(Vec3::Y * (base + 0.5 * scale), scale);
                Frame {
                    legs: legs(leg(design, hip, 0.9), hip.to_array()),
                    brawn: 0.9,
                    ..frame
                }
            }
        }
        Body::Bird => {
            let mut chest = chest([0.5, 0.46, 0.52], 0.34 * limbs);
            let stern = limb(
                knot(chest.centre, chest.radii.x * 0.8),
                knot(chest.centre + vec3(0.0, 0.04, -0.62 * girth), 0.14),
            );
            chest.shape = chest.shape.blend(stern, 0.08);
            let rump = Some(chest.centre + vec3(0.0, 0.04, -0.62 * girth));
            let mut frame = Frame {
                rump,
                ..biped(chest, 0.92, 0.9)
            };
            frame.heads[0].at.z += 0.12;
            frame
        }
        Body::Mermaid => {
            let chest = chest([0.4, 0.42, 0.36], 0.36);
            let wide = 0.37 * girth;
            let tail = tube(&[
                [0.0, 0.52, 0.0, wide],
                [0.08, 0.3, 0.14, wide * 0.82],
                [0.46, 0.2, 0.22, 0.19],
                [0.78, 0.3, 0.12, 0.12],
                [0.88, 0.52, 0.06, 0.08],
            ]);
            let fluke = blade(0.16, 0.52).fanned(&[-52.0, 24.0]).at(0.88, 0.5, 0.06);
            let scales = hoop(0.07, 0.013)
                .within(below(0.0), 0.0)
                .cast()
                .row(3, [0.18, 0.0, 0.0])
                .row(2, [0.09, -0.14, 0.0])
                .at(0.06, 0.42, 0.0);
            on(
                chest,
                Toy::all([
                    vinyl(design.clothes, tail).paint(lighter(design.clothes), scales),
                    vinyl(lighter(design.clothes), fluke),
                ]),
            )
        }
        Body::Ghost => {
            let mut chest = chest([0.46, 0.44, 0.41], 0.42);
            let wisp = tube(&[
                [0.0, 0.72, 0.0, 0.38 * girth],
                [-0.04, 0.36, -0.02, 0.26],
                [0.16, 0.14, -0.08, 0.15],
                [0.48, 0.16, -0.12, 0.09],
                [0.62, 0.36, -0.12, 0.04],
            ]);
            chest.shape = chest.shape.blend(wisp, 0.1);
            on(chest, Toy::nothing())
        }
        Body::Whirl => {
            let chest = chest([0.48, 0.33, 0.44], 0.9 * height);
            let turn = |nth: u8| {
                let (share, sway) = (f32::from(nth) / 5.0, sin_cos(f32::from(nth) * 75.0).0);
                let gust = drum((0.14 + 0.52 * share) * girth, 0.12 * height, 0.1)
                    .roll(sway * 9.0)
                    .at(sway * 0.1, (0.11 + share * 0.84) * height, 0.0);
                design.moulded(
                    if nth.is_multiple_of(2) {
                        design.skin
                    } else {
                        design.trim
                    },
                    gust,
                )
            };
            on(chest, Toy::all((0..6).map(turn)))
        }
        Body::Stump => {
            let mut chest = chest([0.44, 0.5, 0.42], 0.16);
            let root = tube(&[
                [0.0, 0.44, 0.2, 0.2],
                [0.0, 0.17, 0.46 * girth, 0.15],
                [0.06, 0.08, 0.78 * girth, 0.07],
            ]);
            chest.shape = drum(0.42 * girth, chest.radii.y, 0.16)
                .to(chest.centre)
                .blend(root.yaw(36.0).around(5), 0.1);
            on(chest, Toy::nothing())
        }
        Body::Pot => {
            let pot = turned(&[[0.32 * girth, 0.05], [0.44 * girth, 0.46]], 0.05)
                .and(drum(0.55 * girth, 0.085, 0.05).at(0.0, 0.48, 0.0));
            let pot = vinyl(0xdc6c38, pot)
                .mark(0x54341c, drum(0.45 * girth, 0.05, 0.02).at(0.0, 0.58, 0.0))
                .paint(CREAM, band(0.24, 0.03));
            Frame {
                brawn: 0.85,
                ..on(chest([0.3, 0.4, 0.28], 0.46), pot)
            }
        }
        _ => return None,
    })
}

/// Whether a toy that is all head needs a little chest to wear things on.
pub fn is_dressed(design: &Design) -> bool {
    design.outfit() != Outfit::None || design.neck() != Neck::None
}

pub fn robe(design: &Design, shape: &Shape) -> Toy {
    vinyl(design.clothes, shape.clone()).mark(design.accent, below(0.17))
}

fn control_panel(design: &Design, chest: &Mass) -> Toy {
    if design.outfit() != Outfit::None {
        return Toy::nothing();
    }
    let lamp = |colour, x| vinyl(colour, ball(0.05).at(x, 0.0, 0.04));
    let lamps = Toy::all([lamp(RED, -0.14), lamp(YELLOW, 0.0), lamp(TEAL, 0.14)]);
    Toy::all([vinyl(NAVY, block(0.25, 0.13, 0.04, 0.035)), lamps.detail()])
        .to(chest.centre + Vec3::Z * chest.radii.z)
}
