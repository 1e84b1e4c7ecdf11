//! For crates that store only a template, and write its text whenever it is read.

use rng::Dice;

use super::nouns::written;
use super::template::{Blank, Kind, blanks};
use crate::forge::NameGenerator;
use crate::lore::{Form, Lore};
use crate::model::*;

impl World {
    /// The text that `template` gives now, with nothing withheld.
    pub fn written(&self, lore: &Lore, template: &str) -> String {
        written(self, lore, template).unwrap_or_else(|| template.into())
    }

    /// The records that `template` mentions. Some may have been deleted.
    pub fn mentioned(template: &str) -> impl Iterator<Item = (Collection, &str)> {
        blanks(template).map(|it| (it.kind.list(), it.id))
    }

    /// A template for typed `text`, with a blank for each record that it names in full.
    pub fn template_for(&self, lore: &Lore, text: &str) -> String {
        let mut names = Vec::new();
        for &list in Collection::ALL.iter().filter(|it| it.has_names()) {
            for record in (0..self.count(list)).map(|row| self.record(list, row)) {
                let name = record.label();
                if let Some(kind) = Kind::of(list).filter(|_| name.len() > 2 && text.contains(name))
                {
                    let mut blank = Blank::new(kind, record.id());
                    blank.form = Form::Bare;
                    names.push((name, blank.to_string()));
                }
            }
        }
        names.retain(|it| self.written(lore, &it.1) == it.0);
        names.sort_by_key(|it| std::cmp::Reverse(it.0.len()));
        let (mut template, mut rest, mut is_in_word) = (String::new(), text, false);
        while let Some(letter) = rest.chars().next() {
            let after = |name| {
                rest.strip_prefix(name)
                    .filter(|it| !it.starts_with(char::is_alphanumeric))
            };
            let named = names.iter().find_map(|it| Some((&it.1, after(it.0)?)));
            match named.filter(|_| !is_in_word) {
                Some((blank, after)) => (template, rest) = (template + blank, after),
                None => {
                    template.push(letter);
                    rest = &rest[letter.len_utf8()..];
                }
            }
            is_in_word = letter.is_alphanumeric();
        }
        match self.written(lore, &template) == text {
            true => template,
            false => text.into(),
        }
    }

    /// Invents people's names in the sound of the kingdom of `city`, given whether each is feminine.
    /// No two share a given name.
    pub fn local_names<'a>(
        &self,
        lore: &'a Lore,
        city: &CityId,
    ) -> impl FnMut(bool, &mut Dice) -> String + use<'a> {
        let mut generator = NameGenerator::apart(lore, self);
        let kingdom = (self.cities.get(city)).and_then(|it| self.kingdoms.get(&it.kingdom));
        let culture = generator.culture(kingdom);
        move |feminine, dice| generator.person(culture, feminine, None, dice)
    }
}
