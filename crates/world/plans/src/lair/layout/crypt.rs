//! Crypts: vaults of masonry along an axis, with chapels to either side and a robbers' tunnel.

use rng::{Dice, Vec2};

use super::building::whole;
use super::{Layout, OUTSIDE, prop};
use crate::geometry::*;

/// A column along the axis, and a row from -1 to 1.
type Bay = (i32, i32);

impl Layout {
    pub(super) fn crypt(&mut self, dice: &mut Dice) -> Option<()> {
        let columns = 3 + i32::from(dice.chance(0.3));
        let mut across = vec![0.5];
        for column in 1..=columns {
            let step = dice.between(8..=9) + u32::from(column >= columns - 1) * 2;
            across.push(across[column as usize - 1] + step as f32);
        }
        let mut bays: Vec<Bay> = Vec::new();
        let pitch = dice.between(9..=10) as f32;
        let at = |(column, row): Bay| xy(across[column as usize], 0.5 + row as f32 * pitch);
        for column in 0..columns {
            let (slot, half) = match column {
                0 => ("entry", xy(2.5, dice.between(2..=3) as f32 + 0.5)),
                _ if column == columns - 1 => ("heart", Vec2::splat(4.5)),
                _ => ("hall", xy(3.5, dice.between(2..=3) as f32 + 0.5)),
            };
            self.add(slot, "vault", vault(at((column, 0)), half, dice));
            bays.push((column, 0));
        }
        // Two chapels in a row make the loop, and the others lie anywhere.
        let first = dice.below(columns as u32 - 1) as i32;
        let mut chapels: Vec<Bay> = (1..columns).flat_map(|it| [(it, -1), (it, 1)]).collect();
        chapels.retain(|&(column, row)| row < 0 || !(first..first + 2).contains(&column));
        dice.shuffle(&mut chapels);
        chapels.truncate(*dice.pick(&[1, 1, 1, 2, 2, 3])?);
        chapels.extend([(first, 1), (first + 1, 1)]);
        for (column, row) in chapels {
            // Those that face each other are twins.
            let twin = &mut dice.stream("chapels").nth(column as u64);
            let half = xy(whole(twin, 2, 3), *twin.pick(&[1.0, 2.0, 2.0])?) + 0.5;
            self.add("side", "vault", vault(at((column, row)), half, twin));
            bays.push((column, row));
        }
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        for (a, &(column, row)) in bays.iter().enumerate() {
            let find = |bay: Bay| bays.iter().position(|&it| it == bay);
            let along = find((column - 1, row)).filter(|_| row == 0 || dice.chance(0.8));
            let inwards =
                find((column, 0)).filter(|_| row != 0 && (along.is_none() || dice.chance(0.65)));
            pairs.extend(along.into_iter().chain(inwards).map(|b| [b, a]));
        }
        for [a, b] in pairs {
            self.corridor([a, b], dice.chance(0.7));
        }

        let mouth = at((0, 0)) - Vec2::X * 2.5;
        let steps = [
            mouth - Vec2::X * 3.0,
            mouth - Vec2::X * 0.15,
            mouth + Vec2::X * 0.4,
        ];
        let front = self
            .passage([OUTSIDE, 0], "vault", ribbon(&steps, |_| 0.48))
            .hang("door");
        front.word = "front";
        front
            .shapes
            .push(prop("steps", mouth - Vec2::X * 2.0, Vec2::X));

        // The tunnel would cut a niche to a sliver.
        let is_flat = |&it: &usize| {
            let outline = self.outline(it);
            contains(outline, xy(self.centre(it).x, bounds(outline).1.y - 0.2))
        };
        let sides: Vec<usize> = (columns as usize..bays.len()).filter(is_flat).collect();
        let side = *dice.pick(&sides)?;
        let outer = at(bays[side]);
        let outwards = xy(0.0, bays[side].1 as f32);
        let band = self.tunnel(
            [OUTSIDE, side],
            [outer + outwards * 5.5, outer],
            false,
            dice,
        );
        self.passage([OUTSIDE, side], "cave", band).word = "robbers";

        // A secret room lies beyond the last column, where no symmetry says that one is missing.
        let last: Vec<usize> = (0..bays.len())
            .filter(|&it| bays[it].0 == columns - 1)
            .collect();
        if let Some(&parent) = dice.pick(&last).filter(|_| dice.chance(0.6)) {
            let centre = xy(
                bounds(self.outline(parent)).1.x.round() + 4.5,
                at(bays[parent]).y,
            );
            let vault = self.add("vault", "vault", vault(centre, xy(2.5, 1.5), dice));
            self.corridor([parent, vault], true);
        }
        Some(())
    }

    /// Joins two chambers that face each other squarely.
    pub(super) fn corridor(&mut self, ends: [usize; 2], has_door: bool) {
        let [from, to] = ends.map(|it| self.centre(it));
        let along = (to - from).normalize_or(Vec2::X);
        let wall = |end: usize| {
            let crossings =
                edges(self.outline(ends[end])).filter_map(|it| crossing((from, to), it));
            from.lerp(to, least(crossings, |&it| it).unwrap_or(end as f32))
        };
        let (start, end) = (wall(0), wall(1));
        let line = [
            start - along * 0.4,
            start + along * 0.12,
            end - along * 0.12,
            end + along * 0.4,
        ];
        let link = self.passage(ends, "vault", ribbon(&line, |_| 0.48));
        if has_door {
            link.hang("door");
        }
    }
}

/// A room that is plain, round, cut at its corners, cross-shaped or lined with niches. The middle
/// of each wall is left flat, whether or not a door will be there.
pub fn vault(centre: Vec2, half: Vec2, dice: &mut Dice) -> Line {
    let (x, y) = (half.x, half.y);
    let is_roomy = half.min_element() > 2.0;
    // One quarter of the outline, from the east wall to the south one.
    let quarter = match dice.below(6) {
        0 | 1 if x == y => return regular(centre, x, 28),
        0 | 2 => {
            let cut = (half.min_element() * 0.55).floor().max(1.0);
            vec![xy(x, y - cut), xy(x - cut, y)]
        }
        3 if is_roomy => {
            let cut = (half.min_element() * 0.45).floor();
            vec![xy(x, y - cut), half - cut, xy(x - cut, y)]
        }
        1 | 3 | 4 => {
            let mut quarter = vec![half];
            for niche in (1..=(x / 2.0) as u32).rev() {
                let at = niche as f32 * 2.0 - 0.5;
                let corners = [(0.45, 0.0), (0.45, 0.8), (-0.45, 0.8), (-0.45, 0.0)];
                quarter.extend(corners.map(|it| xy(at + it.0, y + it.1)));
            }
            quarter
        }
        _ => vec![half],
    };
    let mut outline = Vec::new();
    for (sign, is_reversed) in [
        (xy(1.0, 1.0), false),
        (xy(-1.0, 1.0), true),
        (xy(-1.0, -1.0), false),
        (xy(1.0, -1.0), true),
    ] {
        let start = outline.len();
        outline.extend(quarter.iter().map(|&it| centre + it * sign));
        if is_reversed {
            outline[start..].reverse();
        }
    }
    outline
}
