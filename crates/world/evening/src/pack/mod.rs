//! The pack of the evening that is prepared, written from the world as it is now.

mod cast;
mod closing;
mod clues;
mod den;
mod names;
mod opening;
mod places;
mod quests;
mod road;
mod rulings;
mod scenes;
mod site;
mod staging;

use plans::sketch::Pin;
use plans::{PlanOptions, PlanSheet};
use rng::Dice;
use serde::Serialize;
use ts_rs::TS;
use world::model::*;
use world::{Lore, Narrator, Passage, RecordId, Refusal, World};

pub use self::cast::portrayal;
#[cfg(test)]
pub use self::staging::EXTRAS;
use self::staging::Staging;
use crate::content::{PARTS, joined, say, word};
use crate::hooks::{Days, is_timely, lair_of, monster_of, put_party, site_of};
use crate::numbers::{Foe, Roster};
use crate::outline::{Fight, Section, SectionKind, Topic};
use crate::played::{Deed, Tick, TickGroup};
use crate::script::Script;

const LETTERS: [&str; 3] = ["A", "B", "C"];

/// All that a game master needs for one evening. It is full of secrets.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Pack {
    pub title: String,
    /// Whom it is for, where and when.
    pub subtitle: String,
    pub evening: Evening,
    /// The hook that is mapped.
    pub main: QuestId,
    /// Its lair, or the city that it is played in.
    pub site: RecordId,
    pub sections: Vec<Section>,
    pub foes: Vec<Foe>,
    pub ticks: Vec<Tick>,
}

/// One of the evening's quests.
#[derive(Clone, Copy)]
struct Hook<'w> {
    rank: usize,
    letter: &'static str,
    quest: &'w Quest,
    giver: Option<&'w Npc>,
    lair: Option<&'w Place>,
    monster: Option<&'w Monster>,
}

struct Writer<'w> {
    world: &'w World,
    lore: &'w Lore,
    evening: &'w Evening,
    /// The world with the party where the evening opens.
    start: World,
    days: Days,
    city: usize,
    /// The mapped one is first.
    hooks: Vec<Hook<'w>>,
    /// How each hook is played.
    stagings: Vec<Staging>,
    scheme: Option<&'w Scheme>,
    sheet: PlanSheet,
    /// The rooms from the lair's front door to its den, and those that neither it nor a lock shuts off.
    way: Vec<u32>,
    open_rooms: Vec<u32>,
    /// Whether its maps are in black and white, or `None` if it is to have none.
    ink: Option<bool>,
    /// The scenes that are still to be put on the map of their city.
    pins: Vec<(CityId, Pin)>,
    /// The names that are in use, which a new one must not be like.
    names: Vec<String>,
    /// What the world says that may be printed, in which a new name must not be found.
    prose: String,
    roster: Roster<'w>,
    ticks: Vec<Tick>,
    /// Those who have a part so far, each with what it is. The first part given is kept.
    cast: Vec<(&'w Npc, String)>,
    /// The fight that the mapped hook leads to, and its room or scene.
    climax: Option<(Fight, String)>,
    /// Where the means against the lair's monster lie.
    means_room: Option<u32>,
    /// How long the journey takes, in its weather and in fair weather.
    travel_days: u32,
    fair_days: u32,
}

/// `None` if no evening is prepared, or its city or all of its hooks have been deleted.
pub fn pack(world: &World, lore: &Lore) -> Result<Option<Pack>, Refusal> {
    inked(world, lore, Some(false))
}

