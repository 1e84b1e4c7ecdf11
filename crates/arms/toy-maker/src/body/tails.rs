//! Tails. Each starts at the origin and runs back, curling to one side so that it shows from the front.

use toy_recipe::parts::{Body, Tail};
use toys::kit::*;

use super::{Frame, cargo};
use crate::design::*;
use crate::fitting::*;
use crate::markings::{self, Mass};

pub fn tail(design: &Design, frame: &Frame, rear: &Mass, covering: &Shape) -> Toy {
    let dip = if frame.is_level { 0.0 } else { -0.45 };
    let inside = frame
        .rump
        .unwrap_or(rear.centre + Vec3::Y * rear.radii.y * dip);
    let root = surface(covering, inside, Vec3::NEG_Z).at + Vec3::Z * 0.06;
    let marked =
        |shape: Shape, tip: Vec3| markings::on_limb(design, design.flesh(shape), Vec3::ZERO, tip);
    let whip_tip = vec3(-0.66, 0.52, -0.36);
    let whip = |thick: f32| {
        tube(&[
            [0.0, 0.0, 0.04, thick],
            [-0.24, -0.04, -0.28, thick],
            [-0.58, 0.14, -0.38, thick],
            knot(whip_tip, thick),
        ])
    };
    let thick_tip = vec3(-0.72, 0.16, -0.62);
    let thick = || {
        marked(
            tube(&[
                [0.0, 0.02, 0.1, 0.22],
                [-0.06, -0.1, -0.3, 0.18],
                [-0.38, -0.1, -0.58, 0.12],
                knot(thick_tip, 0.05),
            ]),
            thick_tip,
        )
    };
    let tail = match design.tail() {
        Tail::None => return Toy::nothing(),
        Tail::Thin => marked(whip(0.078), whip_tip).paint(design.trim, ball(0.15).to(whip_tip)),
        Tail::Tuft => Toy::all([
            design.flesh(whip(0.055)),
            vinyl(design.hair, spike(0.125, 0.22).to(whip_tip)),
        ]),
        Tail::Devil => Toy::all([
            design.flesh(whip(0.055)),
            design.flesh(
                plate(&[[-0.14, -0.02], [0.14, -0.02], [0.0, 0.24]], 0.05, 0.035).to(whip_tip),
            ),
        ]),
        Tail::Bushy => {
            let brush = tube(&[
                [0.0, 0.0, 0.04, 0.1],
                [-0.2, 0.06, -0.3, 0.2],
                [-0.48, 0.34, -0.42, 0.25],
                [-0.6, 0.74, -0.36, 0.06],
            ]);
            design
                .flesh(brush)
                .mark(design.trim, ball(0.34).at(-0.62, 0.8, -0.36))
        }
        Tail::Puff => design.moulded(design.trim, ball(0.18).at(0.0, 0.02, -0.14)),
        Tail::Curly => design.flesh(
            coil([0.03, 0.1], 0.045, 0.34, 2.0)
                .pitch(-70.0)
                .at(0.0, 0.0, 0.02),
        ),
        Tail::Lizard => thick(),
        Tail::Flame => Toy::all([
            thick(),
            flame(design.hair)
                .scaled(0.55)
                .to(thick_tip - Vec3::Y * 0.05),
        ]),
        Tail::Spiked => {
            let barbs = [
                [-0.06, 0.02, -0.32],
                [-0.3, -0.02, -0.53],
                [-0.56, 0.06, -0.62],
            ]
            .map(|[x, y, z]| spike(0.085, 0.2).at(x, y, z));
            Toy::all([
                thick(),
                vinyl(
                    design.hair,
                    Shape::all(barbs).and(spike(0.11, 0.24).roll(45.0).to(thick_tip)),
                ),
            ])
        }
        Tail::Stinger => {
            let joints = [
                [0.0, 0.02, -0.08, 0.18],
                [-0.05, 0.16, -0.32, 0.17],
                [-0.12, 0.42, -0.44, 0.16],
                [-0.2, 0.7, -0.44, 0.15],
                [-0.28, 0.95, -0.34, 0.145],
                [-0.34, 1.14, -0.16, 0.18],
            ];
            let sting = tube(&[
                [-0.34, 1.16, -0.08, 0.11],
                [-0.36, 1.18, 0.14, 0.07],
                [-0.37, 1.05, 0.3, 0.025],
            ]);
            Toy::all([
                design.flesh(puffs(&joints, 0.03)),
                vinyl(design.hair, sting),
            ])
        }
        Tail::Fish => {
            let end = vec3(-0.28, 0.0, -0.48);
            design.flesh(
                limb([0.0, 0.0, 0.08, 0.22], knot(end, 0.09))
                    .blend(blade(0.14, 0.46).fanned(&[8.0, 88.0]).to(end), 0.04),
            )
        }
        Tail::Fan => Toy::all([-44.0, -15.0, 15.0, 44.0].map(|turn| {
            vinyl(design.hair, blade(0.13, 0.66))
                .paint(design.trim, oval(0.0, 0.48, 0.055, 0.07))
                .roll(turn)
        }))
        .pitch(-42.0),
        Tail::Flat => design
            .moulded(design.hair, egg(0.26, 0.07, 0.44).at(0.0, 0.0, -0.36))
            .paint(
                darker(design.hair),
                block(1.0, 1.0, 0.012, 0.01)
                    .row(4, [0.0, 0.0, 0.14])
                    .at(0.0, 0.0, -0.44),
            )
            .pitch(24.0)
            .yaw(28.0),
    };
    // It droops to pass under a load.
    let is_laden = !frame.is_level && cargo::is_cargo(design.back());
    let tail = tail.pitch(if is_laden { -35.0 } else { 0.0 });
    // A serpent has already tapered to a point.
    let tail = tail.scaled(if design.body() == Body::Serpent {
        0.6
    } else {
        1.0
    });
    // The left hand is the more often empty, which leaves room on that side.
    tail.flipped().to(root)
}
