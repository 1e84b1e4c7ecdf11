//! The calendar, the weather and the unit of distance.

use serde_json::json;
use world::days::{AlmanacChange, CalendarPreset, Phase, Sky};
use world::entries::EntryWriter;
use world::model::Collection::*;
use world::model::{Biome, Calendar, Date, DistanceUnit, SeasonKind};
use world::{Audience, Edit, World, atlas};

use crate::worlds::*;

fn date(year: i32, month: u32, day: u32) -> Date {
    Date { year, month, day }
}

fn set_calendar(calendar: Calendar, today: Option<Date>) -> Edit {
    let change = AlmanacChange::Calendar { calendar, today };
    Edit::Almanac { change }
}

/// A year of 41 days, with a holiday between its two months.
fn short_year() -> Calendar {
    let calendar = json!({
        "inicio": { "ano": 7, "mes": 1, "dia": 19 },
        "meses": [{ "nome": "Ash", "dias": 20 }, { "nome": "Midyear", "dias": 1 }, { "nome": "Elm", "dias": 20 }],
        "estacoes": [{ "nome": "Warm", "mes": 2, "clima": "summer" }, { "nome": "Cold", "mes": 3, "clima": "inverno" }],
        "luas": [{ "nome": "Ula", "dias": 8, "idade": 3 }],
        "festas": [{ "nome": "Lamps", "mes": 1, "dia": 2 }],
    });
    Calendar::from_json(&calendar.to_string()).unwrap()
}

#[test]
fn dates_seasons_moons_and_feasts_follow_the_game_master_s_calendar() {
    let world = edited(&english(1), [set_calendar(short_year(), None)]);
    let dates = [-19, 0, 2, 3, 22, 23].map(|day| world.date_of_day(day));
    assert_eq!(
        dates,
        [
            "20 Elm 6",
            "19 Ash 7",
            "Midyear 7",
            "1 Elm 7",
            "20 Elm 7",
            "1 Ash 8"
        ]
    );
    let today = world.today();
    // The last season of the year before lasts until the first of this one begins.
    assert_eq!([today.season, today.feast], ["Cold", "Lamps, in 24 days"]);
    let phases = [0, 1, 2, 5, 6].map(|day| short_year().moons[0].phase(day));
    assert_eq!(
        phases,
        [
            Phase::Waxing,
            Phase::Full,
            Phase::Waning,
            Phase::New,
            Phase::Waxing
        ]
    );

    let later = edited(&world, [Edit::Wait { days: 2 }]);
    assert_eq!((later.season(), later.turn()), (SeasonKind::Summer, 0));
    assert_eq!(after(later, 1).dateline(), "7 Elm 7 · Turn 1");
}

#[test]
fn saying_what_today_is_moves_the_calendar_and_no_time_passes() {
    let world = edited(&after(english(1), 10), [Edit::Wait { days: 3 }]);
    let set = edited(&world, [set_calendar(short_year(), Some(date(-2, 3, 5)))]);
    assert_eq!(set.dateline(), "5 Elm -2 · Turn 10");
    // 73 days earlier is a year and 32 days.
    assert_eq!(set.date_of_turn(0), "14 Elm -4");
    assert!(set.events == world.events);
}

#[test]
fn seven_days_of_waiting_are_a_turn() {
    let world = usual(5);
    let waited = edited(&world, [3, 3, 9, 6].map(|days| Edit::Wait { days }));
    assert_eq!((waited.turn(), waited.day()), (3, 21));
    assert!(waited.events == after(world, 3).events);
}

#[test]
fn a_calendar_that_cannot_be_is_refused_with_its_place() {
    let mut open = editor(usual(1));
    let mut broken = short_year();
    (
        broken.months[1].days,
        broken.feasts[0].day,
        broken.moons[0].days,
    ) = (0, 21, 0);
    for (edit, places) in [
        (
            set_calendar(broken, None),
            &["meses[1]", "festas[0]", "luas[0]"][..],
        ),
        (
            set_calendar(Calendar::default(), None),
            &["meses: is empty"],
        ),
        (
            set_calendar(short_year(), Some(date(1, 4, 1))),
            &["day 1 of month 4"],
        ),
    ] {
        let refusal = open.apply(lore(), edit).unwrap_err().to_string();
        assert!(places.iter().all(|it| refusal.contains(it)), "{refusal}");
    }
    assert!(*open.world() == usual(1));
    let mut file = json(&usual(1));
    file["almanaque"]["dia"] = 7.into();
    assert_eq!(world::validate(&read(&file))[0].place, "almanaque.dia");
}

#[test]
fn each_world_has_its_own_calendar_and_so_does_one_that_was_stored_without() {
    let stored = [OLD_WORLD, include_str!("../fixtures/world-2.json")];
    let opened = stored.map(|text| editor(World::from_json(text).unwrap()).world().clone());
    let mut first_months = std::collections::BTreeSet::new();
    for world in opened.into_iter().chain((1..4).map(usual)) {
        let calendar = world.calendar().unwrap();
        assert_eq!(
            (calendar.days_in_a_year(), calendar.seasons.len()),
            (364, 4)
        );
        let local = calendar.feasts.iter().filter(|it| it.kingdom.is_some());
        assert_eq!(local.count(), world.kingdoms.len());
        assert!(!calendar.moons.is_empty() && first_months.insert(calendar.months[0].name.clone()));
        for preset in [CalendarPreset::Invented(1), CalendarPreset::Earth] {
            let other = set_calendar(world.calendar_preset(lore(), preset), None);
            assert_ne!(edited(&world, [other]).dateline(), world.dateline());
        }
    }
}

