//! Templates as a world stores them: `{Npc npc-0001} lost {npc npc-0001|his|her} key`.
//!
//! Nothing is escaped. A template counts only while it gives exactly the text of its field, so
//! one that is misread, or whose field was edited by hand, leaves that field as typed text.

use std::fmt;

use crate::lore::{Form, Noun, capitalise_from, mention};
use crate::model::{Collection, Language};

/// What a blank, a `{…}` in a template, refers to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Npc,
    /// A character with the title that they had at the time.
    Ruler,
    City,
    Realm,
    /// A kingdom's resource.
    Good,
    Place,
    Monster,
    Faction,
    Quest,
    Article,
    /// An article whose name, like a faction's, follows "the".
    Faith,
}

/// In the order of [`Kind`].
const KINDS: [(Kind, &str, Collection); 11] = [
    (Kind::Npc, "npc", Collection::Npcs),
    (Kind::Ruler, "ruler", Collection::Npcs),
    (Kind::City, "city", Collection::Cities),
    (Kind::Realm, "realm", Collection::Kingdoms),
    (Kind::Good, "good", Collection::Kingdoms),
    (Kind::Place, "place", Collection::Places),
    (Kind::Monster, "monster", Collection::Monsters),
    (Kind::Faction, "faction", Collection::Factions),
    (Kind::Quest, "quest", Collection::Quests),
    (Kind::Article, "article", Collection::Articles),
    (Kind::Faith, "faith", Collection::Articles),
];

impl Kind {
    pub fn list(self) -> Collection {
        KINDS[self as usize].2
    }

    /// The kind that names a record of `list`.
    pub fn of(list: Collection) -> Option<Self> {
        KINDS.iter().find(|it| it.2 == list).map(|it| it.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Blank<'a> {
    pub kind: Kind,
    pub form: Form,
    pub capital: bool,
    pub id: &'a str,
    /// The masculine, the feminine and perhaps a third wording, for a gender that is not stated,
    /// separated by `|`. They are a ruler's title, and otherwise stand in place of the name.
    pub wordings: Option<&'a str>,
}

impl<'a> Blank<'a> {
    pub fn new(kind: Kind, id: &'a str) -> Self {
        Self {
            kind,
            form: Form::Definite,
            capital: false,
            id,
            wordings: None,
        }
    }

    fn parse(inside: &'a str) -> Option<Self> {
        let (head, rest) = split(inside, b' ')?;
        let (name, form) = match split(head, b'.') {
            None => (head, Form::Definite),
            Some((name, "one")) => (name, Form::Indefinite),
            Some((name, _)) => (name, Form::Bare),
        };
        let (id, wordings) = split(rest, b'|').unzip();
        Some(Self {
            kind: KINDS.iter().find(|it| it.1.eq_ignore_ascii_case(name))?.0,
            form,
            capital: name.starts_with(char::is_uppercase),
            id: id.unwrap_or(rest),
            wordings,
        })
    }

    /// Whether it only agrees with its record's gender, and does not name the record.
    pub fn only_agrees(&self) -> bool {
        self.wordings.is_some() && self.kind != Kind::Ruler
    }

    /// The wording for a feminine or a masculine subject, or for one who is neither.
    pub fn wording(&self, feminine: Option<bool>) -> Option<&'a str> {
        let wordings = self.wordings?.split('|');
        let wanted = feminine.map_or(2, usize::from);
        wordings.clone().nth(wanted).or(wordings.clone().next())
    }

    pub fn write(&self, template: &mut String) {
        let (first, rest) = KINDS[self.kind as usize].1.split_at(1);
        let first = first.as_bytes()[0] as char;
        template.push('{');
        template.push(match self.capital {
            true => first.to_ascii_uppercase(),
            false => first,
        });
        let form = match self.form {
            Form::Definite => " ",
            Form::Indefinite => ".one ",
            Form::Bare => ".bare ",
        };
        template.extend([rest, form, self.id]);
        template.extend(self.wordings.into_iter().flat_map(|it| ["|", it]));
        template.push('}');
    }
}

impl fmt::Display for Blank<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut written = String::new();
        self.write(&mut written);
        f.write_str(&written)
    }
}

/// Like `split_once`, which is slower on texts this short because of its set-up.
fn split(text: &str, at: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == at)?;
    Some((&text[..at], &text[at + 1..]))
}

/// Each run of plain words, and the blank that follows it.
pub fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<Blank<'_>>)> {
    let mut rest = Some(template);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let found = split(text, b'{').and_then(|(words, opened)| {
            let (inside, after) = split(opened, b'}')?;
            Some((words, Blank::parse(inside)?, after))
        });
        rest = found.map(|it| it.2);
        Some(found.map_or((text, None), |it| (it.0, Some(it.1))))
    })
}

pub fn blanks(template: &str) -> impl Iterator<Item = Blank<'_>> {
    pieces(template).filter_map(|piece| piece.1)
}

/// Renders a template. Returns `None` if `fill` has no noun for one of the blanks. `fill` may
/// change a blank's form.
pub fn render<'t>(
    template: &'t str,
    language: Language,
    mut fill: impl FnMut(&mut Blank<'t>) -> Option<Noun<'t>>,
) -> Option<String> {
    let mut text = String::with_capacity(template.len());
    for (words, blank) in pieces(template) {
        text.push_str(words);
        if let Some(mut blank) = blank {
            let (start, noun) = (text.len(), fill(&mut blank)?);
            mention(&mut text, language, &noun, blank.form);
            if blank.capital {
                capitalise_from(&mut text, start);
            }
        }
    }
    Some(text)
}

/// The template with each blank as `write` adds it.
pub fn rewritten(template: &str, mut write: impl FnMut(Blank, &mut String)) -> String {
    let mut new = String::with_capacity(template.len());
    for (words, blank) in pieces(template) {
        new.push_str(words);
        blank.into_iter().for_each(|blank| write(blank, &mut new));
    }
    new
}
