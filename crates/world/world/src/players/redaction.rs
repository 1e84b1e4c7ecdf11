//! Removes from the players' texts whatever they have not learnt. Generated prose is written again
//! without it, and in typed text it is replaced by `[…]`.

use std::cell::LazyCell;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::knowledge::Known;
use crate::lore::{Form, Lore, Noun, split_article};
use crate::model::*;
use crate::text::mentions::{NameFinder, Wording, key, parts, replaced};
use crate::text::nouns::{Subject, template_of};
use crate::text::template::{self, Blank, Kind};

/// Stands where a sentence named something hidden.
const REDACTED: &str = "[…]";
/// A hidden value of more bytes than this is a sentence, which no other text repeats, so it is not
/// searched for.
const MAX_VALUE_BYTES: usize = 60;

type Row = (Collection, usize);

/// What players may read of a name.
#[derive(Clone, PartialEq)]
enum Name {
    Known(Row),
    /// Players know the record by this title, which is the true one less a secret.
    Reworded(String),
    Unknown,
    /// One word of an unknown character's name.
    UnknownPart,
    Hidden,
    HiddenPart,
}

fn label_key(list: Collection) -> &'static str {
    if list.has_names() { "nome" } else { "titulo" }
}

/// The ending of a quest quotes the quest's title, which may be typed text.
fn is_ending(world: &World, (list, row): Row) -> bool {
    list == Collection::Events && world.events[row].quest.is_some()
}

pub(super) fn withhold_names(seen: &mut World, known: &Known) {
    let redactor = Redactor::new(known);
    // The lore's lines repeat, and one that named nothing need not be searched again.
    let mut harmless: HashSet<String> = HashSet::default();
    // Routes have no text, and are the only known records that the copy may lack.
    for &list in Collection::ALL
        .iter()
        .filter(|&&it| it != Collection::Routes)
    {
        let rows = (0..known.world.count(list)).filter(|&row| known.has(list, row));
        for (seen_row, row) in rows.enumerate() {
            let marks = known.world.record(list, row).marks();
            if !marks.players_text.is_empty() {
                let text = &mut seen.record_mut(list, seen_row).marks_mut().players_text;
                redactor.redact(Some((list, row)), PLAYERS_TEXT, text);
            }
            seen.record_mut(list, seen_row)
                .fields_mut(&mut |field, text| {
                    if text.is_empty() || field == "ameaca" {
                        return;
                    }
                    if let Some(regenerated) = regenerated_field(known, (list, row), field, text) {
                        *text = regenerated;
                        if field == "titulo" && is_ending(known.world, (list, row)) {
                            redactor.redact(None, field, text);
                        }
                    } else if field == "nome" || !marks.is_lore(list, field) {
                        redactor.redact(Some((list, row)), field, text);
                    } else if !harmless.contains(text) {
                        let line = text.clone();
                        redactor.redact(Some((list, row)), field, text);
                        harmless.extend((line == *text).then_some(line));
                    }
                });
        }
    }
    for row in 0..seen.articles.len() {
        if let ArticleKind::Other(word) = &mut seen.articles[row].kind {
            redactor.redact(None, "tipo", word);
        }
    }
    super::plans::redact_typed(seen, |text| redactor.redact(None, "texto", text));
    redactor.redact(None, "nome", &mut seen.metadata.name);
    if let Some(calendar) = seen.almanac.calendar.as_mut().map(Arc::make_mut) {
        calendar.texts_mut(&mut |text| redactor.redact(None, "nome", text));
    }
    if let Some(map) = seen.map.as_mut().map(Arc::make_mut) {
        map.fields_mut(&mut |_, name| redactor.redact(None, "nome", name));
    }
}

/// Writes a field of generated prose again for players. `None` if the field is typed text.
fn regenerated_field(known: &Known, own: Row, field: &str, text: &str) -> Option<String> {
    let record = known.world.record(own.0, own.1);
    let regenerated = regenerated(known, own, record.marks().templates.get(field)?)?;
    let is_generated =
        || template_of(known.world, Lore::built_in(), record, (field, text)).is_some();
    (regenerated == text || is_generated()).then_some(regenerated)
}

