//! What the players just asked for, from the city and its present state.

mod shop;
mod tavern;

use rng::Dice;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;
use world::model::*;
use world::{Edit, Lore, Narrator, Passage, Put, Refusal, Standing, World};

pub use self::tavern::{is_told, taverns};
use crate::content::{PARTS, WORDS, record, say, told, word};
use crate::notes::fields;
use crate::numbers::{Foe, Heroes, Opponent, Roster, SKIRMISH};
use crate::outline::{Fight, Topic};
use crate::pack::portrayal;

/// How many more names of each gender come with a name.
const SPARE_NAMES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "evening/")]
pub enum Wanted {
    Tavern,
    Shop,
    Guard,
    Name,
}

/// For the game master alone.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Improvised {
    pub topics: Vec<Topic>,
    pub foes: Vec<Foe>,
    /// What of it the world does not have yet.
    pub keepsake: Keepsake,
}

/// A place and people that can become records. The first person keeps the place.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Keepsake {
    #[ts(type = "unknown")]
    pub place: Option<Place>,
    #[ts(type = "unknown[]")]
    pub people: Vec<Npc>,
}

struct Improviser<'w> {
    world: &'w World,
    lore: &'w Lore,
    row: usize,
    city: &'w City,
    variant: u32,
    dice: Dice,
    roster: Roster<'w>,
    keepsake: Keepsake,
}

/// Something for `city`, or else for where the party is. Each `variant` gives another.
pub fn improvise(
    world: &World,
    lore: &Lore,
    wanted: Wanted,
    city: Option<&CityId>,
    variant: u32,
) -> Result<Improvised, Refusal> {
    let city = city.or(world
        .party_city()
        .or(world.cities.iter().next())
        .map(|it| &it.id));
    let row = city.and_then(|id| world.row_of(Collection::Cities, id.as_ref()));
    let row = row.ok_or_else(|| WORDS.refusal("no_city", &[]))?;
    let heroes = Heroes::of(world, 1);
    let usual = Evening {
        level: heroes.level,
        heroes: heroes.count,
        ..Evening::default()
    };
    let (city, dice) = (
        &world.cities[row],
        world.dice().stream("table").nth(wanted as u64),
    );
    let mut improviser = Improviser {
        world,
        lore,
        row,
        city,
        variant,
        dice: dice.stream(city.id.as_ref()).nth(world.turn().into()),
        roster: Roster::new(world, lore, world.evening.as_ref().unwrap_or(&usual)),
        keepsake: Keepsake::default(),
    };
    let mut topics = match wanted {
        Wanted::Tavern => improviser.tavern(),
        Wanted::Shop => improviser.shop(),
        Wanted::Guard => improviser.guard(),
        Wanted::Name => improviser.name(),
    };
    topics.retain(|it| !it.lines.is_empty());
    Ok(Improvised {
        topics,
        foes: improviser.roster.foes,
        keepsake: improviser.keepsake,
    })
}

/// The edit that adds a keepsake's records. Players know them, since they have just met them.
pub fn keep(world: &World, keepsake: &Keepsake) -> Edit {
    let ids: Vec<String> = world
        .unused_ids(Collection::Npcs)
        .take(keepsake.people.len())
        .collect();
    let put = |list, id: &str, mut value: serde_json::Value| {
        value["mestre"]["revelado"] = true.into();
        let mut fields = fields(value);
        fields.remove("id");
        let id = id.into();
        Put { list, id, fields }
    };
    let person = |(id, npc): (&String, &Npc)| put(Collection::Npcs, id, json!(npc));
    let mut records: Vec<Put> = ids.iter().zip(&keepsake.people).map(person).collect();
    records.extend(keepsake.place.clone().map(|mut place| {
        place.keeper = ids.first().cloned().map(NpcId::from);
        put(Collection::Places, "", json!(place))
    }));
    Edit::Put {
        records,
        party: None,
    }
}

impl<'w> Improviser<'w> {
    fn word(&self, key: &str) -> String {
        word(self.world, key)
    }

    fn say(&self, key: &str, values: &[&str]) -> String {
        say(self.world, key, values)
    }

