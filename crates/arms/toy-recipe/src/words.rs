//! A recipe from a few words, in English, Portuguese or Japanese.

use std::ops::Range;

use rng::Dice;
use serde::Serialize;
use ts_rs::TS;

use crate::lexicon::{Entry, LEXICON, Sort, Tongue, key};
use crate::parts::{Paint, Slot, Thing};
use crate::recipe::Setting;
use crate::surprise::keep_clothes_distinct;
use crate::{Kind, Recipe};

/// Only this much of a text is read.
const MAX_LETTERS: usize = 2_000;
/// The longest phrase in the lexicon, in words, or in letters of Japanese.
const LONGEST_PHRASE: usize = 10;
/// Words that are not worth reporting as unknown.
const FILLERS: &str = "a an the and with in on of at to is its his her my very who that has wearing \
    holding wears holds made from for by like some o os as um uma e com de do da dos das em na muito que tem usando \
    segurando feito feita para por";
const DENIALS: [&str; 4] = ["no", "not", "without", "sem"];

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "toy-recipe/")]
pub struct Reading {
    #[ts(as = "crate::file::RecipeFile")]
    pub recipe: Recipe,
    /// The words that chose something, as they were typed.
    pub used: Vec<String>,
    pub unknown: Vec<String>,
}

/// A word or phrase that the lexicon knows.
pub(crate) struct Term {
    pub entry: &'static Entry,
    tongue: Tongue,
    /// Its place among the text's tokens.
    tokens: Range<usize>,
    typed: String,
}

impl Term {
    /// The same term, placed past the end of any other text, so that it is beside no word of one.
    pub fn set_apart(self) -> Self {
        let [start, end] = [self.tokens.start, self.tokens.end].map(|it| it + 2 * MAX_LETTERS);
        Self {
            tokens: start..end,
            ..self
        }
    }
}

pub fn from_words(kind: Kind, text: &str) -> Reading {
    let (terms, unknown) = scan(text);
    let mut used: Vec<String> = Vec::new();
    for term in &terms {
        if !used.contains(&term.typed) {
            used.push(term.typed.clone());
        }
    }
    Reading {
        recipe: compose(kind, &terms, None),
        used,
        unknown,
    }
}

fn is_japanese(letter: char) -> bool {
    ('々'..='鿿').contains(&letter)
}

/// The byte ranges of the text's words. Japanese has no spaces, so each of its letters is one.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut is_in_word = false;
    for (at, letter) in text.char_indices().take(MAX_LETTERS) {
        let end = at + letter.len_utf8();
        let is_mark = matches!(letter, '\'' | '’' | '\u{300}'..='\u{36f}');
        let is_latin = !is_japanese(letter) && (letter.is_alphanumeric() || is_mark && is_in_word);
        match tokens.last_mut() {
            Some(word) if is_latin && is_in_word => word.end = end,
            _ if letter.is_alphanumeric() => tokens.push(at..end),
            _ => {}
        }
        is_in_word = is_latin;
    }
    tokens
}

/// Looks a phrase up as it is, and then as the singular or the masculine of itself.
fn look_up(phrase: &str) -> Option<(&'static Entry, Tongue)> {
    use Tongue::{English, Portuguese};
    // Each is for one language, or "Mars" would be the plural of the Portuguese "mar".
    const ENGLISH: &str = "s> ses>s xes>x hes>h oes>o ies>y ves>f";
    const PORTUGUESE: &str =
        "as>a es>e os>o is>i us>u res>r zes>z a>o as>o ora>or oes>ao aes>ao ns>m";
    let letters = key(phrase);
    let changed = |tongue: Tongue, change: &str| {
        let (ending, plain) = change.split_once('>')?;
        let stem = letters
            .strip_suffix(ending)
            .filter(|stem| stem.len() + plain.len() > 2)?;
        LEXICON
            .find(&format!("{stem}{plain}"))
            .filter(|found| found.1 == tongue)
    };
    let any = |tongue, changes: &str| {
        changes
            .split(' ')
            .find_map(|change| changed(tongue, change))
    };
    LEXICON
        .find(phrase)
        .or_else(|| any(English, ENGLISH))
        .or_else(|| any(Portuguese, PORTUGUESE))
}

/// The terms in a text, longest first at each place, and the words that are left.
pub(crate) fn scan(text: &str) -> (Vec<Term>, Vec<String>) {
    let tokens = tokens(text);
    let typed = |range: &Range<usize>| &text[tokens[range.start].start..tokens[range.end - 1].end];
    let is_filler = |nth: usize| {
        FILLERS
            .split_whitespace()
            .any(|it| it == key(typed(&(nth..nth + 1))))
    };
    let (mut terms, mut left): (_, Vec<Range<usize>>) = (Vec::new(), Vec::new());
    let mut start = 0;
    while start < tokens.len() {
        let ends = (start + 1..=tokens.len().min(start + LONGEST_PHRASE)).rev();
        // Phrases are looked up without their spaces, so "a pe" must not be taken for "ape".
        let found = (ends.filter(|&end| !is_filler(start) && !is_filler(end - 1)))
            .find_map(|end| Some((start..end, look_up(typed(&(start..end)))?)));
        let Some((range, (entry, tongue))) = found else {
            match left.last_mut() {
                Some(last) if tokens[last.end - 1].end == tokens[start].start => last.end += 1,
                _ if is_filler(start) => {}
                _ => left.push(start..start + 1),
            }
            start += 1;
            continue;
        };
        let is_denial = |last: &Range<usize>| {
            let word = key(typed(last));
            // In Portuguese, "no" means "in the".
            (last.end..start).all(is_filler)
                && DENIALS.contains(&&*word)
                && (word != "no" || tongue == Tongue::English)
        };
        if left.last().is_some_and(is_denial) {
            left.last_mut()
                .into_iter()
                .for_each(|last| last.end = range.end);
        } else {
            let (tokens, typed) = (range.clone(), typed(&range).to_owned());
            terms.push(Term {
                entry,
                tongue,
                tokens,
                typed,
            });
        }
        start = range.end;
    }
    let is_particle = |word: &&str| {
        word.chars().all(|it| ('ぁ'..='ゖ').contains(&it)) && word.chars().count() < 4
    };
    let unknown = left.iter().map(typed).filter(|word| !is_particle(word));
    (terms, unknown.map(String::from).collect())
}