/// What players may read of a record's name.
fn name_of(known: &Known, list: Collection, row: usize) -> Name {
    let (world, marks) = (known.world, known.world.record(list, row).marks());
    match known.has(list, row) {
        _ if marks.hides(label_key(list)) => Name::Hidden,
        true => Name::Known((list, row)),
        false if world.is_hidden(list, row) => Name::Hidden,
        false => Name::Unknown,
    }
}

/// Whether `own` has a hidden field that leads to the record of `blank`.
fn hides_link(world: &World, own: Row, blank: &Blank) -> bool {
    let record = world.record(own.0, own.1);
    let (marks, mut hides) = (record.marks(), false);
    if !marks.hidden_fields.is_empty() {
        record.links("", &mut |field, list, id| {
            hides |= list == blank.kind.list() && id == blank.id && marks.hides(field);
        });
    }
    // The ending of a quest keeps the quest's secrets, and a rumour those of its event.
    let source = || match own.0 {
        Collection::Events => {
            let quest = world.events[own.1].quest.as_ref()?;
            Some((Collection::Quests, world.quests.position(quest)?))
        }
        Collection::Rumours => {
            let event = world.rumours[own.1].event.as_ref()?;
            Some((Collection::Events, world.events.position(event)?))
        }
        _ => None,
    };
    hides
        || blank.kind == Kind::Monster && marks.hides("ameaca")
        || source().is_some_and(|source| hides_link(world, source, blank))
}

/// The text of a template in record `own`, for players.
fn regenerated<'w>(known: &Known<'w>, own: Row, template: &'w str) -> Option<String> {
    let (world, lore) = (known.world, Lore::built_in());
    let language = world.language();
    let mut first_stranger = None;
    template::render(template, language, |blank| {
        let list = blank.kind.list();
        let row = world.row_of(list, blank.id);
        let living = row.map(|row| Subject::at(world, blank.kind, row));
        let mut subject = living.or_else(|| Subject::of(world, blank.kind, blank.id))?;
        let marks = row.map(|row| world.record(list, row).marks());
        let hides = |key| marks.is_some_and(|marks| marks.hides(key));
        let name = match row {
            _ if hides_link(world, own, blank) => Name::Hidden,
            _ if blank.kind == Kind::Good && hides("recurso") => Name::Hidden,
            Some(row) => name_of(known, list, row),
            None if world.find_deleted(list, blank.id)?.known => Name::Known(own),
            None => Name::Unknown,
        };
        let is_known = matches!(name, Name::Known(_));
        if blank.kind == Kind::Ruler && (hides("papel") || hides("genero") || !is_known) {
            (blank.kind, blank.wordings) = (Kind::Npc, None);
        }
        if hides("genero") && blank.only_agrees() {
            let both = [false, true].map(|it| blank.wording(Some(it)).unwrap_or(""));
            return Some(Noun::proper(both.join("/")));
        }
        let stand_in = match blank.kind {
            Kind::Quest if is_known => return title(known, row, subject.name).map(Noun::proper),
            _ if is_known => return Some(subject.noun(blank, lore, language)),
            Kind::Npc | Kind::Ruler if blank.only_agrees() => None,
            _ if name == Name::Hidden => None,
            Kind::Npc | Kind::Ruler => {
                let is_first = *first_stranger.get_or_insert(blank.id) == blank.id;
                let keys = [["another_man", "another_woman"], ["some_man", "some_woman"]];
                blank.form = Form::Indefinite;
                Some(keys[usize::from(is_first)][usize::from(subject.feminine == Some(true))])
            }
            Kind::Place if row.is_some_and(|row| world.places[row].cell.is_some()) => {
                Some("some_lair")
            }
            Kind::City => Some("some_city"),
            Kind::Realm => Some("some_realm"),
            Kind::Place => Some("some_place"),
            Kind::Monster => Some("some_monster"),
            Kind::Faction => Some("some_faction"),
            Kind::Faith => Some("some_faith"),
            Kind::Article => row
                .filter(|&row| world.articles[row].kind == ArticleKind::God)
                .map(|_| "some_god"),
            Kind::Good | Kind::Quest => None,
        };
        let Some(stand_in) = stand_in else {
            subject.name = REDACTED;
            return Some(subject.noun(blank, lore, language));
        };
        if blank.form == Form::Definite {
            blank.form = Form::Indefinite;
        }
        let (article, words) = split_article(lore.word(language, stand_in));
        let noun = Noun::with_article(article, words);
        Some(
            blank
                .wordings
                .map(|it| Noun::proper(noun.agreeing(it)))
                .unwrap_or(noun),
        )
    })
}

