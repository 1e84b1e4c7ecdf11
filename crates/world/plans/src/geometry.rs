//! Lines and polygons. A polygon runs clockwise on the page, so `perp` of an edge points inwards.

use std::f32::consts::TAU;

use rng::maths::heading;
use rng::{Dice, Vec2};

pub type Line = Vec<Vec2>;

pub const fn xy(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

pub fn any_heading(dice: &mut Dice) -> Vec2 {
    heading(dice.within(0.0..TAU))
}

/// The item with the least `cost`, and the first of equals.
pub fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    let mut best: Option<(f32, T)> = None;
    for item in items {
        let cost = cost(&item);
        if best.as_ref().is_none_or(|best| cost < best.0) {
            best = Some((cost, item));
        }
    }
    best.map(|it| it.1)
}

/// The indexes of `costs`, cheapest first. One sort serves all callers, to keep the download small.
pub fn ranked(costs: &[f32]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..costs.len()).collect();
    order.sort_by(|&a, &b| (costs[a] + 0.0).total_cmp(&(costs[b] + 0.0)));
    order
}

pub fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    (0..polygon.len()).map(|at| (polygon[at], *polygon.get(at + 1).unwrap_or(&polygon[0])))
}

/// Negative if the polygon runs the wrong way.
pub fn area(polygon: &[Vec2]) -> f32 {
    let twice = edges(polygon).map(|(a, b)| (a - polygon[0]).perp_dot(b - polygon[0]));
    twice.sum::<f32>() / 2.0
}

pub fn clockwise(mut polygon: Line) -> Line {
    if area(&polygon) < 0.0 {
        polygon.reverse();
    }
    polygon
}

pub fn mean(points: &[Vec2]) -> Vec2 {
    points.iter().sum::<Vec2>() / points.len().max(1) as f32
}

/// The least and the greatest corner of the box around `points`.
pub fn bounds(points: &[Vec2]) -> (Vec2, Vec2) {
    let first = points.first().copied().unwrap_or_default();
    (points.iter()).fold((first, first), |(low, high), &it| {
        (low.min(it), high.max(it))
    })
}

pub fn middle(points: &[Vec2]) -> Vec2 {
    let (low, high) = bounds(points);
    low.midpoint(high)
}

