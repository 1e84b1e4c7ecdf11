//! The composer and its judge, on real games played by the bots.

mod bases;
mod growth;
mod mods;
mod parts;
mod proof;
mod puzzles;
mod reward;
mod tutorial;

use std::sync::LazyLock;

use composer::Judge;
use lineage::{Archive, Judgement, Ruleset};

static ARCHIVE: LazyLock<Archive> = LazyLock::new(Archive::shipped);

const ARENA: &str = include_str!("../../../../../content/games/arena/odd-arms.rules");
const FLYER: &str = include_str!("../../../../../content/games/flyer.rules");
const SHOOTER: &str = include_str!("../../../../../content/games/shooter.rules");
const BREAKER: &str = include_str!("../../../../../content/games/breaker.rules");
const DEFENCE: &str = include_str!("../../../../../content/games/defence.rules");
const GLASS: &str = include_str!("../../../../../content/games/glass.rules");
const PLATFORMER: &str = include_str!("../../../../../content/games/platformer.rules");
/// The cheapest to play come first.
const BASES: [&str; 6] = [FLYER, DEFENCE, SHOOTER, BREAKER, PLATFORMER, GLASS];
const BASE_NAMES: [&str; 6] = [
    "flyer",
    "defence",
    "shooter",
    "breaker",
    "platformer",
    "glass",
];

/// A base game, by its file's name.
fn base(name: &str) -> &'static str {
    BASES[BASE_NAMES.iter().position(|it| *it == name).unwrap()]
}

fn with(game: &str, added: &str) -> String {
    game.replace("\nend", &format!("\n{added}\nend"))
}

/// The judgement of a game with each of these added to it.
fn judged_against(game: &str, added: &[impl AsRef<str>]) -> Vec<Judgement> {
    let (judge, base) = (Judge::new(&ARCHIVE, 0), Ruleset::read(game).unwrap());
    let judged = added.iter().map(|it| {
        let child = judge.trial(
            Ruleset::read(&with(game, it.as_ref())).unwrap(),
            &base.document,
        );
        judge.score(&child, &judge.trial(base.clone(), &base.document), None)
    });
    judged.collect()
}
