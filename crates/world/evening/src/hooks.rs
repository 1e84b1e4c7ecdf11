//! Preparing an evening: settling its party and its three hooks, and keeping the plan of its site.

use plans::PlanChange;
use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;
use world::days::{AlmanacChange, Destination};
use world::journey::{self, Distance};
use world::model::*;
use world::{Edit, Lore, RecordId, Refusal, World};

use crate::chooser::Chooser;
use crate::content::{WORDS, record};
use crate::numbers::{Heroes, MAX_HEROES, MAX_LEVEL};
use crate::played::put;
use crate::script::Script;

const HOOKS: usize = 3;
/// For bad weather, and for the adventure itself.
pub const DAYS_TO_SPARE: u32 = 3;
const USUAL_HEROES: u32 = 4;

/// What the game master asks for. Whatever is left out follows from the party and the last evening.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(export, export_to = "evening/", optional_fields)]
pub struct EveningOrder {
    /// The party is put there.
    pub city: Option<CityId>,
    /// The hook to be mapped.
    pub quest: Option<QuestId>,
    pub level: Option<u32>,
    pub heroes: Option<u32>,
    pub own_rules: Option<bool>,
    pub variant: Option<u32>,
}

/// A world, and the edits that have been tried on it.
#[derive(Clone)]
pub struct Draft<'l> {
    pub world: World,
    pub lore: &'l Lore,
    edits: Vec<Edit>,
}

impl<'l> Draft<'l> {
    pub fn new(world: &World, lore: &'l Lore) -> Self {
        let (world, edits) = (world.clone(), Vec::new());
        Self { world, lore, edits }
    }

    /// Makes `edit`, and gives the id of what it added. If it is refused, nothing changes.
    pub fn make(&mut self, edit: Edit) -> Result<Option<String>, Refusal> {
        let made = self.world.after(self.lore, edit.clone());
        let (world, applied) = made.map_err(|it| WORDS.refusal("refused", &[&it.to_string()]))?;
        self.world = world;
        self.edits.push(edit);
        Ok(applied.id)
    }

    pub fn change_plan(&mut self, site: &RecordId, change: PlanChange) -> Result<(), Refusal> {
        let edit = plans::change(&self.world, self.lore, site, &change)?;
        self.make(edit).map(drop)
    }

    pub fn edit(self) -> Edit {
        Edit::Several { edits: self.edits }
    }
}

impl Heroes {
    /// The heroes who are present, or else those of the last evening, or else four of `level`.
    pub fn of(world: &World, level: u32) -> Self {
        let present = world.heroes.iter().filter(|it| !it.absent);
        let levels: Vec<u32> = present.map(|it| it.level.min(MAX_LEVEL)).collect();
        let count = levels.len() as u32;
        match &world.evening {
            _ if count > 0 => Self::new(count, (levels.iter().sum::<u32>() + count / 2) / count),
            Some(last) => Self::new(last.heroes, last.level),
            None => Self::new(USUAL_HEROES, level),
        }
    }
}

/// The lair that a quest leads to, if it leads to one.
pub fn lair_of<'w>(world: &'w World, quest: &Quest) -> Option<&'w Place> {
    let place = world.places.get(quest.place.as_ref()?);
    place.filter(|it| it.is_lair())
}

/// The monster that a quest names, or else the one that lives in its lair.
pub fn monster_of<'w>(world: &'w World, quest: &Quest) -> Option<&'w Monster> {
    let threat = world.monsters.iter().find(|it| it.name == quest.threat);
    threat.or_else(|| world.monsters.get(lair_of(world, quest)?.monster.as_ref()?))
}

/// The lair of a quest, or else the city that it is played in.
pub fn site_of(world: &World, quest: &Quest) -> RecordId {
    let place = quest.place.as_ref().and_then(|id| world.places.get(id));
    match place {
        Some(lair) if lair.is_lair() => record(Collection::Places, &lair.id),
        _ => record(Collection::Cities, place.map_or(&quest.city, |it| &it.city)),
    }
}

pub fn destination(site: &RecordId) -> Destination {
    match site.list {
        Collection::Cities => Destination::City(site.id.clone().into()),
        _ => Destination::Place(site.id.clone().into()),
    }
}

pub fn is_party_at(world: &World, site: &RecordId) -> bool {
    let here = world.party_position();
    let there = world.locate(&destination(site)).ok();
    here.zip(there)
        .is_some_and(|(here, there)| (here.city, here.lair) == (there.city, there.lair))
}

/// Whether a clue is to the step that its scheme is at. Later steps are for later evenings.
pub fn is_timely(lead: &world::Lead) -> bool {
    lead.scheme.present() == Some(lead.id.step)
}

pub fn put_party(city: &CityId) -> Edit {
    let change = AlmanacChange::Party(Destination::City(city.clone()));
    Edit::Almanac { change }
}

/// How many days away each city and lair is.
pub struct Days(Vec<Distance>);

impl Days {
    pub fn from_party(world: &World) -> Self {
        Self(journey::distances(world))
    }

    pub fn to(&self, world: &World, site: &RecordId) -> u32 {
        let listed = |site: &RecordId| self.0.iter().find(|it| it.record == *site);
        let in_town = || match world.locate(&destination(site)).ok()?.city {
            Some(city) => listed(&record(Collection::Cities, &city)),
            None => None,
        };
        match listed(site).or_else(in_town) {
            Some(distance) => distance.days,
            None if is_party_at(world, site) => 0,
            None => u32::MAX / 8,
        }
    }
}

