//! How bots play a scene of ODD ARMS under a mod: a stretch from the middle of a battle, or a whole one.

use arena::{Battle, Habit, Loadout, Mod, Outcome, Skill, TICKS_PER_SECOND};
use lineage::Engine;
use lineage::replay::{self, is_runaway};
use playtest::{Bot, Episode, Game, Planner};
use rules::{Machine, Usage};

use super::{Job, Played, Player, Rules, Scene, Subject};

/// Long enough for a pressure to come several times, and for a charge to be saved for it.
const STRETCH_TICKS: u32 = 25 * TICKS_PER_SECOND;
/// Longer than any battle.
const WHOLE_BATTLE_TICKS: u32 = 600 * TICKS_PER_SECOND;

/// The planner that must be able to win a whole battle. It foresees more than a person does, so it is
/// given a worse hand.
const CLUMSY: Planner = Planner {
    reaction: 18,
    shake: 2.0,
    ..Planner::HUMAN
};

fn machine(battle: &Battle) -> &Machine {
    battle.machine().expect("every battle here has the mod")
}

impl Subject {
    /// In a mod, the first of these rules that rides on a dash, a nova or standing still. Failing
    /// that, it is such a rule that fills a meter which sets one of them off.
    pub fn habit_for(&self, rules: Rules) -> Option<Habit> {
        let Engine::Arena(modded) = &self.engine else {
            return None;
        };
        let all = Vec::from_iter(self.document.rules().map(|it| Usage::of(it.1)));
        let feeds = |&index: &usize| {
            let mut own = rules.each().filter_map(|it| all.get(it));
            own.any(|it| it.is_on(&["full"]) && all[index].changes_any(&it.subjects))
        };
        let mut causes = rules.each().chain((0..all.len()).filter(feeds));
        causes.find_map(|it| Habit::of(modded, it))
    }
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
    if let Player::Always(rules) = job.player
        && let Some(habit) = job.subject.habit_for(rules)
    {
        battle.force(habit);
    }
    let start = battle.tick();
    let is_over =
        |battle: &Battle| is_runaway(battle) || (!job.scene.whole && battle.progress() == 0.0);
    let by_bot = |bot: Bot, battle, ticks| bot.play_until(battle, ticks, seed, is_over);
    let by_inputs = |mut battle: Battle, next: &mut dyn FnMut(&Battle) -> Option<arena::Input>| {
        while battle.outcome().is_none() && !is_over(&battle) && battle.tick() - start < ticks {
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
        Player::Aware if job.scene.whole => by_bot(Bot::Planner(CLUMSY), battle, ticks),
        Player::Aware | Player::Without(_) | Player::Always(_) => {
            by_bot(Bot::Planner(Planner::HUMAN), battle, ticks)
        }
    };
    let battle = &episode.game;
    Played {
        progress: battle.progress(),
        points: match job.scene.whole {
            true => battle.best_streak() as f32,
            false => battle.progress(),
        },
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
