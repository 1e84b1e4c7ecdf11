//! A figure: a body that stands on y = 0 and faces the front, with its head and all that it wears.

mod arms;
mod backs;
mod cargo;
mod creatures;
mod legs;
mod neckwear;
mod outfits;
mod tails;
mod uprights;

pub use backs::feathered_wing;
use toy_recipe::parts::{Body, Size, Slot};
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;
use crate::markings::{self, Mass};
use crate::{Assembly, head};

/// How far a face is tilted up towards the game's camera, in degrees.
const GAZE: f32 = -10.0;

/// What a body plan gives: its masses, and where everything else goes.
pub struct Frame {
    /// The first is the chest, which wears the clothes. With none, the head is the body.
    masses: Vec<Mass>,
    /// The rest of the body that does not move: a coil, a pot, a fin.
    extra: Toy,
    heads: Vec<Seat>,
    legs: Toy,
    /// How thick the arms are, as a multiple of the usual.
    brawn: f32,
    /// Whether plain arms are part of the plan. If not, it has arms only to hold something.
    has_arms: bool,
    /// Whether its back faces up.
    is_level: bool,
    /// Where a tail starts, if not low on the last mass.
    rump: Option<Vec3>,
}

#[derive(Clone, Copy)]
struct Seat {
    at: Vec3,
    scale: f32,
    yaw: f32,
}

impl Seat {
    fn take<T: Place>(self, head: T) -> T {
        head.scaled(self.scale)
            .pitch(GAZE)
            .yaw(self.yaw)
            .to(self.at)
    }
}

/// The recipe's sizes, as multiples of the usual.
#[derive(Clone, Copy)]
struct Build {
    head: f32,
    girth: f32,
    height: f32,
    limbs: f32,
}

impl Frame {
    /// A chest with a head on top.
    fn upright(chest: Mass, head_scale: f32) -> Self {
        let at = chest.centre + vec3(0.0, chest.radii.y + 0.5 * head_scale - 0.15, 0.04);
        Self {
            masses: vec![chest],
            ..Self::all_head(at, head_scale)
        }
    }

    fn all_head(at: Vec3, scale: f32) -> Self {
        Self {
            masses: Vec::new(),
            extra: Toy::nothing(),
            heads: vec![Seat {
                at,
                scale,
                yaw: 0.0,
            }],
            legs: Toy::nothing(),
            brawn: 1.0,
            has_arms: true,
            is_level: false,
            rump: None,
        }
    }
}

pub fn assemble(design: &Design) -> Assembly {
    let build = Build {
        head: 1.06 * design.scale(Size::Head, 0.2),
        girth: design.scale(Size::Girth, 0.24),
        height: design.scale(Size::Height, 0.22),
        limbs: design.scale(Size::Limbs, 0.35),
    };
    let frame = uprights::frame(design, build).unwrap_or_else(|| creatures::frame(design, build));
    let head = head::head(design);
    let seat = frame.heads[0];
    let skull = Mass {
        shape: seat.take(head.shape),
        ..Mass::egg(vec3(0.6, 0.52, 0.52) * seat.scale, seat.at)
    };
    let heads = Assembly::all(
        frame
            .heads
            .iter()
            .map(|seat| seat.take(head.assembly.clone())),
    );

    let obstacles = along_with(&skull.shape, &heads.clone().toy());

    let mut assembly = Assembly::default();
    let shapes = frame.masses.iter().map(|mass| mass.shape.clone());
    let trunk = shapes.reduce(|all, next| all.blend(next, 0.12));
    if let Some(trunk) = &trunk {
        let skin = match design.body() {
            Body::Robed => uprights::robe(design, trunk),
            _ => markings::on_body(design, design.flesh(trunk.clone()), &frame.masses),
        };
        assembly.add(Slot::Body, skin);
        assembly.add(Slot::Outfit, outfits::outfit(design, &frame.masses[0]));
        let around = along_with(&obstacles, &frame.extra);
        assembly.add(
            Slot::Neck,
            neckwear::neckwear(design, &frame.masses[0], &skull, &around),
        );
    }
    let chest = frame.masses.first().unwrap_or(&skull);
    let rear = frame.masses.last().unwrap_or(&skull);
    assembly.add(Slot::Body, frame.extra.clone());
    assembly.add(Slot::Feet, frame.legs.clone());

    assembly.add(
        Slot::Back,
        backs::back(
            design,
            if frame.is_level { rear } else { chest },
            frame.is_level,
            &skull,
        ),
    );

    // A tail comes out through whatever is over the rump and does not move.
    let mut still = assembly.clone().toy();
    still.parts.retain(|part| part.joint.is_none());
    assembly.add(
        Slot::Tail,
        tails::tail(design, &frame, rear, &along_with(&rear.shape, &still)),
    );
    let arms = arms::arms(design, &frame, chest, build.limbs, &obstacles);
    let mut assembly = Assembly::all([assembly, heads, arms]);

    // Whatever reaches the floor rests on it, so that the feet do too.
    for part in assembly
        .parts()
        .filter(|part| part.shape.bounds().min.y < -0.04)
    {
        part.shape = part.shape.clone().within(above(-0.01), 0.02);
    }
    assembly
}
