//! The words, parts and tables of content/evening.

use std::sync::LazyLock;

use serde::Deserialize;
use world::model::Collection;
use world::{Lore, Needs, Parts, Passage, RecordId, World};

pub static WORDS: LazyLock<Lore> =
    LazyLock::new(|| Lore::of_words(include_str!("../../../../content/evening/words.toml")));

pub static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    let scenes = include_str!("../../../../content/evening/scenes.toml");
    let town = include_str!("../../../../content/evening/town.toml");
    Parts::built_in_with(&[("scenes.toml", scenes), ("town.toml", town)])
});

pub static FIGHTERS: LazyLock<Fighters> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../content/evening/fighters.toml"))
        .unwrap_or_else(|error| panic!("fighters.toml: {error}"))
});

/// How each kind of creature or person fights. The file says what each column is.
#[derive(Deserialize)]
pub struct Fighters {
    pub species: Vec<[String; 6]>,
    pub people: Vec<[String; 6]>,
    pub means: Vec<[String; 3]>,
    pub facts: Vec<[String; 3]>,
    pub bodies: Vec<[String; 2]>,
}

/// A phrase of words.toml in the world's language.
pub fn say(world: &World, key: &str, values: &[&str]) -> String {
    WORDS.phrase(world.language(), key, values)
}

pub fn word(world: &World, key: &str) -> String {
    say(world, key, &[])
}

/// "1 day" or "3 days".
pub fn days(world: &World, count: u32) -> String {
    let key = if count == 1 { "day" } else { "days" };
    say(world, key, &[&count.to_string()])
}

/// An entry of a part as a sentence, or nothing if none fits.
pub fn told(passage: &mut Passage, part: &str) -> String {
    passage.say(part).map(|it| it.text).unwrap_or_default()
}

/// Whether the passage's city or person meets a condition of the lore, such as "arms|crime".
pub fn meets(passage: &Passage, condition: &str) -> bool {
    Needs::try_from(condition.to_owned()).is_ok_and(|needs| passage.meets(&needs))
}

pub fn record(list: Collection, id: &impl AsRef<str>) -> RecordId {
    let id = id.as_ref().into();
    RecordId { list, id }
}

/// The pieces that are not empty, with `between` between them.
pub fn joined(pieces: &[&str], between: &str) -> String {
    let pieces = pieces.iter().map(|it| it.trim());
    let pieces: Vec<&str> = pieces.filter(|it| !it.is_empty()).collect();
    pieces.join(between)
}

/// `text` with a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let mut text = capitalised(text.trim());
    if !text.is_empty() && !text.trim_end_matches('”').ends_with(['.', '!', '?', '…']) {
        text.push('.');
    }
    text
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// A full stop after one of these ends no sentence.
const TITLES: [&str; 9] = [
    "Dr.", "Dra.", "Mr.", "Mrs.", "Ms.", "St.", "Sr.", "Sra.", "Prof.",
];

/// The sentences of `text`, or its lines if it has several.
pub fn sentences(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut is_quoted) = (Vec::new(), 0, false);
    let by_lines = text.trim().contains('\n');
    for (at, letter) in text.char_indices() {
        is_quoted = letter == '“' || is_quoted && letter != '”';
        let ends_sentence = || {
            let before = text[..at].trim_end_matches('”');
            let is_title = TITLES.contains(&before.rsplit(' ').next().unwrap_or(""));
            before.ends_with(['.', '!', '?'])
                && !is_title
                && text[at + 1..].starts_with(char::is_uppercase)
        };
        if letter == '\n' || letter == ' ' && !by_lines && !is_quoted && ends_sentence() {
            pieces.push(text[start..at].trim());
            start = at;
        }
    }
    pieces.push(text[start..].trim());
    pieces.retain(|it| !it.is_empty());
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_or_a_typed_line_is_not_cut() {
        assert_eq!(
            sentences("A note says “Run. Now.” The door is shut. it sticks."),
            ["A note says “Run. Now.”", "The door is shut. it sticks."]
        );
        assert_eq!(sentences("Dr. Pell left. Why?"), ["Dr. Pell left.", "Why?"]);
        assert_eq!(
            sentences("Mud. Blood.\nÉ isso."),
            ["Mud. Blood.", "É isso."]
        );
    }
}
