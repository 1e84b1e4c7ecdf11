//! WorldForge's party: system-neutral heroes, their fights, and what they buy and find.
//!
//! Nothing here changes a world. It reads one, or an excerpt of one, and gives the edit to make.

mod arsenal;
mod course;
mod deeds;
mod encounter;
mod fight;
mod heroes;
mod market;
mod odds;
mod spoils;
mod timeline;

use std::sync::LazyLock;

use world::{Language, Lore};

pub use course::{Course, Kept, Resumed};
pub use deeds::{Deed, Done, act};
pub use encounter::{Band, Encounter, is_sturdy, statistics};
pub use fight::{Act, Fight, Line, Order, Outcome, Plan, Report};
pub use heroes::{Roster, roster};
pub use market::{Market, market};
pub use odds::{Odds, Prospect, Verdict, estimate, prospects};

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