/// A [`pack`] whose maps are in black and white, in colour, or with `None` left out.
pub fn inked(world: &World, lore: &Lore, ink: Option<bool>) -> Result<Option<Pack>, Refusal> {
    let Some(evening) = &world.evening else {
        return Ok(None);
    };
    let quests = evening.quests.iter().filter_map(|id| world.quests.get(id));
    let hook = |(rank, quest)| Hook::of(world, rank, quest);
    let hooks: Vec<Hook> = (0..LETTERS.len()).zip(quests).map(hook).collect();
    let city = world.row_of(Collection::Cities, evening.city.as_ref());
    let (Some(city), Some(main)) = (city, hooks.first().map(|it| it.quest)) else {
        return Ok(None);
    };
    let site = site_of(world, main);
    let start = world.after(lore, put_party(&evening.city));
    let start = start.map_or_else(|_| world.clone(), |it| it.0);
    let mut sheet = plans::sheet(world, lore, &site, PlanOptions::default())?;
    let mut timely = world.leads();
    timely.retain(is_timely);
    for room in &mut sheet.rooms {
        let is_told = |id: &ClueId| timely.iter().any(|it| it.id == *id);
        room.parts.retain(|it| it.clue.as_ref().is_none_or(is_told));
    }
    let plan = plans::plan(world, lore, &site)?;
    let is_grounded =
        Script::of(world, lore, main).is_some_and(|it| it.flags.contains(&"grounded"));
    let mut way = match hooks[0].lair {
        None => Vec::new(),
        Some(_) if is_grounded => plans::way_to_earth(&plan, world.language()),
        Some(_) => plans::way_to_den(&plan),
    };
    let mut open_rooms = (way.last()).map_or(Vec::new(), |&den| plans::rooms_before(&plan, den));
    for rooms in [&mut way, &mut open_rooms] {
        rooms.retain(|&it| plan.room(it).is_some());
    }
    let writer = Writer {
        way,
        open_rooms,
        world,
        lore,
        evening,
        days: Days::from_party(&start),
        start,
        city,
        hooks,
        stagings: Vec::new(),
        scheme: None,
        sheet,
        ink,
        pins: Vec::new(),
        names: Vec::new(),
        prose: String::new(),
        roster: Roster::new(world, lore, evening),
        ticks: Vec::new(),
        cast: Vec::new(),
        climax: None,
        means_room: None,
        travel_days: 0,
        fair_days: 0,
    };
    Ok(Some(writer.pack(&plan)))
}

impl<'w> Hook<'w> {
    fn of(world: &'w World, rank: usize, quest: &'w Quest) -> Self {
        let giver = quest.giver.as_ref().and_then(|id| world.npcs.get(id));
        Self {
            rank,
            letter: LETTERS[rank],
            quest,
            giver: giver.filter(|it| it.is_at_large()),
            lair: lair_of(world, quest),
            monster: monster_of(world, quest),
        }
    }
}

impl<'w> Writer<'w> {
    fn pack(mut self, plan: &SitePlan) -> Pack {
        use SectionKind::*;
        let (main, town) = (self.hooks[0], self.town());
        self.begin();
        // The site comes first, so that its foes are fitted to the evening's main fight.
        let mut site = match main.lair {
            Some(_) => self.lair(main, plan),
            None => self.scenes(main),
        };
        let (hooks, mut opening) = (self.hooks(), self.opening());
        let (journey, clues) = (self.journey(), self.clues());
        let (mut people, endings) = (self.people(), self.endings());
        if main.lair.is_none() && !self.stagings[0].is("away") {
            let mut map = Topic::default();
            self.add_town_map(&mut map, &main.quest.city, false);
            site[0].lines.splice(..0, map.lines);
        }
        self.add_town_map(&mut opening[0], &town.id, true);
        site.retain(|it| !it.lines.is_empty());
        people.push(self.places(&[&site, &hooks, &clues, &people, &endings]));
        let sections = [
            (Glance, self.glance(!journey.is_empty())),
            (Recap, self.recap()),
            (Opening, opening),
            (Hooks, hooks),
            (People, people),
            (Clues, clues),
            (Journey, journey),
            (Handout, self.handout()),
            (Site, site),
            (Endings, endings),
            (Treasure, self.treasure()),
            (Numbers, self.numbers()),
            (Rulings, self.rulings()),
            (Neglect, self.neglect()),
        ];
        let section = |(kind, mut topics): (SectionKind, Vec<Topic>)| {
            if matches!(kind, Hooks | Site | Endings | Opening) {
                let are_known = matches!(kind, Site | Endings);
                (topics.iter_mut()).for_each(|it| self.shorten_names(it, are_known));
            }
            let title = match kind {
                Site if main.lair.is_some() => self.sheet.title.clone(),
                _ => self.word(&format!("{kind:?}").to_lowercase()),
            };
            Section {
                kind,
                title,
                topics,
            }
        };
        let sections = sections.into_iter().filter(|it| !it.1.is_empty());
        let sections = sections.map(section).collect();
        let (heroes, today) = (self.roster.heroes, self.start.today());
        let key = if heroes.count == 1 {
            "for_one"
        } else {
            "for_many"
        };
        let party = self.say(key, &[&heroes.count.to_string(), &heroes.level.to_string()]);
        let facts = [
            &party,
            &self.town().name,
            &today.date_text,
            &today.weather_text,
        ];
        let subtitle = joined(&facts.map(|it| &**it), " · ");
        self.ticks.sort_by_key(|it| it.group);
        Pack {
            title: self.hooks[0].quest.title.clone(),
            subtitle,
            evening: self.evening.clone(),
            main: self.hooks[0].quest.id.clone(),
            site: self.sheet.record,
            sections,
            foes: self.roster.foes,
            ticks: self.ticks,
        }
    }

