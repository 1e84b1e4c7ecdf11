//! Dates, seasons, moons and feasts. A day is counted from the first of turn 0.

use serde::Serialize;
use ts_rs::TS;

use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "world/")]
pub enum Phase {
    New,
    Waxing,
    Full,
    Waning,
}

impl Moon {
    /// It is new for one night, and full for one.
    pub fn phase(&self, day: i64) -> Phase {
        let days = i64::from(self.days.max(2));
        match (day + i64::from(self.age)).rem_euclid(days) {
            0 => Phase::New,
            age if age < days / 2 => Phase::Waxing,
            age if age == days / 2 => Phase::Full,
            _ => Phase::Waning,
        }
    }
}

impl Calendar {
    fn days_before(&self, month: u32) -> i64 {
        let earlier = self.months.iter().take(month.saturating_sub(1) as usize);
        earlier.map(|it| i64::from(it.days)).sum()
    }

    pub fn days_in_a_year(&self) -> i64 {
        self.days_before(u32::MAX).max(1)
    }

    /// The day on which `date` falls. It is negative before turn 0.
    pub fn day_of(&self, date: Date) -> i64 {
        let count = |date: Date| {
            i64::from(date.year) * self.days_in_a_year()
                + self.days_before(date.month)
                + i64::from(date.day)
        };
        count(date) - count(self.start)
    }

    /// How many days of its year have passed before `day`.
    fn days_into_year(&self, day: i64) -> i64 {
        (self.days_before(self.start.month) + i64::from(self.start.day) - 1 + day)
            .rem_euclid(self.days_in_a_year())
    }

    pub fn date(&self, day: i64) -> Date {
        let mut left = self.days_into_year(day);
        let years = (self.days_into_year(0) + day).div_euclid(self.days_in_a_year());
        let mut month = 1;
        for each in &self.months {
            if left < i64::from(each.days) {
                break;
            }
            left -= i64::from(each.days);
            month += 1;
        }
        Date {
            year: (i64::from(self.start.year) + years) as i32,
            month,
            day: left as u32 + 1,
        }
    }

    pub fn month(&self, number: u32) -> Option<&Month> {
        self.months.get(number.checked_sub(1)? as usize)
    }

    /// The season of a month: the last to begin by then, or else the last of the year before.
    pub fn season(&self, month: u32) -> Option<&Season> {
        (self.seasons.iter()).max_by_key(|season| (season.month <= month, season.month))
    }

    /// From -1 in the middle of a winter to 1 in the middle of a summer.
    pub(super) fn warmth(&self, day: i64) -> f32 {
        let year = self.days_in_a_year();
        let now = self.days_into_year(day);
        let start = |season: &Season| self.days_before(season.month);
        // Each season's warmth, with how many days ago its middle was.
        let middles = self.seasons.iter().map(|season| {
            let until = |next: &Season| (start(next) - start(season) - 1).rem_euclid(year) + 1;
            let length = self.seasons.iter().map(until).min().unwrap_or(year);
            let warmth = match season.kind {
                SeasonKind::Summer => 1.0,
                SeasonKind::Winter => -1.0,
                SeasonKind::Spring | SeasonKind::Autumn => 0.0,
            };
            ((now - start(season) - length / 2).rem_euclid(year), warmth)
        });
        let middles: Vec<(i64, f32)> = middles.collect();
        let last = middles.iter().min_by_key(|it| it.0);
        let next = middles.iter().max_by_key(|it| it.0);
        last.zip(next).map_or(0.0, |(last, next)| {
            last.1 + (next.1 - last.1) * last.0 as f32 / (last.0 + year - next.0) as f32
        })
    }

    /// How many days after `day` the feast next falls. 0 if it falls on `day`.
    pub fn days_until(&self, feast: &Feast, day: i64) -> u32 {
        let falls = self.days_before(feast.month) + i64::from(feast.day) - 1;
        (falls - self.days_into_year(day)).rem_euclid(self.days_in_a_year()) as u32
    }
}

impl World {
    /// Every world that was forged or opened has one.
    pub fn calendar(&self) -> Option<&Calendar> {
        self.almanac.calendar.as_deref()
    }

    /// Today, in days since turn 0 began.
    pub fn day(&self) -> u32 {
        (self.turn().saturating_mul(DAYS_IN_A_TURN)).saturating_add(self.almanac.day)
    }

    /// The kind of season that it is today.
    pub fn season(&self) -> SeasonKind {
        let season = (self.calendar()).and_then(|it| it.season(it.date(self.day().into()).month));
        season.map_or(SeasonKind::Spring, |season| season.kind)
    }

    /// "14 Skarmun 412", or "14 de Skarmun de 412".
    pub fn date_of_day(&self, day: i64) -> String {
        let Some(calendar) = self.calendar() else {
            return self.say("day_number", &[&(day + 1).to_string()]);
        };
        let date = calendar.date(day);
        let (number, year) = (date.day.to_string(), date.year.to_string());
        match calendar.month(date.month) {
            Some(month) if month.days == 1 => self.say("date_of_holiday", &[&month.name, &year]),
            month => self.say("date", &[&number, month.map_or("?", |it| &it.name), &year]),
        }
    }

    /// The date on which a turn begins.
    pub fn date_of_turn(&self, turn: u32) -> String {
        self.date_of_day(i64::from(turn) * i64::from(DAYS_IN_A_TURN))
    }

    pub fn date_of_event(&self, event: &Event) -> String {
        let week = i64::from(event.start) * i64::from(DAYS_IN_A_TURN);
        self.date_of_day(week + i64::from(event.days_into_turn.min(DAYS_IN_A_TURN - 1)))
    }

    /// Words about a turn, with its date: "until turn 15 (14 Skarmun 412)".
    pub fn dated(&self, words: &str, turn: u32) -> String {
        format!("{words} ({})", self.date_of_turn(turn))
    }

    /// Today's date and the turn, for a heading: "14 Skarmun 412 · Turn 3".
    pub fn dateline(&self) -> String {
        let date = self.date_of_day(self.day().into());
        self.say("dateline", &[&date, &self.turn().to_string()])
    }

    /// Whether anybody keeps the feast. Its kingdom may have been deleted, or be a secret.
    pub(crate) fn is_kept(&self, feast: &Feast) -> bool {
        (feast.kingdom.as_ref()).is_none_or(|id| self.kingdoms.get(id).is_some())
    }

    /// The feasts that are kept in a kingdom, or anywhere, each with the days until it. The
    /// soonest comes first.
    pub fn coming_feasts(&self, kingdom: Option<&KingdomId>) -> Vec<(u32, &Feast)> {
        let Some(calendar) = self.calendar() else {
            return Vec::new();
        };
        let is_local = |feast: &Feast| {
            (feast.kingdom.as_ref().zip(kingdom)).is_none_or(|(own, wanted)| own == wanted)
        };
        let mut feasts: Vec<_> = (calendar.feasts.iter())
            .filter(|feast| self.is_kept(feast) && is_local(feast))
            .map(|feast| (calendar.days_until(feast, self.day().into()), feast))
            .collect();
        feasts.sort_by_key(|it| it.0);
        feasts
    }
}