pub fn contains(polygon: &[Vec2], point: Vec2) -> bool {
    let crosses = |&(a, b): &(Vec2, Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(polygon).filter(crosses).count() % 2 == 1
}

pub fn nearest_on(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    let share = (point - a).dot(b - a) / a.distance_squared(b).max(1e-9);
    a.lerp(b, share.clamp(0.0, 1.0))
}

/// The point of an open line that is nearest to `point`, and the line's direction there.
pub fn nearest(line: &[Vec2], point: Vec2) -> (Vec2, Vec2) {
    let feet = (line.windows(2)).map(|it| (nearest_on(it[0], it[1], point), it[1] - it[0]));
    let alone = (line.first().copied().unwrap_or(Vec2::splat(1e6)), Vec2::X);
    let (foot, along) = least(feet, |it| it.0.distance_squared(point)).unwrap_or(alone);
    (foot, along.normalize_or(Vec2::X))
}

pub fn distance(line: &[Vec2], point: Vec2) -> f32 {
    nearest(line, point).0.distance(point)
}

/// How far inside the polygon `point` is. Negative outside.
pub fn depth(polygon: &[Vec2], point: Vec2) -> f32 {
    let gaps = edges(polygon).map(|(a, b)| nearest_on(a, b, point).distance_squared(point));
    gaps.fold(f32::MAX, f32::min).sqrt() * if contains(polygon, point) { 1.0 } else { -1.0 }
}

/// How far along the first segment the second crosses it, from 0 to 1.
pub fn crossing((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> Option<f32> {
    let turn = (b - a).perp_dot(d - c);
    let (own, other) = (
        (c - a).perp_dot(d - c) / turn,
        (c - a).perp_dot(b - a) / turn,
    );
    ((0.0..=1.0).contains(&own) && (0.0..=1.0).contains(&other)).then_some(own)
}

/// The part of a convex polygon that lies from `point` towards `normal`.
pub fn clipped(polygon: &[Vec2], point: Vec2, normal: Vec2) -> Line {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (a, b) in edges(polygon) {
        let (from, to) = ((a - point).dot(normal), (b - point).dot(normal));
        if from >= 0.0 {
            kept.push(a);
        }
        if from * to < 0.0 {
            kept.push(a.lerp(b, from / (from - to)));
        }
    }
    kept
}

/// The stretch of the line through `point` that lies in a convex polygon.
pub fn chord(polygon: &[Vec2], point: Vec2, along: Vec2) -> Option<Line> {
    let cut = |(a, b): (Vec2, Vec2)| {
        let (from, to) = (along.perp_dot(a - point), along.perp_dot(b - point));
        ((from < 0.0) != (to < 0.0)).then(|| a.lerp(b, from / (from - to)))
    };
    Some(edges(polygon).filter_map(cut).collect::<Line>()).filter(|it| it.len() == 2)
}

/// The direction of a polygon's longest edge.
pub fn grain(polygon: &[Vec2]) -> Vec2 {
    let longest = least(edges(polygon), |(a, b)| -a.distance_squared(*b));
    longest.map_or(Vec2::X, |(a, b)| (b - a).normalize_or(Vec2::X))
}

/// The polygon with each edge moved inwards by `by`.
pub fn inset(polygon: &[Vec2], by: f32) -> Line {
    let count = polygon.len();
    let corner = |at: usize| {
        let [before, own, after] = [count - 1, 0, 1].map(|step| polygon[(at + step) % count]);
        let [a, b] = [own - before, after - own].map(|it| it.normalize_or_zero().perp());
        own + (a + b) * by / (1.0 + a.dot(b)).max(0.3)
    };
    (0..count).map(corner).collect()
}

pub fn rectangle(low: Vec2, high: Vec2) -> Line {
    vec![low, xy(high.x, low.y), high, xy(low.x, high.y)]
}

/// A box about `centre` that reaches `half.x` along `axis`, and `half.y` across it.
pub fn turned_box(centre: Vec2, axis: Vec2, half: Vec2) -> Line {
    let corners = rectangle(-half, half).into_iter();
    corners.map(|it| centre + axis.rotate(it)).collect()
}

/// A regular polygon with a flat side to the east, `radius` from its centre.
pub fn regular(centre: Vec2, radius: f32, sides: u32) -> Line {
    let step = TAU / sides as f32;
    let reach = radius / heading(step / 2.0).x;
    (0..sides)
        .map(|at| centre + heading((at as f32 + 0.5) * step) * reach)
        .collect()
}

/// A smooth wave around a circle, in about `-1..1`.
pub fn ripple(dice: &mut Dice) -> impl Fn(f32) -> f32 + use<> {
    let waves = [(2.0, 0.5), (3.0, 0.36), (5.0, 0.22), (8.0, 0.12)];
    let waves = waves.map(|(count, height)| (count, height, dice.within(0.0..TAU)));
    move |angle| {
        waves
            .iter()
            .map(|it| heading(angle * it.0 + it.2).y * it.1)
            .sum()
    }
}

/// An uneven round shape within `radius` of `centre`, with a corner about every `step`.
pub fn blob(centre: Vec2, radius: f32, step: f32, dice: &mut Dice) -> Line {
    let (wave, count) = (ripple(dice), (radius * 5.4 / step).max(9.0) as u32);
    let corner = |at: u32| {
        let angle = at as f32 * TAU / count as f32;
        let reach = radius * (0.8 + 0.19 * wave(angle)) + dice.within(-0.2..0.2) * step;
        centre + heading(angle) * reach
    };
    (0..count).map(corner).collect()
}

/// The line with points added, so that none is more than `step` from the next.
pub fn divided(line: &[Vec2], step: f32) -> Line {
    let mut points = Vec::new();
    for pair in line.windows(2) {
        let count = (pair[0].distance(pair[1]) / step).ceil().max(1.0);
        points.extend((0..count as u32).map(|at| pair[0].lerp(pair[1], at as f32 / count)));
    }
    points.extend(line.last());
    points
}

pub fn closed(polygon: &[Vec2]) -> Line {
    polygon.iter().chain(polygon.first()).copied().collect()
}

/// A band along `line`: down one bank and back up the other. `half` gives each bank's distance.
pub fn ribbon(line: &[Vec2], mut half: impl FnMut(usize) -> f32) -> Line {
    let mut bank = |at: usize, side: f32| {
        let along = line[(at + 1).min(line.len() - 1)] - line[at.saturating_sub(1)];
        line[at] + along.normalize_or_zero().perp() * half(at) * side
    };
    let mut band: Line = (0..line.len()).map(|at| bank(at, -1.0)).collect();
    band.extend((0..line.len()).rev().map(|at| bank(at, 1.0)));
    band
}

/// Each unbroken run of at least two points that are `wanted`.
pub fn runs(line: &[Vec2], wanted: impl Fn(Vec2) -> bool) -> Vec<Line> {
    let runs = line.split(|&it| !wanted(it)).filter(|it| it.len() > 1);
    runs.map(<[Vec2]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_measured_cut_and_shrunk() {
        let square = rectangle(Vec2::ZERO, xy(4.0, 4.0));
        assert_eq!(area(&square), 16.0);
        assert_eq!(
            [xy(1.0, 2.0), xy(7.0, 2.0)].map(|it| depth(&square, it)),
            [1.0, -3.0]
        );
        assert_eq!(area(&clipped(&square, xy(1.0, 0.0), Vec2::X)), 12.0);
        assert_eq!(inset(&square, 1.0), rectangle(Vec2::ONE, xy(3.0, 3.0)));
        assert_eq!(area(&ribbon(&[Vec2::ZERO, xy(4.0, 0.0)], |_| 0.5)), 4.0);
    }
}