    /// Settles the scheme, the names that are taken, and how each hook is played.
    fn begin(&mut self) {
        self.scheme = self.nearest_scheme();
        let hooks = self.hooks.clone();
        self.take_names();
        for hook in &hooks {
            self.give_part(hook.giver, "part_giver", hook.letter);
        }
        for hook in &hooks {
            let opponent = hook
                .quest
                .opponent
                .as_ref()
                .and_then(|id| self.world.npcs.get(id));
            let is_cast = |it: &&mut (&Npc, String)| opponent.is_some_and(|own| own.id == it.0.id);
            let part = self.say("part_opponent", &[hook.letter]);
            match self.cast.iter_mut().find(is_cast) {
                Some(known) => known.1 = joined(&[&known.1, &part], " · "),
                None => self.give_part(opponent, "part_opponent", hook.letter),
            }
        }
        self.stagings = hooks.into_iter().map(|it| self.stage(it)).collect();
    }

    fn say(&self, key: &str, values: &[&str]) -> String {
        say(self.world, key, values)
    }

    fn word(&self, key: &str) -> String {
        word(self.world, key)
    }

    fn town(&self) -> &'w City {
        &self.world.cities[self.city]
    }

    fn city_name(&self, id: &CityId) -> &'w str {
        self.world.cities.get(id).map_or("", |it| &it.name)
    }

    /// "19 Skarmun 412, in 12 days".
    fn date(&self, turn: u32) -> String {
        let left = turn.saturating_mul(7).saturating_sub(self.world.day());
        let left = crate::content::days(self.world, left);
        self.say("date_in", &[&self.world.date_of_turn(turn), &left])
    }

    fn dice(&self, name: &str) -> Dice {
        let dice = self.world.dice().stream("evenings").stream(name);
        dice.stream(self.hooks[0].quest.id.as_ref())
    }

    /// Each variant takes the next entries of the parts that `name` draws from.
    fn narrator(&self, name: &str) -> Narrator<'static> {
        Narrator::resumed(&PARTS, self.dice(name), self.evening.variant)
    }

    /// A passage in the evening's city, which has `{$easy}`, `{$medium}`, `{$hard}` and `{$harm}`.
    fn passage<'p>(&self, narrator: &'p mut Narrator<'static>) -> Passage<'p, 'static>
    where
        'w: 'p,
    {
        let mut passage = Passage::new(self.world, self.lore, narrator);
        passage.in_city(self.city);
        passage.words("easy", &self.roster.check(Difficulty::Easy));
        passage.words("medium", &self.roster.check(Difficulty::Medium));
        passage.words("hard", &self.roster.check(Difficulty::Hard));
        passage.words("harm", &self.roster.harm(Harm::Light));
        passage
    }

    /// Puts someone among the evening's people, if they are at large.
    fn give_part(&mut self, npc: Option<&'w Npc>, key: &str, about: &str) {
        if let Some(npc) = npc.filter(|it| it.is_at_large())
            && self.cast.iter().all(|it| it.0.id != npc.id)
        {
            self.cast.push((npc, self.say(key, &[about])));
        }
    }

    fn tick(&mut self, key: String, group: TickGroup, label: String, deed: Deed) -> &mut Tick {
        self.ticks.push_mut(Tick {
            key,
            group,
            hook: None,
            label,
            is_done: false,
            deed,
        })
    }
}
