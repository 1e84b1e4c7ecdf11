//! Preparing an evening: choosing its three hooks, adding any that are missing, and keeping the
//! plan of its site.

use plans::PlanChange;
use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;
use world::days::{AlmanacChange, Destination};
use world::journey::{self, Distance};
use world::model::*;
use world::{Edit, Grid, Lore, RecordId, Refusal, World};

use crate::content::{WORDS, record};
use crate::numbers::{Heroes, MAX_HEROES, MAX_LEVEL};
use crate::played::put;
use crate::script::Script;

const HOOKS: usize = 3;
/// A hook is at most this many days away, unless the game master asks for it.
pub const NEAR_DAYS: u32 = 5;
/// A lair is not chosen unasked if its monster is more levels than this above the party.
const MAX_LEVELS_ABOVE: u32 = 3;
/// For bad weather, and for the adventure itself.
const DAYS_TO_SPARE: u32 = 3;
const USUAL_HEROES: u32 = 4;
/// How many lairs are tried before the evening is set in town.
const LAIR_TRIES: usize = 4;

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
    lore: &'l Lore,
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
    let is_side = |id: &&QuestId| {
        world
            .quests
            .get(id)
            .is_some_and(|it| chooser.is_in_town(it))
    };
    let kept = kept.filter(|id| Some(*id) != main.as_ref()).filter(is_side);
    evening
        .quests
        .extend(kept.take(HOOKS - evening.quests.len()).cloned());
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
    if let Some(edit) = time_enough(main, world.day(), chooser.days.to(&draft.world, &goal)) {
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

struct Chooser<'l> {
    draft: Draft<'l>,
    days: Days,
    city: CityId,
    level: u32,
}

