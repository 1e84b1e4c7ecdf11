//! Arms, hands, and the holding of things clear of the head and the floor.

use toy_recipe::parts::{Hands, Outfit, Size, Slot, Thing};
use toys::kit::*;

use super::{Frame, outfits};
use crate::design::*;
use crate::fitting::*;
use crate::markings::{self, Mass};
use crate::{Assembly, things};

pub fn arms(
    design: &Design,
    frame: &Frame,
    chest: &Mass,
    length: f32,
    obstacles: &Shape,
) -> Assembly {
    let mut assembly = Assembly::default();
    let is_holding = design.held() != Thing::None || design.spare() != Thing::None;
    let is_armless =
        design.hands() == Hands::None || design.hands() == Hands::Paws && !frame.has_arms;
    if is_armless && !is_holding {
        return assembly;
    }
    let rise = if frame.masses.is_empty() { -0.3 } else { 0.42 };
    let side = surface(
        &chest.shape,
        chest.centre + Vec3::Y * chest.radii.y * rise,
        Vec3::X,
    )
    .at;
    let shoulder = side - Vec3::X * 0.07;
    let are_joints_free = frame
        .legs
        .parts
        .iter()
        .all(|part| !matches!(part.joint, Some((Joint::ArmLeft, _))));
    for (slot, thing) in [(Slot::Spare, design.spare()), (Slot::Held, design.held())] {
        let is_raised = thing != Thing::None
            || matches!(
                design.hands(),
                Hands::Boxing | Hands::Pincers | Hands::Claws | Hands::Twigs | Hands::Tentacles
            );
        let reach = if is_raised {
            vec3(0.4, -0.1, 0.28)
        } else {
            vec3(0.36, -0.26, 0.12)
        };
        let mut hand = shoulder + reach * length.max(0.85) * frame.brawn.max(1.0).sqrt();
        hand.y = hand.y.max(0.3);
        // Forelegs are where the hand would be.
        if frame.is_level {
            hand += vec3(0.08, 0.12, 0.34);
        }
        // Both arms are built as the left one, and the right one is then mirrored.
        let held = things::thing(design, thing)
            .toy
            .scaled(design.scale(Size::Gear, 0.25));

        let (hand, held) = hold(hand, held, obstacles);
        let hung = |piece: Toy| {
            let piece = if are_joints_free {
                piece.joint(Joint::ArmLeft, shoulder.to_array())
            } else {
                piece
            };
            if slot == Slot::Held {
                piece.flipped()
            } else {
                piece
            }
        };
        assembly.add(Slot::Hands, hung(arm(design, shoulder, hand, frame.brawn)));
        assembly.add(slot, hung(held));
    }
    assembly
}

/// Moves the hand out, and leans the thing out, until both are clear. Gives the hand's place, and
/// the thing in it.
fn hold(mut hand: Vec3, thing: Toy, obstacles: &Shape) -> (Vec3, Toy) {
    let mut probes = vec![(Vec3::ZERO, 0.14)];
    for part in &thing.parts {
        let bounds = part.shape.bounds();
        let room = (bounds.size().x / 2.0).clamp(0.06, 0.3);
        probes.extend([0.25, 0.55, 0.85].map(|share| {
            (
                bounds
                    .centre()
                    .with_y(bounds.min.y + bounds.size().y * share),
                room,
            )
        }));
        hand.y = hand.y.max(0.04 - bounds.min.y);
    }
    let pose = |step: u8| {
        let step = f32::from(step);
        Affine3A::IDENTITY
            .pitch(10.0)
            .roll(-8.0 - 4.5 * step)
            .to(hand + vec3(0.045, 0.0, 0.035) * step)
    };
    let is_clear = |pose: &Affine3A| {
        probes
            .iter()
            .all(|&(probe, room)| obstacles.distance(pose.transform_point3(probe)) > room)
    };
    let pose = (0..7).map(pose).find(is_clear).unwrap_or_else(|| pose(7));
    (pose.translation.into(), thing.moved(pose))
}

