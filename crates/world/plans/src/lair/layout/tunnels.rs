//! Caves and mines: chambers grown one from another, and joined by tunnels that never cross.

use std::f32::consts::{FRAC_PI_4, PI};

use rng::maths::heading;
use rng::{Dice, Vec2};

use super::{Layout, OUTSIDE, Shape};
use crate::geometry::*;

/// The squares between two points of a rough wall. Importers drop walls much shorter than this.
const ROUGH_STEP: f32 = 0.5;

/// A chamber's centre and radius.
type Disc = (Vec2, f32);

impl Layout {
    pub(super) fn tunnels(&mut self, is_mine: bool, dice: &mut Dice) -> Option<()> {
        let count = *dice.pick(&[6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 9, 10])?;
        let has_vault = dice.chance(0.6);
        let mut discs: Vec<Disc> = vec![(Vec2::ZERO, dice.within(5.2..6.0))];
        let mut pairs = Vec::new();
        self.chamber(
            "heart",
            discs[0],
            Vec2::X,
            is_mine && dice.chance(0.6),
            dice,
        );
        for index in 1..count {
            let is_vault = has_vault && index + 1 == count;
            let radius = if is_vault { 2.6 } else { dice.within(3.3..4.7) };
            let (parent, along, at) = grow(&discs, &pairs, radius, is_mine, is_vault, dice)?;
            let is_hewn = is_mine && index != 4;
            let slot = match is_vault {
                true => "vault",
                false if is_mine && !is_hewn => "cavern",
                false => "side",
            };
            discs.push((at, radius));
            pairs.push([parent, index]);
            self.chamber(slot, (at, radius), along, is_hewn, dice);
        }
        let open = count - usize::from(has_vault);
        for _ in 0..dice.between(2..=3) {
            let all = (0..open).flat_map(|a| (0..a).map(move |b| [a, b]));
            let free = all.filter(|&[a, b]| {
                !pairs.contains(&[a, b])
                    && !pairs.contains(&[b, a])
                    && is_clear(&discs, &pairs, [a, b], discs[b].0)
            });
            let gap =
                |&[a, b]: &[usize; 2]| discs[a].0.distance(discs[b].0) - discs[a].1 - discs[b].1;
            pairs.extend(least(free, gap).filter(|it| gap(it) < 9.0));
        }
        for &[a, b] in &pairs {
            let band = self.tunnel([a, b], [discs[a].0, discs[b].0], is_mine, dice);
            let timbers = timbers(&band, is_mine);
            self.passage([a, b], "cave", band).shapes.extend(timbers);
        }

        // It must suit a wide page, and its heart must not be next to its door.
        let (low, high) = bounds(&discs.iter().map(|it| it.0).collect::<Line>());
        let far = (1..open)
            .filter(|&it| !self.are_linked(0, it) && high.x - low.x > (high.y - low.y) * 1.15);
        let front = least(far, |&it| -discs[it].0.length())?;
        let back = least(1..open, |&it| -discs[it].0.distance(discs[front].0))?;
        self.chambers[front].slot = "entry";
        for (chamber, word) in [
            (front, "front"),
            (back, if is_mine { "adit" } else { "crack" }),
        ] {
            let (at, radius) = discs[chamber];
            let away =
                (at - mean(&discs.iter().map(|it| it.0).collect::<Line>())).normalize_or(Vec2::X);
            let ways = (0..8).map(|eighth| heading(eighth as f32 * FRAC_PI_4));
            let clear = ways
                .filter(|&way| is_clear(&discs, &pairs, [chamber; 2], at + way * (radius + 7.0)));
            let outwards = least(clear, |it| -it.dot(away) - 0.4 * it.x.abs())?;
            let is_hewn = is_mine && word == "front";
            let band = self.tunnel(
                [OUTSIDE, chamber],
                [at + outwards * (radius + 2.0), at],
                is_hewn,
                dice,
            );
            let timbers = timbers(&band, is_hewn);
            let link = self.passage([OUTSIDE, chamber], "cave", band);
            link.word = word;
            link.shapes.extend(timbers);
        }
        if is_mine || dice.chance(0.6) {
            self.thread(if is_mine { "rails" } else { "stream" }, dice);
        }
        Some(())
    }

    fn chamber(
        &mut self,
        slot: &'static str,
        (at, radius): Disc,
        along: Vec2,
        is_hewn: bool,
        dice: &mut Dice,
    ) {
        let outline = match is_hewn {
            false => blob(at, radius, ROUGH_STEP, dice),
            true => {
                let half = heading(dice.within(0.6..0.85)) * radius * 1.04;
                let mut corners = turned_box(at, along, half);
                for (a, b) in edges(&corners.clone()) {
                    let cut = dice.within(0.2..0.9);
                    corners = clipped(
                        &corners,
                        a + (b - a).normalize() * cut,
                        (at - a).normalize(),
                    );
                }
                let mut outline = divided(&closed(&corners), ROUGH_STEP * 1.5);
                outline.pop();
                outline
                    .iter_mut()
                    .for_each(|it| *it += any_heading(dice) * 0.09);
                outline
            }
        };
        self.add(slot, "cave", outline);
    }

