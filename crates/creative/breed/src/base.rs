//! The base games, which of them a prompt asks for, and what its other words do.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use arcade::Design;
use include_dir::{Dir, include_dir};

use crate::host::Engine;
use crate::{Archive, Host, Ruleset, costume};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../content/games");
const ODD_ARMS: &str = include_str!("../../../../content/games/arena/odd-arms.rules");
/// Words that lead to ODD ARMS where no 2D game answers to a prompt.
const ARENA_TAGS: [&str; 5] = ["arena", "horde", "horda", "survivor", "sobrevivente"];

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
    games += "\n  ODD ARMS: odd arms, for a mod of the 3D game";
    best.ok_or(NoSuchGame {
        prompt: prompt.into(),
        games,
    })
}

/// Which of a prompt's words spell ODD ARMS, as two words or as one.
fn odd_arms_in(words: &[String]) -> Option<Range<usize>> {
    let runs = (0..words.len()).flat_map(|start| [start..start + 1, start..start + 2]);
    let mut runs = runs.filter(|it| it.end <= words.len());
    runs.find(|it| is_same_word(&words[it.clone()].concat(), "oddarms"))
}

/// Whether a prompt opens with that name, and so is no idea for a new game.
pub fn names_odd_arms(prompt: &str) -> bool {
    odd_arms_in(&words_of(prompt)).is_some_and(|it| it.start == 0)
}

/// A game dressed by a prompt's words, and what became of each. It displays as one line.
pub struct Steering<G = Arc<Design>> {
    pub design: G,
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
        Self::by(design, words, styled, archive)
    }

    /// Among the 2D games.
    pub fn for_prompt(prompt: &str, archive: &Archive) -> Result<Self, NoSuchGame> {
        let choice = choose_base(prompt)?;
        let design = Design::read(choice.source).expect("the shipped games are checked by tests");
        let mut steering = Self::of(design, &choice.ideas, archive);
        steering.ignored.retain(|it| !choice.matched.contains(it));
        steering.matched = choice.matched;
        Ok(steering)
    }
}

impl<G: Clone + Into<Ruleset>> Steering<G> {
    /// `styled` are the words that have been used already.
    fn by(design: G, words: &[String], styled: Vec<String>, archive: &Archive) -> Self {
        let game: Ruleset = design.clone().into();
        let steers = |word: &String| {
            let mut entries = archive.entries_for(game.host()).iter();
            entries.any(|it| it.answers_to(word) && it.fits(&game))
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

    fn widened(self) -> Steering<Ruleset> {
        let game = self.design.clone().into();
        self.with(game)
    }

    pub(crate) fn with<T>(self, design: T) -> Steering<T> {
        Steering {
            design,
            wishes: self.wishes,
            matched: self.matched,
            styled: self.styled,
            ignored: self.ignored,
        }
    }
}

impl Steering<Ruleset> {
    /// A mod is not dressed, since its things are the arena's. One with no title gets the arena's.
    pub(crate) fn of_any(game: Ruleset, words: &[String], archive: &Archive) -> Self {
        match game.engine {
            Engine::Arcade(design) => Steering::of(design, words, archive).widened(),
            Engine::Arena(_) => {
                let mut document = game.document.clone();
                if document.title.trim().is_empty() {
                    document.title = plain_arena().document.title;
                }
                let game = Host::Arena.check(document).unwrap_or(game);
                Self::by(game, words, Vec::new(), archive)
            }
        }
    }

    /// Among all the base games.
    pub(crate) fn for_any(prompt: &str, archive: &Archive) -> Result<Self, NoSuchGame> {
        let mut words = words_of(prompt);
        let naming = match odd_arms_in(&words) {
            Some(naming) if naming.start == 0 => naming,
            later => match Steering::for_prompt(prompt, archive) {
                Ok(steering) => return Ok(steering.widened()),
                Err(refusal) => {
                    let is_tag = |it: &String| ARENA_TAGS.iter().any(|tag| is_same_word(tag, it));
                    let tag = words.iter().position(is_tag).map(|tag| tag..tag + 1);
                    later.or(tag).ok_or(refusal)?
                }
            },
        };
        let matched = words.drain(naming).collect();
        Ok(Self {
            matched,
            ..Self::of_any(plain_arena(), &words, archive)
        })
    }
}

fn plain_arena() -> Ruleset {
    Ruleset::read(ODD_ARMS).expect("the shipped games are checked by tests")
}

impl<G: Clone + Into<Ruleset>> fmt::Display for Steering<G> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let game: Ruleset = self.design.clone().into();
        write!(out, "Starting from {}.", game.document.title)?;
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
