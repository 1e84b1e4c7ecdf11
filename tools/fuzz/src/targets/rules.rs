//! A rules file, for either host: parse, print, check, describe, compare and play.

use std::sync::LazyLock;

use arcade::{Arcade, Design};
use arena::{Battle, Mod, Setup};
use playtest::{Game, Status};
use rng::Dice;
use rules::{Document, Graph, Phrasebook, Vocabulary};

use super::{files_in, one_in};

static PORTUGUESE: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::read(include_str!("../../../../content/evolve/pt.txt")));

pub fn seeds() -> Vec<Vec<u8>> {
    let folders = [
        "content/games",
        "content/mechanics",
        "content/arena",
        "crates/creative/arcade/tests/games",
        "crates/arms/arena/tests/fixtures",
    ];
    folders.map(|it| files_in(it, ".rules")).concat()
}

pub fn run(input: &[u8]) -> Option<()> {
    let source = files::decode(input);
    let ticks = if one_in(16, input) { 240 } else { 20 };
    if let Some(document) = read(&source, &arena::VOCABULARY) {
        let mut setup = Setup::default();
        setup.modded = Some(Mod::parse(&source).ok()?);
        tell(&document, &arena::VOCABULARY);
        play(Battle::new(setup, Dice::new(1)), ticks);
        return Some(());
    }
    let document = read(&source, &arcade::WORDS)?;
    // A file of mechanics alone is played as part of a game.
    let document = if document.title.is_empty() {
        let flyer = include_str!("../../../../content/games/flyer.rules");
        let mut game = rules::parse(flyer, &arcade::WORDS).unwrap();
        game.adopt(document, &arcade::WORDS);
        game
    } else {
        document
    };
    if let Ok(design) = Design::new(document.clone()) {
        tell(&document, &arcade::WORDS);
        let level = input.len() % design.level_count();
        play(Arcade::at_level(&design, 1, level).watched(), ticks);
    }
    Some(())
}

/// What is printed must read back as it was.
fn read(source: &str, words: &'static Vocabulary) -> Option<Document> {
    let parsed = rules::parse(source, words);
    let document = parsed.map_err(|it| it.report("file", source)).ok()?;
    let printed = rules::print(&document, words);
    let again = rules::parse(&printed, words).unwrap();
    assert!(again == document, "it changed when printed:\n{printed}");
    if let Err(fault) = rules::check(&document, words) {
        fault.report("file", source);
    }
    Some(document)
}

fn tell(document: &Document, words: &Vocabulary) {
    for mechanic in &document.mechanics {
        rules::describe(document, mechanic, words);
        PORTUGUESE.describe(document, mechanic, words);
        rules::is_tuning(document, mechanic, words);
    }
    Graph::of(document, words, |_| true);
}

/// Mashes the controls, then follows an action as a planning bot would.
fn play<G: Game>(mut game: G, ticks: u32) {
    let mut dice = Dice::new(1);
    for _ in 0..ticks {
        game.step(game.mash(&mut dice));
    }
    let mut actions = Vec::new();
    if ticks > 20 && game.status() == Status::Playing {
        game.actions(&mut dice, &mut actions);
    }
    if let Some(action) = dice.pick(&actions) {
        (0..30).for_each(|tick| game.step(game.input(action, tick)));
    }
    assert!(!game.progress().is_nan() && !game.outlook().is_nan());
}
