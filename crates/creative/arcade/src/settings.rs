//! Reads values out of the setting lines of a rules file.

use rng::Vec2;
use rules::Document;
use rules::syntax::{self, Phrase};

/// The last line with this name, since a later one overrides an earlier.
pub fn setting<'a>(settings: &'a [Phrase], name: &str) -> Option<&'a Phrase> {
    settings.iter().rfind(|it| it.name.text == name)
}

/// Two numbers of a setting, from slot `first` on.
pub fn pair(setting: &Phrase, first: usize) -> Vec2 {
    Vec2::new(setting.number(first), setting.number(first + 1))
}

/// The first kind with this name or role. The checker has made sure that there is one.
pub fn kind_index(document: &Document, noun: &str) -> u8 {
    let names = |kind: &syntax::Kind| {
        kind.roles
            .iter()
            .chain([&kind.name])
            .any(|it| it.text == noun)
    };
    document.kinds.iter().position(names).unwrap_or(0) as u8
}
