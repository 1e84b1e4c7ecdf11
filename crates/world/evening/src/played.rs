//! Ticking off what happened, so that the world takes it in as one edit.

use plans::PlanChange;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;
use world::journey::JourneyOrder;
use world::model::*;
use world::{Edit, Ending, Lore, Put, RecordId, Refusal, Reveal, World};

use crate::content::{WORDS, record};
use crate::hooks::{Draft, is_party_at};
use crate::notes::fields;
use crate::pack::inked;

/// Something that may have happened.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Tick {
    /// Such as "A2", "journey" or "room3".
    pub key: String,
    pub group: TickGroup,
    /// The hook whose ending it is. At most one tick of each hook is taken.
    pub hook: Option<String>,
    pub label: String,
    /// The world has taken it in already.
    pub is_done: bool,
    #[serde(skip)]
    pub(crate) deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evening/")]
pub enum TickGroup {
    Hooks,
    Journey,
    People,
    Clues,
    Rooms,
    Spoils,
}

#[derive(Clone, Debug)]
pub enum Deed {
    Take(QuestId),
    End(QuestId, Ending),
    SetOut(JourneyOrder),
    Return(JourneyOrder),
    Learn(Reveal),
    See(u32),
    Beat(QuestId, MonsterId),
    /// The treasure of a room.
    Loot(u32),
}

/// The one edit for all that `keys` name. With `is_over`, the evening is then put away.
pub fn played(world: &World, lore: &Lore, keys: &[String], is_over: bool) -> Result<Edit, Refusal> {
    let pack = inked(world, lore, None)?.ok_or_else(|| WORDS.refusal("no_evening", &[]))?;
    let mut ticks: Vec<&Tick> = Vec::new();
    for key in keys {
        let tick = pack
            .ticks
            .iter()
            .find(|it| it.key.eq_ignore_ascii_case(key));
        let tick = tick.ok_or_else(|| WORDS.refusal("no_tick", &[key]))?;
        let is_rival =
            |it: &&&Tick| it.hook.is_some() && it.hook == tick.hook && it.key != tick.key;
        if let Some(rival) = ticks.iter().find(is_rival) {
            return Err(WORDS.refusal("two_endings", &[&rival.key, &tick.key]));
        }
        if !tick.is_done && ticks.iter().all(|it| it.key != tick.key) {
            ticks.push(tick);
        }
    }
    // The party cannot win the main hook, beat its monster or come back without having set out.
    let town = record(Collection::Cities, &pack.evening.city);
    let is_in_town = is_party_at(world, &town);
    let needs_journey = |it: &&Tick| match &it.deed {
        Deed::End(id, Ending::Choice(_)) | Deed::Beat(id, _) => *id == pack.main,
        Deed::Return(_) => is_in_town,
        _ => false,
    };
    let is_journey = |it: &&Tick| matches!(it.deed, Deed::SetOut(_)) && !it.is_done;
    if ticks.iter().any(needs_journey) && !ticks.iter().any(is_journey) {
        ticks.extend(pack.ticks.iter().find(is_journey));
    }
    let deeds: Vec<&Deed> = ticks.iter().map(|it| &it.deed).collect();
    let mut draft = Draft::new(world, lore);
    let ends = |draft: &mut Draft, is_now: &dyn Fn(&Quest) -> bool| {
        deeds.iter().try_for_each(|deed| match deed {
            // A week that passed on the road may have ended it.
            &Deed::End(id, ending)
                if draft
                    .world
                    .quests
                    .get(id)
                    .is_some_and(|it| it.is_open() && is_now(it)) =>
            {
                let (quest, ending) = (id.clone(), *ending);
                draft.make(Edit::Resolve { quest, ending }).map(drop)
            }
            _ => Ok(()),
        })
    };

    // Taking a quest stops its deadline, so it comes before any days pass.
    let travels = (deeds.iter()).any(|it| matches!(it, Deed::SetOut(_) | Deed::Return(_)));
    for deed in &deeds {
        match deed {
            Deed::Take(id) => take(&mut draft, id)?,
            Deed::End(id, _) | Deed::Beat(id, _) if travels => take(&mut draft, id)?,
            Deed::SetOut(_) => take(&mut draft, &pack.main)?,
            _ => {}
        }
    }
    // Clues are learnt before days pass too, since a scheme's step may be over by then.
    for deed in &deeds {
        if let Deed::Learn(what) = deed {
            draft.make(Edit::Reveal { what: what.clone() })?;
        }
    }
    // The other hooks are played in town: before setting out, or else after coming back.
    ends(&mut draft, &|quest| is_in_town && quest.id != pack.main)?;
    for deed in &deeds {
        if let Deed::SetOut(order) = deed {
            draft.make(Edit::Journey {
                order: order.clone(),
            })?;
        }
    }
    explore(&mut draft, &pack.site, &deeds)?;
    ends(&mut draft, &|quest| quest.id == pack.main)?;
    for deed in &deeds {
        if let Deed::Return(order) = deed
            && !is_party_at(&draft.world, &town)
        {
            draft.make(Edit::Journey {
                order: order.clone(),
            })?;
        }
    }
    ends(&mut draft, &|_| true)?;
    if is_over {
        let evening = Evening {
            quests: Vec::new(),
            ..pack.evening
        };
        draft.make(Edit::KeepEvening { evening })?;
    }
    Ok(draft.edit())
}

