//! Where the party is, and its journeys.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;
use world::atlas::point_at;
use world::days::{AlmanacChange, Destination, Sky};
use world::journey::{JourneyOrder, Log, distances, preview};
use world::model::Collection::*;
use world::model::{Biome, Picture, Route};
use world::{Edit, World, travel};

use crate::worlds::*;

fn city(world: &World, row: usize) -> Destination {
    Destination::City(world.cities[row].id.clone())
}

fn log(world: &World, to: Destination) -> Log {
    preview(world, lore(), &JourneyOrder::to(to)).unwrap()
}

fn go(to: Destination) -> Edit {
    let order = JourneyOrder::to(to);
    Edit::Journey { order }
}

fn put(at: Destination) -> Edit {
    let change = AlmanacChange::Party(at);
    Edit::Almanac { change }
}

fn farthest_city(world: &World) -> Destination {
    let farthest = distances(world)
        .into_iter()
        .rfind(|it| it.record.list == Cities);
    Destination::City(farthest.unwrap().record.id.into())
}

fn aloud(log: &Log) -> String {
    let days = log.days.iter().map(|day| {
        let met = day.encounter.as_ref().map_or("", |it| &it.aloud);
        format!("{} {met} {}", day.aloud, day.evening)
    });
    format!("{} {}", log.title, Vec::from_iter(days).join("\n"))
}

#[test]
fn a_journey_is_its_preview_made_as_one_edit_that_can_be_undone() {
    let world = english(2026);
    let to = farthest_city(&world);
    let (log, mut open) = (log(&world, to.clone()), editor(world.clone()));
    let note = open.apply(lore(), go(to.clone())).unwrap().id.unwrap();
    let arrived = open.world().clone();
    let days = log.days.len() as u32;
    assert!(days > 7 && log.arrives && log.days[0].weather == world.weather().unwrap());
    assert_eq!((arrived.day(), arrived.turn()), (days, days / 7));
    assert_eq!(arrived.today().party, Some(to.clone()));
    assert!(arrived.events.len() > world.events.len());
    assert_eq!(log.days.iter().map(|it| it.km).sum::<u32>(), log.km);

    let note = arrived.notes.get(&note.into()).unwrap();
    for day in &log.days {
        assert!(note.text.contains(&day.aloud) && note.text.contains(&day.evening));
        for met in day.encounter.iter() {
            assert!(
                note.marks.notes.contains(&met.truth) && !seen_text(&arrived).contains(&met.truth)
            );
        }
    }
    assert!(self::log(&arrived, to).days.is_empty());
    assert!(open.undo() && *open.world() == world);
}

#[test]
fn between_cities_it_takes_the_gazetteer_s_days_and_longer_only_in_bad_weather() {
    let (mut fair, mut delayed) = (0, 0);
    for seed in 1..4 {
        let mut world = english(seed);
        for row in 0..world.routes.len() {
            world.routes[row].closed_by = None;
        }
        for each in distances(&world)
            .iter()
            .filter(|it| it.record.list == Cities && (1..8).contains(&it.days))
        {
            let way = travel(&world, &world.cities[0].id, &each.record.id.clone().into()).unwrap();
            for wait in [0, 35] {
                let world = edited(&world, [Edit::Wait { days: wait }]);
                let log = log(&world, Destination::City(each.record.id.clone().into()));
                let paces = || {
                    log.days
                        .iter()
                        .flat_map(|it| [false, true].map(|sea| it.weather.sky.pace(sea)))
                };
                if world.routes.iter().any(|it| it.closed_by.is_some()) {
                    continue;
                }
                assert_eq!((each.km, each.days, log.km), (way.km, way.days, way.km));
                if paces().all(|it| it == 100) {
                    assert_eq!(log.days.len() as u32, way.days);
                    fair += 1;
                }
                delayed += u32::from(log.days.len() as u32 > way.days);
            }
        }
    }
    assert!(fair > 0 && delayed > 0, "{fair} {delayed}");
}

#[test]
fn the_weather_sets_the_day_s_march_on_a_picture_too() {
    let picture = Edit::Backdrop {
        picture: Picture::from_file(b"\x89PNG").unwrap(),
        pixels: [900, 600],
        km: 1_800,
    };
    let world = edited(&english(4), [picture, put(Destination::Point([0.0, 0.5]))]);
    let log = log(&world, Destination::Point([1.0, 0.5]));
    assert_eq!((log.km, log.arrives), (1_800, true));
    let mut skies = BTreeSet::new();
    for day in &log.days[..log.days.len() - 1] {
        // A fair day's march is 30 km.
        let km = match day.weather.sky {
            Sky::Clear | Sky::Cloud | Sky::Wind => 30.0,
            Sky::Rain => 25.5,
            Sky::Fog | Sky::Heat => 22.5,
            Sky::Snow => 18.0,
            Sky::Storm => 15.0,
            Sky::Dust => 12.0,
            Sky::Blizzard => 6.0,
        };
        assert!((day.km as f32 - km).abs() <= 1.0, "{}", day.conditions);
        skies.insert(km as u32);
    }
    assert!(skies.len() > 1);
    // Nothing is known of a picture's land, so none is named.
    assert!(
        log.days
            .iter()
            .all(|it| it.conditions.starts_with("On the way"))
    );
}