/// The one edit that prepares an evening. Asking again for the same one keeps its hooks.
pub fn prepare(world: &World, lore: &Lore, order: &EveningOrder) -> Result<Edit, Refusal> {
    let asked = order.quest.as_ref().map(|id| {
        let quest = world.quests.get(id).filter(|it| it.is_open());
        quest.ok_or_else(|| WORDS.refusal("quest_ended", &[id.as_ref()]))
    });
    let asked = asked.transpose()?;
    let mut evening = settings(world, order, asked)?;
    let mut draft = Draft::new(world, lore);
    // A party that is in the middle of a quest's lair goes on from there.
    let is_under_way = |quest: &&Quest| {
        let is_at_lair =
            lair_of(world, quest).is_some() && is_party_at(world, &site_of(world, quest));
        quest.is_open() && order.city.is_none() && is_at_lair
    };
    let under_way = match asked {
        Some(quest) => Some(quest).filter(is_under_way),
        None => world.quests.iter().find(is_under_way),
    };
    let town = record(Collection::Cities, &evening.city);
    if under_way.is_none() && !(world.is_party_placed() && is_party_at(world, &town)) {
        draft.make(put_party(&evening.city))?;
    }
    let mut chooser = Chooser {
        days: Days::from_party(&draft.world),
        draft,
        city: evening.city.clone(),
        level: evening.level,
    };
    let last = world.evening.as_ref().filter(|it| it.city == evening.city);
    let is_open = |id: &&QuestId| world.quests.get(id).is_some_and(Quest::is_open);
    let kept = last.iter().flat_map(|it| &it.quests).filter(is_open);
    let main = match asked.or(under_way) {
        Some(quest) => Some(quest.id.clone()),
        None => (last.filter(|it| it.level == evening.level))
            .and_then(|it| it.quests.first().filter(is_open).cloned())
            .or_else(|| chooser.main()),
    };
    evening.quests.extend(main.clone());
    for quest in kept.filter_map(|id| world.quests.get(id)) {
        if evening.quests.len() < HOOKS && chooser.can_join(quest, &evening.quests) {
            evening.quests.push(quest.id.clone());
        }
    }
    while evening.quests.len() < HOOKS
        && let Some(side) = chooser.side(&evening.quests)
    {
        evening.quests.push(side);
    }

    let mut draft = chooser.draft;
    let main = evening
        .quests
        .first()
        .and_then(|id| draft.world.quests.get(id));
    let name = world.cities.get(&evening.city).map_or("", |it| &it.name);
    let main = main.ok_or_else(|| WORDS.refusal("no_hooks", &[name]))?;
    let (site, level) = (site_of(&draft.world, main), evening.level);
    let far_end = main
        .far_end(world)
        .filter(|_| Script::is_away(world, lore, main));
    let goal = far_end.map_or(site.clone(), |it| record(Collection::Cities, &it.id));
    let far = chooser.days.to(&draft.world, &goal);
    let hooks = evening
        .quests
        .iter()
        .filter_map(|it| draft.world.quests.get(it));
    for edit in Vec::from_iter(hooks.filter_map(|it| time_enough(it, world.day(), far))) {
        draft.make(edit)?;
    }
    draft.change_plan(&town, PlanChange::Keep)?;
    match site.list {
        Collection::Cities => draft.change_plan(&site, PlanChange::Keep)?,
        _ => draft.change_plan(&site, PlanChange::Level { level })?,
    }
    draft.make(Edit::KeepEvening { evening })?;
    Ok(draft.edit())
}

/// The edit that puts off the deadline of a quest of the lore, if that would fall before the party
/// could be back from `far` days away. A scheme keeps its own time.
fn time_enough(quest: &Quest, today: u32, far: u32) -> Option<Edit> {
    let turn = (today + 2 * Some(far).filter(|&it| it < 1_000)? + DAYS_TO_SPARE).div_ceil(7);
    let is_free = quest.marks.generated && !quest.marks.locked && quest.scheme.is_none();
    (is_free && quest.deadline? < turn).then(|| Edit::Put {
        records: vec![put(
            Collection::Quests,
            &quest.id,
            json!({ "turno_limite": turn }),
        )],
        party: None,
    })
}

/// The evening that `order` asks for, still without its hooks.
pub fn settings(
    world: &World,
    order: &EveningOrder,
    asked: Option<&Quest>,
) -> Result<Evening, Refusal> {
    let level = Some(world.premise.level).filter(|&it| it > 0);
    let usual = Heroes::of(world, level.or(asked.map(|it| it.level)).unwrap_or(1));
    let bounded = |value: u32, most: u32, key| match (1..=most).contains(&value) {
        true => Ok(value),
        false => Err(WORDS.refusal(key, &[&value.to_string(), &most.to_string()])),
    };
    let home = asked
        .filter(|_| !world.is_party_placed())
        .map(|it| &it.city);
    let city = match order.city.as_ref().or(home) {
        Some(id) => world.cities.get(id),
        None => world.party_city().or(world.cities.iter().next()),
    };
    let last = world.evening.as_ref();
    Ok(Evening {
        city: (city.ok_or_else(|| WORDS.refusal("no_city", &[]))?.id).clone(),
        level: bounded(order.level.unwrap_or(usual.level), MAX_LEVEL, "no_level")?,
        heroes: bounded(order.heroes.unwrap_or(usual.count), MAX_HEROES, "no_size")?,
        own_rules: (order.own_rules).unwrap_or(last.is_some_and(|it| it.own_rules)),
        variant: order.variant.unwrap_or(0),
        ..Evening::default()
    })
}
