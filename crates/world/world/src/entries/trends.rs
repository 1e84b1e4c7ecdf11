//! The latest turns of a city, a kingdom or the world, as numbers to chart.

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use super::EntryWriter;
use crate::model::*;
use crate::players::Audience;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Trend {
    pub stat: Stat,
    pub label: String,
    /// One for each turn, the last being now.
    pub values: Vec<i64>,
}

impl EntryWriter<'_> {
    /// The population of the `wanted` cities together, and the mean of each of their gauges.
    pub(crate) fn trends(&self, wanted: impl Fn(&City) -> bool) -> Vec<Trend> {
        let is_known = |city: &City| {
            self.view.audience == Audience::GameMaster || city.marks.hidden_fields.is_empty()
        };
        let pasts: HashMap<_, _> = self
            .world
            .pasts
            .iter()
            .map(|past| (&past.city, past))
            .collect();
        // One item for each turn, latest first: the sum of each stat, and the number of cities.
        let mut turns: Vec<([i64; 6], i64)> = Vec::new();
        for city in self
            .world
            .cities
            .iter()
            .filter(|city| is_known(city) && wanted(city))
        {
            let past = pasts
                .get(&city.id)
                .into_iter()
                .flat_map(|past| past.figures().rev());
            let all = std::iter::once(Stat::ALL.map(|stat| city.stat(stat))).chain(past);
            for (ago, figures) in all.take(REMEMBERED_TURNS as usize + 1).enumerate() {
                turns.resize(turns.len().max(ago + 1), Default::default());
                let (sums, cities) = &mut turns[ago];
                sums.iter_mut()
                    .zip(figures)
                    .for_each(|(sum, format_number)| *sum += format_number);
                *cities += 1;
            }
        }
        // The total population would be wrong if a known city's figures were hidden, so it is then
        // left out.
        let is_whole = self
            .world
            .cities
            .iter()
            .all(|city| is_known(city) || !wanted(city));
        let trend = |stat: Stat| {
            let value = |&(sums, cities): &([i64; 6], i64)| match stat {
                Stat::Population => sums[stat as usize],
                _ => (sums[stat as usize] + cities / 2) / cities,
            };
            Trend {
                stat,
                label: self.word(stat.key()).into(),
                values: turns.iter().rev().map(value).collect(),
            }
        };
        Stat::ALL
            .into_iter()
            .filter(|&stat| !turns.is_empty() && (is_whole || stat != Stat::Population))
            .map(trend)
            .collect()
    }
}
