//! Eyes, and the lids and brows that give them a mood.

use toy_recipe::parts::{Eyes, Face, Hair, Hat, Mood, Pattern, Size};
use toys::kit::*;

use super::Skull;
use crate::design::*;
use crate::fitting::*;

/// Where one eye is.
#[derive(Clone, Copy)]
pub struct Sight {
    pub spot: Spot,
    pub size: f32,
}

/// Whether the face is one that rosy cheeks suit.
pub fn is_gentle(design: &Design) -> bool {
    design.mood() != Mood::Fierce
        && !matches!(
            design.eyes(),
            Eyes::Glowing | Eyes::Hollow | Eyes::Visor | Eyes::Slit
        )
}

/// The main eyes come first, the toy's left before its right.
pub fn sights(design: &Design, skull: &Skull, [x, y]: [f32; 2]) -> Vec<Sight> {
    let wonder = if design.mood() == Mood::Surprised {
        1.1
    } else {
        1.0
    };
    let scale = design.scale(Size::Eyes, 0.22) * wonder;
    let one = |x: f32, y: f32, size: f32| Sight {
        spot: front(&skull.shape, x, y).forward(0.25),
        size: size * scale,
    };
    let pair = |x: f32, y: f32, size: f32| vec![one(x, y, size), one(-x, y, size)];
    match design.eyes() {
        Eyes::One => vec![one(0.0, y.min(0.1) + 0.06, 0.22)],
        Eyes::Three => [
            pair(x + 0.07, y - 0.03, 0.125),
            vec![one(0.0, y.min(0.1) + 0.12, 0.125)],
        ]
        .concat(),
        Eyes::Many => [
            pair(0.17, y.min(0.1), 0.135),
            pair(0.41, y.min(0.1) + 0.03, 0.075),
            pair(0.29, 0.29, 0.06),
        ]
        .concat(),
        Eyes::Stalks => {
            let base = front(&skull.shape, 0.26, 0.22).at;
            let at = base + vec3(0.1, 0.3, 0.3);
            [at, at * vec3(-1.0, 1.0, 1.0)]
                .map(|at| Sight {
                    spot: facing(at, Vec3::Z),
                    size: 0.165 * scale,
                })
                .to_vec()
        }
        Eyes::Bead | Eyes::Buttons | Eyes::Closed => pair(x, y, 0.14),
        _ => pair(x, y, 0.158),
    }
}

/// Closed eyes are only paint.
pub fn painted(design: &Design, skin: Toy, sights: &[Sight]) -> Toy {
    if design.eyes() != Eyes::Closed {
        return skin;
    }
    let lift = if matches!(design.mood(), Mood::Happy | Mood::Surprised) {
        -0.08
    } else {
        0.06
    };
    let lash = |sight: &Sight| {
        smile(-lift / 2.0, sight.size * 0.85, lift, 0.026).to(sight.spot.at.with_z(0.0))
    };
    skin.mark(INK, Shape::all(sights.iter().map(lash)))
}

pub fn eyes(design: &Design, skull: &Skull, sights: &[Sight]) -> Toy {
    if design.eyes() == Eyes::Visor {
        return visor(design, skull, sights[0]);
    }
    let covered = match design.face() {
        _ if design.hat() == Hat::Helm && !skull.is_thing => 0,
        Face::Shades if design.eyes() == Eyes::Three => 2,
        Face::Shades => sights.len(),
        Face::Eyepatch if sights.len() > 1 => 1,
        _ => 0,
    };
    let mut pieces: Vec<_> = sights
        .iter()
        .skip(covered)
        .map(|&sight| eye(design, sight))
        .collect();
    if design.eyes() == Eyes::Stalks {
        let Sight { spot, size } = sights[0];
        let (base, end) = (
            front(&skull.shape, 0.24, 0.2).at,
            spot.at - Vec3::Z * size * 0.75,
        );
        pieces.push(
            design
                .flesh(
                    limb(knot(base, 0.085), knot(end, 0.06)).blend(ball(size * 0.9).to(end), 0.04),
                )
                .mirrored(),
        );
    }
    Toy::all(pieces)
}

