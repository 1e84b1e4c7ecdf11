//! What whole battles show of a mod: whether skill pays, and whether it can be won or lost.

use std::sync::Arc;

use lineage::Battles;
use playtest::{Skill, Verdict};

use super::{Scenes, Trial, careless_players, skill_of};
use crate::play::{Interrupted, Played, Player, Scene, Subject, Tester};

/// How many whole battles each of the arena's bots plays.
const BATTLES: u32 = 12;
/// The seeds of the battles that the planning bot plays, a round at a time, until it wins one. Any
/// win shows that a mod can be won, so every trial of a mod shares these dear battles.
const PLANNED_ROUNDS: [[u32; 2]; 2] = [[1, 2], [3, 4]];
/// A mod is trivial if a careless bot wins this share of battles. With no mod, the bot that mashes
/// every button wins about a fifth.
const TRIVIAL_WIN_SHARE: f32 = 0.9;
const OWN_BOTS: [Player; 2] = [Player::Skilled, Player::Novice];

fn whole_scene(seed: u32) -> Scene {
    Scene {
        seed,
        level: 0,
        whole: true,
    }
}

fn whole_scenes(list: &Scenes) -> Vec<Scene> {
    let scenes = list.take(0..BATTLES).into_iter();
    scenes.map(|it| whole_scene(it.seed)).collect()
}

fn wins(runs: &[Arc<Played>]) -> u32 {
    runs.iter().filter(|it| it.won).count() as u32
}

/// `planned` are the planning bot's runs of the first scenes. It adds every other run to `all`.
pub fn whole_battles(
    tester: &Tester,
    subject: &Subject,
    list: &Scenes,
    planned: &[Arc<Played>],
    all: &mut Vec<Arc<Played>>,
) -> Result<(Skill, Option<Battles>), Interrupted> {
    let players = [careless_players(), OWN_BOTS.into()].concat();
    let played = tester.runs_of_each(subject, &players, &whole_scenes(list))?;
    let (careless, skilled, novice) = (&played[..3], &played[3], &played[4]);
    let trivial = (careless.iter()).any(|it| wins(it) as f32 >= TRIVIAL_WIN_SHARE * BATTLES as f32);
    all.extend(played.concat());

    // The skilled bot knows nothing of the mod, which may have to be used to stay alive.
    let scenes = list.take(0..planned.len() as u32);
    let stretches = tester.runs_of_each(subject, &careless_players(), &scenes)?;
    let merit = |it: &Skill| it.ratio * f32::from(it.lead.verdict == Verdict::Better);
    let skill = match (skill_of(skilled, careless), skill_of(planned, &stretches)) {
        (unaware, aware) if merit(&aware) > merit(&unaware) => aware,
        (unaware, _) => unaware,
    };
    for seeds in PLANNED_ROUNDS {
        if wins(all) == 0 {
            all.extend(tester.runs(subject, &Player::Aware, &seeds.map(whole_scene))?);
        }
    }
    let battles = Battles {
        played: BATTLES,
        won: wins(novice),
        trivial,
        winnable: wins(all) > 0,
    };
    Ok((skill, Some(battles)))
}

impl Trial {
    /// Whether this is a mod that a player could miss: most battles of the arena's own bots end just
    /// as they do in `parent`.
    pub(crate) fn goes_unnoticed(
        &self,
        tester: &Tester,
        parent: &Self,
    ) -> Result<bool, Interrupted> {
        match self.battles {
            Some(_) => end_alike(
                tester,
                [&self.subject, &parent.subject],
                &whole_scenes(&self.scenes),
            ),
            None => Ok(false),
        }
    }
}

fn end_alike(tester: &Tester, mods: [&Subject; 2], scenes: &[Scene]) -> Result<bool, Interrupted> {
    let ours = tester.runs_of_each(mods[0], &OWN_BOTS, scenes)?.concat();
    let theirs = tester.runs_of_each(mods[1], &OWN_BOTS, scenes)?.concat();
    let ending = |it: &Played| (it.won, it.ticks, it.points, it.progress);
    let pairs = ours.iter().zip(&theirs);
    Ok(2 * pairs.filter(|it| ending(it.0) == ending(it.1)).count() > ours.len())
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use lineage::Ruleset;

    use super::*;
    use crate::Playtests;

    #[test]
    fn a_mod_goes_unnoticed_if_only_a_player_who_knows_of_it_sets_it_off() {
        let playtests = Playtests::default();
        let tester = Tester::new(&playtests, &|_| ControlFlow::Continue(()));
        let read = |body: &str| Ruleset::read(&format!("rules 1 for arena\n{body}\nend")).unwrap();
        let subject = |body| Subject::new(read(body), &read("").document);
        let scenes = [1, 2].map(whole_scene);
        let is_unnoticed = |body| end_alike(&tester, [&subject(body), &subject("")], &scenes);
        let hidden = "mechanic m\non stand if circled > 0 and crowd > 8 do add 30 to xp";
        assert_eq!(is_unnoticed(hidden), Ok(true));
        let pressing = "mechanic m\non every 3 do spawn warning at hero";
        assert_eq!(is_unnoticed(pressing), Ok(false));
    }
}
