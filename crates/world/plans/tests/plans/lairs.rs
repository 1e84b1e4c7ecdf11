//! A lair can be walked and run, and suits what it is.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use world::model::{Barrier, PartKind, PlanKind};

use crate::sweep::ensure;
use crate::*;

const FLOORS: [&str; 5] = ["floor", "deck", "yard", "vault", "cave"];

/// The rooms that a party gets to from the front door, using each key and hint that it comes upon.
fn walk(plan: &SitePlan, finds_secrets: bool) -> BTreeSet<u32> {
    let mut rooms = BTreeSet::from([plan.ways[0].to]);
    for _ in 0..plan.rooms.len() * 2 {
        for (number, way) in (1..).zip(&plan.ways).filter(|it| it.1.from != 0) {
            let mut parts = rooms.iter().flat_map(|&it| &plan.room(it).unwrap().parts);
            let has_hint = parts.clone().any(|it| it.kind == PartKind::Hint);
            let is_open = match way.barrier {
                Barrier::None => true,
                Barrier::Secret => finds_secrets,
                Barrier::Locked => {
                    parts.any(|it| it.opens == number && (it.kind == PartKind::Key || has_hint))
                }
            };
            if is_open && (rooms.contains(&way.from) || rooms.contains(&way.to)) {
                rooms.extend([way.from, way.to]);
            }
        }
    }
    rooms
}

pub fn check(world: &World, record: &RecordId) -> Result<(), String> {
    let plan = plan(world, record);
    let (count, entrances) = (
        plan.rooms.len(),
        plan.ways.iter().filter(|it| it.from == 0).count(),
    );
    ensure!((5..=12).contains(&count), "{count} rooms");
    ensure!(
        entrances >= 2 && plan.ways[0].from == 0,
        "{entrances} ways in"
    );
    ensure!(plan.ways.len() - entrances >= count, "no loop");
    ensure!(walk(&plan, true).len() == count, "a room cannot be reached");
    let vaults = plan
        .rooms
        .iter()
        .filter(|it| it.template.ends_with("vault"))
        .count();
    ensure!(
        walk(&plan, false).len() == count - vaults,
        "a key lies behind its lock, or a plain room behind a secret"
    );

    let way = plans::way_to_den(&plan);
    ensure!(way.len() >= 3, "the den is by the door: {way:?}");
    let open = plans::rooms_before(&plan, u32::MAX);
    ensure!(
        way[0] == plan.ways[0].to && way.iter().all(|it| open.contains(it)),
        "the monster cannot walk out: {way:?}"
    );
    let den = lines(
        &plan.rooms[way[way.len() - 1] as usize - 1].figures,
        &FLOORS,
    )[0];
    let sides = den.iter().zip(den.iter().cycle().skip(1));
    let squares = sides.map(|(a, b)| a.perp_dot(*b)).sum::<f32>().abs() / 2.0 / 400.0;
    ensure!(squares >= 42.0, "the den has only {squares} squares");
    let streams = plan
        .ways
        .iter()
        .flat_map(|it| lines(&it.figures, &["stream"]));
    ensure!(
        streams.flatten().all(|&it| !is_inside(den, it)),
        "a stream runs into the den"
    );
    for doorway in plan
        .ways
        .iter()
        .filter(|it| [it.from, it.to].contains(&way[way.len() - 1]))
    {
        let is_built = !lines(&doorway.figures, &["floor"]).is_empty();
        let is_shut = !lines(&doorway.figures, &["door"]).is_empty();
        ensure!(
            !is_built || is_shut,
            "the den can be seen from the next room"
        );
    }
    for way in plan.ways.iter().filter(|it| it.barrier == Barrier::Secret) {
        let is_built = !lines(&way.figures, &["floor"]).is_empty();
        let door = lines(&way.figures, &["door"])[0];
        ensure!(
            !is_built || door[0].distance(door[1]) < 30.0,
            "double doors are secret"
        );
    }
    let puzzles = plan.rooms.iter().flat_map(|it| &it.parts);
    for puzzle in puzzles.filter(|it| it.kind == PartKind::Puzzle && it.opens > 0) {
        let beyond = plan.ways[puzzle.opens as usize - 1].to;
        ensure!(!open.contains(&beyond), "a puzzle guards nothing");
    }
    let low = plans::way_to_earth(&plan, world.language());
    let floor = |way: &[u32]| &*plan.rooms[way[way.len() - 1] as usize - 1].floor;
    let is_upstairs = ["Upstairs", "Andar de cima"].contains(&floor(&low));
    ensure!(
        low.len() >= 3 && low[0] == way[0] && !is_upstairs,
        "no way to the earth: {low:?}"
    );

    // The drawing joins the rooms that the key says it does, and no others.
    for way in &plan.ways {
        for (number, room) in (1..).zip(&plan.rooms) {
            let floor = lines(&room.figures, &FLOORS)[0];
            let is_end = [way.from, way.to].contains(&number);
            for band in lines(&way.figures, &FLOORS) {
                let half = band.len() / 2;
                let end = if number == way.from {
                    [0, band.len() - 1]
                } else {
                    [half - 1, half]
                };
                ensure!(
                    !is_end || end.iter().all(|&it| is_inside(floor, band[it])),
                    "{}-{} stops short of {number}",
                    way.from,
                    way.to
                );
                ensure!(
                    is_end || band.iter().all(|&it| !is_inside(floor, it)),
                    "{}-{} breaks into {number}",
                    way.from,
                    way.to
                );
            }
        }
    }
    for (index, room) in plan.rooms.iter().enumerate() {
        let floor = lines(&room.figures, &FLOORS)[0];
        let mut others = plan.rooms[..index]
            .iter()
            .flat_map(|it| lines(&it.figures, &FLOORS)[0]);
        ensure!(
            others.all(|&it| !is_inside(floor, it)),
            "room {} overlaps another",
            index + 1
        );
        ensure!(
            is_inside(floor, lines(&room.figures, &["number"])[0][0]),
            "the number {} is outside its room",
            index + 1
        );
    }

    let holding = |kind| {
        plan.rooms
            .iter()
            .filter(move |room| room.parts.iter().any(|it| it.kind == kind))
    };
    use PartKind::*;
    for kind in [
        Tenant, Occupants, Person, Trap, Puzzle, Hint, Trace, Clue, Treasure,
    ] {
        ensure!(holding(kind).count() > 0, "no {kind:?}");
    }
    ensure!(
        holding(Puzzle).all(|room| room.parts.iter().all(|it| it.kind != Hint)),
        "a hint lies beside its puzzle"
    );
    let names: BTreeSet<_> = plan.rooms.iter().map(|it| &it.name).collect();
    ensure!(
        names.len() == count && plan.rooms.iter().all(|it| it.aloud.len() > 20),
        "a room has no words of its own"
    );
    ensure!(
        plan.ways
            .iter()
            .all(|it| it.barrier == Barrier::None && it.from != 0 || !it.text.is_empty()),
        "a way has no words"
    );
    Ok(())
}

