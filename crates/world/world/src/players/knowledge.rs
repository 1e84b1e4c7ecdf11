//! Which records and fields the players know.

use serde::Serialize;
use ts_rs::TS;

use crate::model::*;
use crate::text::template::blanks;

/// Why players do not see a field just by knowing its record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "world/")]
pub enum Guard {
    /// Players have to learn the field. Revealing everything includes it.
    Learnt,
    /// The field is a secret. Only revealing that very field shows it.
    Secret,
}

/// The fields of a list's records that need a reveal of their own.
pub fn guarded_fields(list: Collection) -> &'static [(&'static str, Guard)] {
    use Guard::*;
    match list {
        Collection::Npcs | Collection::Wanderers => &[
            ("objetivo_pessoal", Learnt),
            ("membro_de", Learnt),
            ("segredo", Secret),
        ],
        Collection::Articles => &[("ligacoes", Learnt), ("segredo", Secret)],
        Collection::Monsters => &[("estatisticas", Learnt), ("fraqueza", Secret)],
        Collection::Places => &[("monstro_id", Learnt)],
        Collection::Quests => &[("ameaca", Learnt), ("complicacao", Secret)],
        Collection::Factions => &[
            ("objetivo", Learnt),
            ("aliado_ids", Learnt),
            ("inimigo_ids", Learnt),
            ("segredo", Secret),
        ],
        Collection::Schemes => &[
            ("vilao_id", Secret),
            ("objetivo", Secret),
            ("motivo", Secret),
            ("base_id", Secret),
            ("tenente_ids", Secret),
        ],
        Collection::Rumours => &[("verdade", Secret)],
        _ => &[],
    }
}

impl Marks {
    /// Whether players who know this record of `list` see its field `key`.
    pub fn shows(&self, list: Collection, key: &str) -> bool {
        let is_guarded = guarded_fields(list).iter().any(|it| it.0 == key);
        !self.hides(key) && (!is_guarded || self.revealed_fields.iter().any(|it| it == key))
    }
}

type Row = (Collection, usize);

/// The records that players must know before they can know this one.
pub fn owners(world: &World, (list, row): Row) -> impl Iterator<Item = Row> {
    use Collection::*;
    let (owners, first, second): (_, Option<&str>, Option<&str>) = match list {
        Cities => (Kingdoms, Some(world.cities[row].kingdom.as_ref()), None),
        Npcs => (Cities, Some(world.npcs[row].city.as_ref()), None),
        Quests => (Cities, Some(world.quests[row].city.as_ref()), None),
        Places => (Cities, Some(world.places[row].city.as_ref()), None),
        Factions => (Cities, Some(world.factions[row].city.as_ref()), None),
        Rumours => (Cities, Some(world.rumours[row].city.as_ref()), None),
        Events => (
            Cities,
            world.events[row].city.as_ref().map(AsRef::as_ref),
            None,
        ),
        Relations => {
            let relation = &world.relations[row];
            (Npcs, Some(relation.a.as_ref()), Some(relation.b.as_ref()))
        }
        Routes => {
            let route = &world.routes[row];
            (Cities, Some(route.a.as_ref()), Some(route.b.as_ref()))
        }
        Kingdoms | Monsters | Notes | Heroes | Schemes | Articles | Wanderers => (list, None, None),
    };
    let ids = first.into_iter().chain(second);
    ids.filter_map(move |id| Some((owners, world.row_of(owners, id)?)))
}

impl World {
    /// Whether a record has anything in one of its [guarded fields](guarded_fields).
    pub fn has_value(&self, list: Collection, row: usize, key: &str) -> bool {
        match (list, key) {
            (Collection::Monsters, "estatisticas") => self.monsters[row].statistics.is_some(),
            _ if key.ends_with("_id")
                || key.ends_with("_ids")
                || matches!(key, "membro_de" | "ligacoes") =>
            {
                let mut has_link = false;
                (self.record(list, row)).links("", &mut |field, _, _| has_link |= field == key);
                has_link
            }
            _ => self
                .record(list, row)
                .field(key)
                .is_some_and(|it| !it.is_empty()),
        }
    }

    /// Whether players know the record.
    pub fn is_known(&self, list: Collection, row: usize) -> bool {
        self.is_in_the_open(list, row) && !(list == Collection::Events && self.is_small_talk(row))
    }

    /// Whether an event is only the affair of people or factions that players have never met. It
    /// would tell them nothing, so it waits until they have.
    fn is_small_talk(&self, row: usize) -> bool {
        let event = &self.events[row];
        let is_slight =
            event.marks.revealed.is_none() && event.quest.is_none() && event.scheme.is_none();
        let names_a_stranger = |field, lists: &[Collection]| {
            let mut named = blanks(event.marks.templates.get(field).unwrap_or_default());
            named.any(|it| {
                let list = it.kind.list();
                let row = lists
                    .contains(&list)
                    .then(|| self.row_of(list, it.id))
                    .flatten();
                row.is_some_and(|row| !self.is_known(list, row))
            })
        };
        is_slight
            && (names_a_stranger("titulo", &[Collection::Npcs, Collection::Factions])
                || names_a_stranger("descricao", &[Collection::Factions]))
            && !event.is_momentous()
    }

    /// Whether players know the record, or would if it were of any interest to them.
    pub(crate) fn is_in_the_open(&self, list: Collection, row: usize) -> bool {
        let marks = self.record(list, row).marks();
        !marks.hidden
            && marks
                .revealed
                .unwrap_or_else(|| self.is_common_knowledge(list, row))
            && owners(self, (list, row)).all(|(list, row)| self.is_known(list, row))
            && !self.gives_away(list, row)
    }

