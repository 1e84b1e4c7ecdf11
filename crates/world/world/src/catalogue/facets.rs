//! The properties that each list can be filtered by.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::Catalogue;
use crate::lore::Lore;
use crate::model::*;
use crate::players::{Audience, View};

const KINGDOM: &str = "reinos";
const CITY: &str = "cidades";
/// These facets hold the game master's own words, or numbers, so their values are not translated.
const UNTRANSLATED: [&str; 8] = [
    "linhagem",
    "papel",
    "governo",
    "bioma",
    "cultura",
    "perigo",
    "nivel",
    "intensidade",
];

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Facet {
    pub key: String,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Choice {
    pub value: String,
    pub label: String,
}

/// Calls `found` with each property of a record. A relation has two cities, and so on.
pub(super) fn of<'w>(
    world: &'w World,
    list: Collection,
    row: usize,
    found: &mut dyn FnMut(&'static str, &'w str),
) {
    type Found<'f, 'w> = &'f mut dyn FnMut(&'static str, &'w str);
    let at = |city: &'w CityId, found: Found<'_, 'w>| {
        found(
            KINGDOM,
            world
                .cities
                .get(city)
                .map_or("", |city| city.kingdom.as_ref()),
        );
        found(CITY, city.as_ref());
    };
    let band = |level: u32| match level {
        0 => "",
        1..=4 => "1–4",
        5..=9 => "5–9",
        _ => "10+",
    };
    match list {
        Collection::Kingdoms => {
            let kingdom = &world.kingdoms[row];
            found("governo", &kingdom.government);
            found("bioma", &kingdom.biome);
            found("cultura", &kingdom.culture);
        }
        Collection::Cities => {
            let city = &world.cities[row];
            found(KINGDOM, city.kingdom.as_ref());
            found("tipo", city.kind.token());
            found("estado", if city.ruined { "ruined" } else { "standing" });
        }
        Collection::Npcs => {
            let npc = &world.npcs[row];
            found(KINGDOM, npc.kingdom.as_ref());
            found(CITY, npc.city.as_ref());
            found("papel", &npc.trade);
            found("genero", npc.gender.token());
            found("linhagem", &npc.ancestry);
            found("vida", if npc.died.is_some() { "dead" } else { "alive" });
        }
        Collection::Monsters => {
            let monster = &world.monsters[row];
            found("natureza", monster.nature.token());
            found("perigo", &monster.danger);
            found("nivel", band(monster.level));
        }
        Collection::Quests => {
            let quest = &world.quests[row];
            at(&quest.city, found);
            found("estado", quest.state.token());
            found("tipo", quest.kind.token());
            found("nivel", band(quest.level));
        }
        Collection::Relations => {
            let relation = &world.relations[row];
            for npc in [&relation.a, &relation.b]
                .into_iter()
                .filter_map(|id| world.npcs.get(id))
            {
                found(KINGDOM, npc.kingdom.as_ref());
                found(CITY, npc.city.as_ref());
            }
            found("tipo", relation.kind.token());
            found(
                "intensidade",
                ["", "1", "2", "3", "4", "5"][relation.intensity.clamp(0, 5) as usize],
            );
        }
        Collection::Events => {
            let event = &world.events[row];
            found(KINGDOM, event.kingdom.as_ref().map_or("", AsRef::as_ref));
            event
                .city
                .iter()
                .chain(&event.other_city)
                .for_each(|city| found(CITY, city.as_ref()));
            found("tipo", event.kind.token());
            found("estado", event.phase(world.turn()));
        }
        Collection::Places => {
            let place = &world.places[row];
            at(&place.city, found);
            found(
                "tipo",
                if place.cell.is_some() {
                    "lair"
                } else {
                    "in_town"
                },
            );
        }
        Collection::Factions => at(&world.factions[row].city, found),
        Collection::Rumours => {
            let rumour = &world.rumours[row];
            for city in [&rumour.city].into_iter().chain(&rumour.heard_in) {
                at(city, found);
            }
            found(
                "estado",
                rumour.stale.map_or("rumour_told", |_| "rumour_stale"),
            );
        }
        Collection::Routes => {
            let route = &world.routes[row];
            at(&route.a, found);
            at(&route.b, found);
            found("tipo", route.kind.token());
            found(
                "estado",
                if route.closed_by.is_some() {
                    "closed"
                } else {
                    "open_way"
                },
            );
        }
        Collection::Heroes => found("papel", &world.heroes[row].calling),
        Collection::Schemes => {
            let scheme = &world.schemes[row];
            scheme.city.iter().for_each(|city| at(city, found));
            found("estado", scheme.state.token());
        }
        Collection::Articles => found("tipo", world.articles[row].kind.token()),
        Collection::Wanderers => {
            let person = &world.wanderers[row];
            found("papel", &person.trade);
            found("genero", person.gender.token());
            found(
                "vida",
                if person.died.is_some() {
                    "dead"
                } else {
                    "alive"
                },
            );
            found("linhagem", &person.ancestry);
        }
        Collection::Notes => {}
    }
}

