//! Marks the texts that an edit may have made wrong, for the game master to check.

use super::mentions::{NameFinder, Wording, key, parts};
use super::nouns::is_feminine;
use super::regenerate::swaps;
use super::template::blanks;
use super::typed::{self, NameTarget};
use crate::lore::Lore;
use crate::model::*;

/// English shows a gender only in words such as these. Portuguese shows it nearly everywhere.
const GENDERED: &str = "he she him her his hers himself herself man woman men women boy girl son \
    daughter father mother brother sister husband wife uncle aunt nephew niece king queen prince \
    princess lord lady sir dame master mistress widow widower grandfather grandmother mr mrs miss";

/// Something about a record that typed text may still state as it was.
struct Outdated {
    list: Collection,
    /// The record's row in the world before the edit.
    old_row: usize,
    cause: DoubtCause,
    /// A text is in doubt only if it also has one of these words. If there are none, any text about
    /// the record is.
    keywords: NameFinder<()>,
    /// Only this record's texts are in doubt.
    only_in: Option<(Collection, usize)>,
}

impl Marks {
    pub(super) fn doubt(&mut self, field: &str, cause: DoubtCause, words: &str) {
        let doubt = Doubt {
            field: field.into(),
            cause,
            words: words.into(),
        };
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }
}

/// `edited` has the list, the row and the earlier row of each record that the edit itself changed.
pub(super) fn raise(
    before: &World,
    world: &mut World,
    lore: &Lore,
    edited: &[(Collection, usize, usize)],
) {
    let outdated = outdated(before, world, edited);
    if outdated.is_empty() {
        return;
    }
    let mut doubts = in_typed_text(before, world, lore, &outdated);
    doubts.extend(in_generated_text(before, world, &outdated));
    for ((list, row), field, it) in doubts {
        let id = before.record(it.list, it.old_row).id();
        let name = match world.row_of(it.list, id) {
            Some(row) => world.record(it.list, row).label().to_owned(),
            None => before.record(it.list, it.old_row).label().to_owned(),
        };
        let marks = world.record_mut(list, row).marks_mut();
        marks.doubt(&field, it.cause.clone(), &name);
    }
}

fn outdated(before: &World, world: &World, edited: &[(Collection, usize, usize)]) -> Vec<Outdated> {
    let mut all = Vec::new();
    let mut note = |list, old_row, cause, words: &str, only_in| {
        let mut keywords = NameFinder::default();
        words.split(' ').for_each(|word| keywords.add(word, ()));
        all.push(Outdated {
            list,
            old_row,
            cause,
            keywords,
            only_in,
        });
    };
    for &(list, row, old) in edited {
        if list == Collection::Npcs {
            let (was, is) = (&before.npcs[old], &world.npcs[row]);
            if is_feminine(was).is_some_and(|it| Some(it) != is_feminine(is)) {
                let is_english = world.language() == Language::English;
                let words = if is_english { GENDERED } else { "" };
                note(list, old, DoubtCause::Gender, words, None);
            }
            let words: Vec<_> = was.trade.split(' ').filter(|it| it.len() > 3).collect();
            if was.trade != is.trade
                && !words.is_empty()
                && is.marks.templates.get("papel").is_none()
            {
                note(list, old, DoubtCause::Trade, &words.join(" "), None);
            }
        }
        let records = (
            (before, before.record(list, old)),
            (world, world.record(list, row)),
        );
        for swap in swaps(records.0, records.1) {
            if let Some(left) = before.row_of(swap.list, &swap.from) {
                note(swap.list, left, DoubtCause::Link, "", Some((list, row)));
            }
        }
    }
    for gone in world
        .deleted
        .iter()
        .filter(|it| world.deleted.len() > before.deleted.len() && it.moved_to.is_none())
    {
        if let Some(list) = Collection::with_key(&gone.list).filter(|it| it.has_names())
            && let Some(old) = before.row_of(list, &gone.id)
        {
            note(list, old, DoubtCause::Deleted, "", None);
        }
    }
    all
}

type Raised<'o> = ((Collection, usize), String, &'o Outdated);