/// The title by which players know a quest.
fn title(known: &Known, row: Option<usize>, whole: &str) -> Option<String> {
    let template = row.and_then(|row| known.world.quests[row].marks.templates.get("titulo"));
    // A title that quotes a quest could lead back to itself.
    let is_plain = template.is_some_and(|it| template::blanks(it).all(|it| it.kind != Kind::Quest));
    let regenerated = row
        .filter(|_| is_plain)
        .and_then(|row| regenerated_field(known, (Collection::Quests, row), "titulo", whole));
    Some(regenerated.unwrap_or_else(|| whole.into()))
}

struct Redactor<'k> {
    world: &'k World,
    names: NameFinder<Name>,
    /// Whole hidden names. Only these are taken out of the name of a record that players know.
    hidden: NameFinder<()>,
    /// For each known record, the values of its hidden fields.
    values: HashMap<Row, NameFinder<()>>,
}

impl<'k> Redactor<'k> {
    fn new(known: &Known<'k>) -> Self {
        let world = known.world;
        let (mut open, mut secret) = (Vec::new(), Vec::new());
        for list in Collection::TITLED {
            for row in 0..world.count(list) {
                let (record, name) = (world.record(list, row), name_of(known, list, row));
                if matches!(name, Name::Known(_)) {
                    open.push((list, row));
                    continue;
                }
                // A title of one word, such as "Plans", is hidden only where it is written as a title.
                let is_word = !list.has_names() && !record.label().trim().contains(' ');
                let name = if is_word { Name::Unknown } else { name };
                let former = record.marks().former_names.iter().map(String::as_str);
                secret.extend(
                    former
                        .chain([record.label()])
                        .map(|it| (it, list, name.clone())),
                );
            }
        }
        for gone in world.deleted.iter().filter(|it| !it.known) {
            if let Some(list) = Collection::with_key(&gone.list) {
                let names = gone.former_names.iter().chain([&gone.name]);
                secret.extend(names.map(|name| (name.as_str(), list, Name::Unknown)));
            }
        }
        let mut redactor = Self {
            world,
            names: NameFinder::default(),
            hidden: NameFinder::default(),
            values: HashMap::default(),
        };
        let open_names = open
            .iter()
            .filter(|it| it.0.has_names())
            .map(|it| world.record(it.0, it.1).label());
        let open_keys = LazyCell::new(|| HashSet::from_iter(open_names.clone().map(key)));
        for (name, ..) in secret
            .iter()
            .filter(|it| it.2 == Name::Hidden && it.1.has_names())
        {
            if !open_keys.contains(&key(name)) {
                redactor.hidden.add(name, ());
            }
        }
        let has_hidden_field =
            |&(list, row): &Row| !world.record(list, row).marks().hidden_fields.is_empty();
        if secret.is_empty() && !open.iter().any(has_hidden_field) {
            return redactor;
        }
        // A typed title is a sentence and may name anyone, so it is handled after the secret names
        // have been added.
        let mut typed_titles = Vec::new();
        for &at @ (list, row) in &open {
            let record = world.record(list, row);
            let regenerated = regenerated_field(known, at, label_key(list), record.label());
            let is_typed = regenerated.is_none() && !record.marks().is_lore(list, "titulo");
            let shown = regenerated.unwrap_or_else(|| record.label().into());
            match !list.has_names() && is_typed || is_ending(world, at) {
                true => typed_titles.push((at, shown)),
                false => redactor.add_known(at, "nome", shown),
            }
        }
        // Of two records with one name, or two of a list with one title, the known one has it.
        let title_key = |&(list, row): &Row| (list, key(world.record(list, row).label()));
        let taken = HashSet::from_iter(typed_titles.iter().map(|it| title_key(&it.0)));
        secret.retain(|it| it.1.has_names() || !taken.contains(&(it.1, key(it.0))));
        secret.sort_by_key(|it| it.2 != Name::Hidden);
        secret
            .iter()
            .for_each(|it| redactor.names.add(it.0, it.2.clone()));
        let mut met: HashSet<&str> = HashSet::default();
        let familiar = LazyCell::new(|| {
            HashSet::from_iter(open_names.clone().flat_map(str::split_whitespace).map(key))
        });
        for (name, _, standing) in secret.iter().filter(|it| it.1.is_people()) {
            // Given names and surnames repeat.
            let words = name.split(' ').filter(|word| met.insert(word));
            for part in words
                .flat_map(parts)
                .filter(|part| !familiar.contains(&key(part)))
            {
                let is_hidden = *standing == Name::Hidden;
                redactor.names.add(
                    part,
                    if is_hidden {
                        Name::HiddenPart
                    } else {
                        Name::UnknownPart
                    },
                );
            }
        }
        for (at, shown) in typed_titles {
            redactor.add_known(at, "titulo", shown);
        }
        redactor
    }

