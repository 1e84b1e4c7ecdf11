//! The world as its players may see it. Exports are written from a copy that holds no secret, so
//! no mistake in their markup can give one away.

use std::collections::HashSet;
use std::sync::Arc;

use crate::geography::roads;
use crate::model::*;
use crate::removal::Doomed;

/// Stands where a sentence named something hidden.
const BLOT: &str = "[…]";
/// Words of a character's name that give nobody away, without their accents.
const TITLES: &str = "the of old young little big lord lady sir dame king queen prince princess duke \
    captain master mistress father mother brother sister saint o a e de da do das dos velho velha \
    jovem dom dona seu senhor senhora rei rainha principe princesa duque capitao capita mestre \
    mestra padre frei madre irmao irma tio tia sao santo santa";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    GameMaster,
    Players,
}

/// What one audience may read. It has gaps where the secrets were, so it is never saved.
#[derive(Clone)]
pub struct View {
    pub(crate) world: World,
    pub(crate) audience: Audience,
}

impl View {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// The same view with its labels in `language`. The prose stays as it was written.
    pub fn labelled_in(mut self, language: Language) -> Self {
        self.world.metadata.language = Some(language);
        self
    }
}

impl World {
    pub fn view(&self, audience: Audience) -> View {
        let mut world = self.clone();
        if audience == Audience::Players {
            remove_hidden(&mut world);
            world.keep_pasts(|city| city.marks.hidden_fields.is_empty());
            for &list in Collection::ALL {
                with_table!(list, [&mut world], |table| blank_fields(table));
            }
            blank_standing_secrets(&mut world);
            blot_names(&mut world, self);
            // The seed would let anyone forge the whole world again.
            (world.metadata.seed, world.metadata.adopted_seed) = (None, None);
            let charted =
                |id: &CityId| world.cities.get(id).is_some_and(|city| city.cell.is_some());
            world
                .routes
                .retain(|route| charted(&route.a) && charted(&route.b) && route.cells.0.len() > 1);
            roads::redraw_provinces(&mut world);
        }
        View { world, audience }
    }
}

fn remove_hidden(world: &mut World) {
    let mut doomed = Doomed::default();
    for &list in Collection::ALL {
        with_table!(list, [&world], |table| {
            table
                .iter()
                .filter(|record| record.marks.hidden)
                .for_each(|record| doomed.add(list, record.id.as_ref()));
        });
    }
    doomed.spread(world);
    // An event tells the story of whatever it involves.
    for event in world.events.iter() {
        let mut tells = false;
        event.links("", &mut |field, list, id| {
            let aside = field == "causas" || field == "efeitos" && list == Collection::Cities;
            tells |= !aside && doomed.has(list, id);
        });
        if tells {
            doomed.add(Collection::Events, event.id.as_ref());
        }
    }
    doomed.remove(world);
}

fn blank_fields<T: Record>(table: &mut Table<T>) {
    for row in 0..table.len() {
        if !table[row].marks().notes.is_empty() {
            table[row].marks_mut().notes.clear();
        }
        let marks = table[row].marks();
        if marks.hides("nome") || marks.hides("aparencia") {
            table[row].marks_mut().portrait = None;
        }
        let record = &table[row];
        if !record.marks().hidden_fields.is_empty() {
            let mut fields = serde_json::to_value(record).expect("a record has only text keys");
            if let Some(fields) = fields.as_object_mut() {
                fields.retain(|key, _| !record.marks().hides(key));
            }
            table[row] =
                crate::file::parse(&fields.to_string()).expect("every field has a default");
        }
    }
}

/// The fields that are the game master's in every record.
fn blank_standing_secrets(world: &mut World) {
    fn each<T: Record>(table: &mut Table<T>, blank: impl Fn(&mut T)) {
        (0..table.len()).for_each(|row| blank(&mut table[row]));
    }
    each(&mut world.npcs, |npc| npc.secret.clear());
    each(&mut world.factions, |faction| faction.secret.clear());
    each(&mut world.monsters, |monster| monster.weakness.clear());
    // A replay holds names as they were, which may have been hidden since.
    each(&mut world.events, |event| event.battle = None);
    each(&mut world.rumours, |rumour| rumour.truth.clear());
    each(&mut world.quests, |quest| {
        quest.complication.clear();
        quest.choices.clear();
        (quest.opponent, quest.relation, quest.neglect) = (None, None, None);
    });
}

/// Blots out, in every text that is left, the names that players do not know.
fn blot_names(seen: &mut World, whole: &World) {
    let words = |world: &World| {
        let mut names: HashSet<String> = HashSet::new();
        for &list in Collection::ALL.iter().filter(|list| list.has_names()) {
            with_table!(list, [&world], |table| names
                .extend(table.iter().map(|record| record.label().to_owned())));
        }
        names.extend(
            world
                .kingdoms
                .iter()
                .map(|kingdom| kingdom.resource.clone()),
        );
        names
    };
    let (all, known) = (words(whole), words(seen));
    let is_common_good = |name: &String| {
        whole
            .kingdoms
            .iter()
            .any(|k| k.resource == *name && !k.marks.hides("recurso"))
    };
    let unknown = all.difference(&known).filter(|name| !is_common_good(name));
    // Notes often call a character by one word of the name. A word that players know stays.
    let strangers = whole.npcs.iter().filter(|npc| !known.contains(&npc.name));
    let mut parts: Vec<&str> = strangers
        .flat_map(|npc| npc.name.split_whitespace())
        .collect();
    if !parts.is_empty() {
        let familiar = known.iter().flat_map(|name| name.split_whitespace());
        let familiar: HashSet<String> = familiar.chain(TITLES.split(' ')).map(fold).collect();
        parts.retain(|part| !familiar.contains(&fold(part)));
    }
    let renaming = Renaming::new(unknown.map(String::as_str).chain(parts), BLOT);
    for &list in Collection::ALL {
        with_table!(list, [&mut seen], |table| renaming.apply(table, |_| true));
    }
    seen.metadata.name.rename(&renaming);
    if let Some(map) = seen.map.as_mut().filter(|map| map.mentions(&renaming)) {
        Arc::make_mut(map).rename(&renaming);
    }
}