fn in_typed_text<'o>(
    before: &World,
    world: &World,
    lore: &Lore,
    outdated: &'o [Outdated],
) -> Vec<Raised<'o>> {
    let mut by_record: foldhash::HashMap<_, Vec<&Outdated>> = foldhash::HashMap::default();
    let mut names = typed::names(before);
    for it in outdated {
        by_record.entry((it.list, it.old_row)).or_default().push(it);
        let old = before.record(it.list, it.old_row);
        let now = world
            .row_of(it.list, old.id())
            .map(|row| world.record(it.list, row));
        for name in [old, now.unwrap_or(old)].map(|it| it.label()) {
            names.add(name, NameTarget::Record(it.list, it.old_row));
            let parts = parts(name).filter(|_| it.list == Collection::Npcs);
            parts.for_each(|part| names.add(part, NameTarget::Part(it.old_row)));
        }
    }
    let mut raised = Vec::new();
    for at @ (list, row) in typed::every_record(world) {
        typed::fields(world, lore, at, &mut |field, text| {
            let mentions = names.find(text, NameTarget::is_name).into_iter();
            let mentioned = mentions.filter_map(|mention| match *mention.target {
                _ if mention.wording == Wording::Everyday => None,
                NameTarget::Record(list, row) => Some((list, row)),
                NameTarget::Part(row) => Some((Collection::Npcs, row)),
                _ => None,
            });
            // A text is about its own record without naming it, unless it was only just written.
            let own = before.row_of(list, world.record(list, row).id());
            let is_old = own.is_some_and(|own| match field {
                PLAYERS_TEXT => !before.record(list, own).marks().players_text.is_empty(),
                typed::NOTES => !before.record(list, own).marks().notes.is_empty(),
                _ => before.record(list, own).field(field).map(key) == Some(key(text)),
            });
            let own = own.filter(|_| is_old).map(|own| (list, own));
            for &it in mentioned
                .chain(own)
                .filter_map(|it| by_record.get(&it))
                .flatten()
            {
                let has_keyword =
                    it.keywords.is_empty() || !it.keywords.find(text, |_| true).is_empty();
                if has_keyword && it.only_in.is_none_or(|only| only == at) {
                    raised.push((at, field.to_owned(), it));
                }
            }
        });
    }
    raised
}

/// Doubts about generated text. A template cannot word a gender that the lore lacks, nor replace a
/// partner who was removed from a relation.
fn in_generated_text<'o>(
    before: &World,
    world: &World,
    outdated: &'o [Outdated],
) -> Vec<Raised<'o>> {
    let (mut raised, mut ungendered) = (Vec::new(), foldhash::HashMap::default());
    for it in outdated.iter().filter(|it| it.list == Collection::Npcs) {
        let Some(row) = world.npcs.position(&before.npcs[it.old_row].id) else {
            continue;
        };
        let npc = &world.npcs[row];
        if it.cause == DoubtCause::Gender && is_feminine(npc).is_none() {
            ungendered.insert(npc.id.as_ref(), it);
        }
        if let Some((Collection::Relations, relation)) = it.only_in {
            let ends = [&world.relations[relation].a, &world.relations[relation].b];
            let is_about_them = |template| {
                blanks(template).any(|blank| {
                    blank.kind.list() == Collection::Npcs
                        && ends.iter().any(|id| id.as_ref() == blank.id)
                })
            };
            let templates = npc
                .marks
                .templates
                .iter()
                .filter(|_| !ends.contains(&&npc.id));
            let fields = templates.filter(|own| is_about_them(own.1));
            raised.extend(fields.map(|own| ((Collection::Npcs, row), own.0.to_owned(), it)));
        }
    }
    for at @ (list, row) in typed::every_record(world)
        .into_iter()
        .filter(|_| !ungendered.is_empty())
    {
        for (field, template) in world.record(list, row).marks().templates.iter() {
            let agreeing = blanks(template)
                .filter(|it| it.wordings.is_some() && it.kind.list() == Collection::Npcs);
            let about = agreeing.filter_map(|blank| ungendered.get(blank.id));
            raised.extend(about.map(|&it| (at, field.to_owned(), it)));
        }
    }
    raised
}
