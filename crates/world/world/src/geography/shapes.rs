//! The coasts of the shapes of land that a game master can ask for.
//!
//! Each shape is a height for every cell, with the land above zero. Noise makes it ragged, and a
//! spine of land or a channel of water that no noise can close keeps it what it says.

use std::f32::consts::{FRAC_PI_2, TAU};

use rng::maths::heading;
use rng::{Dice, Vec2};

use super::{Grid, islands, noise, smoothstep};
use crate::model::LandShape;

pub fn heights(grid: Grid, shape: LandShape, kingdoms: u32, dice: &mut Dice) -> Vec<f32> {
    let height: Height = match shape {
        LandShape::Archipelago => return islands::heights(grid, kingdoms, dice),
        LandShape::Continent => continent(dice),
        LandShape::InlandSea => inland_sea(dice),
        LandShape::Peninsula => peninsula(dice),
        LandShape::TwoShores => two_shores(dice),
    };
    let size = grid.size();
    let warp = [(); 2].map(|()| noise(dice, size.y * 0.55, 2));
    let (bays, coves) = (noise(dice, size.y * 0.3, 3), noise(dice, 10.0, 3));
    let mirror = Vec2::from([(); 2].map(|()| if dice.chance(0.5) { 1.0 } else { -1.0 }));
    let spot = |cell| {
        let point = grid.point(cell);
        let aside = Vec2::new(warp[0](point), warp[1](point)) * 0.06;
        Spot {
            at: (point - size / 2.0) / size.y * mirror + aside,
            ragged: 0.1 * bays(point) + 3.2 * coves(point) / size.y,
            margin: point.min(size - point).min_element() / size.y,
        }
    };
    grid.cells().map(|cell| height(&spot(cell))).collect()
}

/// A cell as the shapes see it. Lengths are in heights of the page, which is 1.4 of them wide.
struct Spot {
    /// From the middle of the page.
    at: Vec2,
    /// How far the coast strays here.
    ragged: f32,
    /// The distance to the edge of the page.
    margin: f32,
}

impl Spot {
    /// What keeps a coast away from the edge of the page.
    fn edge(&self) -> f32 {
        0.13 * smoothstep(0.15, 0.0, self.margin) + smoothstep(0.04, 0.0, self.margin)
    }
}

type Height = Box<dyn Fn(&Spot) -> f32>;

/// A line with a radius at each end: an arm of land, or a gulf.
struct Limb([(Vec2, f32); 2]);

impl Limb {
    fn through(joints: &[(Vec2, f32)]) -> Vec<Self> {
        joints.windows(2).map(|it| Self([it[0], it[1]])).collect()
    }

    /// The distance from `point` to the line, and the radius there.
    fn nearest(&self, point: Vec2) -> (f32, f32) {
        let [(from, wide), (to, narrow)] = self.0;
        let share = super::share_along(from, to, point);
        let radius = wide + (narrow - wide) * share;
        (point.distance(from.lerp(to, share)), radius)
    }
}

/// How deep inside the limbs `point` is.
fn inside(limbs: &[Limb], point: Vec2) -> f32 {
    let depths = limbs.iter().map(|it| it.nearest(point));
    depths.fold(-1.0, |deepest, (far, radius)| deepest.max(radius - far))
}

/// How far `point` is from the limbs' lines.
fn off_line(limbs: &[Limb], point: Vec2) -> f32 {
    (limbs.iter()).fold(9.0, |least, it| least.min(it.nearest(point).0))
}

/// A bent line across the middle of the page, `reach` to each side.
fn backbone(reach: f32, radius: std::ops::Range<f32>, dice: &mut Dice) -> Vec<Limb> {
    let tilt = dice.within(0.0..0.3);
    let joint = |x: f32| {
        let y = x * reach * tilt + dice.within(-0.09..0.09);
        (Vec2::new(x * reach, y), dice.within(radius.clone()))
    };
    Limb::through(&[-1.0, -0.35, 0.35, 1.0].map(joint))
}

/// `count` directions that are spread round the page, as points on an oval that fits it.
fn spokes(count: u32, dice: &mut Dice) -> Vec<Vec2> {
    let first = dice.within(0.0..TAU);
    let angle = |spoke| first + (spoke as f32 + dice.within(-0.3..0.3)) * TAU / count as f32;
    let oval = |angle| heading(angle) * Vec2::new(0.7, 0.5);
    (0..count).map(angle).map(oval).collect()
}

/// Limbs that run inwards or outwards along `count` spokes, between two shares of their length.
fn radiating(count: u32, ends: [(f32, f32); 2], dice: &mut Dice) -> Vec<Limb> {
    let spokes = spokes(count, dice).into_iter();
    let mut end = |spoke: Vec2, (share, radius): (f32, f32)| {
        let aside = spoke.perp() * dice.within(-0.15..0.15);
        (spoke * share + aside, radius * dice.within(0.8..1.2))
    };
    spokes.map(|it| Limb(ends.map(|at| end(it, at)))).collect()
}

fn isles(centres: impl IntoIterator<Item = Vec2>, dice: &mut Dice) -> Vec<Limb> {
    let isle = |centre: Vec2| {
        let half = heading(dice.within(0.0..TAU)) * dice.within(0.005..0.035);
        let radius = dice.within(0.018..0.04);
        Limb([(centre - half, radius), (centre + half, 0.016)])
    };
    centres.into_iter().map(isle).collect()
}