/// `stand_in` is the creature for terms that name none. Without it, a job is done by a person.
pub(crate) fn compose(kind: Kind, terms: &[Term], stand_in: Option<&Entry>) -> Recipe {
    let of_sort = |sort| terms.iter().filter(move |term| term.entry.sort == sort);
    let has_job = of_sort(Sort::Job).next().is_some();
    let mut recipe = Recipe::plain(kind);

    // A "spider monkey" is a monkey, and so is a "macaco-aranha".
    let mut creatures: Vec<&Entry> = of_sort(Sort::Creature).map(|it| it.entry).collect();
    if of_sort(Sort::Creature).all(|it| it.tongue != Tongue::Portuguese) {
        creatures.reverse();
    }
    let person = LEXICON.find("person").map(|it| it.0).filter(|_| has_job);
    let main = creatures.first().copied().or(stand_in).or(person);
    let is_person = main.is_some_and(|it| it.name(Tongue::English) == "person");
    if let Some(main) = main {
        main.apply(&mut recipe);
        if kind == Kind::Monster && !has_job {
            main.wild.iter().for_each(|&it| recipe.set(it));
        }
    }
    let undressed = recipe;
    for other in creatures.iter().skip(1) {
        lend_features(other, &mut recipe);
    }
    of_sort(Sort::Job).for_each(|job| job.entry.apply(&mut recipe));
    if kind == Kind::Weapon && !creatures.is_empty() {
        recipe.set(Setting::Part(Slot::Held, Thing::None as u8));
    }
    of_sort(Sort::Quality).for_each(|quality| quality.entry.apply(&mut recipe));
    add_parts(&mut recipe, of_sort(Sort::Part).map(|it| it.entry));
    if (recipe.outfit(), recipe.hat()) != (undressed.outfit(), undressed.hat()) {
        keep_clothes_distinct(&mut recipe, &mut Dice::new(0));
    }
    for colour in of_sort(Sort::Colour) {
        let paint = painted_by(colour, terms, is_person);
        for &setting in &colour.entry.settings {
            match setting {
                Setting::Colour(Paint::Skin, value) => recipe.set(Setting::Colour(paint, value)),
                other if paint == Paint::Skin => recipe.set(other),
                _ => {}
            }
        }
    }
    recipe
}

/// A second creature lends what the first lacks: a "dragon cat" is a cat with horns and wings.
fn lend_features(other: &Entry, recipe: &mut Recipe) {
    use Slot::*;
    let own = *recipe;
    for &setting in &other.settings {
        if let Setting::Part(
            slot @ (Horns | Hair | Back | Tail | Hat | Ears | Snout | Pattern | Material),
            _,
        ) = setting
            && own.part(slot) == 0
        {
            recipe.set(setting);
        }
    }
}

/// The first thing that is named goes in the right hand, and the second in the left.
fn add_parts<'a>(recipe: &mut Recipe, parts: impl Iterator<Item = &'a Entry>) {
    let mut is_hand_full = false;
    for &setting in parts.flat_map(|entry| &entry.settings) {
        match setting {
            Setting::Part(Slot::Held, thing) => {
                let is_second = is_hand_full || thing == Thing::Shield as u8;
                let is_spare = is_second && recipe.kind != Kind::Weapon;
                recipe.set(Setting::Part(
                    if is_spare { Slot::Spare } else { Slot::Held },
                    thing,
                ));
                is_hand_full |= !is_spare;
            }
            other => recipe.set(other),
        }
    }
}

/// What a colour is the colour of: the part that it stands beside, or else the toy.
fn painted_by(colour: &Term, terms: &[Term], is_person: bool) -> Paint {
    let before = terms.iter().find(|it| it.tokens.end == colour.tokens.start);
    let reach = if colour.tongue == Tongue::Japanese {
        1
    } else {
        0
    };
    let after = terms
        .iter()
        .find(|it| (colour.tokens.end..=colour.tokens.end + reach).contains(&it.tokens.start));
    let noun = if colour.tongue == Tongue::Portuguese {
        before
    } else {
        after
    };
    match noun.map(|it| (it.entry.sort, it.entry.settings.first())) {
        Some((Sort::Job, _)) if is_person => Paint::Outfit,
        Some((Sort::Part | Sort::Quality, Some(Setting::Part(slot, _)))) => match slot {
            Slot::Hat => Paint::Hat,
            Slot::Outfit => Paint::Outfit,
            Slot::Hair | Slot::Face => Paint::Hair,
            Slot::Eyes => Paint::Eyes,
            Slot::Neck | Slot::Back | Slot::Hands | Slot::Feet | Slot::Held => Paint::Accent,
            _ => Paint::Skin,
        },
        _ => Paint::Skin,
    }
}
