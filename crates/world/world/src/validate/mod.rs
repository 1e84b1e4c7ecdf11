//! The one validator: every integrity rule, every fault, each with its place in the file.

mod articles;
mod edits;
mod map;
mod party;
mod plans;

use std::fmt;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::edits::faults_of_edit;
use crate::limits;
use crate::model::*;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Fault {
    /// A path such as `npcs[3].cidade_id`, counting from 0.
    pub place: String,
    pub problem: String,
    #[serde(skip)]
    pub kind: Option<FaultKind>,
}

/// The faults that a user can cause from a form, which the app words in its own language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    SelfRelation,
    DuplicatePair,
    OffLand,
    Occupied,
    NotDice,
    Blank,
    SecondCapital,
    InsideItself,
}

impl Fault {
    pub(crate) fn new(place: impl Into<String>, problem: impl Into<String>) -> Self {
        Self {
            place: place.into(),
            problem: problem.into(),
            kind: None,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.problem)
    }
}

pub fn validate(world: &World) -> Vec<Fault> {
    validate_since(world, &World::default())
}

/// Like [`validate`], but faster: records that `world` shares with the valid `earlier` are not
/// checked again.
pub(crate) fn validate_since(world: &World, earlier: &World) -> Vec<Fault> {
    let mut check = Check {
        world,
        faults: Vec::new(),
    };
    // A record that has not changed can still have lost what it refers to.
    let has_every_id = (Collection::ALL.iter())
        .all(|&list| with_table!(list, [&world], [&earlier], |now, old| now.extends(old)));
    for &list in Collection::ALL {
        with_table!(list, [&world], [&earlier], |now, old| check
            .records(now, |row| has_every_id && now.shares(old, row)));
    }
    check.header();
    check.faults.extend(crate::days::faults(world));
    check.kingdoms();
    check.cities();
    check.npcs();
    if !world.relations.is(&earlier.relations) {
        check.relations();
    }
    check.quests();
    check.events();
    check.heroes();
    check.articles();
    check.plans(earlier);
    if let Some(map) = &world.map {
        let is_known = (earlier.map.as_ref()).is_some_and(|old| Arc::ptr_eq(old, map));
        match is_known {
            true => check.positions(map),
            false => check.map(map),
        }
    }
    check.faults
}

struct Check<'w> {
    world: &'w World,
    faults: Vec<Fault>,
}

