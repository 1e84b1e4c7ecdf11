//! Gives templates to the generated prose of a world from before format 3.
//!
//! Each text is matched with the lore's: the records that it names are tried in the slots until
//! the very same words come out. Failing that, its template has the names that it spells exactly.

use aho_corasick::AhoCorasick;
use foldhash::HashMap;

use super::mentions::NameFinder;
use super::template::{Blank, Kind};
use super::{Filler, GeneratedText};
use crate::lore::{Form, Lore, Noun, Slot, Text};
use crate::model::*;

/// The most assignments of records to slots that are tried for one of the lore's texts.
const MAX_CASTINGS: usize = 200;

type Row = (Collection, usize);

struct Recovery<'a> {
    world: &'a World,
    lore: &'a Lore,
    names: NameFinder<Row>,
    /// The lore's texts that have slots, and a run of words from each.
    sources: Vec<&'a Text>,
    anchors: AhoCorasick,
    /// Trades, titles and tempers are too short to search for, so they are looked up by their
    /// masculine and feminine wordings.
    worded: HashMap<String, &'a Text>,
}

pub fn recover_templates(world: &mut World, lore: &Lore) {
    let generated: Vec<Row> = (super::typed::every_record(world).into_iter())
        .filter(|&(list, row)| world.record(list, row).marks().generated)
        .collect();
    if generated.is_empty() {
        return;
    }
    let old = world.clone();
    let reworded = Lore::reworded();
    let recovery = Recovery::new(&old, lore, &reworded);
    for (list, row) in generated {
        old.record(list, row).fields(&mut |field, text| {
            if !matches!(field, "nome" | "ameaca") {
                let template = recovery.template((list, row), field, text);
                (world.record_mut(list, row).marks_mut().templates).set(field, template);
            }
        });
    }
}

/// The longest run of words that any text generated from `source` must have. Its first letter and a
/// final preposition are left off, since they may be capitalised or contracted.
fn anchor(source: &Text, language: Language) -> &str {
    let runs = source.pieces(language).iter().filter_map(|it| it.plain());
    let runs = runs.map(|run| {
        let contracts = [" de ", " em ", " por ", " a "].iter();
        let run = contracts.fold(run, |run, it| run.strip_suffix(it).unwrap_or(run));
        let run = run.get(run.ceil_char_boundary(1)..).unwrap_or("");
        if run.trim().len() < 3 { "" } else { run }
    });
    runs.max_by_key(|run| run.len()).unwrap_or("")
}

impl<'a> Recovery<'a> {
    fn new(world: &'a World, lore: &'a Lore, reworded: &'a [Text]) -> Self {
        let prose = || lore.prose().chain(reworded);
        let has_anchor = |it: &&Text| {
            !it.slots.is_empty() && !it.varies && !anchor(it, world.language()).is_empty()
        };
        let sources: Vec<_> = prose().filter(has_anchor).collect();
        let anchors = AhoCorasick::new(sources.iter().map(|it| anchor(it, world.language())));
        let short = prose().chain(lore.government.iter().map(|it| &it.title));
        let short = short.filter(|it| !it.varies && it.slots.agrees_with(Slot::Npc));
        let worded = short.flat_map(|it| it.genders(world.language()).map(|text| (text, it)));
        Self {
            worded: worded.collect(),
            anchors: anchors.expect("the lore fits in a search"),
            world,
            lore,
            names: NameFinder::of_names(world),
            sources,
        }
    }

