//! Invents a world's calendar, in the sound and the customs of its cultures.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rng::Dice;
use serde::Deserialize;

use crate::forge::NameGenerator;
use crate::lore::{Deck, Fit, Lore, Syllables};
use crate::model::*;

/// So many kingdoms have a feast of their own.
const MAX_KINGDOM_FEASTS: usize = 12;
/// A land with a mean temperature of this many °C has rains and droughts for seasons.
const TROPICAL_FROM: i64 = 20;
/// The number of months in a year, and of days in each. The days left over are holidays.
const YEARS: [(u32, u32); 4] = [(12, 30), (13, 28), (10, 36), (12, 30)];
const DAYS_IN_A_YEAR: u32 = 364;
const SEASONS: [SeasonKind; 4] = [
    SeasonKind::Spring,
    SeasonKind::Summer,
    SeasonKind::Autumn,
    SeasonKind::Winter,
];

/// In Portuguese, and in English.
type Words = [String; 2];

#[derive(Deserialize)]
struct Parts {
    /// For each culture, how its months' names end.
    endings: BTreeMap<String, Syllables>,
    eras: Vec<Words>,
    moons: Vec<Words>,
    /// Sets of four names, from spring.
    seasons: Vec<[Words; 4]>,
    tropical_seasons: Vec<[Words; 4]>,
    /// For each season, from spring.
    bynames: [Vec<Words>; 4],
    earth: [(u32, Words); 12],
    feast: Vec<FeastRule>,
}

#[derive(Deserialize)]
struct FeastRule {
    /// Everybody keeps a feast with a season, and one kingdom keeps any other.
    season: Option<SeasonKind>,
    culture: Option<String>,
    name: Words,
    custom: Words,
}

static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../../content/days/calendar.toml"))
        .unwrap_or_else(|error| panic!("calendar.toml: {error}"))
});

pub fn add_calendar(world: &mut World, lore: &Lore) {
    if world.almanac.calendar.is_none() {
        world.almanac.calendar = Some(Arc::new(invent(world, lore, 0)));
    }
}

fn is_tropical(world: &World) -> bool {
    world.map.as_deref().is_some_and(|map| {
        let cells = world.cities.iter().filter_map(|city| city.cell);
        let warmth = cells.map(|cell| i64::from(map.temperature[cell]) - TROPICAL_FROM);
        warmth.sum::<i64>() > 0
    })
}

