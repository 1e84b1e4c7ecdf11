//! What cities and factions think of the party, and why.

use serde::Serialize;
use ts_rs::TS;

use crate::lore::Lore;
use crate::model::*;

/// A reputation runs from minus this to this.
pub const MOST_REPUTATION: i32 = 100;
/// What a city owes for any quest that is done there, and holds against one that is botched.
const THANKS: i32 = 8;
const BLAME: i32 = -6;
/// A faction cares this much about a quest that its leader asks for, or is crossed by.
const FAVOUR: i32 = 14;

/// A reputation in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "world/")]
pub enum Standing {
    Hated,
    Distrusted,
    Strangers,
    Liked,
    Honoured,
}

impl Standing {
    pub fn of(reputation: i32) -> Self {
        match reputation {
            ..=-40 => Self::Hated,
            -39..=-10 => Self::Distrusted,
            -9..=9 => Self::Strangers,
            10..=39 => Self::Liked,
            40.. => Self::Honoured,
        }
    }

    /// The key of its word in the lore.
    pub fn key(self) -> &'static str {
        [
            "standing_hated",
            "standing_distrusted",
            "standing_strangers",
            "standing_liked",
            "standing_honoured",
        ][self as usize]
    }
}

/// How a city receives the party.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Welcome {
    /// The city's own opinion, with half of that of each faction that is seated there.
    pub reputation: i32,
    pub standing: Standing,
    /// A sentence or two to read aloud at the gate.
    pub text: String,
    /// What the party pays, as a percentage of what anyone else would.
    pub prices: i32,
    /// Each event that moved the city's own opinion, however old, latest first.
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Deed {
    pub event: EventId,
    pub by: i32,
}

impl World {
    /// The party's reputation in a city: its own opinion, with half of that of each of its
    /// factions.
    pub fn reputation_in(&self, city: &City) -> i32 {
        let seated = self.factions.iter().filter(|it| it.city == city.id);
        combined(city, seated)
    }

    pub fn welcome(&self, lore: &Lore, city: &City) -> Welcome {
        let deeds = self.deeds(city.id.as_ref(), Collection::Cities);
        welcome_of(self, lore, city, self.reputation_in(city), deeds)
    }

    /// Each event that moved the opinion of the city or faction with this id, latest first.
    pub fn deeds(&self, id: &str, list: Collection) -> Vec<Deed> {
        let moved = |change: &Change| Some(change.judgement().filter(|it| it.0 == (list, id))?.1);
        let deed = |event: &Event| {
            let by = event.effects.iter().filter_map(moved);
            Some(Deed {
                by: by.reduce(i32::saturating_add)?,
                event: event.id.clone(),
            })
        };
        self.events.iter().rev().filter_map(deed).collect()
    }
}

pub(crate) fn welcome_of(
    world: &World,
    lore: &Lore,
    city: &City,
    reputation: i32,
    deeds: Vec<Deed>,
) -> Welcome {
    let (standing, language) = (Standing::of(reputation), world.language());
    let key = format!("welcome_{}", standing.key());
    let mut text = lore.phrase(language, &key, &[&city.name]);
    let telling = (deeds.iter()).filter(|it| it.by.signum() == reputation.signum());
    let greatest = telling.max_by_key(|it| it.by.unsigned_abs());
    if let Some(event) = greatest.and_then(|it| world.events.get(&it.event))
        && standing != Standing::Strangers
    {
        let quest = event.quest.as_ref().and_then(|id| world.quests.get(id));
        // A quest's title is the name of a tale, but an event's is only a headline.
        let (key, deed) = match quest {
            Some(quest) => ("welcome_deed", &quest.title),
            None if event.description.is_empty() => ("welcome_deed", &event.title),
            None => ("welcome_news", &event.description),
        };
        text = format!("{text} {}", lore.phrase(language, key, &[deed]));
    }
    Welcome {
        reputation,
        standing,
        text,
        prices: price_percent(reputation),
        deeds,
    }
}

/// What a faction's opinion adds to that of the city where it is seated.
pub(crate) fn share_of(faction: &Faction) -> i32 {
    faction.reputation / 2
}

pub(crate) fn combined<'w>(city: &City, seated: impl Iterator<Item = &'w Faction>) -> i32 {
    let sum = seated
        .map(share_of)
        .fold(city.reputation, i32::saturating_add);
    sum.clamp(-MOST_REPUTATION, MOST_REPUTATION)
}

/// What the party pays, as a percentage. Strangers pay what anyone does.
pub fn price_percent(reputation: i32) -> i32 {
    match Standing::of(reputation) {
        Standing::Strangers => 100,
        _ => 100 - reputation / 4,
    }
}

/// What ending `quest` in this way does to the party's name. A city judges by its gauges, so one
/// that loses by a choice holds that against the party.
pub(crate) fn earned(
    world: &World,
    quest: &Quest,
    effects: &[Change],
    is_done: bool,
) -> Vec<Change> {
    // An ending that says what it does to the party's name has the last word.
    if (effects.iter()).any(|it| matches!(it, Change::Reputation { .. })) {
        return Vec::new();
    }
    let mut cities = vec![(&quest.city, if is_done { THANKS * 3 } else { BLAME * 3 })];
    for change in effects.iter().filter(|_| is_done) {
        let Change::Stat { city, stat, by } = change else {
            continue;
        };
        let gain = match stat {
            Stat::Population => 0,
            Stat::Unrest | Stat::Prices => -(*by).clamp(-200, 200),
            _ => (*by).clamp(-200, 200),
        };
        match cities.iter_mut().find(|it| it.0 == city) {
            Some(known) => known.1 += gain,
            None => cities.push((city, gain)),
        }
    }
    let cities = cities.into_iter().filter(|it| it.1.abs() >= 6);
    let mut changes = Vec::from_iter(cities.map(|(city, gain)| Change::Reputation {
        city: city.clone(),
        by: (gain / 3).clamp(-25, 25),
    }));
    for faction in world.factions.iter().filter(|it| !it.marks.hidden) {
        let leads = |npc: &Option<NpcId>| npc.is_some() && *npc == faction.leader;
        let is_named = |field| {
            let template = quest.marks.templates.get(field).unwrap_or_default();
            crate::text::template::blanks(template).any(|it| it.id == faction.id.as_ref())
        };
        let by = match is_done {
            true if leads(&quest.giver) => FAVOUR,
            false if leads(&quest.giver) => BLAME,
            // That of a scheme's agent would show players whom the faction works for.
            true if leads(&quest.opponent) && quest.scheme.is_none() => -FAVOUR,
            true if is_named("objetivo") => -FAVOUR / 2,
            true if faction.city == quest.city => THANKS / 2,
            _ => continue,
        };
        let friends = faction.allies.iter().map(|it| (it, by / 2));
        let others = friends.chain(faction.enemies.iter().map(|it| (it, -by / 2)));
        let others = others.filter(|_| by.abs() == FAVOUR);
        for (faction, by) in [(&faction.id, by)].into_iter().chain(others) {
            let faction = faction.clone();
            changes.push(Change::Favour { faction, by });
        }
    }
    changes
}