    /// A narrator for `each` draws from every part, which go on where the last variant's ended.
    fn narrator(&self, each: u32) -> Narrator<'static> {
        Narrator::resumed(
            &PARTS,
            self.dice.stream("parts"),
            self.variant.wrapping_mul(each),
        )
    }

    /// A passage that knows the city, its land, and what it thinks of the party.
    fn passage<'p>(&self, narrator: &'p mut Narrator<'static>) -> Passage<'p, 'static>
    where
        'w: 'p,
    {
        let (city, mut passage) = (self.city, Passage::new(self.world, self.lore, narrator));
        passage.in_city(self.row);
        if let Some(cell) = city.cell {
            passage.on_land(cell);
        }
        let standing = Standing::of(self.world.reputation_in(city));
        for (flag, holds) in [
            ("held", city.held_by.is_some()),
            ("ruined", city.ruined),
            ("disliked", standing < Standing::Strangers),
            ("liked", standing > Standing::Strangers),
        ] {
            if holds {
                passage.flag(flag);
            }
        }
        passage.words("medium", &self.roster.check(Difficulty::Medium));
        passage
    }

    /// What the party pays here for something that usually costs `usual`.
    fn price(&self, usual: u32) -> u32 {
        let percent = i64::from(self.city.now.prices)
            * i64::from(world::price_percent(self.world.reputation_in(self.city)));
        ((i64::from(usual) * percent + 5_000) / 10_000).clamp(1, 1_000_000) as u32
    }

    /// Invents someone of each trade, to be kept if the game master wishes.
    fn invent(&mut self, trades: &[&str]) -> Vec<Npc> {
        let dice = self.dice.stream("people").nth(self.variant.into());
        let people = self.world.invent_people(self.lore, self.row, trades, dice);
        self.keepsake.people.extend(people.iter().cloned());
        people
    }

    /// Makes a place of a name with its article, to be kept with `notes`.
    fn found(&mut self, name: &str, description: &str, notes: &Topic) -> Topic {
        let (article, name) = name.split_once(' ').unwrap_or(("", name));
        let lines = notes
            .lines
            .iter()
            .map(|it| format!("- {}: {}", it.label, it.text));
        let mut place = Place {
            name: name.into(),
            article: article.to_lowercase(),
            city: self.city.id.clone(),
            description: description.into(),
            ..Place::default()
        };
        place.marks.notes = lines.collect::<Vec<_>>().join("\n");
        self.keepsake.place = Some(place);
        let mut topic = Topic::new(name, &self.city.name);
        topic.aloud(description);
        topic
    }

    /// Someone who has a record already.
    fn resident(&self, npc: &Npc, part: &str) -> Topic {
        let mut topic = portrayal(self.world, npc, part);
        topic.record = Some(record(Collection::Npcs, &npc.id));
        topic
    }

    /// The events that are under way in the city, the latest first.
    fn news(&self) -> impl Iterator<Item = &'w Event> + use<'w> {
        let (world, id) = (self.world, &self.city.id);
        let rows = (0..world.events.len()).rev().filter(move |&row| {
            let event = &world.events[row];
            let is_here = [&event.city, &event.other_city]
                .iter()
                .any(|it| it.as_ref() == Some(id));
            is_here && event.state == EventState::Active && world.is_known(Collection::Events, row)
        });
        rows.map(move |row| &world.events[row])
    }

    fn guard(&mut self) -> Vec<Topic> {
        let mut narrator = self.narrator(1);
        let mut passage = self.passage(&mut narrator);
        let (now, mut topics) = (&self.city.now, Vec::new());
        let bribe = self.price((now.prosperity + now.safety).clamp(10, 200) as u32 / 10);
        passage.words("bribe", &bribe.to_string());
        for npc in self.invent(&["guard"]) {
            let mut topic = portrayal(self.world, &npc, &self.city.name);
            topic.aloud(&told(&mut passage, "guard_challenge"));
            topic.plain(
                &self.word("gives_way"),
                &told(&mut passage, "guard_weakness"),
            );
            let news = self.news().next().map(|it| it.description.clone());
            topic.plain(
                &self.word("on_the_lookout"),
                &news.unwrap_or_else(|| told(&mut passage, "guard_orders")),
            );
            let help = [6, 4, 3, 2][now.safety.clamp(0, 99) as usize / 25];
            topic.plain(
                &self.word("whistle"),
                &self.say(
                    "whistle_brings",
                    &[&(8 - help).to_string(), &help.to_string()],
                ),
            );
            let title = self.word("kind_arms");
            let Fight { foe, .. } =
                self.roster
                    .fight(Opponent::Extra(&title, "arms"), Some(1), SKIRMISH);
            let mut block = self.roster.foes[foe].block.clone();
            block.fights.push(Fight { foe, count: 1 });
            topics.extend([topic, block]);
        }
        topics
    }

    fn name(&mut self) -> Vec<Topic> {
        let people = self.invent(&["craft farm labour merchant sailor art wild learned"]);
        let mut topics: Vec<_> = people
            .iter()
            .map(|it| portrayal(self.world, it, &self.city.name))
            .collect();
        let mut dice = self.dice.stream("names").nth(self.variant.into());
        let mut name = self.world.local_names(self.lore, &self.city.id);
        let mut more = Topic::new(&self.word("more_names"), "");
        for (key, feminine) in [("women", true), ("men", false)] {
            let names = [(); SPARE_NAMES].map(|()| name(feminine, &mut dice));
            more.plain(&self.word(key), &names.join(", "));
        }
        topics.push(more);
        topics
    }
}