/// Like [`of`]. For the game master, it also gives the record's marks.
pub(super) fn with_marks<'w>(
    view: &'w View,
    list: Collection,
    row: usize,
    found: &mut dyn FnMut(&'static str, &'w str),
) {
    let world = &view.world;
    of(world, list, row, found);
    if view.audience == Audience::Players {
        return;
    }
    let (marks, is_known) = (world.record(list, row).marks(), world.is_known(list, row));
    let is_own = !marks.generated
        && !matches!(
            list,
            Collection::Routes | Collection::Notes | Collection::Heroes
        );
    for (holds, mark) in [
        (is_known, "mark_known"),
        (!is_known, "mark_unknown"),
        (marks.locked, "mark_locked"),
        (marks.hidden, "mark_hidden"),
        (is_own, "mark_own"),
        (!marks.notes.is_empty(), "mark_noted"),
    ] {
        found("marca", if holds { mark } else { "" });
    }
}

/// The fixed words that each field of a form takes, by `list.field`.
pub fn vocabulary(lore: &Lore, language: Language) -> BTreeMap<&'static str, Vec<Choice>> {
    let choice = |token: &&str| Choice {
        value: (*token).into(),
        label: lore.word(language, token).into(),
    };
    let fields = [
        ("cidades.tipo", CityKind::TOKENS),
        ("npcs.genero", Gender::TOKENS),
        ("errantes.genero", Gender::TOKENS),
        ("verbetes.tipo", ArticleKind::TOKENS),
        ("relacoes.tipo", RelationKind::TOKENS),
        ("eventos.tipo", EventKind::TOKENS),
        ("tramas.tipo", EventKind::TOKENS),
        ("missoes.tipo", QuestKind::TOKENS),
        ("missoes.estado", QuestState::TOKENS),
        ("monstros.natureza", Nature::TOKENS),
        ("herois.tipo", AssetKind::TOKENS),
        ("herois.efeito", Working::TOKENS),
    ];
    fields
        .map(|(field, tokens)| (field, tokens.iter().map(choice).collect()))
        .into()
}

impl Catalogue {
    /// The facets that `list` can be filtered by. If `kingdom` is given, only its cities are
    /// offered.
    pub fn facets(&self, lore: &Lore, list: Collection, kingdom: Option<&str>) -> Vec<Facet> {
        let (world, writer) = (&self.view.world, self.writer(lore));
        let mut seen: Vec<(&str, HashSet<&str>)> = Vec::new();
        let rows = (0..world.count(list)).map(|row| (list, row));
        for (list, row) in rows.chain(world.without_city(list)) {
            with_marks(&self.view, list, row, &mut |key, value| {
                let known = seen
                    .iter()
                    .position(|facet| facet.0 == key)
                    .unwrap_or_else(|| {
                        seen.push((key, HashSet::new()));
                        seen.len() - 1
                    });
                if !value.is_empty() {
                    seen[known].1.insert(value);
                }
            });
        }
        let choice = |key: &str, value: &str| {
            let label = match key {
                KINGDOM => self.label(Collection::Kingdoms, value)?,
                CITY => {
                    let city = &world.cities[world.cities.find(value)?];
                    Some(city.name.as_str())
                        .filter(|_| kingdom.is_none_or(|id| city.kingdom.as_ref() == id))?
                }
                _ if UNTRANSLATED.contains(&key) => value,
                _ => writer.word(value),
            };
            Some(Choice {
                value: value.into(),
                label: label.into(),
            })
        };
        let facet = |(key, values): (&str, HashSet<&str>)| {
            let mut choices: Vec<_> = values
                .iter()
                .filter_map(|value| choice(key, value))
                .collect();
            let digits = |label: &str| label.bytes().take_while(u8::is_ascii_digit).count();
            choices.sort_by_cached_key(|choice| {
                (
                    digits(&choice.label),
                    fold(&choice.label),
                    choice.value.clone(),
                )
            });
            Facet {
                key: key.into(),
                choices,
            }
        };
        seen.into_iter()
            .map(facet)
            .filter(|facet| !facet.choices.is_empty())
            .collect()
    }
}
