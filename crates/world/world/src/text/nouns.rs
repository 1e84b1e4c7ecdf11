//! The noun by which prose names each record, living or deleted.

use super::template::{self, Blank, Kind};
use crate::lore::{Lore, Noun, split_article};
use crate::model::any::AnyRecord;
use crate::model::*;

/// The stated gender, or the one that pronouns or a Portuguese trade show beyond doubt.
pub fn is_feminine(npc: &Npc) -> Option<bool> {
    let trade = || npc.trade.split(' ').next().unwrap_or("");
    let ends = |endings: &[&str]| endings.iter().any(|ending| trade().ends_with(ending));
    match &npc.gender {
        Gender::Female => Some(true),
        Gender::Male => Some(false),
        Gender::Other(word) if !word.is_empty() => None,
        _ if !npc.pronouns.is_empty() => match fold(&npc.pronouns).split([' ', '/', ',']).next() {
            Some("she" | "ela") => Some(true),
            Some("he" | "ele") => Some(false),
            _ => None,
        },
        _ if ends(&["eira", "dora", "ária"]) => Some(true),
        _ if ends(&["eiro", "dor", "ário"]) => Some(false),
        _ => None,
    }
}

/// All that a sentence needs to know of a record.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject<'w> {
    pub name: &'w str,
    pub article: &'w str,
    /// A character's gender, if it is known.
    pub feminine: Option<bool>,
}

impl<'w> Subject<'w> {
    pub fn at(world: &'w World, kind: Kind, row: usize) -> Self {
        let (name, article, feminine) = match kind {
            Kind::Npc | Kind::Ruler => (&world.npcs[row].name, "", is_feminine(&world.npcs[row])),
            Kind::City => (&world.cities[row].name, "", None),
            Kind::Realm => (&world.kingdoms[row].name, "", None),
            Kind::Good => (&world.kingdoms[row].resource, "", None),
            Kind::Quest => (&world.quests[row].title, "", None),
            Kind::Place => (&world.places[row].name, &*world.places[row].article, None),
            Kind::Monster => {
                let monster = &world.monsters[row];
                (&monster.name, &*monster.article, None)
            }
            Kind::Faction => {
                let faction = &world.factions[row];
                (&faction.name, &*faction.article, None)
            }
            Kind::Article | Kind::Faith => {
                let article = &world.articles[row];
                (&article.name, &*article.article, None)
            }
        };
        Self {
            name,
            article,
            feminine,
        }
    }

    pub fn of(world: &'w World, kind: Kind, id: &str) -> Option<Self> {
        if let Some(row) = world.row_of(kind.list(), id) {
            return Some(Self::at(world, kind, row));
        }
        let gone = world.find_deleted(kind.list(), id)?;
        let moved = gone.moved_to.as_ref().map(Reference::parts);
        let moved = moved.and_then(|(list, id)| Some(world.record(list, world.row_of(list, id)?)));
        (kind != Kind::Good).then_some(Self {
            name: moved.map_or(&gone.name, AnyRecord::label),
            article: &gone.article,
            feminine: match gone.gender {
                Gender::Other(_) => None,
                _ => Some(gone.gender == Gender::Female),
            },
        })
    }

    /// The noun that `blank` makes of this record.
    pub fn noun(self, blank: &Blank<'w>, lore: &'w Lore, language: Language) -> Noun<'w> {
        let generic = match blank.kind {
            Kind::Place => "unknown_place",
            Kind::Monster => "unknown_monster",
            Kind::Faction => "unknown_faction",
            Kind::Faith if !self.name.starts_with("The ") => "unknown_faith",
            _ => "",
        };
        let noun = match (generic, self.article) {
            ("", "") => Noun {
                feminine: self.feminine == Some(true),
                ..Noun::proper(self.name)
            },
            (_, "") if self.name.starts_with("The ") => Noun::proper(self.name),
            // A name of unknown gender borrows one from a noun before it: "a criatura Caranguejo".
            (_, "") => {
                let (article, generic) = split_article(lore.word(language, generic));
                Noun::with_article(article, format!("{generic} {}", self.name))
            }
            (_, article) => Noun::with_article(article, self.name),
        };
        match blank.wording(Some(noun.feminine).filter(|_| self.is_gendered(blank))) {
            None => noun,
            Some(wording) if blank.only_agrees() => Noun::proper(wording),
            // "a rainha Iná", "Queen Iná".
            Some(title) => Noun {
                text: format!("{title} {}", self.name).into(),
                article: language == Language::Portuguese,
                ..noun
            },
        }
    }

    fn is_gendered(&self, blank: &Blank) -> bool {
        blank.kind.list() != Collection::Npcs || self.feminine.is_some()
    }
}

/// The text that `template` gives in `world`, with nothing withheld.
pub fn written(world: &World, lore: &Lore, template: &str) -> Option<String> {
    let language = world.language();
    template::render(template, language, |blank| {
        Some(Subject::of(world, blank.kind, blank.id)?.noun(blank, lore, language))
    })
}

/// The template of one of `record`'s fields, unless the field no longer says what it gives.
pub fn template_of<'r>(
    world: &World,
    lore: &Lore,
    record: &'r dyn AnyRecord,
    (field, text): (&str, &str),
) -> Option<&'r str> {
    let template = record.marks().templates.get(field);
    template.filter(|template| written(world, lore, template).is_some_and(|it| it == text))
}
