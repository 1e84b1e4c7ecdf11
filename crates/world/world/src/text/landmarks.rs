//! Carries the new name of a sea, a range or a river into the texts that mention it: the logs of
//! journeys, and whatever the game master typed.

use super::mentions::{NameFinder, Wording};
use super::typed::{self, NOTES};
use crate::journey::landmarks::with_article;
use crate::lore::{Lore, capitalise_from, opens_sentence};
use crate::model::*;

/// Each row is one word, for each of the articles in the first.
const ARTICLES: [[&str; 4]; 5] = [
    ["o", "a", "os", "as"],
    ["do", "da", "dos", "das"],
    ["no", "na", "nos", "nas"],
    ["ao", "à", "aos", "às"],
    ["pelo", "pela", "pelos", "pelas"],
];

/// A name as a sentence has it.
struct Phrase {
    /// In lower case. Empty if it takes none.
    article: String,
    words: String,
}

impl Phrase {
    fn of(name: &str, language: Language, is_river: bool) -> Self {
        let whole = with_article(name, language, is_river);
        let is_article = |word: &str| match language {
            Language::English => word == "the",
            Language::Portuguese => ARTICLES[0].contains(&word),
        };
        let parts = whole.split_once(' ').filter(|it| is_article(it.0));
        let (article, words) = parts.unwrap_or(("", &whole));
        Self {
            article: article.into(),
            words: words.into(),
        }
    }

    /// What `word`, which stood before this name, should be before `new`. `None` if it is no
    /// article of this name.
    fn agreeing<'n>(&self, word: &str, new: &'n Self) -> Option<&'n str> {
        let word = word.to_lowercase();
        let column = |it: &Self| ARTICLES[0].iter().position(|own| *own == it.article);
        match column(self).zip(column(new)) {
            Some((old, new)) => Some(ARTICLES.iter().find(|row| row[old] == word)?[new]),
            None => (word == "the").then_some(&new.article),
        }
    }
}

pub fn carry_name(world: &mut World, lore: &Lore, names: [&str; 2], is_river: bool) {
    if names.contains(&"") {
        return;
    }
    let [old, new] = names.map(|name| Phrase::of(name, world.language(), is_river));
    // A record or another feature that has the name, or a longer one, keeps its mentions.
    let mut finder = NameFinder::default();
    for (list, row) in typed::every_record(world)
        .into_iter()
        .filter(|it| it.0.has_names())
    {
        finder.add(world.record(list, row).label(), false);
    }
    for feature in world.map.iter().flat_map(|map| map.features()) {
        if feature.name != names[1] {
            finder.add(&feature.name, false);
        }
    }
    finder.add(&old.words, true);
    if !names[0].ends_with(&old.words) {
        finder.add(names[0], true);
    }
    for (list, row) in typed::every_record(world) {
        let mut texts = Vec::new();
        typed::fields(world, lore, (list, row), &mut |field, text| {
            let renamed = renamed(text, &finder, &old, &new);
            if renamed != text {
                texts.push((field.to_owned(), renamed));
            }
        });
        for (field, text) in texts {
            let record = world.record_mut(list, row);
            match &*field {
                PLAYERS_TEXT => record.marks_mut().players_text = text,
                NOTES => record.marks_mut().notes = text,
                _ => record.set_field(&field, text),
            }
        }
    }
}

fn renamed(text: &str, finder: &NameFinder<bool>, old: &Phrase, new: &Phrase) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for mention in finder.find(text, |_| true) {
        if !*mention.target || !matches!(mention.wording, Wording::Name | Wording::Link) {
            continue;
        }
        result.push_str(&text[done..mention.name.start]);
        done = mention.name.end;
        let lead = result.strip_suffix(' ').unwrap_or("");
        let word = &lead[lead.trim_end_matches(char::is_alphabetic).len()..];
        let (article, is_capital) = match old.agreeing(word, new) {
            Some(article) => {
                let is_capital = word.starts_with(char::is_uppercase);
                result.truncate(lead.len() - word.len());
                (article, is_capital)
            }
            None if old.article.is_empty() && mention.wording == Wording::Name => {
                (&*new.article, result.is_empty() || opens_sentence(&result))
            }
            None => ("", false),
        };
        let start = result.len();
        result.extend([
            article,
            if article.is_empty() { "" } else { " " },
            &new.words,
        ]);
        if is_capital {
            capitalise_from(&mut result, start);
        }
    }
    result + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(names: [&str; 2], language: Language, text: &str) -> String {
        let [old, new] = names.map(|name| Phrase::of(name, language, false));
        let mut finder = NameFinder::default();
        finder.add(&old.words, true);
        renamed(text, &finder, &old, &new)
    }

    #[test]
    fn the_word_before_a_new_name_agrees_with_it() {
        let english = |names, text| after(names, Language::English, text);
        assert_eq!(
            english(
                ["The Glass Sea", "Lake Iru"],
                "The Glass Sea is calm. Cross the Glass Sea."
            ),
            "Lake Iru is calm. Cross Lake Iru."
        );
        assert_eq!(
            english(
                ["Lake Iru", "Sea of Ash"],
                "Lake Iru is calm. Cross Lake Iru."
            ),
            "The Sea of Ash is calm. Cross the Sea of Ash."
        );
        let text = "No Mar de Vidro há sal. Vá ao Mar de Vidro, rumo a [[Mar de Vidro]].";
        assert_eq!(
            after(["Mar de Vidro", "Águas Mortas"], Language::Portuguese, text),
            "Nas Águas Mortas há sal. Vá às Águas Mortas, rumo a [[Águas Mortas]]."
        );
    }
}
