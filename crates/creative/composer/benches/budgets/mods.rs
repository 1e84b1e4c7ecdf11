//! How each mod in `content/arena` changes play: the planning bot's habits, and the novice's wins.

use arena::{Battle, Event, Mod, Outcome, Setup, Skill};
use playtest::{Bot, Planner};
use rayon::prelude::*;
use rng::Dice;

const NOVICE_BATTLES: u64 = 200;
const PLANNED_BATTLES: u64 = 4;
const WHOLE: u32 = 180 * 60;

pub fn report() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/arena");
    let listing = std::fs::read_dir(folder).expect("the mods are in the repository");
    let mut paths: Vec<_> = listing.flatten().map(|it| it.path()).collect();
    paths.retain(|it| it.extension().is_some_and(|it| it == "rules"));
    paths.sort();
    println!("No mod: {}", novice(&Setup::default()));
    for path in paths {
        let source = std::fs::read_to_string(&path).expect("it was just listed");
        let modded = Mod::parse(&source).expect("the shipped mods are checked by tests");
        let count = modded.document().mechanics.len();
        let mut setup = Setup::default();
        setup.modded = Some(modded);
        let name = path.file_name().unwrap_or_default().display();
        println!("{name}: {}", novice(&setup));
        let blind = (0..count).fold(Planner::HUMAN, Planner::blind_to);
        println!("  blind: {}", habits(&setup, blind));
        println!("  aware: {}", habits(&setup, Planner::HUMAN));
    }
}

fn novice(setup: &Setup) -> String {
    let wins = (0..NOVICE_BATTLES).into_par_iter().filter(|&seed| {
        let mut battle = Battle::new(setup.clone(), Dice::new(seed));
        let summary = arena::Bot::new(Skill::Novice, seed).finish(&mut battle);
        summary.outcome == Outcome::Won
    });
    format!("the novice wins {} of {NOVICE_BATTLES}", wins.count())
}

/// How a planning bot behaves over whole battles.
fn habits(setup: &Setup, player: Planner) -> String {
    let (mut ticks, mut still, mut dashes, mut levels) = (0.0, 0.0, 0.0, 0);
    let mut firings: Vec<u32> = Vec::new();
    for seed in 0..PLANNED_BATTLES {
        let mut battle = Battle::new(setup.clone(), Dice::new(seed));
        for input in Bot::Planner(player)
            .play(battle.clone(), WHOLE, seed)
            .inputs
        {
            let is_dash = |event: &Event| matches!(event, Event::Dash { .. });
            dashes += f32::from(battle.step(input).iter().any(is_dash));
            still += f32::from(battle.hero().position == battle.hero().previous);
            ticks += 1.0;
        }
        levels += battle.level();
        let own = battle.machine().map_or(&[][..], |it| it.firings());
        firings.resize(own.len(), 0);
        (firings.iter_mut().zip(own)).for_each(|(total, count)| *total += count);
    }
    let minutes = ticks / 3600.0;
    let rates: Vec<_> = firings.iter().map(|&it| it as f32 / minutes).collect();
    format!(
        "still {:.0}% of the time, {:.0} dashes a minute, ends at level {:.1}, \
         each rule's firings a minute {rates:.1?}",
        100.0 * still / ticks,
        dashes / minutes,
        levels as f32 / PLANNED_BATTLES as f32,
    )
}