fn continent(dice: &mut Dice) -> Height {
    let spine = backbone(0.33, 0.2..0.29, dice);
    let arms = radiating(dice.between(4..=6), [(0.3, 0.17), (0.85, 0.07)], dice);
    let gulfs = radiating(dice.between(2..=3), [(1.0, 0.14), (0.42, 0.03)], dice);
    let offshore = isles(spokes(5, dice).into_iter().map(|it| it * 0.92), dice);
    Box::new(move |spot| {
        let mass = inside(&spine, spot.at).max(inside(&arms, spot.at));
        let mass = mass.min(-inside(&gulfs, spot.at)) + spot.ragged - spot.edge();
        let isle = inside(&offshore, spot.at) + 0.3 * (spot.ragged - spot.edge());
        mass.max(isle).max(0.09 - off_line(&spine, spot.at))
    })
}

fn inland_sea(dice: &mut Dice) -> Height {
    let basin = backbone(0.34, 0.16..0.24, dice);
    let gulfs = radiating(dice.between(3..=4), [(0.3, 0.12), (0.76, 0.04)], dice);
    let capes = radiating(2, [(0.85, 0.11), (0.3, 0.03)], dice);
    let centres = spokes(3, dice).into_iter().map(|it| it * 0.27);
    let offshore = isles(centres, dice);
    Box::new(move |spot| {
        let water = inside(&basin, spot.at).max(inside(&gulfs, spot.at));
        let land = (-water).max(inside(&capes, spot.at)) + 0.75 * spot.ragged + spot.edge();
        let land = land.max(inside(&offshore, spot.at) + 0.3 * spot.ragged);
        land.min(off_line(&basin, spot.at) - 0.04 + 0.15 * spot.ragged)
    })
}

fn peninsula(dice: &mut Dice) -> Height {
    let along = heading(dice.within(0.0..0.5));
    let mut joint = |(x, sway, radius): (f32, f32, f32)| {
        let aside = along.perp() * sway * dice.within(-1.0..1.0);
        (along * x + aside, radius * dice.within(0.85..1.15))
    };
    let joints = [
        (-0.75, 0.02, 0.17),
        (-0.38, 0.05, 0.1),
        (-0.08, 0.08, 0.2),
        (0.22, 0.09, 0.19),
        (0.5, 0.08, 0.08),
    ];
    let joints = joints.map(&mut joint);
    let mut side = if dice.chance(0.5) { 1.0 } else { -1.0 };
    let spur = |(root, _): (Vec2, f32)| {
        side = -side;
        let tip = along.perp() * side * dice.within(0.24..0.33) + along * dice.within(0.1..0.24);
        Limb([(root, 0.13), (root + tip, 0.035)])
    };
    let spurs = [joints[2], joints[3]].map(spur);
    let spine = Limb::through(&joints);
    let offshore = isles(spokes(5, dice).into_iter().map(|it| it * 0.82), dice);
    Box::new(move |spot| {
        let mainland = -0.54 - spot.at.dot(along) + 0.7 * spot.ragged;
        let arm = inside(&spine, spot.at).max(inside(&spurs, spot.at)) + 0.65 * spot.ragged;
        let isle = inside(&offshore, spot.at) + 0.3 * (spot.ragged - spot.edge());
        let neck = 0.045 - off_line(&spine[..3], spot.at);
        mainland.max(arm - spot.edge()).max(isle).max(neck)
    })
}

fn two_shores(dice: &mut Dice) -> Height {
    let along = heading(match dice.chance(0.65) {
        true => FRAC_PI_2 - dice.within(0.0..0.7),
        false => dice.within(0.1..0.45),
    });
    let narrows = dice.within(-0.2..0.2);
    let joint = |step: f32| {
        let aside = along.perp() * dice.within(-0.09..0.09);
        let radius = match step == 0.0 {
            true => 0.05,
            false => dice.within(0.13..0.22),
        };
        (along * (narrows + step * 0.33) + aside, radius)
    };
    let joints = [-4.0, -2.0, -1.0, 0.0, 1.0, 2.0, 4.0].map(joint);
    let strait = Limb::through(&joints);
    let mut side = 1.0;
    let gulf = |(mouth, _): (Vec2, f32)| {
        side = -side;
        let head = along.perp() * side * dice.within(0.26..0.36) + along * dice.within(-0.1..0.1);
        Limb([(mouth, 0.12), (mouth + head, 0.03)])
    };
    let gulfs = [joints[2], joints[4]].map(gulf);
    let beside = |(at, side): (usize, f32)| joints[at].0 + along.perp() * side * 0.085;
    let offshore = isles([(2, 1.0), (4, -1.0), (1, -1.0), (5, 1.0)].map(beside), dice);
    Box::new(move |spot| {
        let inlet = inside(&gulfs, spot.at) - spot.edge();
        let land = 0.65 * spot.ragged - inside(&strait, spot.at).max(inlet);
        let land = land.max(inside(&offshore, spot.at) + 0.3 * spot.ragged);
        land.min(off_line(&strait, spot.at) - 0.035 + 0.15 * spot.ragged)
    })
}
