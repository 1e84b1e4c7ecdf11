//! The calendar as a page: one year laid out, its chapter in the gazetteer, and others to start from.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Phase, invent};
use crate::lore::Lore;
use crate::markup::{Escaped, put};
use crate::model::*;
use crate::validate::Fault;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Year {
    /// "412 after the Flood".
    pub title: String,
    pub months: Vec<MonthPage>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct MonthPage {
    pub name: String,
    pub byname: String,
    pub season: String,
    pub days: u32,
    /// The nights on which a moon is new or full: the day, the moon's name and its phase.
    pub moons: Vec<(u32, String, Phase)>,
    /// In order of day. The name of one kingdom's feast ends with that kingdom's, in brackets.
    pub feasts: Vec<Feast>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "world/")]
pub enum CalendarPreset {
    /// Another from the world's cultures. Each number gives a different one, and 0 the first.
    Invented(u32),
    /// January to December, without leap years.
    Earth,
}

impl Calendar {
    /// Reads a calendar as the world's file holds it.
    pub fn from_json(text: &str) -> Result<Self, Fault> {
        crate::file::parse(text)
    }
}

impl World {
    pub fn calendar_preset(&self, lore: &Lore, preset: CalendarPreset) -> Calendar {
        match preset {
            CalendarPreset::Invented(number) => invent::invent(self, lore, number),
            CalendarPreset::Earth => invent::earth(self),
        }
    }

    pub fn year(&self, year: i32) -> Option<Year> {
        let calendar = self.calendar()?;
        let page = |(month, own): (u32, &Month)| {
            let eve = calendar.day_of(Date {
                year,
                month,
                day: 0,
            });
            let nights = (1..=own.days).flat_map(|day| {
                (calendar.moons.iter())
                    .map(move |moon| (day, moon, moon.phase(eve + i64::from(day))))
            });
            let mut feasts: Vec<Feast> = (calendar.feasts.iter())
                .filter(|feast| feast.month == month && self.is_kept(feast))
                .cloned()
                .collect();
            feasts.sort_by_key(|feast| feast.day);
            for feast in &mut feasts {
                if let Some(kingdom) = feast.kingdom.as_ref().and_then(|id| self.kingdoms.get(id)) {
                    put!(feast.name, " ({})", kingdom.name);
                }
            }
            MonthPage {
                name: own.name.clone(),
                byname: own.byname.clone(),
                season: (calendar.season(month)).map_or(String::new(), |it| it.name.clone()),
                days: own.days,
                moons: nights
                    .filter(|it| matches!(it.2, Phase::New | Phase::Full))
                    .map(|(day, moon, phase)| (day, moon.name.clone(), phase))
                    .collect(),
                feasts,
            }
        };
        Some(Year {
            title: format!("{year} {}", calendar.era).trim().into(),
            months: (1..).zip(&calendar.months).map(page).collect(),
        })
    }

    /// The present year, as the body of a chapter of the gazetteer.
    pub(crate) fn calendar_html(&self) -> String {
        let mut html = String::new();
        let Some(year) = self.year(self.today().date.year) else {
            return html;
        };
        put!(html, "<p class=\"tags\">{}</p>", Escaped(&year.title));
        html += "<div class=\"columns\">\n";
        for month in year.months {
            let mut tags = vec![month.season, month.byname, self.say_days(month.days)];
            tags.retain(|tag| !tag.is_empty());
            put!(
                html,
                "<article><h3>{}</h3> <p class=\"tags\">{}</p>",
                Escaped(&month.name),
                Escaped(&tags.join(" · "))
            );
            for feast in month.feasts {
                put!(
                    html,
                    "<p class=\"fact\"><b>{} · {}</b> {}</p>",
                    feast.day,
                    Escaped(&feast.name),
                    Escaped(&feast.custom)
                );
            }
            html += "</article>\n";
        }
        html + "</div>\n"
    }
}