#[test]
fn a_party_can_stop_short_and_go_on() {
    let world = english(7);
    let to = farthest_city(&world);
    let order = JourneyOrder {
        days: Some(3),
        ..JourneyOrder::to(to.clone())
    };
    let part = preview(&world, lore(), &order).unwrap();
    assert!(!part.arrives && part.days == log(&world, to.clone()).days[..3]);
    let camped = edited(&world, [Edit::Journey { order }]);
    assert_eq!(camped.day(), 3);
    assert_eq!(edited(&camped, [go(to.clone())]).today().party, Some(to));
}

#[test]
fn a_closed_road_is_gone_round_or_else_met() {
    let world = english(2026);
    let event = json!({ "titulo": "The bridge is down", "duracao_turnos": 50 });
    let mut open = editor(world.clone());
    let event = open.apply(lore(), add(Events, event)).unwrap().id;
    let close = |route: &Route| {
        let closing = update(Routes, &route.id, json!({ "fechada_por": event }));
        edited(
            open.world(),
            [closing, put(Destination::City(route.a.clone()))],
        )
    };
    let has_a_detour = |route: &&Route| {
        let round = travel(&close(route), &route.a, &route.b).unwrap();
        route.closed_by.is_none() && !round.blocked && round.days > route.days
    };
    let route = world.routes.iter().find(has_a_detour).unwrap();
    let (closed, to) = (close(route), Destination::City(route.b.clone()));
    let is_met = |log: &Log| {
        let mut met = log.days.iter().flat_map(|it| &it.encounter);
        met.any(|it| it.facts.join("").contains("The bridge is down"))
    };
    let round = log(&closed, to.clone());
    assert!(round.has_closed_shortcut && round.km != route.km && !is_met(&round));
    assert!(round.notes[0].contains("The bridge is down"));
    let order = JourneyOrder {
        closed_roads: true,
        ..JourneyOrder::to(to)
    };
    let through = preview(&closed, lore(), &order).unwrap();
    assert!(through.km == route.km && through.days.len() as u32 > route.days && is_met(&through));
}

#[test]
fn a_lair_s_monster_is_met_only_while_it_lives_there_and_arriving_reveals_only_the_lair() {
    let world = english(2026);
    let lair = world
        .places
        .iter()
        .find(|it| it.monster.is_some() && it.cell.is_some())
        .unwrap();
    let to = Destination::Place(lair.id.clone());
    let is_met = |world: &World| {
        let world = edited(world, [put(Destination::City(lair.city.clone()))]);
        (0..8).any(|variant| {
            let order = JourneyOrder {
                variant,
                ..JourneyOrder::to(to.clone())
            };
            let log = preview(&world, lore(), &order).unwrap();
            let mut met = log.days.iter().flat_map(|it| &it.encounter);
            met.any(|it| it.monster == lair.monster && it.truth.contains(&lair.name))
        })
    };
    let cleared = edited(
        &world,
        [update(Places, &lair.id, json!({ "monstro_id": null }))],
    );
    assert!(is_met(&world) && !is_met(&cleared));
    let shown = seen(&edited(&world, [go(to)]));
    assert!(shown.places.get(&lair.id).unwrap().monster.is_none());
    assert_eq!(shown.today().place, lair.name);
}

#[test]
fn the_party_moves_with_its_city_and_stays_where_that_stood_if_it_is_deleted() {
    let world = english(2026);
    let (id, map) = (world.cities[1].id.clone(), world.map.clone().unwrap());
    let lair = world.places.iter().find(|it| it.cell.is_some()).unwrap();
    let spot = world.locate(&Destination::Place(lair.id.clone())).unwrap();
    let [x, y] = point_at(&map, spot.shares(&map));
    let moved = edited(
        &world,
        [
            put(city(&world, 1)),
            Edit::MoveCity {
                id: id.clone(),
                x,
                y,
            },
        ],
    );
    assert_eq!(moved.party_position().unwrap().cell, spot.cell);
    let left = edited(&moved, [delete(Cities, &id)]);
    let position = read(&json(&left)).party_position().unwrap();
    assert_eq!((position.city, position.cell), (None, spot.cell));
    assert!(log(&left, city(&left, 0)).arrives);

    // So does a party that nobody has placed.
    let left = edited(&world, [delete(Cities, &world.cities[0].id)]);
    assert_eq!(
        left.party_position().map(|it| it.cell),
        world.cities[0].cell
    );
}

