//! WorldForge's party: system-neutral heroes, their fights, and what they buy and find.
//!
//! Nothing here changes a world. It reads one, and returns the edit to apply.

mod aftermath;
mod between_fights;
mod encounter;
mod equipment;
mod fight;
mod heroes;
mod market;
mod odds;
mod saved_fight;
mod timeline;

use std::sync::LazyLock;

use world::{Language, Lore};

pub use between_fights::{ActionResult, PartyAction, act};
pub use encounter::{Encounter, FoeGroup, is_sturdy, statistics};
pub use fight::{Act, Fight, Line, Order, Outcome, Plan, Report, chief_statistics};
pub use heroes::{Roster, roster, usual_numbers};
pub use market::{Market, market};
pub use odds::{Odds, QuestOdds, Verdict, estimate, quest_odds};
pub use saved_fight::{ResumedFight, SavedFight, SavedFights};

static WORDS: LazyLock<Lore> =
    LazyLock::new(|| Lore::of_words(include_str!("../../../../content/party/words.toml")));

fn say(language: Language, key: &str, values: &[&dyn ToString]) -> String {
    let values: Vec<String> = values.iter().map(|value| value.to_string()).collect();
    let values: Vec<&str> = values.iter().map(String::as_str).collect();
    WORDS.phrase(language, key, &values)
}

/// Such as "Ana, Bia and Caio".
fn listed(language: Language, names: &[String]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => say(language, "and", &[&first.join(", "), last]),
        _ => names.concat(),
    }
}
