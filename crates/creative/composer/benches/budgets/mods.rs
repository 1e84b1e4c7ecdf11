//! How each mod in `content/arena` changes play: whole battles by a planning bot that knows the mod,
//! by one that does not, and by the novice.

use arena::{Battle, Event, Mod, Outcome, Setup, Skill};
use playtest::{Bot, Planner};
use rayon::prelude::*;
use rng::Dice;

const NOVICE_BATTLES: u64 = 100;
const PLANNED_BATTLES: u64 = 8;
const WHOLE: u32 = 180 * 60;

pub fn report() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/arena");
    let listing = std::fs::read_dir(folder).expect("the mods are in the repository");
    let mut paths: Vec<_> = listing.flatten().map(|it| it.path()).collect();
    paths.retain(|it| it.extension().is_some_and(|it| it == "rules"));
    paths.sort();
    println!("No mod: {}", novice(&Setup::default()));
    println!("  planner: {}", habits(&Setup::default(), Planner::HUMAN));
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
    let start = |seed| Battle::new(setup.clone(), Dice::new(seed));
    let play = |seed| (seed, Bot::Planner(player).play(start(seed), WHOLE, seed));
    let episodes: Vec<_> = (0..PLANNED_BATTLES).into_par_iter().map(play).collect();
    let (mut ticks, mut still, mut circled, mut dashes) = (0.0, 0.0, 0.0, 0.0);
    let (mut harm, mut wins) = (0.0, 0);
    for (seed, episode) in episodes {
        let mut battle = start(seed);
        for input in episode.inputs {
            let is_dash = |event: &Event| matches!(event, Event::Dash { .. });
            dashes += f32::from(battle.step(input).iter().any(is_dash));
            let (hero, mut circles) = (battle.hero(), battle.warnings().iter());
            still += f32::from(hero.position == hero.previous);
            circled += f32::from(circles.any(|it| it.position.distance(hero.position) < it.radius));
            ticks += 1.0;
        }
        harm += battle.harm();
        wins += u32::from(battle.outcome() == Some(Outcome::Won));
    }
    let minutes = ticks / 3600.0;
    format!(
        "wins {wins} of {PLANNED_BATTLES}, loses {:.0} HP and dashes {:.0} times a minute, \
         stands {:.0}% of the time, is in a circle for {:.0}%",
        harm / minutes,
        dashes / minutes,
        100.0 * still / ticks,
        100.0 * circled / ticks,
    )
}
