//! The articles, contractions and agreement that put a noun into a sentence correctly.

use std::borrow::Cow;

use crate::model::Language;

/// What fills a slot.
#[derive(Clone, Default)]
pub struct Noun<'a> {
    pub text: Cow<'a, str>,
    /// Whether it takes an article: "o Lobo", but "Maria".
    pub article: bool,
    pub feminine: bool,
}

impl<'a> Noun<'a> {
    pub fn proper(text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn with_article(article: &str, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            article: true,
            feminine: article == "a",
        }
    }

    /// Picks from "masculine|feminine" the wording that agrees with this noun.
    pub fn agreeing<'w>(&self, wordings: &'w str) -> &'w str {
        let mut wordings = wordings.split('|');
        wordings.nth(self.feminine.into()).unwrap_or_default()
    }
}

/// "a Torre Caída" as `("a", "Torre Caída")`. The article is empty if there is none.
pub fn split_article(phrase: &str) -> (&str, &str) {
    let split = phrase.split_once(' ');
    split
        .filter(|(first, _)| matches!(*first, "o" | "a" | "the"))
        .unwrap_or(("", phrase))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Definite,
    Indefinite,
    Bare,
}

/// Whether what follows `before` begins with a capital.
pub fn opens_sentence(before: &str) -> bool {
    let marks = [". ", "! ", "? ", "“"];
    marks.iter().any(|mark| before.ends_with(mark))
}

/// Makes a capital of the letter at byte `start`.
pub fn capitalise_from(text: &mut String, start: usize) {
    let first = text.get(start..).and_then(|rest| rest.chars().next());
    if let Some(first) = first.filter(|it| it.is_lowercase()) {
        let capital = first.to_uppercase().to_string();
        text.replace_range(start..start + first.len_utf8(), &capital);
    }
}

/// Adds `noun` with its article, which may contract with the last word of `text`.
pub fn mention(text: &mut String, language: Language, noun: &Noun, form: Form) {
    match (language, form) {
        _ if !noun.article => {}
        (_, Form::Bare) => {}
        (Language::English, Form::Definite) => text.push_str("the "),
        (Language::English, Form::Indefinite) => {
            let is_h_silent = ["heir", "hono", "hour"]
                .iter()
                .any(|it| noun.text.starts_with(it));
            let vowel = is_h_silent || noun.text.starts_with(|first| "aeiouAEIOU".contains(first));
            text.push_str(if vowel { "an " } else { "a " });
        }
        (Language::Portuguese, Form::Indefinite) => {
            text.push_str(if noun.feminine { "uma " } else { "um " })
        }
        (Language::Portuguese, Form::Definite) => {
            add_article(text, if noun.feminine { "a" } else { "o" })
        }
    }
    text.push_str(&noun.text);
}

/// Adds a Portuguese definite article and a space, contracted with any preposition that ends
/// `text`.
pub fn add_article(text: &mut String, article: &str) {
    let before = text.strip_suffix(' ').unwrap_or("");
    let preposition = before.rsplit([' ', '“']).next().unwrap_or("");
    let (stem, article) = match (preposition, article.strip_prefix('a')) {
        ("de", _) => ("d", article),
        ("De", _) => ("D", article),
        ("em", _) => ("n", article),
        ("Em", _) => ("N", article),
        ("por", _) => ("pel", article),
        ("Por", _) => ("Pel", article),
        ("a", None) => ("a", article),
        ("A", None) => ("A", article),
        ("a", Some(plural)) => ("à", plural),
        ("A", Some(plural)) => ("À", plural),
        _ => ("", article),
    };
    if !stem.is_empty() {
        text.truncate(before.len() - preposition.len());
    }
    text.extend([stem, article, " "]);
}

pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    capitalise_from(&mut text, 0);
    text
}
