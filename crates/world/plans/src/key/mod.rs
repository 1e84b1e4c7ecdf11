//! A plan's key: its rooms as finished text and as data, true to the world as it is now.

use serde::Serialize;
use ts_rs::TS;
use world::model::*;
use world::{Audience, Lore, RecordId, View, World};

use crate::content::say;
use crate::lair::{self, lines_of};

mod leads;

/// All that one audience may have of a plan.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "plans/")]
pub struct PlanSheet {
    pub record: RecordId,
    pub kind: PlanKind,
    /// Empty for players who have not learnt the name.
    pub title: String,
    pub subtitle: String,
    pub description: String,
    /// Whether the world keeps this plan yet.
    pub is_kept: bool,
    /// The level that a lair suits. Players get 0.
    pub level: u32,
    /// Each room or keyed building has a shape with `data-room` set to its number, to be tapped.
    pub svg: String,
    /// What holds for the whole site.
    pub notes: Vec<KeyedPart>,
    pub entrances: Vec<KeyedWay>,
    pub rooms: Vec<KeyedRoom>,
}

/// A room of a lair, or a place in a city.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export_to = "plans/")]
pub struct KeyedRoom {
    pub number: u32,
    pub name: String,
    pub floor: String,
    pub aloud: String,
    pub revealed: bool,
    pub place: Option<PlaceId>,
    pub parts: Vec<KeyedPart>,
    /// The ways from here that there is something to say of.
    pub ways: Vec<KeyedWay>,
}

/// Printed as its label, its lead, its text, its `more` and then its terms in brackets.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export_to = "plans/")]
pub struct KeyedPart {
    /// Its position among the room's stored parts, unless it is read from another record.
    pub index: Option<u32>,
    pub kind: PartKind,
    /// Such as "Trap". A plain feature has none.
    pub label: String,
    /// Who it is, such as "Toll Harpy ×4".
    pub lead: String,
    /// The words that the game master may rewrite.
    pub text: String,
    /// What follows them from elsewhere: coins, a clue's words, a monster's weakness.
    pub more: String,
    /// Its difficulty and harm in words, such as "hard; serious harm".
    pub terms: String,
    pub difficulty: Option<Difficulty>,
    pub harm: Option<Harm>,
    pub monster: Option<MonsterId>,
    /// The antagonist, where this is their base.
    pub npc: Option<NpcId>,
    /// How many occupants there are, and the level of each.
    pub count: u32,
    pub level: u32,
    pub is_chief: bool,
    pub coins: u32,
    /// The clue to a scheme that is found here.
    pub clue: Option<ClueId>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "plans/")]
pub struct KeyedWay {
    pub number: u32,
    pub to: u32,
    pub barrier: Barrier,
    pub found: bool,
    /// Such as "Secret door to 7".
    pub label: String,
    pub text: String,
    pub terms: String,
    pub difficulty: Option<Difficulty>,
}

impl KeyedPart {
    pub fn line(&self) -> String {
        line(
            &self.label,
            &[&self.lead, &self.text, &self.more],
            &self.terms,
        )
    }
}

impl KeyedWay {
    pub fn line(&self) -> String {
        line(&self.label, &[&self.text], &self.terms)
    }
}

fn line(label: &str, texts: &[&str], terms: &str) -> String {
    let (label, terms) = (format!("{label}:"), format!("({terms})"));
    let pieces = [&[&*label], texts, &[&terms]].concat();
    let pieces = pieces
        .into_iter()
        .map(str::trim)
        .filter(|it| !["", ":", "()"].contains(it));
    pieces.collect::<Vec<_>>().join(" ")
}

/// Who is in a room, such as "Toll Harpy ×4."
pub fn lead(name: &str, count: u32) -> String {
    match (count, name) {
        (_, "") => String::new(),
        (0 | 1, _) => format!("{name}."),
        _ => format!("{name} ×{count}."),
    }
}