    /// Registers a record that players know. `shown` is its name or title, which this redacts as a
    /// `field`.
    fn add_known(&mut self, at @ (list, row): Row, field: &str, mut shown: String) {
        let record = self.world.record(list, row);
        self.redact(None, field, &mut shown);
        let name = match shown == record.label() {
            true => Name::Known(at),
            false => Name::Reworded(shown),
        };
        self.names.add(record.label(), name);
        let marks = record.marks();
        if marks.hidden_fields.is_empty() {
            return;
        }
        let values = self.values.entry(at).or_default();
        record.fields(&mut |field, value| {
            if marks.hides(field) && value.len() <= MAX_VALUE_BYTES {
                values.add(value, ());
            }
        });
        let figure = match list {
            Collection::Cities if marks.hides("populacao") => self.world.cities[row].population,
            Collection::Npcs if marks.hides("idade") => self.world.npcs[row].age,
            Collection::Wanderers if marks.hides("idade") => self.world.wanderers[row].age,
            _ => return,
        };
        values.add(&figure.to_string(), ());
        for separator in [",", ".", " "].into_iter().filter(|_| figure >= 1000) {
            values.add(&crate::markup::grouped(figure.into(), separator), ());
        }
    }

    /// Redacts typed text: a field of the record `own`, or a name on the map.
    fn redact(&self, own: Option<Row>, field: &str, text: &mut String) {
        let redact_all = |finder: &NameFinder<()>, text: &mut String| {
            if !finder.is_empty() {
                let mentions = finder.find(text, |_| true).into_iter();
                *text = replaced(text, mentions.map(|it| (it.whole, REDACTED)));
            }
        };
        if self.names.is_empty() {
            return;
        }
        if field == "nome" {
            return redact_all(&self.hidden, text);
        }
        // In the lore's own lines an everyday word is never a name.
        let is_lore = own
            .is_some_and(|(list, row)| self.world.record(list, row).marks().is_lore(list, field));
        let (mut changes, mut about) = (Vec::new(), Vec::from_iter(own.filter(|_| !is_lore)));
        for mention in self.names.find(text, |_| true) {
            let is_lower = text[mention.name.clone()].starts_with(char::is_lowercase);
            let is_secret = match (mention.target, mention.wording) {
                (Name::Known(record), _) => {
                    about.push(*record);
                    false
                }
                (Name::Reworded(shown), _) => {
                    changes.push((mention.name, shown.as_str()));
                    continue;
                }
                (_, Wording::Link) => true,
                (_, Wording::Opening | Wording::Everyday) if is_lore => false,
                (Name::UnknownPart, _) => !is_lower,
                (Name::Hidden, _) => true,
                (_, wording) => wording != Wording::Everyday,
            };
            changes.extend(is_secret.then_some((mention.whole, REDACTED)));
        }
        if !changes.is_empty() {
            *text = replaced(text, changes);
        }
        // A longer name that players know may have covered a hidden one.
        if !is_lore {
            redact_all(&self.hidden, text);
        }
        for values in about.iter().filter_map(|record| self.values.get(record)) {
            redact_all(values, text);
        }
    }
}
