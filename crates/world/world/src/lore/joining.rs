//! Joins the decided parts of a text in one language, mending the grammar at each seam.

use super::grammar::{Form, Noun, add_article, capitalise_from, mention, opens_sentence};
use super::narrator::Choices;
use super::parts::Parts;
use super::syntax::{PartUse, Piece, Text};
use crate::model::Language;

/// The Portuguese articles, in the order of the wordings that agree with them.
const DEFINITE: [&str; 4] = ["o", "a", "os", "as"];
const INDEFINITE: [&str; 4] = ["um", "uma", "uns", "umas"];

struct Joiner<'a> {
    parts: &'a Parts,
    choices: &'a Choices,
    language: Language,
}

/// The pieces of `text` with no part or choice left among them.
pub fn joined(text: &Text, parts: &Parts, choices: &Choices, language: Language) -> Vec<Piece> {
    let joiner = Joiner {
        parts,
        choices,
        language,
    };
    joiner.join(text.pieces(language))
}

impl Joiner<'_> {
    fn join(&self, pieces: &[Piece]) -> Vec<Piece> {
        let mut joined = Vec::new();
        for piece in pieces {
            let inner = match piece {
                Piece::Choice(choice) => (self.choices.alternative(choice))
                    .map(|position| self.join(&choice.alternatives[position])),
                Piece::Part(used) => self.part(used),
                _ => {
                    append(&mut joined, piece.clone());
                    continue;
                }
            };
            let mut inner = inner.into_iter().flatten();
            match (joined.last_mut(), inner.next()) {
                (Some(Piece::Words(before)), Some(Piece::Words(words))) => {
                    self.mend_seam(before, &words)
                }
                // What is left out takes the space before it along.
                (Some(Piece::Words(before)), None) => before.truncate(before.trim_end().len()),
                (_, first) => joined.extend(first),
            }
            joined.extend(inner);
        }
        joined
    }

    fn mend_seam(&self, before: &mut String, words: &str) {
        let start = before.len();
        let is_opening = opens_sentence(before);
        match words.split_once(' ') {
            Some((article, rest))
                if self.language == Language::Portuguese && DEFINITE.contains(&article) =>
            {
                add_article(before, article);
                before.push_str(rest);
            }
            _ => before.push_str(words),
        }
        if is_opening {
            capitalise_from(before, start);
        }
    }

    fn part(&self, used: &PartUse) -> Option<Vec<Piece>> {
        let entry = &self.parts.entries(&used.part)[self.choices.entry(used)?];
        let text = entry.facet(&used.facet)?;
        if let Some(wordings) = &used.wordings {
            let wordings: Vec<_> = wordings.split('|').collect();
            let wording = wordings[self.agreement(text) % wordings.len()];
            return Some(vec![Piece::Words(wording.into())]);
        }
        let mut pieces = self.join(text.pieces(self.language));
        if used.form != Form::Definite {
            match pieces.first_mut() {
                Some(Piece::Words(words)) => *words = self.in_form(words, used.form, text),
                Some(Piece::Noun(_, form)) => *form = used.form,
                _ => {}
            }
        }
        Some(pieces)
    }

    /// The position of the entry's Portuguese article among the four.
    fn agreement(&self, text: &Text) -> usize {
        let pieces = joined(text, self.parts, self.choices, Language::Portuguese);
        let words = pieces.first().and_then(Piece::plain).unwrap_or("");
        let article = words.split(' ').next();
        let mut articles = DEFINITE.iter().chain(&INDEFINITE);
        articles.position(|&it| Some(it) == article).unwrap_or(0) % 4
    }

    /// `words`, which begin with a definite article, with an indefinite one or with none.
    fn in_form(&self, words: &str, form: Form, text: &Text) -> String {
        let has_article = |it: &(&str, &str)| match self.language {
            Language::Portuguese => DEFINITE.contains(&it.0),
            Language::English => it.0 == "the",
        };
        let Some((article, rest)) = words.split_once(' ').filter(has_article) else {
            return words.into();
        };
        let is_plural = self.agreement(text) >= 2;
        let mut phrase = String::new();
        let form = if is_plural { Form::Bare } else { form };
        let noun = Noun::with_article(article, rest);
        mention(&mut phrase, self.language, &noun, form);
        phrase
    }
}

fn append(joined: &mut Vec<Piece>, piece: Piece) {
    match (joined.last_mut(), piece) {
        (Some(Piece::Words(before)), Piece::Words(words)) => before.push_str(&words),
        (_, piece) => joined.push(piece),
    }
}