fn eye(design: &Design, Sight { spot, size }: Sight) -> Toy {
    let eye = match design.eyes() {
        Eyes::Closed | Eyes::Visor => return Toy::nothing(),
        Eyes::Buttons => {
            let thread = stroke(0.016, &[[-0.04, -0.04], [0.04, 0.04]]).mirrored();
            return vinyl(INK, disc(size * 0.9, 0.05, 0.04))
                .paint(WHITE, thread)
                .on(spot)
                .emphasis(1.3);
        }
        Eyes::Bead | Eyes::Many => Eye::bead(size, design.iris),
        Eyes::Iris | Eyes::One | Eyes::Three => Eye::iris(size, design.iris),
        Eyes::Googly | Eyes::Stalks => Eye::glare(size).bulging(),
        Eyes::Glowing => Eye::lamp(size * 0.92, design.iris),
        Eyes::Slit => Eye::slit(size, design.iris),
        Eyes::Hollow => Eye::socket(size * 1.05, design.iris),
    };
    let (closed, slant) = match design.mood() {
        Mood::Happy | Mood::Brave | Mood::Surprised => return eye.set(spot),
        Mood::Grumpy => (0.36, 13.0),
        Mood::Fierce => (0.27, 25.0),
        Mood::Sleepy => (0.48, -7.0),
        Mood::Worried => (0.16, -22.0),
        Mood::Sly => (0.38, 7.0),
    };
    let lid = match design.pattern() {
        _ if design.hat() == Hat::Helm => INK,
        _ if design.face() == Face::Bandit => super::eyewear::mask_colour(design),
        Pattern::Mask | Pattern::Panda => design.hair,
        _ => design.skin,
    };
    let is_central = spot.at.x.abs() < 0.01;
    eye.lid(lid, closed, if is_central { 0.0 } else { slant })
        .set(spot)
}

pub fn eyebrows(design: &Design, skull: &Skull, sights: &[Sight]) -> Toy {
    if matches!(design.eyes(), Eyes::Stalks | Eyes::Visor) || design.hat() == Hat::Helm {
        return Toy::nothing();
    }
    // The heights of the inner end, the middle and the outer end, in eyes above the eye's middle.
    let (heights, pen) = match design.mood() {
        Mood::Happy | Mood::Sleepy => return Toy::nothing(),
        Mood::Brave => ([1.1, 1.38, 1.5], 0.032),
        Mood::Grumpy => ([0.62, 0.95, 1.12], 0.046),
        Mood::Fierce => ([0.55, 1.05, 1.45], 0.042),
        Mood::Worried => ([1.6, 1.42, 1.1], 0.028),
        Mood::Sly => ([0.9, 1.25, 1.2], 0.03),
        Mood::Surprised => ([1.4, 1.65, 1.4], 0.026),
    };
    let Sight { spot, size } = sights[0];
    let span = if sights.len() == 1 {
        [0.0, 0.5, 1.0]
    } else {
        [-0.85, 0.0, 0.9]
    };
    let lift = if sights.len() == 1 { 0.3 } else { 0.0 };
    let point = |nth: usize| {
        front(
            &skull.shape,
            spot.at.x + span[nth] * size,
            spot.at.y + (heights[nth] + lift) * size,
        )
        .at
    };
    let brow = cord(
        pen,
        &[0, 1, 2].map(|nth| (point(nth) + Vec3::Z * pen * 0.5).to_array()),
    );
    let has_own =
        design.hair() == Hair::Short || matches!(design.face(), Face::Beard | Face::Moustache);
    vinyl(
        if has_own {
            design.hair
        } else {
            mix(design.skin, INK, 0.75)
        },
        brow,
    )
    .mirrored()
    .detail()
}

fn visor(design: &Design, skull: &Skull, Sight { spot, size }: Sight) -> Toy {
    let window = |margin: f32| {
        block(
            spot.at.x + size + margin,
            size * 0.55 + margin,
            1.0,
            size * 0.5,
        )
        .at(0.0, spot.at.y, 0.0)
        .cast()
    };
    let glass = skull
        .shape
        .grown(0.05)
        .within(window(0.045), 0.03)
        .within(before((spot.at.z - 0.15).min(0.15)), 0.03);
    glow(INK, glass).mark(design.iris, window(0.0))
}
