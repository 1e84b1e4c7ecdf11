//! The part of a day that is read aloud: its sky, its land, what is passed, and its night.

use super::surroundings::Surroundings;
use super::teller::{Scene, Teller};
use crate::geography::Grid;
use crate::model::*;

/// A day tells of at most this many named things, besides the cities that it goes through.
const MAX_SIGHTS: usize = 2;
/// A named region can be made out this far away in good weather.
const HORIZON_KM: f32 = 40.0;
/// The horizon is never more cells away than this, however small they are.
const MAX_HORIZON_CELLS: f32 = 12.0;

pub fn daytime(around: &Surroundings, teller: &mut Teller) -> String {
    let (world, scene, stretch) = (around.world, &around.scene, around.stretch);
    let mut lines = Vec::new();
    let left = (stretch.from.city.as_ref()).and_then(|id| around.seen.cities.get(id));
    if let Some(city) = left.filter(|_| around.earlier.is_empty()) {
        let scene = scene.clone().words("city", &city.name);
        lines.extend(teller.say(world, &scene.flag_if("ruined", city.ruined), "road_leave"));
    }
    let is_dry = |cell: Cell| around.map.biome(cell).is_land();
    // A day that is mostly spent afloat tells first of the port and of going aboard.
    let mut shore = cities_passed(around, teller);
    if is_dry(stretch.from.cell) && !is_dry(stretch.to.cell) && left.is_none() {
        let is_lane = stretch
            .steps
            .iter()
            .any(|it| it.is_afloat && it.route.is_some());
        let scene = scene.clone().flag_if("lane", is_lane);
        shore.extend(teller.say_anyway(world, &scene, "road_embark"));
        if around.is_afloat {
            lines.append(&mut shore);
        }
    }
    let sky = format!("road_{}", stretch.weather.sky.key());
    lines.extend(teller.say_anyway(world, scene, &sky));
    let mut land = teller.say(world, scene, &format!("road_{}", around.land));
    if land.is_none() && !around.is_afloat {
        land = teller.say(world, scene, "road_unknown");
    }
    let sights = landmarks(around, teller);
    let told = sights.len() + usize::from(land.is_some());
    lines.extend(land);
    let part = match around.is_afloat {
        true => "road_aboard",
        false => "road_wayside",
    };
    lines.extend(match told {
        0 => teller.say_anyway(world, scene, part),
        1 if !around.is_hemmed_in() => teller.say(world, scene, part),
        _ => None,
    });
    lines.extend(sights);
    lines.append(&mut shore);
    if !is_dry(stretch.from.cell) && is_dry(stretch.to.cell) && stretch.to.city.is_none() {
        lines.extend(teller.say_anyway(world, scene, "road_ashore"));
    }
    lines.join(" ")
}

/// A line for each city that the party goes through without stopping.
fn cities_passed(around: &Surroundings, teller: &mut Teller) -> Vec<String> {
    let stretch = around.stretch;
    let passed = stretch.steps[..stretch.finished].iter();
    (passed.filter(|step| step.city != stretch.to.city))
        .filter_map(|step| around.seen.cities.get(step.city.as_ref()?))
        .filter_map(|city| teller.say_anyway(around.world, &in_city(around, city), "road_through"))
        .collect()
}