pub fn invent(world: &World, lore: &Lore, number: u32) -> Calendar {
    let mut dice = world.dice().stream("calendar").nth(number.into());
    let said = |words: &Words| words[world.language() as usize].clone();
    let bans = world.premise.bans(lore);
    let is_spared = |words: &Words| !words.iter().any(|it| bans.are_in(it));
    let (count, days) = YEARS[dice.below(YEARS.len() as u32) as usize];
    let season_of = |month: u32| (month * 4 / count) as usize;
    let first_month = |season: usize| (0..count).find(|&it| season_of(it) == season);

    // The people of the first kingdom named the months.
    let mut names = NameGenerator::new(lore, world);
    let culture = match world.kingdoms.iter().next() {
        None => &lore.culture[dice.below(lore.culture.len() as u32) as usize],
        kingdom => names.culture(kingdom),
    };
    let endings = PARTS.endings.get(&culture.key).unwrap_or(&culture.links);
    let mut bynames = (PARTS.bynames.each_ref()).map(|it| Deck::new(it, dice.nth(0)));
    // The names have their own dice, since a name that is taken costs more rolls.
    let mut sounds = dice.stream("names");
    let mut months: Vec<Month> = (0..count)
        .map(|month| Month {
            name: names.month(culture, endings, &mut sounds),
            days,
            byname: (bynames[season_of(month)].draw(is_spared)).map_or(String::new(), said),
        })
        .collect();
    for season in 0..(DAYS_IN_A_YEAR - count * days) as usize {
        months[first_month(season).unwrap_or(0) as usize].days += 1;
    }

    let sets = match is_tropical(world) {
        true => &PARTS.tropical_seasons,
        false => &PARTS.seasons,
    };
    let set = &sets[dice.below(sets.len() as u32) as usize];
    let seasons = (0..4).map(|season| Season {
        name: said(&set[season]),
        month: first_month(season).unwrap_or(0) + 1,
        kind: SEASONS[season],
    });

    let mut moon_names = Deck::new(&PARTS.moons, dice.stream("moons"));
    let cycles = [26..=32, 41..=73, 9..=17];
    let moon_count = [1, 1, 2, 2, 2, 3][dice.below(6) as usize];
    let moons = cycles.into_iter().take(moon_count).map(|cycle| {
        let days = dice.between(cycle);
        Moon {
            name: moon_names.draw(is_spared).map_or(String::new(), said),
            days,
            age: dice.below(days),
        }
    });
    let moons = moons.collect();

    let mut rules = Deck::themed(&PARTS.feast, 0, dice.stream("feasts"), &|it| {
        [Fit::Unfit, Fit::Plain][usize::from(is_spared(&it.name) && is_spared(&it.custom))]
    });
    let feast = |rule: &FeastRule, month: u32, kingdom, dice: &mut Dice| Feast {
        name: said(&rule.name),
        month: month + 1,
        day: dice.between(1..=days),
        custom: said(&rule.custom),
        kingdom,
    };
    let mut feasts: Vec<Feast> = Vec::new();
    for month in (0..count).filter(|month| month % 3 != 2) {
        let season = Some(SEASONS[season_of(month)]);
        let rule = rules.draw(|rule| rule.season == season);
        feasts.extend(rule.map(|rule| feast(rule, month, None, &mut dice)));
    }
    for kingdom in world.kingdoms.iter().take(MAX_KINGDOM_FEASTS) {
        let culture = Some(&names.culture(Some(kingdom)).key);
        let is_new = |rule: &FeastRule| feasts.iter().all(|it| it.name != said(&rule.name));
        let rule = (rules.draw(|rule| rule.culture.as_ref() == culture && is_new(rule)))
            .or_else(|| rules.draw(|rule| rule.culture.is_some() && is_new(rule)));
        let (month, id) = (dice.below(count), Some(kingdom.id.clone()));
        feasts.extend(rule.map(|rule| feast(rule, month, id, &mut dice)));
    }
    feasts.sort_by_key(|feast| (feast.month, feast.day));

    // A world begins in a season that suits its first events: late winter if it lies under snow.
    let is_snowed_in = |it: &Event| it.template == "frost" && it.state == EventState::Active;
    let month = match world.events.iter().any(is_snowed_in) {
        true => count - 1,
        false => dice.between(1..=count * 2 / 3),
    };
    let mut calendar = Calendar {
        era: (dice.pick(&PARTS.eras).filter(|it| is_spared(it))).map_or(String::new(), said),
        start: Date {
            year: dice.between(90..=1300) as i32,
            month,
            day: dice.between(1..=days),
        },
        months,
        seasons: seasons.collect(),
        moons,
        feasts,
        extra: Extra::new(),
    };
    calendar.start = calendar.date(-i64::from(world.day()));
    calendar
}

/// Our own months, with the seasons of the north in English and of the south in Portuguese.
pub fn earth(world: &World) -> Calendar {
    let language = world.language();
    let month = |(days, name): &(u32, Words)| Month {
        name: name[language as usize].clone(),
        days: *days,
        byname: String::new(),
    };
    let spring = match language {
        Language::English => 3,
        Language::Portuguese => 9,
    };
    let season = |season: usize| Season {
        name: PARTS.seasons[0][season][language as usize].clone(),
        month: (spring + 3 * season as u32 - 1) % 12 + 1,
        kind: SEASONS[season],
    };
    Calendar {
        start: Date {
            year: world.calendar().map_or(1, |it| it.start.year),
            month: spring + 1,
            day: 1,
        },
        months: PARTS.earth.iter().map(month).collect(),
        seasons: (0..4).map(season).collect(),
        moons: vec![Moon {
            name: world.say("the_moon", &[]),
            days: 29,
            age: 0,
        }],
        ..Calendar::default()
    }
}
