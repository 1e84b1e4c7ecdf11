//! How bots play a scene of ODD ARMS under a mod: a stretch from the middle of a battle, or a whole one.

use arena::{Battle, Loadout, Mod, Outcome, Skill, TICKS_PER_SECOND};
use lineage::replay::{self, is_runaway};
use playtest::{Bot, Episode, Game, Planner};
use rules::Machine;

use super::{Job, Played, Player, Scene};

const STRETCH_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// Longer than any battle.
const WHOLE_BATTLE_TICKS: u32 = 600 * TICKS_PER_SECOND;

fn machine(battle: &Battle) -> &Machine {
    battle.machine().expect("every battle here has the mod")
}

pub fn play(modded: &Mod, job: &Job) -> Played {
    let seed = job.scene.seed.into();
    let (mut battle, ticks) = match job.scene.whole {
        true => (
            replay::new_battle(modded, Loadout::default(), seed),
            WHOLE_BATTLE_TICKS,
        ),
        false => (replay::start_stretch(modded, seed), STRETCH_TICKS),
    };
    if let Player::Without(without) | Player::Replay { without, .. } = &job.player {
        battle.switch_off_rules(without.0);
    }
    let start = battle.tick();
    let by_bot = |bot: Bot, battle, ticks| bot.play_until(battle, ticks, seed, is_runaway);
    let by_inputs = |mut battle: Battle, next: &mut dyn FnMut(&Battle) -> Option<arena::Input>| {
        while battle.outcome().is_none() && !is_runaway(&battle) && battle.tick() - start < ticks {
            let Some(input) = next(&battle) else { break };
            battle.step(input);
        }
        let effort = (battle.tick() - start).into();
        Episode {
            game: battle,
            inputs: Vec::new(),
            effort,
        }
    };
    let episode = match &job.player {
        Player::Skilled | Player::Novice => {
            let skill = if job.player == Player::Skilled {
                Skill::Skilled
            } else {
                Skill::Novice
            };
            let mut bot = arena::Bot::new(skill, seed);
            by_inputs(battle, &mut |battle| Some(bot.input(battle)))
        }
        Player::Replay { inputs, .. } => {
            let mut inputs = replay::arena_inputs(inputs);
            by_inputs(battle, &mut |_| inputs.next())
        }
        Player::Probe => by_bot(Bot::Spam, battle, 300),
        Player::Careless(index) => {
            by_bot(Bot::BASELINES[index % Bot::BASELINES.len()], battle, ticks)
        }
        Player::Repeating(index) => by_bot(Bot::Repeat(*index), battle, ticks),
        Player::Blind { mechanic, .. } => by_bot(
            Bot::Planner(Planner::HUMAN.blind_to(*mechanic)),
            battle,
            ticks,
        ),
        Player::Aware | Player::Without(_) | Player::Always(_) => {
            by_bot(Bot::Planner(Planner::HUMAN), battle, ticks)
        }
    };
    let battle = &episode.game;
    Played {
        progress: battle.progress(),
        points: battle.best_streak() as f32,
        won: battle.outcome() == Some(Outcome::Won),
        ticks: battle.tick() - start,
        effort: episode.effort + u64::from(start),
        firings: machine(battle).firings().to_vec(),
        sound: !is_runaway(battle),
        inputs: match job.player {
            Player::Aware | Player::Blind { .. } => replay::arena_steps(&episode.inputs),
            _ => String::new(),
        },
    }
}

pub fn retrace(modded: &Mod, scene: Scene, inputs: &str, mut watch: impl FnMut(&Machine)) {
    let mut battle = replay::start_stretch(modded, scene.seed.into());
    for input in replay::arena_inputs(inputs) {
        battle.step(input);
        watch(machine(&battle));
    }
}
