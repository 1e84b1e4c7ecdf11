//! How players come to know things: by the game master's word, and by what the party does.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::records::find;
use super::{EditError, Put};
use crate::model::Collection::*;
use crate::model::*;
use crate::players::knowledge::{Guard, guarded_fields, owners};
use crate::players::{learn, schemes};

/// What players learn. A record or field that is marked hidden stays hidden.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "world/")]
pub enum Reveal {
    /// These records, and those that they need: a character's city, a relation's two people, and
    /// whatever a quest's text names.
    Records(Vec<RecordId>),
    /// Cities with their people, places, factions and rumours. Not their lairs or quests.
    Towns(Vec<CityId>),
    /// One of the fields that need a reveal of their own, and its record.
    Field { record: RecordId, field: String },
    /// What a player who is sent this quest sees. The party has then taken it.
    Sent(QuestId),
    /// A clue, with the step that it gives away and whatever the two name.
    Clue(ClueId),
    /// Every record but the schemes, with its wants and statistics. No secret field.
    All,
}

pub(crate) fn reveal(world: &mut World, what: &Reveal) -> Result<(), EditError> {
    match what {
        Reveal::Records(records) => {
            let rows = records
                .iter()
                .map(|it| Ok((it.list, find(world, it.list, &it.id)?)));
            let rows: Vec<_> = rows.collect::<Result<_, EditError>>()?;
            for &(list, row) in &rows {
                match list {
                    Quests => learn::quest(world, row),
                    _ => learn::record(world, list, row),
                }
            }
            // A lair or a quest that is revealed along with its monster is known to hold it.
            let monsters: foldhash::HashSet<_> = rows
                .iter()
                .filter(|it| it.0 == Monsters)
                .map(|it| it.1)
                .collect();
            for &(list, row) in rows.iter().filter(|_| !monsters.is_empty()) {
                if learn::monster_of(world, list, row).is_some_and(|it| monsters.contains(&it)) {
                    learn::field(world, list, row, guarded_fields(list)[0].0);
                }
            }
        }
        Reveal::Towns(cities) => towns(world, cities)?,
        Reveal::Field { record, field } => {
            let (list, row) = (record.list, find(world, record.list, &record.id)?);
            if guarded_fields(list).iter().all(|it| it.0 != field) {
                return Err(EditError::Refused(
                    "that field needs no reveal of its own, or is never shown to players.",
                ));
            }
            match list {
                Schemes => schemes::secret(world, row, field),
                _ => learn::field(world, list, row, field),
            }
            let leads_to_it = matches!(field.as_str(), "ameaca" | "monstro_id");
            if let Some(monster) = learn::monster_of(world, list, row).filter(|_| leads_to_it) {
                learn::record(world, Monsters, monster);
            }
        }
        Reveal::Sent(quest) => {
            let row = find(world, Quests, quest.as_ref())?;
            learn::quest(world, row);
            learn::threat(world, row);
            if world.quests[row].state == QuestState::Available {
                world.quests[row].state = QuestState::Taken;
            }
        }
        Reveal::Clue(id) => {
            let row = find(world, Schemes, id.scheme.as_ref())?;
            let step = world.schemes[row].steps.get(id.step);
            if step.is_none_or(|step| id.clue >= step.clues.len()) {
                return Err(EditError::Refused(
                    "the scheme has no such clue. Check the numbers of the step and the clue.",
                ));
            }
            schemes::clue(world, row, id.step, id.clue);
        }
        Reveal::All => {
            for &list in Collection::ALL.iter().filter(|&&it| it != Schemes) {
                for row in 0..world.count(list) {
                    // The quest of a finale names the antagonist.
                    let finale =
                        (list == Quests).then(|| schemes::finale_of(world, &world.quests[row]));
                    if finale
                        .flatten()
                        .is_some_and(|it| !world.schemes[it].marks.shows(Schemes, "vilao_id"))
                    {
                        continue;
                    }
                    learn::even_if_hidden(world, list, row);
                    let learnt = guarded_fields(list)
                        .iter()
                        .filter(|it| it.1 == Guard::Learnt);
                    learnt.for_each(|it| learn::key(world, list, row, it.0));
                }
            }
        }
    }
    Ok(())
}

