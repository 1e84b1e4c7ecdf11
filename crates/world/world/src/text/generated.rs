//! Fills one of the lore's texts, giving both the finished text and the template that can write it
//! again.

use super::nouns::Subject;
use super::template::{Blank, Kind};
use crate::lore::{Form, Lore, Noun, Piece, Slot, Text, capitalise_from, mention};
use crate::lore::{opens_sentence, split_article};
use crate::model::any::AnyRecord;
use crate::model::*;

/// What fills a slot.
#[derive(Clone)]
pub enum Filler<'a> {
    Record(Kind, usize),
    /// A character's row, and their title as "masculine|feminine".
    Titled(usize, String),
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
    pub fn new<'a>(
        world: &World,
        lore: &Lore,
        (source, is_sentence): (&Text, bool),
        filler: impl Fn(Slot) -> Filler<'a>,
    ) -> Self {
        let (language, mut has_blank) = (world.language(), false);
        let pieces = source.pieces(language);
        // A name, or a blank, is seldom longer than this.
        let length: usize = pieces
            .iter()
            .map(|it| it.plain().map_or(24, str::len))
            .sum();
        let mut generated = Self {
            text: String::with_capacity(length),
            template: String::with_capacity(if source.slots.is_empty() { 0 } else { length }),
        };
        for piece in pieces {
            let (slot, form, wordings) = match piece {
                Piece::Words(words) => {
                    generated.text.push_str(words);
                    generated
                        .template
                        .extend((!source.slots.is_empty()).then_some(&**words));
                    continue;
                }
                Piece::Noun(slot, form) => (*slot, *form, None),
                Piece::Agree(slot, wordings) => (*slot, Form::Definite, Some(&**wordings)),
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
            let filler = filler(slot);
            let (kind, row, wordings) = match &filler {
                Filler::Record(kind, row) => (*kind, *row, wordings),
                Filler::Titled(row, _) if wordings.is_some() => (Kind::Npc, *row, wordings),
                Filler::Titled(row, title) => (Kind::Ruler, *row, Some(&**title)),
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

    /// One of a record's fields as it stands.
    pub fn of(record: &dyn AnyRecord, field: &str) -> Self {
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