/// A template's text. A record that was deleted is not named, and the dead are said to be so.
pub fn written(world: &World, lore: &Lore, template: &str) -> String {
    let mut own = String::new();
    for piece in template.split_inclusive('}') {
        let (words, blank) = piece.split_at(piece.rfind('{').unwrap_or(piece.len()));
        own.push_str(words);
        let named = World::mentioned(blank)
            .next()
            .filter(|_| !blank.contains('|'));
        match named.map(|(list, id)| (list, world.row_of(list, id))) {
            Some((list, None)) => {
                let key = if list == Collection::Npcs {
                    "somebody"
                } else {
                    "forgotten"
                };
                // A blank that opens a sentence begins with a capital.
                let is_first = blank[1..].starts_with(char::is_uppercase)
                    || own.is_empty()
                    || own.ends_with(". ");
                let words = say(world.language(), key, &[]);
                let (first, rest) = words.split_at(1);
                own += &if is_first {
                    first.to_uppercase() + rest
                } else {
                    words.clone()
                };
            }
            Some((Collection::Npcs, Some(row))) if world.npcs[row].died.is_some() => {
                own += &say(world.language(), "late", &[blank]);
            }
            _ => own.push_str(blank),
        }
    }
    world.written(lore, &own)
}

/// A stored word, such as "dificil", as the key of its label.
fn token(value: impl Serialize) -> String {
    let value = serde_json::to_value(value).unwrap_or_default();
    value.as_str().unwrap_or("").into()
}

/// The letter by which the two ends of a stair are matched on the map.
pub fn letter(plan: &SitePlan, index: usize) -> Option<char> {
    let is_stair = |way: &Way| way.figures.is_empty();
    let rank = plan.ways[..index].iter().filter(|it| is_stair(it)).count();
    is_stair(&plan.ways[index]).then(|| char::from(b'a' + (rank % 26) as u8))
}

struct Reader<'r> {
    world: &'r World,
    lore: &'r Lore,
    plan: &'r SitePlan,
}

/// The sheet of `plan`, which must be the one that `view` may read, without its drawing.
pub fn sheet(view: &View, lore: &Lore, plan: &SitePlan) -> PlanSheet {
    let world = view.world();
    let reader = Reader { world, lore, plan };
    let (title, subtitle, description) = reader.heading().unwrap_or_default();
    let is_master = view.audience() == Audience::GameMaster;
    let ways = |from: u32| {
        let ways = (0..plan.ways.len()).filter(|&it| is_master && plan.ways[it].from == from);
        ways.filter_map(|it| reader.way(it)).collect()
    };
    let room = |(number, room): (u32, &Room)| {
        let place = room.place.as_ref().and_then(|id| world.places.get(id));
        KeyedRoom {
            number,
            name: place.map_or_else(|| reader.written(&room.name), |it| it.name.clone()),
            aloud: place.map_or_else(|| reader.written(&room.aloud), |it| it.description.clone()),
            floor: room.floor.clone(),
            revealed: room.revealed,
            place: room.place.clone(),
            parts: reader.parts(&room.parts),
            ways: ways(number),
        }
    };
    let mut sheet = PlanSheet {
        record: RecordId {
            list: plan.list(),
            id: plan.id.clone(),
        },
        kind: plan.kind,
        title,
        subtitle,
        description,
        is_kept: false,
        level: plan.level,
        svg: String::new(),
        notes: reader.parts(&plan.notes),
        entrances: ways(0),
        rooms: (1..).zip(&plan.rooms).map(room).collect(),
    };
    if let Some(first) = sheet
        .notes
        .iter_mut()
        .find(|it| it.kind == PartKind::Feature)
    {
        first.label = reader.say("throughout", &[]);
    }
    match plan.kind {
        PlanKind::Town => leads::add_to_town(world, is_master, &mut sheet),
        _ if is_master => leads::add(world, plan, &mut sheet),
        _ => {}
    }
    sheet
}

