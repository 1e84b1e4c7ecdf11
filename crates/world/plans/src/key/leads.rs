//! What the story has put in a lair: clues to a scheme, a villain, and news of who lives there.
//! These change from turn to turn, so a plan keeps only where they would be.

use world::model::{ClueId, Collection, PartKind, Place, SitePlan};
use world::{Lead, World};

use super::{KeyedPart, PlanSheet};
use crate::content::say;
use crate::lair::den;

/// How many wordings words.toml has of a note that points to a person, and of one to a place.
const NOTES: u32 = 4;

pub fn add(world: &World, plan: &SitePlan, sheet: &mut PlanSheet) {
    let Some(place) = world.places.get(&plan.id.clone().into()) else {
        return;
    };
    let say = |key: &str, values: &[&str]| say(world.language(), key, values);
    let mut clues = clues(world, place).into_iter();
    for room in &mut sheet.rooms {
        let stored = &plan.rooms[room.number as usize - 1].parts;
        room.parts.retain_mut(|part| {
            if part.kind != PartKind::Clue || part.index.is_some_and(|it| stored[it as usize].typed)
            {
                return true;
            }
            match clues.next() {
                // A scheme's own clue says how it is found. Only a note needs the hiding place.
                Some(clue) if clue.clue.is_some() => *part = clue,
                Some(note) => part.more = note.more,
                None => return false,
            }
            true
        });
    }
    for clue in clues {
        let rooms = sheet.rooms.iter_mut().skip(1);
        let emptiest = rooms.min_by_key(|it| it.parts.len());
        emptiest
            .map_or(&mut sheet.notes, |it| &mut it.parts)
            .push(clue);
    }
    let den = sheet.rooms.get_mut(den(plan)).map(|it| &mut it.parts);
    let Some(den) = den else { return };
    if let Some(scheme) = world.scheme_based_at(&place.id) {
        let villain = scheme.villain.as_ref().and_then(|id| world.npcs.get(id));
        let villain = villain.filter(|it| it.is_at_large());
        let aides = scheme
            .lieutenants
            .iter()
            .filter_map(|id| world.npcs.get(id));
        let aides: Vec<&str> = aides
            .filter(|it| it.is_at_large())
            .map(|it| &*it.name)
            .collect();
        let facts = [
            ("base_goal", &scheme.goal),
            ("base_aides", &aides.join(", ")),
            ("base_terms", &scheme.terms),
        ];
        let facts = facts.into_iter().filter(|it| !it.1.is_empty());
        let facts: Vec<String> = facts
            .map(|(key, text)| say(key, &[text.trim_end_matches('.')]))
            .collect();
        den.insert(
            den.len().min(1),
            KeyedPart {
                kind: PartKind::Person,
                label: say("base", &[]),
                lead: villain
                    .map(|it| format!("{}.", it.name))
                    .unwrap_or_default(),
                more: facts.join(" "),
                npc: villain.map(|it| it.id.clone()),
                count: u32::from(villain.is_some()),
                level: plan.level,
                ..KeyedPart::default()
            },
        );
    }
    let latest = world.lair_history(&place.id).pop();
    let news = latest.filter(|it| it.now.map(|it| &it.id) == place.monster.as_ref());
    let news = news.map(|it| it.event.description.clone());
    let news = news.or_else(|| place.monster.is_none().then(|| say("empty", &[])));
    sheet.notes.extend(news.map(|more| KeyedPart {
        kind: PartKind::Tenant,
        label: say("lately", &[]),
        more,
        ..KeyedPart::default()
    }));
}

/// Adds to each place its keeper and, for the game master, the clues that lie there.
pub fn add_to_town(world: &World, is_master: bool, sheet: &mut PlanSheet) {
    for room in &mut sheet.rooms {
        let Some(place) = room.place.as_ref().and_then(|id| world.places.get(id)) else {
            continue;
        };
        let keeper = place.keeper.as_ref().and_then(|id| world.npcs.get(id));
        room.parts.extend(
            keeper
                .filter(|it| it.is_at_large() && !it.name.is_empty())
                .map(|npc| KeyedPart {
                    kind: PartKind::Person,
                    label: say(world.language(), "keeper", &[]),
                    lead: format!("{}.", npc.name),
                    npc: Some(npc.id.clone()),
                    ..KeyedPart::default()
                }),
        );
        let leads = if is_master {
            world.leads_at(&place.id)
        } else {
            Vec::new()
        };
        room.parts.extend(
            leads
                .into_iter()
                .map(|it| clue(world, it.clue.text.clone(), Some(it.id))),
        );
    }
}

fn clue(world: &World, more: String, clue: Option<ClueId>) -> KeyedPart {
    KeyedPart {
        kind: PartKind::Clue,
        label: say(world.language(), "pista", &[]),
        more,
        clue,
        ..KeyedPart::default()
    }
}

/// The clues that lie here or, if there are none, a note that points to one that lies elsewhere.
fn clues(world: &World, place: &Place) -> Vec<KeyedPart> {
    let own = world.leads_at(&place.id).into_iter();
    let own: Vec<_> = own
        .map(|it| clue(world, it.clue.text.clone(), Some(it.id)))
        .collect();
    if !own.is_empty() {
        return own;
    }
    let pointer = |lead: &Lead| {
        let npc = lead
            .clue
            .npc
            .as_ref()
            .and_then(|id| world.npcs.get(id))
            .filter(|it| it.is_at_large());
        let spot = lead.clue.place.as_ref().and_then(|id| world.places.get(id));
        let (key, name, city) = match npc {
            Some(npc) => ("note_person", &npc.name, &npc.city),
            None => spot.map(|it| ("note_place", &it.name, &it.city))?,
        };
        Some((
            key,
            name.clone(),
            world.row_of(Collection::Cities, city.as_ref())?,
            lead.scheme.title.clone(),
        ))
    };
    let mut pointers: Vec<_> = world
        .leads()
        .iter()
        .filter(|it| !it.clue.found)
        .filter_map(pointer)
        .collect();
    if pointers
        .iter()
        .any(|it| world.cities[it.2].id == place.city)
    {
        pointers.retain(|it| world.cities[it.2].id == place.city);
    }
    let mut dice = world.dice().stream("notes").stream(place.id.as_ref());
    let note = dice.pick(&pointers).map(|(key, name, city, title)| {
        let key = format!("{key}_{}", dice.below(NOTES));
        let note = say(world.language(), &key, &[name, &world.cities[*city].name]);
        clue(
            world,
            say(world.language(), "points_on", &[&note, title]),
            None,
        )
    });
    note.into_iter().collect()
}
