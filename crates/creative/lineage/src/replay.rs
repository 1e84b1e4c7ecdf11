//! A bot's recorded run, and how one is played back in ODD ARMS.

use std::ops::RangeInclusive;

use arena::{Battle, Bot, Input, Loadout, Mod, Setup, Skill, TICKS_PER_SECOND};
use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The seconds of a battle at which a stretch may begin. Warning circles have appeared by the
/// earliest, and bears by the middle.
const STRETCH_START_SECONDS: RangeInclusive<u32> = 45..=85;

/// A bot's run, which ends shortly after it has used a mechanic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Replay {
    /// The run's seed, in decimal. For a mod, it also decides the hero, the weapons and when the
    /// stretch begins.
    pub seed: String,
    /// The level's index, from 0.
    pub level: u32,
    /// The inputs, in the notation of a level's `solution`.
    pub inputs: String,
    /// The tick at which playback should start.
    pub from: u32,
}

/// A battle at its first tick, under a mod.
pub fn new_battle(modded: &Mod, loadout: Loadout, seed: u64) -> Battle {
    let mut setup = Setup::from(loadout);
    setup.modded = Some(modded.clone());
    Battle::new(setup, Dice::new(seed))
}

/// Where a mod's replay with this seed begins: part-way through a battle, with a random hero and
/// weapons. The arena's skilled bot plays up to there, and stops early if it loses half its health.
///
/// With a seed of 32 bits it plays the plain game, and the mod starts only then, so that all mods
/// meet the same scene. The first judge's replays have seeds of 64 bits, and the mod from the start.
pub fn start_stretch(modded: &Mod, seed: u64) -> Battle {
    let mut dice = Dice::new(seed).stream("stretch");
    let loadouts: Vec<_> = Loadout::all().collect();
    let loadout = dice.pick(&loadouts).copied().unwrap_or_default();
    let joins_late = u32::try_from(seed).is_ok();
    let mut battle = match joins_late {
        true => Battle::new(loadout.into(), Dice::new(seed)),
        false => new_battle(modded, loadout, seed),
    };
    let start = dice.between(STRETCH_START_SECONDS) * TICKS_PER_SECOND;
    let mut bot = Bot::new(Skill::Skilled, seed);
    while battle.tick() < start
        && battle.hero().hp > battle.hero().max_hp / 2.0
        && !is_runaway(&battle)
    {
        battle.step(bot.input(&battle));
    }
    match joins_late {
        true => battle.begin_stretch_under(modded, dice.stream("mod")),
        false => battle.begin_stretch(),
    }
    battle
}

/// Whether the mod's rules have used up a whole tick's budget. Playing on would be slow, and would
/// show nothing more.
pub fn is_runaway(battle: &Battle) -> bool {
    battle.machine().is_some_and(|it| it.overruns() > 0)
}

/// Writes a battle's inputs in the arcade's notation, with the dash as the main button and the nova
/// as the second.
pub fn arena_steps(inputs: &[Input]) -> String {
    let inputs = inputs.iter().map(|it| arcade::Input {
        main: it.dash,
        switch: it.nova,
        steer: [it.x, it.y],
        pointer: None,
    });
    arcade::steps_of(&inputs.collect::<Vec<_>>())
}

/// The inverse of [`arena_steps`]. The planning bot always takes the first upgrade card.
pub fn arena_inputs(steps: &str) -> impl Iterator<Item = Input> {
    arcade::inputs_of(steps).map(|it| Input {
        x: it.steer[0],
        y: it.steer[1],
        dash: it.main,
        nova: it.switch,
        pick: 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mod_joins_a_stretch_late_unless_the_seed_is_the_first_judges() {
        let clock = "meter seconds up to 200\nmechanic clock\non every 1 do add 1 to seconds";
        let modded = Mod::parse(&format!("rules 1 for arena\n{clock}\nend")).unwrap();
        let seconds = |seed| {
            let battle = start_stretch(&modded, seed);
            (battle.seconds(), battle.machine().unwrap().meters()[0])
        };
        let (played, counted) = seconds(7);
        assert!(played >= 45.0 && counted == 0.0);
        let (played, counted) = seconds(7 << 32);
        assert!(played >= 45.0 && counted == played);
    }
}