fn towns(world: &mut World, cities: &[CityId]) -> Result<(), EditError> {
    let mut is_wanted = vec![false; world.cities.len()];
    for city in cities {
        let row = find(world, Cities, city.as_ref())?;
        is_wanted[row] = true;
        learn::record(world, Cities, row);
    }
    for list in [Npcs, Places, Factions, Rumours] {
        for row in 0..world.count(list) {
            let is_lair = list == Places
                && (world.places[row].cell.is_some() || world.places[row].monster.is_some());
            let rumour = (list == Rumours).then(|| &world.rumours[row]);
            let reached = rumour.into_iter().flat_map(|it| &it.heard_in);
            let reached = reached.filter_map(|id| world.cities.position(id));
            let is_there =
                (owners(world, (list, row)).map(|it| it.1).chain(reached)).any(|it| is_wanted[it]);
            if is_there && !is_lair && rumour.is_none_or(|it| it.stale.is_none()) {
                learn::record(world, list, row);
            }
        }
    }
    Ok(())
}

/// Updates what players know after an edit. A quest that the party took becomes known, a former
/// ruler stays known, and a deletion uncovers no secret event.
pub(crate) fn keep_knowledge(before: &World, world: &mut World) {
    for (list, row, old) in world.changed_since(before) {
        match list {
            Quests => {
                let (was, is) = (&before.quests[old], &world.quests[row]);
                let is_tried = matches!(
                    is.state,
                    QuestState::Taken | QuestState::Done | QuestState::Failed
                );
                if is_tried && was.state != is.state {
                    learn::quest(world, row);
                }
            }
            Kingdoms if before.kingdoms[old].ruler != world.kingdoms[row].ruler => {
                let ruler = before.kingdoms[old].ruler.as_ref();
                if let Some((was, is)) =
                    ruler.and_then(|id| before.npcs.position(id).zip(world.npcs.position(id)))
                    && before.is_known(Npcs, was)
                {
                    world.npcs[is].marks.revealed.get_or_insert(true);
                }
            }
            Events
                if world.deleted.len() > before.deleted.len()
                    && world.is_known(Events, row)
                    && !before.is_known(Events, old) =>
            {
                world.events[row].marks.hidden = before.is_hidden(Events, old);
                world.events[row].marks.revealed = Some(false);
            }
            _ => {}
        }
    }
}

impl World {
    /// This world as it would be with nothing left to learn but its secrets.
    pub fn with_all_revealed(&self) -> Self {
        let mut world = self.clone();
        reveal(&mut world, &Reveal::All).expect("it names no record");
        world
    }

    /// This world as it would be once the party had fought a quest's monster.
    pub fn with_fight_revealed(&self, quest: &QuestId) -> Self {
        let mut world = self.clone();
        (self.quests.position(quest).into_iter()).for_each(|row| learn::fight(&mut world, row));
        world
    }

    /// The marks that record what the party learns by fighting `monsters`, for `quest` if for any.
    pub fn learnt_in_fight(&self, quest: Option<&QuestId>, monsters: &[MonsterId]) -> Vec<Put> {
        let mut world = self.clone();
        if let Some(row) = quest.and_then(|id| self.quests.position(id)) {
            match monsters
                .iter()
                .any(|id| self.monsters.position(id) == learn::monster_of(self, Quests, row))
            {
                true => learn::fight(&mut world, row),
                false => learn::quest(&mut world, row),
            }
        }
        for row in monsters.iter().filter_map(|id| self.monsters.position(id)) {
            learn::field(&mut world, Monsters, row, "estatisticas");
        }
        let put = |(list, row, _)| {
            let record = world.record(list, row);
            let marks = record.marks();
            let marks = serde_json::json!({ "revelado": marks.revealed, "campos_revelados": marks.revealed_fields });
            Put {
                list,
                id: record.id().into(),
                fields: Extra::from_iter([("mestre".to_owned(), marks)]),
            }
        };
        world.changed_since(self).into_iter().map(put).collect()
    }
}