impl Check<'_> {
    fn fault(&mut self, place: impl Into<String>, problem: impl Into<String>) {
        self.faults.push(Fault::new(place, problem));
    }

    /// Gives the latest fault its kind.
    fn set_last_kind(&mut self, kind: FaultKind) {
        self.faults
            .last_mut()
            .into_iter()
            .for_each(|fault| fault.kind = Some(kind));
    }

    fn at(&mut self, list: Collection, row: usize, field: &str, problem: impl Into<String>) {
        self.fault(format!("{}[{row}].{field}", list.key()), problem);
    }

    fn records<T: Record>(&mut self, table: &Table<T>, is_known: impl Fn(usize) -> bool) {
        let (world, list) = (self.world, T::COLLECTION);
        for (row, record) in table.iter().enumerate().filter(|it| !is_known(it.0)) {
            let id = record.id().as_ref();
            match table.find(id) {
                _ if id.trim().is_empty() => {
                    self.at(list, row, "id", "is missing. Give it a unique id.")
                }
                Some(first) if first != row => {
                    self.at(
                        list,
                        row,
                        "id",
                        format!(
                            "duplicate id {id:?}, already used by {}[{first}].",
                            list.key()
                        ),
                    );
                }
                _ => {}
            }
            // A misspelt key would leave the field in plain view.
            for key in &record.marks().hidden_fields {
                let own =
                    || serde_json::to_value(record).is_ok_and(|fields| fields.get(key).is_some());
                if matches!(key.as_str(), "id" | "mestre")
                    || !(crate::schema::is_field(list, key) || own())
                {
                    self.at(
                        list,
                        row,
                        "mestre.campos_ocultos",
                        format!("has {key:?}, which is not a field that can be hidden."),
                    );
                }
            }
            record.links(
                "",
                &mut |field, target, id| match with_table!(target, [&world], |table| table.find(id))
                {
                    Some(_) => {}
                    None if id.is_empty() => self.at(
                        list,
                        row,
                        field,
                        format!("is missing. Give it an id from {}.", target.key()),
                    ),
                    None => self.at(
                        list,
                        row,
                        field,
                        format!("refers to {id:?}, which is not in {}.", target.key()),
                    ),
                },
            );
        }
    }

    fn header(&mut self) {
        let world = self.world;
        if let (Some(nested), Some(top)) = (world.clock.turn, world.turn)
            && nested != top
        {
            self.fault(
                "turno_atual",
                format!("is {top}, but estado_mundo.turno is {nested}. Make them equal."),
            );
        }
        if u64::from(world.turn()) > limits::LAST_TURN {
            self.fault(
                "turno_atual",
                format!("is over the limit of {}.", limits::LAST_TURN),
            );
        }
        if world.cities.len() as u64 > limits::CITIES {
            self.fault(
                "cidades",
                format!("has more than the limit of {} cities.", limits::CITIES),
            );
        }
    }

    fn kingdoms(&mut self) {
        let (world, list) = (self.world, Collection::Kingdoms);
        let mut listed = HashSet::new();
        for (row, kingdom) in world.kingdoms.iter().enumerate() {
            let foreign = |id: &CityId| {
                world.cities.get(id).filter(|city| {
                    city.kingdom != kingdom.id && world.kingdoms.get(&city.kingdom).is_some()
                })
            };
            let fields = kingdom.capital.iter().map(|id| ("capital_id", id));
            for (field, id) in fields.chain(kingdom.cities.iter().map(|id| ("cidade_ids", id))) {
                if let Some(city) = foreign(id) {
                    self.at(
                        list,
                        row,
                        field,
                        format!("has \"{id}\", a city of \"{}\".", city.kingdom),
                    );
                } else if field == "cidade_ids" && !listed.insert((&kingdom.id, id)) {
                    self.at(list, row, field, format!("lists \"{id}\" twice."));
                }
            }
            if let Some(ruler) = kingdom.ruler.as_ref().and_then(|id| world.npcs.get(id))
                && ruler.kingdom != kingdom.id
            {
                self.at(
                    list,
                    row,
                    "governante_id",
                    format!("is \"{}\", who lives in another kingdom.", ruler.id),
                );
            }
        }
        for (row, city) in world.cities.iter().enumerate() {
            if world.kingdoms.get(&city.kingdom).is_some()
                && !listed.contains(&(&city.kingdom, &city.id))
            {
                self.at(
                    Collection::Cities,
                    row,
                    "reino_id",
                    format!(
                        "is \"{}\", whose cidade_ids lacks \"{}\".",
                        city.kingdom, city.id
                    ),
                );
            }
        }
    }

    fn cities(&mut self) {
        let (world, list) = (self.world, Collection::Cities);
        for (row, city) in world.cities.iter().enumerate() {
            for stat in Stat::ALL {
                for (field, value) in [
                    ("situacao", city.stat(stat)),
                    ("situacao_normal", city.normal_stat(stat)),
                ] {
                    let range = stat.range();
                    if !range.contains(&value) {
                        let problem =
                            format!("is {value}, outside {} to {}.", range.start(), range.end());
                        self.at(list, row, &format!("{field}.{}", stat.key()), problem);
                    }
                }
            }
        }
    }

    fn npcs(&mut self) {
        let world = self.world;
        let mut listed = vec![false; world.npcs.len()];
        for (row, city) in world.cities.iter().enumerate() {
            for (id, npc) in city
                .npcs
                .iter()
                .filter_map(|id| Some((id, world.npcs.position(id)?)))
            {
                let home = &world.npcs[npc].city;
                if *home != city.id && world.cities.get(home).is_some() {
                    self.at(
                        Collection::Cities,
                        row,
                        "npc_ids",
                        format!("has \"{id}\", who lives in \"{home}\"."),
                    );
                } else if std::mem::replace(&mut listed[npc], true) {
                    self.at(
                        Collection::Cities,
                        row,
                        "npc_ids",
                        format!("lists \"{id}\" twice."),
                    );
                }
            }
        }
        for (row, npc) in world.npcs.iter().enumerate() {
            let Some(city) = world.cities.get(&npc.city) else {
                continue;
            };
            if !listed[row] && world.npcs.position(&npc.id) == Some(row) {
                self.at(
                    Collection::Npcs,
                    row,
                    "cidade_id",
                    format!("is \"{}\", whose npc_ids lacks \"{}\".", city.id, npc.id),
                );
            }
            let exists = |id| world.kingdoms.get(id).is_some();
            if npc.kingdom != city.kingdom && exists(&npc.kingdom) && exists(&city.kingdom) {
                self.at(
                    Collection::Npcs,
                    row,
                    "reino_id",
                    format!(
                        "is \"{}\", but its city is in \"{}\".",
                        npc.kingdom, city.kingdom
                    ),
                );
            }
        }
    }

    fn relations(&mut self) {
        let (world, list) = (self.world, Collection::Relations);
        let mut pairs = HashMap::with_capacity(world.relations.len());
        for (row, relation) in world.relations.iter().enumerate() {
            let (a, b) = (&relation.a, &relation.b);
            let first = *pairs.entry((a.min(b), a.max(b))).or_insert(row);
            if a == b {
                self.at(
                    list,
                    row,
                    "npc_b_id",
                    format!("is a self-relation: \"{a}\" is on both sides."),
                );
                self.set_last_kind(FaultKind::SelfRelation);
            } else if first != row {
                self.at(
                    list,
                    row,
                    "npc_b_id",
                    format!("duplicate pair: relacoes[{first}] already joins \"{a}\" and \"{b}\"."),
                );
                self.set_last_kind(FaultKind::DuplicatePair);
            }
            if !(1..=5).contains(&relation.intensity) {
                self.at(
                    list,
                    row,
                    "intensidade",
                    format!("is {}, outside 1 to 5.", relation.intensity),
                );
            }
        }
    }

    fn quests(&mut self) {
        let world = self.world;
        let monsters: HashSet<&str> = world.monsters.iter().map(Record::label).collect();
        for (row, quest) in world.quests.iter().enumerate() {
            if !quest.threat.is_empty() && !monsters.contains(quest.threat.as_str()) {
                self.at(
                    Collection::Quests,
                    row,
                    "ameaca",
                    format!(
                        "is {:?}, which is not the name of any of the monstros.",
                        quest.threat
                    ),
                );
            }
        }
    }

    fn events(&mut self) {
        let (world, list) = (self.world, Collection::Events);
        for (row, event) in world.events.iter().enumerate() {
            let end = u64::from(event.start) + u64::from(event.duration);
            if u64::from(event.end) != end {
                self.at(
                    list,
                    row,
                    "turno_fim",
                    format!("is {}, but start plus duration is {end}.", event.end),
                );
            }
            let due = if world.turn() >= event.end {
                EventState::Ended
            } else {
                EventState::Active
            };
            if event.state != due {
                let (is, due, turn) = (event.state.token(), due.token(), world.turn());
                self.at(
                    list,
                    row,
                    "estado",
                    format!(
                        "is {is:?}, but on turn {turn} an event that ends on turn {} is {due:?}.",
                        event.end
                    ),
                );
            }
        }
    }
}