    /// A rough band between two points, cut back to just inside the chambers at its `ends`.
    pub(super) fn tunnel(
        &self,
        ends: [usize; 2],
        [from, to]: [Vec2; 2],
        is_hewn: bool,
        dice: &mut Dice,
    ) -> Line {
        let mut line = divided(&[from, to], ROUGH_STEP * if is_hewn { 1.4 } else { 1.0 });
        let is_deep = |end: usize, point: Vec2| {
            ends[end] != OUTSIDE && depth(self.outline(ends[end]), point) > 1.1
        };
        let first = line.iter().rposition(|&it| is_deep(0, it)).unwrap_or(0);
        let last = line
            .iter()
            .position(|&it| is_deep(1, it))
            .unwrap_or(line.len() - 1);
        line = line[first..=last].to_vec();
        let (across, count) = ((to - from).normalize().perp(), (line.len() - 1) as f32);
        let (bends, phase) = (dice.within(0.8..2.2), dice.within(0.0..PI * 2.0));
        let (sway, width) = match is_hewn {
            true => (0.0, 0.72),
            false => ((count * 0.075).min(0.85), dice.within(0.45..0.7)),
        };
        let swell = |at: usize| heading(at as f32 / count * PI).y;
        for (at, point) in line.iter_mut().enumerate() {
            *point += across * sway * swell(at) * heading(at as f32 / count * PI * bends + phase).y;
        }
        ribbon(&line, |at| match is_hewn {
            true => width + dice.within(-0.05..0.05),
            false => width + (0.78 - width) * (1.0 - swell(at)) + dice.within(-0.1..0.1),
        })
    }
}

/// A place for a new chamber: its parent, the way from there, and its centre.
fn grow(
    discs: &[Disc],
    pairs: &[[usize; 2]],
    radius: f32,
    is_mine: bool,
    is_vault: bool,
    dice: &mut Dice,
) -> Option<(usize, Vec2, Vec2)> {
    let centre = mean(&discs.iter().map(|it| it.0).collect::<Line>());
    let mut fits = Vec::new();
    for _ in 0..60 {
        // The heart has few ways out, so that it lies deep.
        let is_busy = pairs.iter().filter(|it| it[0] == 0).count() >= 2 && !is_vault;
        let parent = dice.between(u32::from(is_busy)..=discs.len() as u32 - 1) as usize;
        let along = match is_mine {
            true => heading(dice.below(8) as f32 * FRAC_PI_4),
            false => any_heading(dice),
        };
        let gap = dice.within(0.8..2.6) + f32::from(is_mine);
        let at = discs[parent].0 + along * (discs[parent].1 + radius + gap);
        if discs
            .iter()
            .all(|it| it.0.distance(at) > it.1 + radius + 1.1)
            && (pairs.iter()).all(|it| distance(&it.map(|end| discs[end].0), at) > radius + 2.0)
            && is_clear(discs, pairs, [parent; 2], at)
        {
            fits.push((parent, along, at));
        }
    }
    // A secret room lies anywhere, or it would be in the one hole of a compact map.
    fits.truncate(if is_vault { 1 } else { 9 });
    least(fits, |it| ((it.2 - centre) * xy(0.72, 1.0)).length())
}

/// Whether a tunnel from the first of `ends` to `to` keeps clear of other chambers and tunnels.
fn is_clear(discs: &[Disc], pairs: &[[usize; 2]], ends: [usize; 2], to: Vec2) -> bool {
    let line = [discs[ends[0]].0, to];
    let is_bare = |point: &Vec2| {
        ends.iter()
            .all(|&it| discs[it].0.distance(*point) > discs[it].1 * 0.75)
    };
    let points: Line = divided(&line, 0.7).into_iter().filter(is_bare).collect();
    let mut others = (0..discs.len()).filter(|it| !ends.contains(it));
    others.all(|it| distance(&line, discs[it].0) > discs[it].1 + 1.8)
        && pairs.iter().all(|pair| {
            let other = pair.map(|it| discs[it].0);
            let gap = if pair.iter().any(|it| ends.contains(it)) {
                2.0
            } else {
                3.6
            };
            points.iter().all(|&it| distance(&other, it) > gap)
        })
}

fn timbers(band: &[Vec2], is_hewn: bool) -> Vec<Shape> {
    let rungs = (2..band.len() / 2 - 2).step_by(2).filter(|_| is_hewn);
    rungs
        .map(|at| ("timber", vec![band[at], band[band.len() - 1 - at]]))
        .collect()
}