#[test]
fn a_lair_takes_the_shape_of_what_it_is_called() {
    use PlanKind::*;
    let world = forged(2);
    let lair = lairs(&world).remove(0);
    for (name, description, kind) in [
        ("Orla Mine", "", Mine),
        ("Naufrágio de Mina", "", Wreck),
        ("Barrow of Ash", "", Crypt),
        ("Observatório de Iná", "", Tower),
        ("Old St Agnes", "A ruined church.", Temple),
        ("Castle Grim", "", Manor),
        ("Undermine", "Nobody knows.", Cave),
    ] {
        let world = updated(
            &world,
            lair.list,
            &lair.id,
            json!({ "nome": name, "descricao": description }),
        );
        assert_eq!(plan(&world, &lair).kind, kind, "{name}");
    }
}

#[test]
fn most_lairs_of_each_kind_have_six_to_nine_rooms() {
    use PlanKind::*;
    let world = forged(2);
    for kind in [Mine, Crypt, Cave, Tower, Temple, Manor, Wreck] {
        let count = |lair: &RecordId| {
            let world = changed(&world, lair, PlanChange::Redraw { kind: Some(kind) });
            plan(&world, lair).rooms.len()
        };
        let counts: Vec<usize> = lairs(&world).iter().take(8).map(count).collect();
        let usual = counts.iter().filter(|it| (6..=9).contains(*it)).count();
        assert!(usual >= 6, "{kind:?}: {counts:?}");
    }
}

#[test]
fn a_wreck_has_two_decks_or_three() {
    let (world, kind) = (forged(2), Some(PlanKind::Wreck));
    let decks = |lair: &RecordId| {
        let plan = plan(&changed(&world, lair, PlanChange::Redraw { kind }), lair);
        BTreeSet::from_iter(plan.rooms.iter().map(|it| &it.floor)).len()
    };
    let counts: BTreeSet<usize> = lairs(&world).iter().take(8).map(decks).collect();
    assert_eq!(counts, BTreeSet::from([2, 3]));
}

