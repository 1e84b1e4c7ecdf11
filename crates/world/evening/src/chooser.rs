//! Chooses an evening's hooks from the quests that are near, and adds any that are missing.

use world::model::*;
use world::{Edit, Grid, World};

use crate::content::record;
use crate::hooks::{DAYS_TO_SPARE, Days, Draft, lair_of, site_of};
use crate::needs::is_well_cast;
use crate::script::Script;

/// A hook is at most this many days away, unless the game master asks for it.
const NEAR_DAYS: u32 = 5;
/// A lair is not chosen unasked if its monster is more levels than this above the party.
const MAX_LEVELS_ABOVE: u32 = 3;
/// How many lairs are tried before the evening is set in town.
const LAIR_TRIES: usize = 4;
/// Anyone younger could not pay for a quest, or have the past that it speaks of.
const YOUNGEST_GIVER: u32 = 21;
/// How many people are added to a town, at most, to find a hook with a cast of its own.
const NEWCOMER_TRIES: usize = 3;
/// In the units of a lair's score, where a day's travel is 2.
const MAX_COST_OF_CASTING: u32 = 10;

pub struct Chooser<'l> {
    pub draft: Draft<'l>,
    pub days: Days,
    pub city: CityId,
    pub level: u32,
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

    /// Much, if the party has seen the inside of a lair already.
    fn staleness(&self, lair: &Place) -> u32 {
        let plan = self.draft.world.plan(Collection::Places, lair.id.as_ref());
        12 * u32::from(plan.is_some_and(|it| it.rooms.iter().any(|it| it.revealed)))
    }

    /// Less for a quest that the party has taken, that fights a scheme, or that is asked here.
    fn remoteness(&self, quest: &Quest, days: u32) -> u32 {
        days + 20 * u32::from(quest.state != QuestState::Taken)
            + 6 * u32::from(quest.scheme.is_none())
            + 3 * u32::from(quest.city != self.city)
    }

    /// A quest at a lair that suits the party and its own script, which is added if there is none.
    pub fn main(&mut self) -> Option<QuestId> {
        let Draft { world, lore, .. } = &self.draft;
        let scored = self.near().filter_map(|(quest, days)| {
            let misfit = self.misfit(lair_of(world, quest)?);
            let misfit = misfit.or((quest.state == QuestState::Taken).then_some(0))?;
            let misfit = misfit + self.water_to(lair_of(world, quest)?);
            Some((misfit + self.remoteness(quest, days), quest))
        });
        let mut scored = Vec::from_iter(scored);
        scored.sort_by_key(|it| it.0);
        // What the party has taken on, or a scheme has brought about, is played as it is.
        let will_do = |it: &&Quest| {
            let is_fresh = lair_of(world, it).is_some_and(|it| self.staleness(it) == 0);
            let is_due = it.state == QuestState::Taken || it.scheme.is_some();
            is_due || is_fresh && it.city == self.city && is_well_cast(world, lore, it)
        };
        if let Some(quest) = scored.iter().map(|it| it.1).find(will_do) {
            return Some(quest.id.clone());
        }
        let second_best = scored.first().map(|it| it.1.id.clone());
        self.offer_lair(true)
            .or(second_best)
            .or_else(|| self.offer_lair(false))
    }

    /// Adds a quest at the free lair that suits the party best.
    fn offer_lair(&mut self, must_be_well_cast: bool) -> Option<QuestId> {
        let world = &self.draft.world;
        let sought = world.quests.iter().filter(|it| it.is_open());
        let sought: Vec<&PlaceId> = sought.filter_map(|it| it.place.as_ref()).collect();
        let lairs = world.places.iter().enumerate().filter_map(|(row, lair)| {
            let is_free = lair.monster.is_some()
                && !world.is_hidden(Collection::Places, row)
                && !sought.contains(&&lair.id);
            let days = is_free.then(|| self.days.to(world, &record(Collection::Places, &lair.id)));
            let days = days.filter(|&it| it <= NEAR_DAYS)?;
            let is_base = world.scheme_based_at(&lair.id).is_some();
            // A monster that is far above the party still makes an evening, of stealth and talk.
            let misfit = self.misfit(lair).unwrap_or(30 + lair_level(world, lair));
            let score = misfit + 2 * days + 20 * u32::from(is_base);
            let score = score + self.water_to(lair) + self.staleness(lair);
            Some((score, lair.id.clone()))
        });
        let mut lairs: Vec<_> = lairs.collect();
        lairs.sort();
        // A script is better miscast than played at a much worse lair.
        let worst = lairs.first()?.0 + MAX_COST_OF_CASTING;
        lairs.retain(|it| it.0 <= worst || !must_be_well_cast);
        lairs.into_iter().take(LAIR_TRIES).find_map(|(_, lair)| {
            let before = self.draft.clone();
            let id = self.offer(Some(lair))?;
            let Draft { world, lore, .. } = &self.draft;
            if must_be_well_cast && !is_well_cast(world, lore, world.quests.get(&id)?) {
                self.draft = before;
                return None;
            }
            Some(id)
        })
    }

    /// Whether a quest can be a side hook beside those that are `chosen`. All of it is played in town,
    /// so that the pack can hold it. It shares nobody with them, since whoever one hook is about may be
    /// far away, and nobody is a friend in one and a foe in the next.
    pub fn can_join(&self, quest: &Quest, chosen: &[QuestId]) -> bool {
        let Draft { world, lore, .. } = &self.draft;
        let people = |it: &Quest| Vec::from_iter(it.giver.iter().chain(&it.opponent).cloned());
        let others = chosen.iter().filter_map(|id| world.quests.get(id));
        let (own, mut busy) = (people(quest), others.flat_map(people));
        !chosen.contains(&quest.id)
            && site_of(world, quest) == record(Collection::Cities, &self.city)
            && !Script::is_away(world, lore, quest)
            && !busy.any(|it| own.contains(&it))
    }

    /// Another hook, which is added if there is none.
    pub fn side(&mut self, chosen: &[QuestId]) -> Option<QuestId> {
        let others = self.near().filter(|it| self.can_join(it.0, chosen));
        if let Some((best, _)) = others.min_by_key(|it| self.remoteness(it.0, it.1)) {
            return Some(best.id.clone());
        }
        // The lore may cast anyone in town as the opponent, so each further try has a newcomer too.
        for _ in 0..NEWCOMER_TRIES {
            let before = self.draft.clone();
            let id = self.offer(None)?;
            if self.can_join(self.draft.world.quests.get(&id)?, chosen) {
                return Some(id);
            }
            self.draft = before;
            self.invent_a_local()?;
        }
        self.offer(None)
    }

    fn invent_a_local(&mut self) -> Option<()> {
        let (list, within) = (Collection::Npcs, Some(self.city.to_string()));
        self.draft
            .make(Edit::Invent { list, within })
            .ok()
            .map(drop)
    }

    /// Adds a quest, and first someone to ask for it if every adult in town is spoken for.
    fn offer(&mut self, lair: Option<PlaceId>) -> Option<QuestId> {
        let (before, city) = (self.draft.clone(), self.city.clone());
        for _ in 0..NEWCOMER_TRIES {
            if !self.has_a_giver() {
                self.invent_a_local()?;
            }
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
        locals.any(|it| {
            let is_adult = !(1..YOUNGEST_GIVER).contains(&it.age);
            is_adult && it.is_at_large() && !it.marks.hidden && !busy.contains(&&it.id)
        })
    }
}

fn lair_level(world: &World, lair: &Place) -> u32 {
    let monster = lair.monster.as_ref().and_then(|id| world.monsters.get(id));
    monster.map_or(0, |it| it.level.min(100))
}