impl Reader<'_> {
    fn say(&self, key: &str, values: &[&str]) -> String {
        say(self.world.language(), key, values)
    }

    fn written(&self, template: &str) -> String {
        written(self.world, self.lore, template)
    }

    fn heading(&self) -> Option<(String, String, String)> {
        let (world, id) = (self.world, self.plan.id.clone());
        let (name, description, facts) = if self.plan.kind == PlanKind::Town {
            let city = world.cities.get(&id.into())?;
            let kind = self.lore.word(world.language(), city.kind.token()).into();
            let realm = world.kingdoms.get(&city.kingdom).map(|it| it.name.clone());
            (&city.name, &city.description, [Some(kind), realm])
        } else {
            let place = world.places.get(&id.into())?;
            let city = world
                .cities
                .get(&place.city)
                .filter(|it| !it.name.is_empty());
            let level =
                (self.plan.level > 0).then(|| self.say("level", &[&self.plan.level.to_string()]));
            (
                &place.name,
                &place.description,
                [city.map(|it| self.say("near", &[&it.name])), level],
            )
        };
        let facts: Vec<String> = facts
            .into_iter()
            .flatten()
            .filter(|it| !it.is_empty())
            .collect();
        Some((name.clone(), facts.join(" · "), description.clone()))
    }

    fn terms(&self, difficulty: Option<Difficulty>, harm: Option<Harm>) -> String {
        let words = difficulty.map(token).into_iter().chain(harm.map(token));
        words
            .map(|it| self.say(&it, &[]))
            .collect::<Vec<_>>()
            .join("; ")
    }

    fn parts(&self, parts: &[Part]) -> Vec<KeyedPart> {
        (0..)
            .zip(parts)
            .map(|(index, part)| self.part(index, part))
            .collect()
    }

    fn part(&self, index: u32, part: &Part) -> KeyedPart {
        let monster = part
            .monster
            .as_ref()
            .and_then(|id| self.world.monsters.get(id));
        let name = monster.map_or_else(|| self.written(&part.name), |it| it.name.clone());
        let mut keyed = KeyedPart {
            index: Some(index),
            kind: part.kind,
            label: self.say(&token(part.kind), &[]),
            lead: lead(&name, part.count),
            text: self.written(&part.text),
            terms: self.terms(part.difficulty, part.harm),
            difficulty: part.difficulty,
            harm: part.harm,
            monster: part.monster.clone(),
            count: part.count,
            level: monster.map_or(part.level, |it| it.level),
            coins: part.coins,
            ..KeyedPart::default()
        };
        if let Some(monster) = monster {
            keyed.is_chief = lair::tenants(self.world, monster, self.plan.level).1;
            let weakness = Some(&monster.weakness).filter(|it| !it.is_empty());
            let weakness = weakness
                .map(|it| self.say("weakness", &[it]))
                .unwrap_or_default();
            keyed.more = format!("{} {weakness}", monster.description).trim().into();
        } else if part.kind == PartKind::Tenant {
            keyed.label = self.say("sign", &[]);
        }
        if part.coins > 0 {
            keyed.more = self.say("coins", &[&part.coins.to_string()]);
        }
        if matches!(part.kind, PartKind::Tenant | PartKind::Occupants) && part.count > 0 {
            keyed.terms = self.say("level", &[&keyed.level.to_string()]);
        }
        keyed
    }

    fn way(&self, index: usize) -> Option<KeyedWay> {
        let way = &self.plan.ways[index];
        let (to, letter) = (way.to.to_string(), letter(self.plan, index));
        let key = match way.barrier {
            _ if way.from == 0 => "way_in",
            Barrier::Secret => "secret_way",
            Barrier::Locked if lines_of(&way.figures, &["grate"]).is_empty() => "locked_door",
            Barrier::Locked => "locked_grate",
            Barrier::None if way.text.is_empty() => return None,
            Barrier::None => "stair",
        };
        Some(KeyedWay {
            number: index as u32 + 1,
            to: way.to,
            barrier: way.barrier,
            found: way.found,
            label: self.say(key, &[&to, &letter.map(String::from).unwrap_or_default()]),
            text: self.written(&way.text),
            terms: self.terms(way.difficulty, None),
            difficulty: way.difficulty,
        })
    }
}
