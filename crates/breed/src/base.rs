//! The base games, which of them a prompt asks for, and what its other words do.

use std::fmt;
use std::sync::Arc;

use arcade::Design;
use include_dir::{Dir, include_dir};

use crate::{Archive, costume};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/games");

const FILLER: &str = "a an the and with of in on at to for from by is are that who which where \
    it its my your you i me some game like vs versus against make about \
    um uma o os as e com de do da dos das no na nos nas em para por que contra jogo tipo como";
/// A word of a game's name counts for this many of its description.
const NAME_WEIGHT: usize = 3;

pub struct Choice {
    pub source: &'static str,
    /// The prompt's words that the game answers to.
    pub matched: Vec<String>,
    /// Its other words.
    pub rest: Vec<String>,
    /// All but those that name the game, in order.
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

/// Lower case, without accents.
pub fn words_of(text: &str) -> Vec<String> {
    let plain = |letter| {
        let mut accented = "áàâãéêíóôõúüç".chars().zip("aaaaeeiooouuc".chars());
        accented.find(|it| it.0 == letter).map_or(letter, |it| it.1)
    };
    // An accent may also be a mark of its own, after its letter.
    let letters = text
        .chars()
        .filter(|it| !('\u{300}'..='\u{36F}').contains(it));
    let text: String = letters.flat_map(char::to_lowercase).map(plain).collect();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !word.is_empty() && FILLER.split(' ').all(|it| it != *word))
        .map(String::from)
        .collect()
}

/// Whether two words differ at most as a plural does from its singular, or "flapping" from "flap".
pub(crate) fn is_same_word(a: &str, b: &str) -> bool {
    let is_plural = |long: &str, short: &str| match long.strip_prefix(short) {
        Some(ending) => ["", "s"].contains(&ending) || (ending == "es" && short.len() > 3),
        None => long
            .strip_suffix("ies")
            .is_some_and(|stem| short.strip_suffix('y') == Some(stem)),
    };
    let is_doing = |long: &str, short: &str| {
        let stem = long.strip_suffix("ing").filter(|it| it.len() > 3);
        stem.is_some_and(|stem| match stem.strip_prefix(short) {
            Some(rest) => rest.len() < 2 && short.ends_with(rest),
            None => short.strip_suffix('e') == Some(stem),
        })
    };
    is_plural(a, b) || is_plural(b, a) || is_doing(a, b) || is_doing(b, a)
}

/// The lines of tags: first the names that it is known by, then the words that describe it.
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

/// The game that a prompt names or describes best. Between equals, or when it does neither, the
/// one that can make most of its other words.
pub fn choose_base(prompt: &str) -> Result<Choice, NoSuchGame> {
    let (words, archive) = (words_of(prompt), Archive::shipped());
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
        let steering = Steering::of(design, &choice.rest, &archive);
        let own = (
            weights.iter().sum(),
            choice.rest.len() - steering.ignored.len(),
        );
        if own > merit {
            (best, merit) = (Some(choice), own);
        }
    }
    best.ok_or(NoSuchGame {
        prompt: prompt.into(),
        games,
    })
}

/// A game dressed by a prompt's words, and what became of each. It displays as one line.
pub struct Steering {
    pub design: Arc<Design>,
    /// The words that favour some of the archive's mechanics.
    pub wishes: Vec<String>,
    pub matched: Vec<String>,
    pub styled: Vec<String>,
    pub ignored: Vec<String>,
}

impl Steering {
    pub fn of(design: Arc<Design>, words: &[String], archive: &Archive) -> Self {
        let (document, styled) = costume::dress(&design.document, words);
        let design = Design::new(document).unwrap_or(design);
        let steers = |word: &String| {
            let mut entries = archive.entries().iter();
            entries.any(|it| it.answers_to(word) && it.fits(&design))
        };
        let others = words.iter().filter(|it| !styled.contains(it)).cloned();
        let (wishes, ignored) = others.partition(steers);
        Self {
            design,
            wishes,
            matched: Vec::new(),
            styled,
            ignored,
        }
    }

    pub fn for_prompt(prompt: &str, archive: &Archive) -> Result<Self, NoSuchGame> {
        let choice = choose_base(prompt)?;
        let design = Design::read(choice.source).expect("the shipped games are checked by tests");
        let mut steering = Self::of(design, &choice.ideas, archive);
        steering.ignored.retain(|it| !choice.matched.contains(it));
        steering.matched = choice.matched;
        Ok(steering)
    }
}

impl fmt::Display for Steering {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Starting from {}.", self.design.document.title)?;
        for (label, words) in [
            ("Chosen by", &self.matched),
            ("Names and colours from", &self.styled),
            ("Steering by", &self.wishes),
            ("Ignoring", &self.ignored),
        ] {
            if !words.is_empty() {
                write!(out, " {label}: {}.", words.join(", "))?;
            }
        }
        Ok(())
    }
}
