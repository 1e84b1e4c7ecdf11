//! The rules that a calendar must obey.

use crate::model::*;
use crate::validate::Fault;

const MAX_MONTHS: usize = 100;
const MAX_DAYS_IN_A_MONTH: u32 = 1_000;
const MAX_SEASONS: usize = 100;
const MAX_MOONS: usize = 20;
const MAX_FEASTS: usize = 1_000;
const MAX_YEAR: u32 = 100_000_000;

pub fn faults(world: &World) -> Vec<Fault> {
    let mut faults = world.calendar().map(calendar_faults).unwrap_or_default();
    if world.almanac.day >= DAYS_IN_A_TURN {
        let problem = format!("is {}, outside 0 to 6.", world.almanac.day);
        faults.push(Fault::new("almanaque.dia", problem));
    }
    faults
}

pub fn calendar_faults(calendar: &Calendar) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut expect = |holds: bool, place: &str, problem: &str| {
        if !holds {
            faults.push(Fault::new(format!("almanaque.calendario.{place}"), problem));
        }
    };
    let months = calendar.months.len();
    expect(months > 0, "meses", "is empty. Give at least one month.");
    for (list, count, most) in [
        ("meses", months, MAX_MONTHS),
        ("estacoes", calendar.seasons.len(), MAX_SEASONS),
        ("luas", calendar.moons.len(), MAX_MOONS),
        ("festas", calendar.feasts.len(), MAX_FEASTS),
    ] {
        let problem = format!("has {count} entries, over the limit of {most}.");
        expect(count <= most, list, &problem);
    }
    let blank = "has no \"nome\". Give it one.";
    let is_named = |name: &str| !name.trim().is_empty();
    let has = |month, day| (calendar.month(month)).is_some_and(|it| (1..=it.days).contains(&day));
    let no_day = |month, day| format!("falls on day {day} of month {month}, which the year lacks.");
    for (row, month) in calendar.months.iter().enumerate() {
        let place = format!("meses[{row}]");
        expect(is_named(&month.name), &place, blank);
        let problem = format!("needs 1 to {MAX_DAYS_IN_A_MONTH} \"dias\".");
        let fits = (1..=MAX_DAYS_IN_A_MONTH).contains(&month.days);
        expect(fits, &place, &problem);
    }
    for (row, season) in calendar.seasons.iter().enumerate() {
        let place = format!("estacoes[{row}]");
        expect(is_named(&season.name), &place, blank);
        expect(has(season.month, 1), &place, &no_day(season.month, 1));
    }
    for (row, moon) in calendar.moons.iter().enumerate() {
        let place = format!("luas[{row}]");
        expect(is_named(&moon.name), &place, blank);
        expect(moon.days >= 2, &place, "needs at least 2 \"dias\".");
    }
    for (row, feast) in calendar.feasts.iter().enumerate() {
        let (place, month, day) = (format!("festas[{row}]"), feast.month, feast.day);
        expect(is_named(&feast.name), &place, blank);
        expect(has(month, day), &place, &no_day(month, day));
    }
    let Date { year, month, day } = calendar.start;
    expect(has(month, day), "inicio", &no_day(month, day));
    let problem = format!("is over the limit of {MAX_YEAR}.");
    expect(year.unsigned_abs() <= MAX_YEAR, "inicio.ano", &problem);
    faults
}
