//! Chooses the base game that a prompt names or describes.

use arcade::Design;
use include_dir::{Dir, include_dir};

use super::reading::PromptReading;
use crate::Archive;
use crate::language::{is_same_word, words_of};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../content/games");

/// A word from a game's name counts as much as this many words from its description.
const NAME_WEIGHT: usize = 3;

pub struct Choice {
    pub source: &'static str,
    /// The prompt's words that match the game's name or description.
    pub matched: Vec<String>,
    /// The prompt's words that match neither.
    pub rest: Vec<String>,
    /// All the prompt's words, in order, except those that match the game's name.
    pub ideas: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "no base game matches {prompt:?}. Name or describe one of these, start from your own with \
     --from FILE.rules, or have a language model write it with --model PROVIDER:NAME.{games}"
)]
pub struct NoSuchGame {
    prompt: String,
    games: String,
}

/// A game's lines of tags: first the names that it is known by, then the words that describe it.
fn tags(design: &Design) -> impl Iterator<Item = &str> {
    let settings = design.document.settings.iter();
    settings
        .filter(|it| it.name.text == "tags")
        .map(|it| it.text(0))
}

/// What each of the prompt's words counts toward one game.
fn weights(design: &Design, words: &[String]) -> Vec<usize> {
    let mut weights = vec![0; words.len()];
    let lines = [design.document.title.as_str()]
        .into_iter()
        .chain(tags(design));
    for (line, text) in lines.enumerate() {
        let weight = if line < 2 { NAME_WEIGHT } else { 1 };
        for tag in text.split(',').map(words_of).filter(|it| !it.is_empty()) {
            for (start, run) in words.windows(tag.len()).enumerate() {
                if run.iter().zip(&tag).all(|(a, b)| is_same_word(a, b)) {
                    let run = &mut weights[start..start + tag.len()];
                    run.iter_mut().for_each(|it| *it = weight.max(*it));
                }
            }
        }
    }
    weights
}

/// The game that a prompt names or describes best. A tie goes to the game that can use the most of
/// the prompt's other words.
pub fn choose_base(prompt: &str, archive: &Archive) -> Result<Choice, NoSuchGame> {
    let words = words_of(prompt);
    let mut files: Vec<_> = GAMES.files().collect();
    // The flyer is the quickest to evolve, so it wins ties.
    files.sort_by_key(|file| (!file.path().ends_with("flyer.rules"), file.path()));
    let (mut best, mut merit, mut games) = (None, (0, 0), String::new());
    for source in files.iter().filter_map(|file| file.contents_utf8()) {
        let design = Design::read(source).expect("the shipped games are checked by tests");
        let names = tags(&design).next().unwrap_or_default();
        games += &format!("\n  {}: {names}", design.document.title);
        let weights = weights(&design, &words);
        let those = |wanted: fn(usize) -> bool| -> Vec<String> {
            let weighed = words.iter().zip(&weights);
            weighed
                .filter(|it| wanted(*it.1))
                .map(|it| it.0.clone())
                .collect()
        };
        let choice = Choice {
            source,
            matched: those(|it| it > 0),
            rest: those(|it| it == 0),
            ideas: those(|it| it < NAME_WEIGHT),
        };
        let ignored = PromptReading::of(design.into(), &choice.rest, archive).ignored;
        let own = (weights.iter().sum(), choice.rest.len() - ignored.len());
        if own > merit {
            (best, merit) = (Some(choice), own);
        }
    }
    games += "\n  ODD ARMS: odd arms, for a mod of the 3D game";
    best.ok_or(NoSuchGame {
        prompt: prompt.into(),
        games,
    })
}
