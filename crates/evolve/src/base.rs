//! The base games, and which of them a prompt asks for.

use arcade::Design;
use include_dir::{Dir, include_dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/games");

const FILLER: [&str; 18] = [
    "a", "an", "the", "and", "with", "of", "in", "game", "like", "um", "uma", "o", "e", "com",
    "de", "do", "que", "jogo",
];

pub struct Choice {
    pub source: &'static str,
    /// The prompt's words that the game answers to.
    pub matched: Vec<String>,
    /// Its other words.
    pub rest: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "no base game matches {prompt:?}. Name one of these, or start from your own with \
     --from FILE.rules:{games}"
)]
pub struct NoSuchGame {
    prompt: String,
    games: String,
}

/// Lower case, without accents.
pub fn words_of(text: &str) -> Vec<String> {
    let plain = |letter| {
        let mut accented = "áàâãéêíóôõúüç".chars().zip("aaaaeeiooouuc".chars());
        accented.find(|it| it.0 == letter).map_or(letter, |it| it.1)
    };
    let text: String = text.to_lowercase().chars().map(plain).collect();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|it| !it.is_empty() && !FILLER.contains(it))
        .map(String::from)
        .collect()
}

/// The game whose title and tags share most words with the prompt.
pub fn choose_base(prompt: &str) -> Result<Choice, NoSuchGame> {
    let (mut best, mut games) = (None::<Choice>, String::new());
    for source in GAMES.files().filter_map(|file| file.contents_utf8()) {
        let design = Design::read(source).expect("the shipped games are checked by tests");
        let document = &design.document;
        let tags = document.settings.iter().find(|it| it.name.text == "tags");
        let tags = tags.map_or("", |it| it.text(0));
        games += &format!("\n  {}: {tags}", document.title);
        let known = words_of(&format!("{} {tags}", document.title));
        let answers = |word: &String| {
            known
                .iter()
                .any(|it| it == word || word.strip_suffix('s') == Some(it))
        };
        let (matched, rest): (Vec<_>, _) = words_of(prompt).into_iter().partition(answers);
        if matched.len() > best.as_ref().map_or(0, |it| it.matched.len()) {
            best = Some(Choice {
                source,
                matched,
                rest,
            });
        }
    }
    best.ok_or(NoSuchGame {
        prompt: prompt.into(),
        games,
    })
}
