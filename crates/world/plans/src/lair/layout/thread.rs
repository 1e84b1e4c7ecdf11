//! What runs through several rooms of a mine or a cave: rails, or a stream.

use rng::Dice;

use super::{Layout, OUTSIDE};
use crate::geometry::*;

/// A stream rises no more than this many rooms from the front door.
const LONGEST_STREAM: usize = 4;

impl Layout {
    /// Runs rails from the front door to the heart, or a stream to a spring in another room, since
    /// a den is dry.
    pub(super) fn thread(&mut self, kind: &'static str, dice: &mut Dice) -> Option<()> {
        let is_stream = kind == "stream";
        let is_barred =
            |room| self.slot(room) == "vault" || is_stream && self.slot(room) == "heart";
        // Each path is the links taken, with the chamber that each leads to.
        let front = self.links.iter().position(|it| it.ends[0] == OUTSIDE)?;
        let (mut paths, mut done) = (vec![vec![(front, self.links[front].ends[1])]], 0);
        while let Some(path) = paths.get(done).cloned() {
            let at = path[path.len() - 1].1;
            for (index, link) in self.links.iter().enumerate() {
                let next = link.ends[usize::from(link.ends[0] == at)];
                let is_new = paths.iter().all(|it| it[it.len() - 1].1 != next);
                if link.ends.contains(&at) && next != OUTSIDE && is_new && !is_barred(next) {
                    paths.push([&path[..], &[(index, next)]].concat());
                }
            }
            done += 1;
        }
        let path = paths.into_iter().rfind(|it| match is_stream {
            true => it.len() <= LONGEST_STREAM,
            false => self.slot(it[it.len() - 1].1) == "heart",
        })?;
        let spine = |&(index, to): &(usize, usize)| {
            let band = &self.links[index].shapes[0].1;
            let middle = |at: usize| band[at].midpoint(band[band.len() - 1 - at]);
            let steps = (0..band.len() / 2).step_by(if is_stream { 1 } else { band.len() / 2 - 1 });
            let mut spine: Line = steps.map(middle).collect();
            if self.links[index].ends[0] == to {
                spine.reverse();
            }
            spine
        };
        let spines: Vec<Line> = path.iter().map(spine).collect();
        // It crosses a room in one curve, of which each of the two links has half.
        let mut line = Line::new();
        for (step, &(index, room)) in path.iter().enumerate() {
            line.extend(&spines[step]);
            let (from, centre) = (line[line.len() - 1], self.centre(room));
            let mut rest = Line::new();
            if let Some(next) = spines.get(step + 1) {
                let point = |share: f32| {
                    from.lerp(centre, share)
                        .lerp(centre.lerp(next[0], share), share)
                };
                line.extend([0.125, 0.25, 0.375, 0.5].map(point));
                rest.extend([0.5, 0.625, 0.75, 0.875].map(point));
            } else if is_stream {
                let spring = blob(from.lerp(centre, 0.15), 1.2, 0.3, dice);
                self.chambers[room].shapes.push(("spring", spring));
            }
            let own = std::mem::replace(&mut line, rest);
            self.links[index].shapes.push((kind, own));
        }
        Some(())
    }
}
