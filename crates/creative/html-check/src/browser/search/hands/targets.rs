//! Chooses where the pointer goes next.

use super::Draft;
use crate::browser::search::tactic::Aim;
use crate::browser::snapshot::scattered;
use crate::run::Point;

/// Presses within a square of this many pixels count as one target.
const TARGET_SIZE: i32 = 16;

impl Draft<'_> {
    /// Of a few candidates, the one that has been pressed least. Now and then it is a neighbour of
    /// the last, as on a board.
    pub(super) fn target(&mut self, aim: Aim) -> Point {
        if self.dice.chance(0.1) {
            let (step, (x, y)) = (self.dice.between(0..=80) as i32, self.hands.at);
            let ways = [(x + step, y), (x - step, y), (x, y + step), (x, y - step)];
            return ways[self.dice.below(4) as usize];
        }
        let square = |at: Point| (at.0 / TARGET_SIZE, at.1 / TARGET_SIZE);
        let tries = if self.dice.chance(0.5) { 1 } else { 4 };
        let candidates: Vec<_> = (0..tries).map(|_| self.candidate(aim)).collect();
        let presses = &mut self.hands.presses;
        let least = candidates
            .into_iter()
            .min_by_key(|it| presses.get(&square(*it)).copied());
        let at = least.unwrap_or_default();
        *presses.entry(square(at)).or_default() += 1;
        at
    }

    fn candidate(&mut self, aim: Aim) -> Point {
        let (view, dice) = (self.view, &mut *self.dice);
        let found = match aim {
            Aim::Controls => {
                let controls: Vec<_> = view.landmarks.iter().filter(|it| it.control).collect();
                let control = dice.pick(&controls);
                let control =
                    control.filter(|it| dice.chance(0.1) || !it.words().is_interruption());
                control.map(|it| it.point())
            }
            Aim::Things if view.shapes.is_empty() || dice.chance(0.15) => {
                dice.pick(&view.landmarks).map(|it| it.point())
            }
            Aim::Things => dice.pick(&view.shapes).copied(),
            Aim::Anywhere => None,
        };
        found.unwrap_or_else(|| {
            self.hands.scattered += 1;
            let (across, down) = scattered(self.hands.scattered);
            // Menus stand in the middle.
            view.stage
                .at((if dice.chance(0.2) { 0.5 } else { across }, down))
        })
    }
}
