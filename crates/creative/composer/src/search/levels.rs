//! Finds new levels for a puzzle that need its twist: the bot solves each with the twist's answer, and
//! not without it at several times the effort.

use std::ops::Range;

use rng::Dice;

use super::assess::{Assessor, Failure};
use super::tuning::Tuned;
use crate::compose::{Dials, Draft, Joined, Recipe, with_level};
use crate::play::{Interrupted, Player, Rules, Scene, Subject};
use crate::trial::Scenes;

/// How many layouts are tried for each new level.
const LAYOUTS_TRIED: usize = 6;
/// The bot must win this many runs of a level in a row. They are played two at a time, so that a bad
/// layout is dropped early.
const RUNS_WON: u32 = 6;
/// The bot with no answer must lose this many.
const RUNS_LOST: u32 = 2;
/// A twist's last level must not give way to any of this many moves, repeated without thought.
const REPEATED_MOVES: usize = 14;

type Checked<T> = Result<Result<T, Failure>, Interrupted>;

impl Assessor<'_> {
    /// The draft with a level that teaches its twist and then, if one is found, a harder one.
    pub(super) fn find_levels(&self, recipe: &Recipe, dials: Dials) -> Tuned {
        let (Recipe::Joined(joined), Some(bare)) = (recipe, recipe.draft(self.brief, dials)) else {
            return Ok(Err(Failure::DoesNotFit));
        };
        let dice = &mut Dice::new(dials.seed).stream("levels");
        let taught = match self.add_level(joined, &bare, false, dice)? {
            Ok(taught) => taught,
            Err(failure) => return Ok(Err(failure)),
        };
        Ok(match self.add_level(joined, &taught, true, dice)? {
            Ok(both) => Ok((both, dials)),
            Err(_) if self.needs_no_thought(&self.subject_of(&taught))? => {
                Err(Failure::AlwaysWillDo)
            }
            Err(_) => Ok((taught, dials)),
        })
    }

    fn add_level(
        &self,
        recipe: &Joined,
        draft: &Draft,
        hard: bool,
        dice: &mut Dice,
    ) -> Checked<Draft> {
        let (mut sketches, mut failure) = (recipe.sketches(hard), Failure::DoesNotFit);
        dice.shuffle(&mut sketches);
        for sketch in sketches.iter().cycle().take(LAYOUTS_TRIED) {
            let level = recipe.lay_out(sketch, &draft.design, dice);
            if let Some(longer) = level.and_then(|it| with_level(draft, it)) {
                match self.check_last_level(recipe, &longer, hard)? {
                    Ok(()) => return Ok(Ok(longer)),
                    Err(why) => failure = why,
                }
            }
        }
        Ok(Err(failure))
    }

    fn check_last_level(&self, recipe: &Joined, draft: &Draft, hard: bool) -> Checked<()> {
        let subject = &self.subject_of(draft);
        let wins = |player: &Player, indices| {
            let runs = self
                .tester
                .runs(subject, player, &self.of_last_level(subject, indices))?;
            Ok(runs.iter().filter(|it| it.won).count())
        };
        for first in (0..RUNS_WON).step_by(2) {
            if wins(&Player::Aware, first..first + 2)? < 2 {
                return Ok(Err(Failure::Unfair));
            }
        }
        if hard && self.needs_no_thought(subject)? {
            return Ok(Err(Failure::AlwaysWillDo));
        }
        // The pressure's rules come first. They stay on, and so does any twist that the game keeps.
        let pressing = recipe
            .pressure
            .rules
            .lines()
            .filter(|it| it.starts_with("on "));
        let answer: Rules = subject
            .rules_of(draft.mechanic())
            .each()
            .skip(pressing.count())
            .collect();
        Ok(match wins(&Player::Without(answer), 0..RUNS_LOST)? {
            0 => Ok(()),
            _ => Err(Failure::NeverWillDo),
        })
    }

    /// Whether some one move, repeated, often wins the last level.
    fn needs_no_thought(&self, subject: &Subject) -> Result<bool, Interrupted> {
        let repeaters = Vec::from_iter((0..REPEATED_MOVES).map(Player::Repeating));
        let runs =
            self.tester
                .runs_of_each(subject, &repeaters, &self.of_last_level(subject, 0..3))?;
        Ok(runs
            .iter()
            .any(|runs| runs.iter().filter(|it| it.won).count() > 1))
    }

    fn subject_of(&self, draft: &Draft) -> Subject {
        Subject::new(draft.design.clone(), &self.brief.base)
    }

    fn of_last_level(&self, subject: &Subject, indices: Range<u32>) -> Vec<Scene> {
        let scenes = Scenes {
            levels: vec![subject.document.levels.len() as u32 - 1],
            ..self.parent.scenes.clone()
        };
        scenes.take(indices)
    }
}
