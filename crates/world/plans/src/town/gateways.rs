//! The line of a city's wall among its wards, and the places where a road could pass through it.

use std::collections::BTreeMap;

use rng::Vec2;

use super::streets::{Ward, pairs};
use crate::geometry::*;

/// Where a street meets the wall from within and the next meets it from without, makes the two meet,
/// so that a road can pass through there.
pub fn open_gateways(wards: &mut [Ward], corners: &mut [Vec2]) {
    for (a, b) in pairs(&ring(wards)).filter(|it| it.0 != it.1) {
        let count = |corner, is_inner| {
            wards
                .iter()
                .filter(|it| it.is_inner == is_inner && it.corners.contains(&corner))
                .count()
        };
        let sides = [a, b].map(|it| (count(it, true), count(it, false)));
        let has_room = wards
            .iter()
            .all(|it| it.corners.len() > 3 || !it.corners.contains(&a) || !it.corners.contains(&b));
        if has_room && matches!(sides, [(1, 2), (2, 1)] | [(2, 1), (1, 2)]) {
            corners[b] = corners[a].midpoint(corners[b]);
            for ward in wards.iter_mut().filter(|it| it.corners.contains(&a)) {
                match ward.corners.contains(&b) {
                    true => ward.corners.retain(|&it| it != a),
                    false => ward
                        .corners
                        .iter_mut()
                        .filter(|it| **it == a)
                        .for_each(|it| *it = b),
                }
            }
        }
    }
}

/// Carries each street that still ends at the wall across the field beyond, so that a road need not
/// go round the town to find a gate.
pub fn extend_streets(wards: &mut Vec<Ward>, corners: &[Vec2], centre: Vec2) {
    let ring = ring(wards);
    for &gate in ring.iter().skip(1) {
        let around = (0..wards.len()).filter(|&it| wards[it].corners.contains(&gate));
        let (inner, outer): (Vec<usize>, Vec<usize>) = around.partition(|&it| wards[it].is_inner);
        let (&[_, _, ..], &[field]) = (&inner[..], &outer[..]) else {
            continue;
        };
        let own = &mut wards[field].corners;
        let start = own.iter().position(|&it| it == gate).unwrap_or(0);
        own.rotate_left(start);
        let outwards = (corners[gate] - centre).normalize_or_zero();
        let slant = |&it: &usize| {
            -(corners[own[it]] - corners[gate])
                .normalize_or_zero()
                .dot(outwards)
        };
        let ends = (2..own.len() - 1).filter(|it| !ring.contains(&own[*it]) && slant(it) < -0.6);
        if let Some(end) = least(ends, slant) {
            let corners = [&own[end..], &[gate]].concat();
            own.truncate(end + 1);
            wards.push(Ward {
                corners,
                is_inner: false,
            });
        }
    }
}

/// The outline of the inner wards, with its first corner again at its end.
pub fn ring(wards: &[Ward]) -> Vec<usize> {
    let inner: Vec<(usize, usize)> = wards
        .iter()
        .filter(|it| it.is_inner)
        .flat_map(|it| pairs(&it.corners))
        .collect();
    let next: BTreeMap<usize, usize> = inner
        .iter()
        .copied()
        .filter(|&(a, b)| !inner.contains(&(b, a)))
        .collect();
    let follow = |&start: &usize| {
        let mut ring = vec![start];
        while let Some(&corner) = next
            .get(&ring[ring.len() - 1])
            .filter(|_| ring.len() <= next.len())
        {
            ring.push(corner);
            if corner == start {
                return ring;
            }
        }
        Vec::new()
    };
    least(next.keys().map(follow), |it| -(it.len() as f32)).unwrap_or_default()
}