impl Chooser<'_> {
    /// The open quests that are near, and whose giver can still ask, each with its days.
    fn near(&self) -> impl Iterator<Item = (&Quest, u32)> {
        let world = &self.draft.world;
        let can_ask = |id: &NpcId| world.npcs.get(id).is_some_and(Npc::is_at_large);
        let is_on_offer = move |it: &Quest| it.giver.iter().all(can_ask);
        let open = world.quests.iter().enumerate().filter(move |(row, quest)| {
            quest.is_open()
                && !world.is_hidden(Collection::Quests, *row)
                && (quest.state == QuestState::Taken || is_on_offer(quest))
        });
        let open = open.map(|(_, it)| (it, self.days.to(world, &site_of(world, it))));
        let is_in_time = |quest: &Quest, days: u32| {
            let step = quest
                .scheme
                .as_ref()
                .and(quest.deadline)
                .filter(|_| days > 0);
            step.is_none_or(|turn| turn.saturating_mul(7) > world.day() + days + DAYS_TO_SPARE)
        };
        open.filter(move |it| it.1 <= NEAR_DAYS && is_in_time(it.0, it.1))
    }

    /// How badly a lair's monster suits the party, or `None` if it is far above them.
    fn misfit(&self, lair: &Place) -> Option<u32> {
        let monster = lair
            .monster
            .as_ref()
            .and_then(|id| self.draft.world.monsters.get(id));
        let level = monster.map_or(self.level, |it| it.level);
        let above = level.saturating_sub(self.level);
        (above <= MAX_LEVELS_ABOVE).then_some(2 * above + self.level.saturating_sub(level))
    }

    /// Much, if there is water between the city and a lair: the lore's people walk to one, or drive.
    fn water_to(&self, lair: &Place) -> u32 {
        let world = &self.draft.world;
        let home = world.cities.get(&self.city).and_then(|it| it.cell);
        let Some((map, (from, to))) = world.map.as_deref().zip(home.zip(lair.cell)) else {
            return 0;
        };
        let grid = Grid::of(map);
        let between = |step: u8| {
            grid.point(from)
                .lerp(grid.point(to), f32::from(step) / 12.0)
        };
        15 * u32::from((1..12).any(|it| !map.biome(grid.cell_at(between(it))).is_land()))
    }

    /// Less for a quest that the party has taken, that fights a scheme, or that is asked here.
    fn remoteness(&self, quest: &Quest, days: u32) -> u32 {
        days + 20 * u32::from(quest.state != QuestState::Taken)
            + 6 * u32::from(quest.scheme.is_none())
            + 3 * u32::from(quest.city != self.city)
    }

    /// A quest at a lair that suits the party, which is added if there is none.
    fn main(&mut self) -> Option<QuestId> {
        let world = &self.draft.world;
        let scored = self.near().filter_map(|(quest, days)| {
            let misfit = self.misfit(lair_of(world, quest)?);
            let misfit = misfit.or((quest.state == QuestState::Taken).then_some(0))?;
            let misfit = misfit + self.water_to(lair_of(world, quest)?);
            Some((misfit + self.remoteness(quest, days), quest))
        });
        if let Some((_, quest)) = scored.min_by_key(|it| it.0) {
            return Some(quest.id.clone());
        }
        let sought = world.quests.iter().filter(|it| it.is_open());
        let sought: Vec<&PlaceId> = sought.filter_map(|it| it.place.as_ref()).collect();
        let lairs = world.places.iter().enumerate().filter_map(|(row, lair)| {
            let is_free = lair.monster.is_some()
                && !world.is_hidden(Collection::Places, row)
                && !sought.contains(&&lair.id);
            let days = is_free.then(|| self.days.to(world, &record(Collection::Places, &lair.id)));
            let days = days.filter(|&it| it <= NEAR_DAYS)?;
            let is_base = world.scheme_based_at(&lair.id).is_some();
            let has_clue = world.leads_at(&lair.id).iter().any(is_timely);
            // A monster that is far above the party still makes an evening, of stealth and talk.
            let misfit = self.misfit(lair).unwrap_or(30 + lair_level(world, lair));
            let score = misfit + 2 * days + 20 * u32::from(is_base) + 3 * u32::from(!has_clue);
            Some((score + self.water_to(lair), lair.id.clone()))
        });
        let mut lairs: Vec<_> = lairs.collect();
        lairs.sort();
        let mut lairs = lairs.into_iter().take(LAIR_TRIES);
        lairs.find_map(|(_, lair)| self.offer(Some(lair)))
    }

    /// Whether all of a quest is played in the evening's city.
    fn is_in_town(&self, quest: &Quest) -> bool {
        let Draft { world, lore, .. } = &self.draft;
        site_of(world, quest) == record(Collection::Cities, &self.city)
            && !Script::is_away(world, lore, quest)
    }

    /// Another hook. It is in town, so that the pack can hold the whole of it.
    fn side(&mut self, chosen: &[QuestId]) -> Option<QuestId> {
        let others = self
            .near()
            .filter(|it| !chosen.contains(&it.0.id) && self.is_in_town(it.0));
        // Whoever one hook is about may be far away, or in a crack in a wall, and can ask for no other.
        let quests = chosen
            .iter()
            .filter_map(|id| self.draft.world.quests.get(id));
        let busy: Vec<&NpcId> = quests.flat_map(|it| &it.opponent).collect();
        let others = others.filter(|it| {
            it.0.giver
                .iter()
                .chain(&it.0.opponent)
                .all(|it| !busy.contains(&it))
        });
        let best = others.min_by_key(|&(quest, days)| self.remoteness(quest, days));
        let best = best.map(|it| it.0.id.clone());
        best.or_else(|| self.offer(None))
    }

    /// Adds a quest, and first someone to ask for it if everyone in town is spoken for.
    fn offer(&mut self, lair: Option<PlaceId>) -> Option<QuestId> {
        let (before, city) = (self.draft.clone(), self.city.clone());
        if !self.has_a_giver() {
            let (list, within) = (Collection::Npcs, Some(city.to_string()));
            self.draft.make(Edit::Invent { list, within }).ok()?;
        }
        let id = self.draft.make(Edit::Offer { city, lair }).ok().flatten();
        if id.is_none() {
            self.draft = before;
        }
        id.map(QuestId::from)
    }

    fn has_a_giver(&self) -> bool {
        let world = &self.draft.world;
        let schemes = world.schemes.iter().filter(|it| !it.is_over());
        let busy = schemes.flat_map(|it| it.villain.iter().chain(&it.mark).chain(&it.lieutenants));
        let givers = world
            .quests
            .iter()
            .filter(|it| it.is_open())
            .flat_map(|it| it.giver.iter().chain(&it.opponent));
        let rulers = world.kingdoms.iter().flat_map(|it| &it.ruler);
        let busy: Vec<&NpcId> = busy.chain(givers).chain(rulers).collect();
        let mut locals = world.npcs.iter().filter(|it| it.city == self.city);
        locals.any(|it| it.is_at_large() && !it.marks.hidden && !busy.contains(&&it.id))
    }
}

fn lair_level(world: &World, lair: &Place) -> u32 {
    let monster = lair.monster.as_ref().and_then(|id| world.monsters.get(id));
    monster.map_or(0, |it| it.level.min(100))
}
