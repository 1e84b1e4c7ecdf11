//! What players get of an evening: cards for their phones, and the second window. All of it is
//! read from their view.

use plans::{PlanOptions, PlanSheet};
use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::entries::EntryWriter;
use world::model::*;
use world::{Audience, Lore, Narrator, Passage, RecordId, View, World, atlas};

use crate::content::{PARTS, joined, record, say, sentence, told};
use crate::hooks::is_party_at;

/// A record or a handout, as a few lines.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Card {
    pub title: String,
    pub paragraphs: Vec<String>,
}

/// What the game master has put on the second window.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct StageOrder {
    /// A lair or a city. A lair is shown only once the party is there, or has seen a room of it.
    pub site: Option<RecordId>,
    /// The room to describe, by its number on the game master's map.
    pub room: Option<u32>,
}

/// The second window.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Stage {
    /// The date and the weather.
    pub today: String,
    pub svg: String,
    pub caption: Option<Card>,
}

/// A record as `view` has it, or `None` if it has no such record. A quest is its giver's notice.
pub fn card(view: &View, lore: &Lore, id: &RecordId) -> Option<Card> {
    let world = view.world();
    let row = world.row_of(id.list, &id.id)?;
    let mut card = match id.list {
        Collection::Quests => notice(world, lore, &world.quests[row]),
        Collection::Npcs => {
            let npc = &world.npcs[row];
            let home = world.cities.get(&npc.city).map_or("", |it| &it.name);
            let who = sentence(&joined(&[&npc.trade, home], ", "));
            Card {
                title: npc.name.clone(),
                paragraphs: vec![who, sentence(&npc.look), sentence(&npc.manner)],
            }
        }
        list => {
            let entry = EntryWriter::new(view, lore).entry(list, row);
            Card {
                title: entry.title,
                paragraphs: vec![entry.text],
            }
        }
    };
    card.paragraphs.retain(|it| !it.is_empty());
    Some(card)
}

fn notice(world: &World, lore: &Lore, quest: &Quest) -> Card {
    // The players' view has no seed.
    let dice = Dice::new(0)
        .stream(&world.metadata.name)
        .stream(quest.id.as_ref());
    let mut narrator = Narrator::new(&PARTS, dice);
    let mut passage = Passage::new(world, lore, &mut narrator);
    let place = quest.place.as_ref().and_then(|id| world.places.get(id));
    passage.flag(if place.is_some_and(Place::is_lair) {
        "lair"
    } else {
        "town"
    });
    let unless_empty = |key, value: &str| match value {
        "" => String::new(),
        _ => say(world, key, &[value.trim_end_matches('.')]),
    };
    let deadline = quest
        .deadline
        .filter(|_| quest.state == QuestState::Available);
    let deadline = deadline
        .map(|it| world.date_of_turn(it))
        .unwrap_or_default();
    let terms = [
        unless_empty("notice_reward", &quest.reward),
        unless_empty("notice_by", &deadline),
    ];
    let giver = quest.giver.as_ref().and_then(|id| world.npcs.get(id));
    let city = world.cities.get(giver.map_or(&quest.city, |it| &it.city));
    let [name, trade] = giver.map_or(["", ""], |it| [&it.name, &it.trade].map(|it| &**it));
    let signature = joined(&[name, trade, city.map_or("", |it| &it.name)], ", ");
    Card {
        title: quest.title.clone(),
        paragraphs: vec![
            joined(
                &[
                    &told(&mut passage, "notice_call"),
                    &sentence(&quest.objective),
                ],
                " ",
            ),
            joined(&[&terms[0], &terms[1]], " "),
            unless_empty("notice_signed", &signature),
            told(&mut passage, "notice_postscript"),
        ],
    }
}

/// The players' copy of a plan. `plans` draws and writes it from their view.
pub fn players_sheet(
    world: &World,
    lore: &Lore,
    site: &RecordId,
    black_and_white: bool,
) -> Option<PlanSheet> {
    let options = PlanOptions {
        for_players: true,
        black_and_white,
        ..PlanOptions::default()
    };
    plans::sheet(world, lore, site, options).ok()
}

/// How many of a lair's rooms up to `last` have been revealed.
pub fn revealed_rooms(world: &World, site: &RecordId, last: u32) -> usize {
    let rooms = world
        .plan(site.list, &site.id)
        .map_or(&[][..], |it| &it.rooms);
    rooms
        .iter()
        .take(last as usize)
        .filter(|it| it.revealed)
        .count()
}

pub fn stage(world: &World, lore: &Lore, order: &StageOrder) -> Stage {
    let view = world.view(Audience::Players);
    let (seen, today) = (view.world(), view.world().today());
    let is_reached = |site: &&RecordId| match site.list {
        Collection::Cities => true,
        _ => is_party_at(world, site) || revealed_rooms(world, site, u32::MAX) > 0,
    };
    let town = seen
        .party_city()
        .map(|it| record(Collection::Cities, &it.id));
    let mut sites = order.site.iter().filter(is_reached).chain(&town);
    let sheet = sites.find_map(|site| players_sheet(world, lore, site, false));
    let caption = sheet.as_ref().zip(order.room).and_then(|(sheet, room)| {
        // The players' copy has only the revealed rooms, and numbers them anew.
        let before = revealed_rooms(world, &sheet.record, room.saturating_sub(1));
        let is_revealed = revealed_rooms(world, &sheet.record, room) > before;
        let room = sheet.rooms.get(before).filter(|_| is_revealed)?;
        Some(Card {
            title: room.name.clone(),
            paragraphs: vec![room.aloud.clone()],
        })
    });
    let atlas = || atlas::svg(&view, lore, false).unwrap_or_default();
    Stage {
        today: joined(&[&today.date_text, &today.weather_text], " · "),
        svg: sheet.map_or_else(atlas, |it| it.svg),
        caption,
    }
}