#[test]
fn the_open_sea_is_reached_by_boat_and_a_point_off_the_map_is_refused() {
    let world = english(11);
    let log = log(&world, Destination::Point([0.0, 0.0]));
    assert_eq!(world.map.as_ref().unwrap().biome(0), Biome::Sea);
    assert!(log.arrives && log.days.last().unwrap().conditions.starts_with("Sea"));
    for point in [[1.01, 0.5], [0.5, f32::NAN]] {
        let refusal = editor(world.clone())
            .apply(lore(), go(Destination::Point(point)))
            .unwrap_err();
        assert!(refusal.to_string().contains("off the map"));
    }
}

#[test]
fn the_next_journey_tells_other_encounters() {
    let world = english(8);
    let to = farthest_city(&world);
    let order = |to| JourneyOrder {
        days: Some(7),
        ..JourneyOrder::to(to)
    };
    let titles = |world: &World, to| {
        let days = preview(world, lore(), &order(to)).unwrap().days.into_iter();
        BTreeSet::from_iter(days.filter_map(|it| Some(it.encounter?.title)))
    };
    let there = edited(
        &world,
        [Edit::Journey {
            order: order(to.clone()),
        }],
    );
    let (out, back) = (titles(&world, to), titles(&there, city(&world, 0)));
    assert!(
        out.len() > 3 && out.intersection(&back).count() <= 1,
        "{out:?} {back:?}"
    );
}

#[test]
fn what_is_read_aloud_never_mentions_the_game_master_s_values() {
    let entries = include_str!("../../../../../content/days/encounters.toml").lines();
    let lines = include_str!("../../../../../content/days/roads.toml").lines();
    let aloud = entries.filter(|it| it.starts_with("aloud")).chain(lines);
    for line in aloud.filter(|it| !it.starts_with('#')) {
        let values = "lair monster npc other event quest tie scheme lead".split(' ');
        for value in values {
            let forms = ["}", "."].map(|end| format!("{{${value}{end}"));
            assert!(forms.iter().all(|it| !line.contains(it)), "{line}");
        }
    }
}

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn any_journey_has_unlike_days_and_tells_no_secret(
        seed in 0..1_000_u64, turns in 0..30_u32, hidden in 1..12_usize, x in 0.2..0.8_f32, y in 0.2..0.8_f32,
    ) {
        let world = in_both_languages(seed)[seed as usize % 2].clone();
        let world = after(world, turns);
        let (town, realm) = (world.cities[hidden].clone(), world.kingdoms[3].clone());
        let world = edited(&world, [hide(Cities, &town.id), hide_field(Kingdoms, &realm.id, "nome")]);
        for to in [Destination::Point([x, y]), city(&world, hidden)] {
            let log = log(&world, to.clone());
            let arrived = edited(&world, [go(to)]);
            let told = aloud(&log);
            prop_assert!(log.arrives && !told.contains(['{', '|']) && !told.contains(" ."), "{}", told);
            prop_assert!(!told.contains(&town.name) && !told.contains(&realm.name), "{}", told);
            for list in [Npcs, Places, Monsters, Factions] {
                let is_unknown = |&row: &usize| !arrived.is_known(list, row);
                for row in (0..arrived.count(list)).filter(is_unknown) {
                    let name = arrived.record(list, row).label();
                    let has_namesake = (0..arrived.count(list))
                        .any(|it| !is_unknown(&it) && arrived.record(list, it).label() == name);
                    prop_assert!(has_namesake || !told.contains(name), "{} in {}", name, told);
                }
            }
            let days = BTreeSet::from_iter(log.days.iter().map(|it| (&it.aloud, &it.evening)));
            prop_assert_eq!(days.len(), log.days.len());
            prop_assert!(log.days.iter().all(|it| !it.aloud.is_empty() && !it.evening.is_empty()));
            let mut met = log.days.iter().flat_map(|it| &it.encounter);
            prop_assert!(met.all(|it| it.choices.len() == 3));
        }
    }
}

#[test]
fn the_manuals_own_encounter_is_met_and_may_not_say_a_secret_aloud() {
    let manual = include_str!("../../../../../docs/world/journeys.md");
    let file = manual
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let own = lore().extended([("own.toml", &*file.repeat(40))]).unwrap();
    let world = english(2026);
    let log = preview(&world, &own, &JourneyOrder::to(farthest_city(&world))).unwrap();
    assert!(aloud(&log).contains("is selling the same map"));
    for (from, to, cause) in [
        ("A pedlar", "{$monster}", "players would hear it"),
        ("truth =", "truths =", "has no `truth`"),
    ] {
        let refusal = lore()
            .extended([("own.toml", &*file.replace(from, to))])
            .err()
            .unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