#[test]
fn players_have_the_same_day_without_the_seed_or_a_hidden_kingdom_s_feast() {
    let world = edited(
        &after(english(2026), 5),
        [Edit::Wait { days: 4 }, hide(Kingdoms, "reino-04")],
    );
    let (whole, shown) = (world.today(), seen(&world).today());
    assert_eq!(json!(whole), json!(shown));
    assert!(whole.weather.is_some() && seen(&world).weather_on(world.day() + 1, 0).is_none());
    let feasts = |world: &World| world.calendar().unwrap().feasts.len();
    assert_eq!(feasts(&seen(&world)), feasts(&world) - 1);

    let mut calendar = short_year();
    calendar.feasts[0].custom = "They toast Zéphyra Vexmoor.".into();
    let edits = [
        person("z", "Zéphyra Vexmoor"),
        hide(Npcs, "z"),
        set_calendar(calendar, None),
    ];
    assert!(seen_text(&edited(&world, edits)).contains("They toast […]."));
}

#[test]
fn weather_follows_climate_and_season_and_comes_in_spells() {
    let mut world = usual(2026);
    world.events = Default::default();
    let (map, calendar) = (world.map.clone().unwrap(), world.calendar().unwrap());
    let land = || (0..map.columns * map.rows).filter(|&cell| map.biome(cell).is_land());
    let years = |cell| Vec::from_iter((0..3 * 364).map(|day| world.weather_on(day, cell).unwrap()));
    let is_wet = |sky| matches!(sky, Sky::Rain | Sky::Storm | Sky::Snow | Sky::Blizzard);
    let wet_days = |cell| years(cell).iter().filter(|it| is_wet(it.sky)).count();
    let [dry, wet] = [
        land().min_by_key(|&it| map.rain[it]),
        land().max_by_key(|&it| map.rain[it]),
    ];
    assert!(wet_days(dry.unwrap()) < 110 && wet_days(wet.unwrap()) > 400);

    let cold = years(land().min_by_key(|&it| map.temperature[it]).unwrap());
    let mean = |kind| {
        let is_in = |&day: &usize| {
            calendar
                .season(calendar.date(day as i64).month)
                .unwrap()
                .kind
                == kind
        };
        let days = Vec::from_iter((0..cold.len()).filter(is_in).map(|day| cold[day].celsius));
        days.iter().sum::<i32>() / days.len() as i32
    };
    assert!(mean(SeasonKind::Summer) > mean(SeasonKind::Winter) + 12);
    assert!(cold.iter().any(|it| it.sky == Sky::Snow));
    assert!(cold.iter().all(|it| it.sky != Sky::Snow || it.celsius <= 1));

    // With no spells, a place that is wet half the time would change every other day.
    let days = years(wet.unwrap());
    let changes = days
        .windows(2)
        .filter(|it| is_wet(it[0].sky) != is_wet(it[1].sky));
    assert!(changes.count() < days.len() / 4);
    assert!(
        land().all(|it| map.biome(it) == Biome::Desert
            || world.weather_on(9, it).unwrap().sky != Sky::Dust)
    );
}

#[test]
fn a_day_s_weather_stays_as_it_was_and_no_rain_falls_in_a_drought() {
    let world = usual(3);
    let cell = world.cities[0].cell.unwrap();
    let week = |world: &World| Vec::from_iter((0..7).map(|day| world.weather_on(day, cell)));
    assert_eq!(week(&world), week(&read(&json(&after(world.clone(), 9)))));

    let drought = json!({ "titulo": "Dry", "modelo": "drought", "cidade_id": "cidade-001", "duracao_turnos": 52 });
    let rains =
        |world: &World| (0..364).any(|day| world.weather_on(day, cell).unwrap().sky == Sky::Rain);
    assert!(rains(&world) && !rains(&edited(&world, [add(Events, drought)])));
}

#[test]
fn in_miles_no_kilometre_is_shown() {
    let change = AlmanacChange::Unit(DistanceUnit::Miles);
    let world = edited(&english(2026), [Edit::Almanac { change }]);
    assert_eq!(
        [world.distance(161), world.distance(2_000)],
        ["100 mi", "1,243 mi"]
    );
    for audience in [Audience::GameMaster, Audience::Players] {
        let view = world.view(audience);
        let gazetteer = EntryWriter::new(&view, lore()).gazetteer(&|it| it.into());
        assert!(
            gazetteer.contains(&world.distance(world.routes[0].km)) && !gazetteer.contains(" km")
        );
        assert!(
            gazetteer.contains(
                &world.calendar().unwrap().feasts[0]
                    .name
                    .replace('&', "&amp;")
            )
        );
        // A bar of 10 miles is 16.09 km, and a cell of 6 km is 14 units wide.
        let map = atlas::svg(&view, lore(), false).unwrap();
        assert!(map.contains(">40 mi<") && map.contains(r#"width="37.6" height="6""#));
        assert!(map.contains(&world.dateline()) && map.contains(r#"class="party""#));
    }
}