/// The left one.
fn arm(design: &Design, shoulder: Vec3, hand: Vec3, brawn: f32) -> Toy {
    let thick = 0.105 * brawn;
    let elbow = shoulder.midpoint(hand) + vec3(0.04, -0.06, -0.05);
    let bent = |root: f32, end: f32| {
        tube(&[
            knot(shoulder, root),
            knot(elbow, (root + end) / 2.0),
            knot(hand, end),
        ])
    };
    // A hand is built at the origin, with its fingers along Z.
    let wrist = facing(hand, hand - elbow);
    let mitt = |size: f32| {
        ball(size)
            .blend(
                ball(size * 0.45).at(-size * 0.5, size * 0.7, size * 0.15),
                0.03,
            )
            .on(wrist)
    };
    let bare = |shape: Shape| markings::on_limb(design, design.flesh(shape), shoulder, hand);
    let plain = || bare(bent(thick * 1.15, thick));
    let whole = |size: f32| bare(bent(thick * 1.15, thick).blend(mitt(size), 0.04));
    let lengthways = facing(shoulder, hand - shoulder);
    let long = shoulder.distance(hand);
    let mut sleeve = outfits::sleeves(design);
    let arm = match design.hands() {
        Hands::Paws | Hands::None => whole(thick + 0.035),
        Hands::Fists => whole(thick + 0.095).paint(
            darker(design.skin),
            block(0.012, 0.3, 0.08, 0.01)
                .row(3, [0.085, 0.0, 0.0])
                .at(0.0, 0.0, thick + 0.09)
                .on(wrist),
        ),
        Hands::Gloves => Toy::all([
            plain(),
            vinyl(
                WHITE,
                mitt(thick + 0.05).blend(hoop(thick, 0.045).at(0.0, 0.0, -0.13).on(wrist), 0.01),
            ),
        ]),
        Hands::Boxing => Toy::all([
            plain(),
            boxing_glove(design.accent)
                .pitch(28.0)
                .roll(-12.0)
                .to(hand - Vec3::Y * 0.04),
        ]),
        Hands::Claws => {
            let claw = spike(0.045, 0.17).pitch(100.0).at(0.0, 0.0, thick);
            Toy::all([
                whole(thick + 0.045),
                vinyl(
                    IVORY,
                    Shape::all([-32.0, 0.0, 32.0].map(|spread| claw.clone().yaw(spread))).on(wrist),
                ),
            ])
        }
        Hands::Pincers => {
            let claw = egg(0.24, 0.33, 0.16).at(0.0, 0.22, 0.0).cut(
                plate(&[[0.0, 0.2], [0.14, 0.62], [-0.14, 0.62]], 1.0, 0.015),
                0.03,
            );
            Toy::all([
                bare(bent(thick, thick * 0.8)),
                design
                    .flesh(claw)
                    .airbrush(design.trim, above(0.5), 0.12)
                    .pitch(30.0)
                    .roll(-18.0)
                    .to(hand),
            ])
        }
        Hands::Flippers => bare(
            egg(0.085, 0.18, long * 0.68)
                .at(0.0, 0.0, long * 0.56)
                .on(lengthways),
        ),
        Hands::Wings => {
            sleeve = None;
            let feather = |turn: f32, share: f32| {
                egg(0.075, 0.13, long * share)
                    .at(0.0, 0.0, long * share * 0.9)
                    .pitch(turn)
            };
            let wing = Shape::all([
                feather(-4.0, 0.78),
                feather(20.0, 0.68),
                feather(44.0, 0.55),
            ]);
            design
                .flesh(wing)
                .mark(design.hair, ball(3.0).cut(ball(long * 0.95), 0.0))
                .roll(-35.0)
                .on(lengthways)
        }
        Hands::Robot => {
            let pincer = ring(0.115, 0.065)
                .cut(block(0.04, 0.2, 0.15, 0.02).at(0.0, 0.0, 0.14), 0.03)
                .at(0.0, 0.0, 0.08);
            let ribs = hoop(0.075, 0.032)
                .row(3, [0.0, 0.0, 0.08])
                .on(facing(elbow, hand - shoulder));
            Toy::all([
                vinyl(design.accent, ball(0.15).to(shoulder)),
                vinyl(0xb9c4d2, bent(0.075, 0.075).blend(ribs, 0.01)),
                vinyl(YELLOW, pincer.on(wrist)),
            ])
        }
        Hands::Twigs => {
            let finger = limb([0.0, 0.0, 0.0, 0.055], [0.0, 0.0, 0.24, 0.035]);
            let fingers =
                Shape::all([-48.0, -6.0, 38.0].map(|spread| finger.clone().pitch(spread)));
            vinyl(0x84502a, bent(0.095, 0.06).blend(fingers.on(wrist), 0.03))
        }
        Hands::Tentacles => {
            let curl = [
                knot(shoulder, thick * 1.35),
                knot(elbow, thick * 1.2),
                knot(hand, thick),
                knot(hand + vec3(0.17, 0.2, 0.04), 0.075),
                knot(hand + vec3(0.08, 0.38, 0.06), 0.04),
            ];
            bare(tube(&curl)).paint(
                design.trim,
                Shape::all([elbow, hand].map(|at| ball(0.055).to(at + Vec3::Z * thick * 1.1))),
            )
        }
    };
    let Some(colour) = sleeve else {
        return arm;
    };
    let cuff = limb(
        knot(shoulder, thick * 1.2 + 0.035),
        knot(elbow, thick + 0.035),
    );
    let pauldron = || {
        steel(
            egg(thick + 0.11, thick + 0.07, thick + 0.1)
                .roll(-25.0)
                .to(shoulder + vec3(0.07, 0.03, 0.0)),
        )
    };
    Toy::all([
        arm,
        if design.outfit() == Outfit::Armour {
            pauldron()
        } else {
            vinyl(colour, cuff)
        },
    ])
}
