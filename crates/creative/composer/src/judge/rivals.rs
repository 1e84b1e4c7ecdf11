//! The bots that the one who knows a twist must beat, and its lead over each.

use std::ops::Range;

use lineage::{Answer, Host};

use super::twist::Twist;
use crate::play::{Interrupted, Player, Rules, Tester};
use crate::trial::{Scenes, mean_progress};

/// How many of a game's moves are tried as the one to repeat.
const REPEATED_MOVES: usize = 14;

pub struct Rivals<'a> {
    pub tester: &'a Tester<'a>,
    pub twist: &'a Twist<'a>,
    pub scenes: &'a Scenes,
}

impl Rivals<'_> {
    /// The bots with the parent's habits. One plays around the twist's things as it would around any
    /// others, and one takes no notice of them, so that mere fright at them proves nothing.
    pub fn blind(&self) -> Vec<Player> {
        let Twist {
            subject, mechanic, ..
        } = *self.twist;
        let has_things = subject.host() == Host::Arcade
            && subject
                .document
                .kinds
                .iter()
                .any(|it| self.twist.brings(&it.name.text));
        let ways = [false, true]
            .into_iter()
            .filter(|&overlooks| has_things || !overlooks);
        ways.map(|overlooks| Player::Blind {
            mechanic,
            overlooks,
        })
        .collect()
    }

    /// The bot that goes without whichever of these possible answers it misses most. That is found
    /// on seeds of its own, so that picking the worst does not flatter the contest.
    pub fn never(&self, answers: &[Rules]) -> Result<Player, Interrupted> {
        let players: Vec<_> = answers.iter().map(|&it| Player::Without(it)).collect();
        let scenes = Scenes {
            dice: self.scenes.dice.stream("answers"),
            ..self.scenes.clone()
        };
        self.pick(players, &scenes, 2, -1.0)
    }

    /// The bot that always uses an answer with its own input, or else the best that repeats one move.
    pub fn always(&self, answer: Answer) -> Result<Player, Interrupted> {
        match answer {
            Answer::Press => Ok(Player::Always(self.twist.rules)),
            Answer::Play => self.pick(
                (0..REPEATED_MOVES).map(Player::Repeating).collect(),
                self.scenes,
                4,
                1.0,
            ),
        }
    }

    /// The player with the most progress, times `sign`, over some scenes. The first wins a tie.
    fn pick(
        &self,
        mut players: Vec<Player>,
        scenes: &Scenes,
        count: u32,
        sign: f32,
    ) -> Result<Player, Interrupted> {
        let mut best = 0;
        if players.len() > 1 {
            let runs =
                self.tester
                    .runs_of_each(self.twist.subject, &players, &scenes.take(0..count))?;
            let merit = |index: usize| sign * mean_progress(&runs[index]);
            best = (1..players.len()).fold(
                0,
                |best, it| if merit(it) > merit(best) { it } else { best },
            );
        }
        Ok(players.swap_remove(best))
    }

    /// For each of these scenes, how much more progress the bot that knows the twist makes.
    pub fn leads(&self, rival: &Player, indices: Range<u32>) -> Result<Vec<f32>, Interrupted> {
        let players = [Player::Aware, rival.clone()];
        let runs =
            self.tester
                .runs_of_each(self.twist.subject, &players, &self.scenes.take(indices))?;
        Ok(runs[0]
            .iter()
            .zip(&runs[1])
            .map(|(ours, theirs)| ours.progress - theirs.progress)
            .collect())
    }
}
