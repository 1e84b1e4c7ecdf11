//! Fills one of the lore's texts, giving both the finished text and the template that can write it
//! again.

use super::nouns::Subject;
use super::template::{Blank, Kind};
use crate::lore::{Form, Lore, Noun, Piece, Role, Slot, Text, capitalise_from, mention};
use crate::lore::{opens_sentence, split_article};
use crate::model::any::AnyRecord;
use crate::model::*;

/// What fills a slot.
#[derive(Clone)]
pub enum Filler<'a> {
    Record(Kind, usize),
    /// A character's row, and their title as "masculine|feminine".
    Titled(usize, String),
    Stranger(&'a Stranger),
    /// Text that was generated earlier.
    Quoted(&'a GeneratedText),
    /// Words that stand for no record.
    Words(Noun<'a>),
}

impl<'a> Filler<'a> {
    /// The unnamed innkeeper who takes a part when no character fits it.
    pub fn stand_in(lore: &'a Lore, language: Language) -> Self {
        let (article, trade) = split_article(lore.word(language, "stand_in"));
        Self::Words(Noun {
            feminine: true,
            ..Noun::with_article(article, trade)
        })
    }
}

/// A finished text, and the template that can write it again.
#[derive(Clone, Default)]
pub struct GeneratedText {
    pub text: String,
    /// Empty if the text mentions no record.
    pub template: String,
}

impl From<String> for GeneratedText {
    fn from(text: String) -> Self {
        Self {
            text,
            template: String::new(),
        }
    }
}

impl GeneratedText {
    /// `source` with its slots filled. A sentence begins with a capital, and a phrase as written.
    pub(crate) fn new<'a>(
        world: &World,
        lore: &Lore,
        (source, is_sentence): (&Text, bool),
        filler: impl Fn(Slot) -> Filler<'a>,
    ) -> Self {
        let source = (source.pieces(world.language()), is_sentence);
        Self::of_pieces(world, lore, source, |role| match role {
            Role::Slot(slot) => Some(filler(*slot)),
            Role::Given(_) => None,
        })
    }

    /// As [`Self::new`], for pieces whose parts and choices have been decided.
    pub(crate) fn of_pieces<'a>(
        world: &World,
        lore: &Lore,
        (pieces, is_sentence): (&[Piece], bool),
        filler: impl Fn(&Role) -> Option<Filler<'a>>,
    ) -> Self {
        let (language, mut has_blank) = (world.language(), false);
        // A name, or a blank, is seldom longer than this.
        let length: usize = pieces
            .iter()
            .map(|it| it.plain().map_or(24, str::len))
            .sum();
        let has_slots = pieces.iter().any(|it| it.plain().is_none());
        let mut generated = Self {
            text: String::with_capacity(length),
            template: String::with_capacity(if has_slots { length } else { 0 }),
        };
        for piece in pieces {
            let (role, form, wordings) = match piece {
                Piece::Noun(role, form) => (role, *form, None),
                Piece::Agree(role, wordings) => (role, Form::Definite, Some(&**wordings)),
                _ => {
                    generated.text.extend(piece.plain());
                    (generated.template).extend(piece.plain().filter(|_| has_slots));
                    continue;
                }
            };
            let capital =
                opens_sentence(&generated.text) || is_sentence && generated.text.is_empty();
            let write = |text: &mut String, noun: &Noun| {
                let start = text.len();
                mention(text, language, noun, form);
                if capital {
                    capitalise_from(text, start);
                }
            };
            let filler = match filler(role) {
                // With a template, a stranger's name is never taken for a character's.
                Some(Filler::Stranger(stranger)) => {
                    has_blank = true;
                    Filler::Words(Noun {
                        feminine: stranger.gender == Gender::Female,
                        ..Noun::proper(&stranger.name)
                    })
                }
                filler => filler.unwrap_or(Filler::Words(Noun::default())),
            };
            let (kind, row, wordings) = match &filler {
                Filler::Record(kind, row) => (*kind, *row, wordings),
                Filler::Titled(row, _) if wordings.is_some() => (Kind::Npc, *row, wordings),
                Filler::Titled(row, title) => (Kind::Ruler, *row, Some(&**title)),
                Filler::Stranger(_) => continue,
                Filler::Quoted(quoted) => {
                    has_blank |= generated.quote(quoted, capital);
                    continue;
                }
                Filler::Words(noun) => {
                    let agreed = wordings.map(|it| Noun::proper(noun.agreeing(it)));
                    write(&mut generated.text, agreed.as_ref().unwrap_or(noun));
                    write(&mut generated.template, agreed.as_ref().unwrap_or(noun));
                    continue;
                }
            };
            let blank = Blank {
                form,
                capital,
                wordings,
                ..Blank::new(kind, world.record(kind.list(), row).id())
            };
            let noun = Subject::at(world, kind, row).noun(&blank, lore, language);
            write(&mut generated.text, &noun);
            blank.write(&mut generated.template);
            has_blank = true;
        }
        if !has_blank {
            generated.template.clear();
        }
        if is_sentence {
            capitalise_from(&mut generated.text, 0);
            capitalise_from(&mut generated.template, 0);
        }
        generated
    }

    /// Appends `quoted`, and says whether it has a template.
    fn quote(&mut self, quoted: &Self, capital: bool) -> bool {
        let has_template = !matches!(&*quoted.template, "" | Templates::TYPED);
        let source = match has_template {
            true => &quoted.template,
            false => &quoted.text,
        };
        let starts = (self.text.len(), self.template.len());
        self.text.push_str(&quoted.text);
        self.template.push_str(source);
        if capital {
            capitalise_from(&mut self.text, starts.0);
            // A blank asks for a capital by having one.
            let brace = usize::from(source.starts_with('{'));
            capitalise_from(&mut self.template, starts.1 + brace);
        }
        has_template
    }

    /// One of a record's fields as it stands.
    pub(crate) fn of(record: &dyn AnyRecord, field: &str) -> Self {
        let template = record.marks().templates.get(field);
        Self {
            text: record.field(field).unwrap_or_default().into(),
            template: template.unwrap_or_default().into(),
        }
    }

    /// A quest's title, as a mention of that quest.
    pub fn title_of(quest: &Quest) -> Self {
        Self {
            text: quest.title.clone(),
            template: Blank::new(Kind::Quest, quest.id.as_ref()).to_string(),
        }
    }

    /// Wraps both the text and its template in the words that `around` adds.
    pub fn within(self, around: impl Fn(&str) -> String) -> Self {
        Self {
            text: around(&self.text),
            template: match matches!(&*self.template, "" | Templates::TYPED) {
                true => self.template,
                false => around(&self.template),
            },
        }
    }

    /// Joins this sentence and the next.
    pub fn then(self, next: Self) -> Self {
        let source = |it: &'_ Self| match it.template.is_empty() {
            true => it.text.clone(),
            false => it.template.clone(),
        };
        Self {
            template: match self.template.is_empty() && next.template.is_empty() {
                true => String::new(),
                false => format!("{} {}", source(&self), source(&next)),
            },
            text: format!("{} {}", self.text, next.text),
        }
    }

    /// Splits a name into its article and the rest.
    pub fn split_article(self) -> (String, Self) {
        let article = split_article(&self.text).0.to_owned();
        (article, self.within(|name| split_article(name).1.into()))
    }
}

impl Templates {
    /// Stores the template of `generated` as that of `field`, and returns its text.
    pub(crate) fn keep(&mut self, field: &str, generated: GeneratedText) -> String {
        self.set(field, generated.template);
        generated.text
    }
}

/// A record that can be given generated text.
pub trait SetGenerated: AnyRecord {
    fn set_generated(&mut self, field: &str, generated: GeneratedText) {
        let text = self.marks_mut().templates.keep(field, generated);
        self.set_field(field, text);
    }
}

impl<T: AnyRecord> SetGenerated for T {}
