//! What a mod adds to a step. Run by `cargo xtask bench replay`.

use arena::{Bot, Mod, Recorder, Replay, Setup, Skill};
use bench::{Row, least};

const SEEDS: u64 = 6;
const ROUNDS: usize = 12;
/// It hears the commonest events and searches the horde, but changes nothing in play.
const BOOKKEEPER: &str = "rules 1 for arena
meter tally up to 1000000
mechanic bookkeeper
  on hit hazard if hazard.distance < 5 do add 1 to tally
  on kill hazard do add 1 to tally
  on collect do add 1 to tally
  on tick if crowd > 3 do add 1 to tally
end";

fn battles(source: Option<&str>) -> Vec<Replay> {
    let mut setup = Setup::default();
    setup.modded = source.map(|it| Mod::parse(it).expect("the mods are checked by tests"));
    let play = |seed| Bot::new(Skill::Skilled, seed).record(Recorder::new(setup.clone(), seed));
    (0..SEEDS).map(play).collect()
}

/// In seconds.
fn step(replays: &[Replay]) -> f64 {
    let ticks: usize = replays.iter().map(|it| it.inputs().count()).sum();
    least(1, || replays.iter().all(|it| it.verify().is_ok())) / ticks as f64
}

fn main() -> std::io::Result<()> {
    let mut mods = vec![("A mod that only counts".to_owned(), BOOKKEEPER.to_owned())];
    for entry in std::fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../content/arena"
    ))? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "rules") {
            let name = format!("`{}`", path.file_name().unwrap_or_default().display());
            mods.push((name, std::fs::read_to_string(&path)?));
        }
    }
    mods[1..].sort();
    let plain = battles(None);
    for (name, source) in mods {
        let modded = battles(Some(&source));
        // They take turns, so that a busy spell does not fall on one alone.
        let [without, with] = (0..ROUNDS).fold([f64::INFINITY; 2], |best, _| {
            [best[0].min(step(&plain)), best[1].min(step(&modded))]
        });
        let what = format!("{name}: a step, against no mod");
        Row::at_most(1.2, "times", &what, with / without)
            .beside(format!("No mod: {:.1} µs", without * 1e6))
            .report();
    }
    Ok(())
}