#[test]
fn ten_lairs_of_a_world_seldom_repeat_a_room_and_never_a_puzzle() {
    for seed in [3, 4] {
        let world = forged(seed);
        let plans: Vec<_> = lairs(&world)
            .iter()
            .take(10)
            .map(|it| plan(&world, it))
            .collect();
        let rooms: Vec<_> = plans.iter().flat_map(|it| &it.rooms).collect();
        let lines: BTreeSet<_> = rooms.iter().map(|it| &it.aloud).collect();
        assert!(
            lines.len() * 100 >= rooms.len() * 70,
            "{} of {}",
            lines.len(),
            rooms.len()
        );
        let hints = rooms
            .iter()
            .flat_map(|it| &it.parts)
            .filter(|it| it.kind == PartKind::Hint);
        assert_eq!(
            hints
                .map(|it| it.text.split('(').next())
                .collect::<BTreeSet<_>>()
                .len(),
            10
        );
    }
}

#[test]
fn no_key_has_an_unfilled_blank_in_either_language() {
    for seed in [5, 6] {
        let world = forged(seed);
        for lair in lairs(&world).iter().take(8) {
            let words = words(&sheet(&world, lair));
            assert!(
                !words.contains(['{', '}', '_']) && !words.contains(" ."),
                "{words}"
            );
        }
    }
}

#[test]
fn a_higher_level_has_more_coins_and_stronger_occupants() {
    let world = forged(2);
    let lair = lairs(&world).remove(0);
    let [low, high] = [1, 10].map(|level| {
        let sheet = sheet(&changed(&world, &lair, PlanChange::Level { level }), &lair);
        let parts = sheet.rooms.iter().flat_map(|it| &it.parts);
        let occupants = parts.clone().filter(|it| it.kind == PartKind::Occupants);
        (
            parts.map(|it| it.coins).sum::<u32>(),
            occupants.map(|it| it.level).max().unwrap(),
        )
    });
    // A purse of 40 + 10 × level × (level + 3), within a fifth.
    assert!(
        (60..=96).contains(&low.0) && (1000..=1610).contains(&high.0),
        "{low:?} {high:?}"
    );
    assert!(low.1 == 1 && high.1 > 1);
}

#[test]
fn a_tabletop_file_has_walls_round_each_room_and_a_door_in_each_doorway() {
    let world = forged(2);
    let lair = lairs(&world).remove(0);
    let world = changed(
        &world,
        &lair,
        PlanChange::Redraw {
            kind: Some(PlanKind::Crypt),
        },
    );
    let tabletop = plans::tabletop(&world, lore(), &lair, PlanOptions::default()).unwrap();
    assert!(!tabletop.svg.contains("<text") && !tabletop.svg.contains("trap"));
    let png = world::atlas::png(&tabletop.svg).unwrap();
    let file: Value = serde_json::from_str(&tabletop.file(&png)).unwrap();
    let resolution = &file["resolution"];
    for (axis, at) in [("x", 16), ("y", 20)] {
        let pixels = resolution["map_size"][axis].as_u64().unwrap()
            * resolution["pixels_per_grid"].as_u64().unwrap();
        assert_eq!(
            pixels,
            u64::from(u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
        );
    }
    // Every wall ends on another, but for the two sides of each of the two ways in.
    let point = |it: &Value| {
        Vec2::new(
            it["x"].as_f64().unwrap() as f32,
            it["y"].as_f64().unwrap() as f32,
        )
    };
    let walls = file["line_of_sight"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_array().unwrap());
    let ends: Vec<Vec2> = walls
        .flat_map(|it| [point(&it[0]), point(&it[it.len() - 1])])
        .collect();
    assert_eq!(
        ends.iter()
            .filter(|a| ends.iter().filter(|b| a.distance(**b) < 0.01).count() == 1)
            .count(),
        4
    );
    let plan = plan(&world, &lair);
    let doors = plan
        .ways
        .iter()
        .flat_map(|it| lines(&it.figures, &["door", "grate"]))
        .count();
    assert_eq!(file["portals"].as_array().unwrap().len(), doors);
    assert!(file["lights"].as_array().unwrap().len() >= 2);
}
