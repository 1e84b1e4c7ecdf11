//! The words of a card's pseudocode, for one host and one language.

use rules::Phrasebook;

use crate::Host;
use crate::language::PORTUGUESE;

const ENTRIES: &str = include_str!("../../../../../../content/evolve/pseudocode.txt");

#[derive(Clone, Copy)]
pub struct Glossary {
    pub host: Host,
    pub is_portuguese: bool,
}

impl Glossary {
    /// An entry's English, Portuguese and unit.
    fn entry(self, key: &str) -> Option<Vec<&'static str>> {
        let find = |key: &str| {
            let mut lines = ENTRIES.lines();
            lines.find_map(|it| it.strip_prefix(key)?.strip_prefix(" = "))
        };
        let own = find(&format!("{}.{key}", self.host.words().host));
        Some(own.or_else(|| find(key))?.split(" | ").collect())
    }

    /// An entry with its `{0}`, `{1}`… filled in.
    pub fn find(self, key: &str, values: &[&str]) -> Option<String> {
        let template = *self.entry(key)?.get(usize::from(self.is_portuguese))?;
        let fill = |text: String, (slot, value): (usize, &&str)| {
            text.replace(&format!("{{{slot}}}"), value)
        };
        Some(values.iter().enumerate().fold(template.into(), fill))
    }

    /// As [`find`](Self::find). A word that has no entry is written as a call.
    pub fn say(self, key: &str, values: &[&str]) -> String {
        self.find(key, values).unwrap_or_else(|| {
            let word = key.rsplit('.').next().unwrap_or_default();
            match values {
                [] => word.into(),
                _ => format!("{word}({})", values.join(", ")),
            }
        })
    }

    pub fn unit(self, key: &str) -> &'static str {
        self.entry(key)
            .and_then(|it| it.get(2).copied())
            .unwrap_or("")
    }

    /// Calls `say` with this language's phrasebook.
    pub fn with_book<T>(self, say: impl FnOnce(&Phrasebook) -> T) -> T {
        match self.is_portuguese {
            true => say(&PORTUGUESE),
            false => say(&Phrasebook::default()),
        }
    }

    /// A kind, a role or a meter, as a name in code.
    pub fn identifier(self, name: &str) -> String {
        let title = self.with_book(|book| book.title(name));
        title.to_lowercase().replace([' ', '-'], "_")
    }

    /// A number for a sentence, to two decimals.
    pub fn figure(self, value: f32) -> String {
        let text = ((value * 100.0).round() / 100.0).to_string();
        text.replace('.', if self.is_portuguese { "," } else { "." })
    }
}