    fn template(&self, own: Row, field: &str, text: &str) -> String {
        let world = self.world;
        if let (Collection::Events, "titulo") = (own.0, field)
            && let Some(quest) = world.events[own.1].quest.as_ref()
            && let Some(quest) = world.quests.get(quest)
            && let Some(lead) = text.strip_suffix(&quest.title)
        {
            return format!("{lead}{}", GeneratedText::title_of(quest).template);
        }
        let mut mentions = self.names.find(text, |it| it.0.has_names());
        mentions
            .retain(|it| world.record(it.target.0, it.target.1).label() == &text[it.name.clone()]);
        let mut cast: Vec<Row> = mentions.iter().map(|it| *it.target).collect();
        cast.push(own);
        world
            .record(own.0, own.1)
            .links("", &mut |field, list, id| {
                let row = world.row_of(list, id).filter(|_| field.ends_with("_id"));
                cast.extend(row.map(|row| (list, row)).filter(|it| !cast.contains(it)));
            });
        let found = self.anchors.find_overlapping_iter(text);
        let mut sources: Vec<&Text> = found.map(|it| self.sources[it.pattern()]).collect();
        sources.extend(self.worded.get(text));
        let exact = sources.iter().find_map(|it| self.matched(it, &cast, text));
        exact.unwrap_or_else(|| {
            let blank = |&(list, row): &Row| {
                Some(Blank {
                    form: Form::Bare,
                    ..Blank::new(Kind::of(list)?, world.record(list, row).id())
                })
            };
            let blanks: Vec<_> = (mentions.iter())
                .filter_map(|it| Some((it.name.clone(), blank(it.target)?.to_string())))
                .collect();
            match blanks.is_empty() {
                true => String::new(),
                false => {
                    super::mentions::replaced(text, blanks.iter().map(|it| (it.0.clone(), &*it.1)))
                }
            }
        })
    }

    /// The template of `text`, if it could have been generated from `source`.
    fn matched(&self, source: &Text, cast: &[Row], text: &str) -> Option<String> {
        let slots = source.slots.iter();
        let parts: Vec<_> = slots
            .map(|slot| (slot, self.fillers(slot, cast, text)))
            .collect();
        let castings = parts
            .iter()
            .fold(1, |all: usize, it| all.saturating_mul(it.1.len()));
        (0..castings.min(MAX_CASTINGS)).find_map(|casting| {
            let filler = |wanted: Slot| {
                let before = parts.iter().take_while(|it| it.0 != wanted);
                let stride: usize = before.clone().map(|it| it.1.len()).product();
                let fillers = &parts[before.count()].1;
                fillers[casting / stride % fillers.len()].clone()
            };
            let generated = [true, false]
                .map(|it| GeneratedText::new(self.world, self.lore, (source, it), filler));
            generated
                .into_iter()
                .find(|it| it.text == text)
                .map(|it| it.template)
        })
    }

    fn fillers(&self, slot: Slot, cast: &[Row], text: &str) -> Vec<Filler<'a>> {
        let (world, language) = (self.world, self.world.language());
        let kind = match slot {
            Slot::Npc | Slot::Other | Slot::Heir | Slot::Ruler => Kind::Npc,
            Slot::City | Slot::Near => Kind::City,
            Slot::Realm | Slot::Foe => Kind::Realm,
            Slot::Good => Kind::Good,
            Slot::Lair | Slot::Place => Kind::Place,
            Slot::Monster => Kind::Monster,
            Slot::Faction => Kind::Faction,
            Slot::Name | Slot::Coins => {
                let number = text.split(' ').find(|it| it.parse::<u32>().is_ok());
                return Vec::from_iter(number.map(|it| Filler::Words(Noun::proper(it.to_owned()))));
            }
            // No world from before format 3 has the rest.
            _ => return Vec::new(),
        };
        let rows = cast.iter().filter(|it| it.0 == kind.list()).map(|it| it.1);
        let mut fillers: Vec<_> = rows.clone().map(|row| Filler::Record(kind, row)).collect();
        match slot {
            Slot::Npc => fillers.push(Filler::stand_in(self.lore, language)),
            Slot::Ruler => {
                let said = text.to_lowercase();
                let regent = self.lore.word(language, "regent");
                let titles = self
                    .lore
                    .titles(language)
                    .chain([format!("{regent}|{regent}")]);
                for title in
                    titles.filter(|it| it.split('|').any(|it| said.contains(&it.to_lowercase())))
                {
                    fillers.extend(rows.clone().map(|row| Filler::Titled(row, title.clone())));
                }
            }
            Slot::Good => {
                let homes = cast.iter().filter(|it| it.0 == Collection::Cities);
                let realms =
                    homes.filter_map(|it| world.kingdoms.position(&world.cities[it.1].kingdom));
                fillers.extend(realms.map(|row| Filler::Record(kind, row)));
            }
            _ => {}
        }
        fillers
    }
}