pub fn put(list: Collection, id: &impl AsRef<str>, value: serde_json::Value) -> Put {
    let (id, fields) = (id.as_ref().into(), fields(value));
    Put { list, id, fields }
}

fn take(draft: &mut Draft, id: &QuestId) -> Result<(), Refusal> {
    if (draft.world.quests.get(id)).is_some_and(|it| it.state == QuestState::Available) {
        let taken = json!({ "estado": QuestState::Taken.token() });
        let records = vec![put(Collection::Quests, id, taken)];
        draft.make(Edit::Put {
            records,
            party: None,
        })?;
    }
    Ok(())
}

/// What happened at the site: rooms seen, treasure taken and the monster beaten.
fn explore(draft: &mut Draft, site: &RecordId, deeds: &[&Deed]) -> Result<(), Refusal> {
    let (mut rooms, mut looted) = (Vec::new(), Vec::new());
    for deed in deeds {
        match deed {
            Deed::See(room) => rooms.push(*room),
            Deed::Loot(room) => looted.push(*room),
            Deed::Beat(quest, monster) => {
                let is_free = draft
                    .world
                    .quests
                    .get(quest)
                    .is_some_and(|it| !it.marks.locked);
                let beaten = put(Collection::Quests, quest, json!({ "vencida": true }));
                draft.make(Edit::Fight {
                    records: Vec::from_iter(is_free.then_some(beaten)),
                    party: draft.world.party.clone(),
                    quest: Some(quest.clone()),
                    monsters: vec![monster.clone()],
                })?;
            }
            _ => {}
        }
    }
    rooms.extend(&looted);
    if !rooms.is_empty() {
        let what = Reveal::Records(vec![site.clone()]);
        draft.make(Edit::Reveal { what })?;
        draft.change_plan(
            site,
            PlanChange::Reveal {
                rooms,
                revealed: true,
            },
        )?;
    }
    let plan = draft
        .world
        .plan(site.list, &site.id)
        .filter(|_| !looted.is_empty());
    let Some(mut plan) = plan.cloned() else {
        return Ok(());
    };
    let mut party = draft.world.party.clone();
    for (_, room) in (1..)
        .zip(&mut plan.rooms)
        .filter(|it| looted.contains(&it.0))
    {
        for treasure in room
            .parts
            .extract_if(.., |it| it.kind == PartKind::Treasure && !it.typed)
        {
            party.coins = party.coins.saturating_add(treasure.coins);
        }
        // The game master's own words stay, but their coins are gone.
        for part in room
            .parts
            .iter_mut()
            .filter(|it| it.kind == PartKind::Treasure)
        {
            party.coins = party.coins.saturating_add(std::mem::take(&mut part.coins));
        }
    }
    draft.make(Edit::KeepPlan { plan: plan.into() })?;
    let (records, party) = (Vec::new(), Some(party));
    draft.make(Edit::Put { records, party }).map(drop)
}