/// The lines for the named things that the party has not been told of yet, the weightiest first.
fn landmarks(around: &Surroundings, teller: &mut Teller) -> Vec<String> {
    let (map, here) = (around.map, around.stretch.to.cell);
    let day = around.earlier.len();
    let mut sights: Vec<(String, &str, Scene)> = Vec::new();
    sights.extend((around.feast()).map(|scene| (format!("feast {day}"), "road_feast", scene)));
    sights.extend((around.border()).map(|scene| (format!("border {day}"), "road_border", scene)));
    sights.extend((around.ruin()).map(|(id, scene)| (format!("ruin {id}"), "road_ruin", scene)));
    sights
        .extend((around.river()).map(|(row, scene)| (format!("river {row}"), "road_river", scene)));
    let underfoot = around
        .cells
        .iter()
        .filter(|&&cell| map.biome(cell).is_land() != around.is_afloat);
    for row in underfoot.filter_map(|&cell| around.landmarks.region(map, cell)) {
        sights.extend((around.in_region(row)).map(|it| (format!("in {row}"), "road_region", it)));
    }
    let horizon = (HORIZON_KM / map.km_per_cell as f32).min(MAX_HORIZON_CELLS);
    for (row, offset) in around.landmarks.in_sight(map, here, horizon) {
        let is_entered =
            |subject: &str| teller.has_met(subject) || sights.iter().any(|it| it.0 == subject);
        if offset.length() > 1.5 && !is_entered(&format!("in {row}")) {
            let side = around.world.direction(offset);
            let scene = around.in_region(row).map(|it| it.words("side", &side));
            sights.extend(scene.map(|it| (format!("afar {row}"), "road_afar", it)));
        }
    }
    let by_sea = |&cell: &Cell| {
        Grid::of(map)
            .neighbours(cell)
            .any(|it| map.biome(it) == Biome::Sea)
    };
    if !around.is_afloat && around.cells.iter().filter(|cell| by_sea(cell)).count() > 2 {
        sights.push((
            format!("coast {}", day / 3),
            "road_coast",
            around.scene.clone(),
        ));
    }

    let mut lines = Vec::new();
    for (subject, part, scene) in sights {
        if lines.len() < MAX_SIGHTS
            && !teller.has_met(&subject)
            && let Some(line) = teller.say_anyway(around.world, &scene, part)
        {
            teller.meets(&subject);
            lines.push(line);
        }
    }
    lines
}

/// The scene in a city of the players' view.
fn in_city(around: &Surroundings, city: &City) -> Scene {
    let (now, is_shown) = (&city.now, !city.marks.hides("situacao"));
    (around.scene.clone().words("city", &city.name))
        .flag_if("ruined", city.ruined)
        .flag_if("small", (1..1_000).contains(&city.population))
        .flag_if("hungry", is_shown && now.food < 35)
        .flag_if("restless", is_shown && now.unrest > 50)
        .flag_if("unsafe", is_shown && now.safety < 32)
        .flag_if("rich", is_shown && now.prosperity > 65)
}

pub fn evening(around: &Surroundings, teller: &mut Teller) -> String {
    let (world, seen, scene, to) = (around.world, around.seen, &around.scene, &around.stretch.to);
    let mut lines = Vec::new();
    if let Some(city) = to.city.as_ref().and_then(|id| seen.cities.get(id)) {
        let scene = in_city(around, city);
        lines.extend(teller.say_anyway(world, &scene, "road_gate"));
        if !city.ruined {
            lines.push(city.description.clone());
        }
        let row = world.cities.position(&city.id);
        let mut events = row.into_iter().flat_map(|row| around.events_in(row));
        lines.extend(events.find_map(|it| Some(seen.events.get(&it.id)?.description.clone())));
        let welcome = seen.welcome(teller.lore, city);
        if welcome.standing != crate::Standing::Strangers && !city.ruined {
            lines.push(welcome.text);
        }
        if !around.stretch.ahead.is_empty() {
            let mood = teller.say(world, &scene, "road_mood");
            lines.extend(mood.or_else(|| teller.say(world, &scene, "road_inn")));
        }
    } else if around.stretch.ahead.is_empty() {
        let lair = to.lair.as_ref().and_then(|id| seen.places.get(id));
        let name = lair.map_or(String::new(), |it| format!("{} {}", it.article, it.name));
        let named = scene.clone().words("place", name.trim());
        let line = teller.say_anyway(world, &named, "road_lair");
        lines.extend(line.or_else(|| teller.say_anyway(world, scene, "road_end")));
        lines.extend(lair.map(|it| it.description.clone()));
    } else {
        let is_aboard = !around.map.biome(to.cell).is_land();
        let part = if is_aboard { "road_watch" } else { "road_camp" };
        lines.extend(teller.say_anyway(world, scene, part));
        if let Some(scene) = around.full_moon() {
            lines.extend(teller.say(world, &scene, "road_moon"));
        }
        if let Some(lair) = around
            .noticed_lairs()
            .find(|it| around.tenant(it).is_some())
            && teller.meets(&format!("heard {}", lair.row))
        {
            lines.extend(teller.say(world, &around.by_lair(lair), "road_sign"));
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.join(" ")
}