    /// Whether a hidden mark keeps the record from players: its own, or that of one that it needs.
    pub fn is_hidden(&self, list: Collection, row: usize) -> bool {
        self.record(list, row).marks().hidden
            || owners(self, (list, row)).any(|(list, row)| self.is_hidden(list, row))
            || self.gives_away(list, row)
    }

    /// Whether a record tells of something hidden: an event, or a rumour that repeats one.
    fn gives_away(&self, list: Collection, row: usize) -> bool {
        match list {
            Collection::Events => self.tells_a_secret(&self.events[row]),
            Collection::Rumours => {
                let event = self.rumours[row]
                    .event
                    .as_ref()
                    .and_then(|id| self.events.position(id));
                event.is_some_and(|row| {
                    !self.is_in_the_open(Collection::Events, row)
                        || !self.events[row].marks.hidden_fields.is_empty()
                })
            }
            _ => false,
        }
    }

    fn is_common_knowledge(&self, list: Collection, row: usize) -> bool {
        use Collection::*;
        match list {
            Kingdoms | Cities | Routes | Heroes | Notes => true,
            Npcs => {
                let npc = &self.npcs[row];
                self.kingdoms.get(&npc.kingdom).is_some_and(|kingdom| {
                    kingdom.ruler.as_ref() == Some(&npc.id) && !kingdom.marks.hides("governante_id")
                })
            }
            // The ending of a quest is news only to those who have heard of the quest.
            Events => {
                let event = &self.events[row];
                let quest = event.quest.as_ref().and_then(|id| self.quests.position(id));
                event.start <= self.turn() && quest.is_none_or(|row| self.is_known(Quests, row))
            }
            Monsters | Quests | Relations | Places | Factions | Rumours | Schemes | Articles
            | Wanderers => false,
        }
    }

    /// Whether showing an event would give away a hidden record that it involves, or a hidden field
    /// that it changed.
    fn tells_a_secret(&self, event: &Event) -> bool {
        let mut tells = false;
        event.links("", &mut |field, list, id| {
            use Collection::{Cities, Factions, Schemes};
            let aside = matches!(field, "causas" | "trama_id")
                || field == "efeitos" && matches!(list, Cities | Factions | Schemes);
            tells |= !aside
                && self
                    .row_of(list, id)
                    .is_some_and(|row| self.is_hidden(list, row));
        });
        let hides = |list, id: &str, key| {
            let row = self.row_of(list, id);
            row.is_some_and(|row| self.record(list, row).marks().hides(key))
        };
        let changes_a_secret = |change: &Change| match change {
            Change::Death { npc } => hides(Collection::Npcs, npc.as_ref(), "morte_turno"),
            Change::Ruler { kingdom, .. } => {
                hides(Collection::Kingdoms, kingdom.as_ref(), "governante_id")
            }
            Change::Border { city, .. } => hides(Collection::Cities, city.as_ref(), "reino_id"),
            Change::Stance {
                kingdom,
                other,
                stance,
            } => [kingdom, other]
                .iter()
                .any(|it| hides(Collection::Kingdoms, it.as_ref(), stance.key())),
            Change::Ruin { city, .. } => hides(Collection::Cities, city.as_ref(), "arruinada"),
            Change::Relation { relation, .. } => {
                hides(Collection::Relations, relation.as_ref(), "tipo")
            }
            Change::Lair { place, .. } => hides(Collection::Places, place.as_ref(), "monstro_id"),
            Change::Keeper { place, .. } => hides(Collection::Places, place.as_ref(), "npc_id"),
            Change::Leader { faction, .. } => {
                hides(Collection::Factions, faction.as_ref(), "lider_id")
            }
            Change::Jail { npc, .. } => hides(Collection::Npcs, npc.as_ref(), "prisao_turno"),
            Change::Hold { city, .. } | Change::Free { city } => {
                hides(Collection::Cities, city.as_ref(), "dominada_por")
            }
            Change::Stat { .. }
            | Change::Route { .. }
            | Change::Reputation { .. }
            | Change::Favour { .. }
            | Change::Scheme { .. } => false,
        };
        tells || event.effects.iter().any(changes_a_secret)
    }
}

/// [`World::is_known`] for every record of a world, worked out once.
pub(super) struct Known<'w> {
    pub world: &'w World,
    rows: Vec<Vec<bool>>,
}

impl<'w> Known<'w> {
    pub fn of(world: &'w World) -> Self {
        let rows = |&list: &Collection| {
            (0..world.count(list))
                .map(|row| world.is_known(list, row))
                .collect()
        };
        Self {
            world,
            rows: Collection::ALL.iter().map(rows).collect(),
        }
    }

    pub fn has(&self, list: Collection, row: usize) -> bool {
        self.rows[list as usize][row]
    }

    /// The marks of the record with this id, if players know it.
    pub fn marks(&self, list: Collection, id: &str) -> Option<&'w Marks> {
        let row = self
            .world
            .row_of(list, id)
            .filter(|&row| self.has(list, row))?;
        Some(self.world.record(list, row).marks())
    }

    /// Whether players know the record with this id, and see its field `key`.
    pub fn shows(&self, list: Collection, id: &impl AsRef<str>, key: &str) -> bool {
        self.marks(list, id.as_ref())
            .is_some_and(|marks| marks.shows(list, key))
    }
}
