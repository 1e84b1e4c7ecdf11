//! The recent past of each city's figures, for charts.

use std::collections::HashMap;

use super::*;

/// How many past turns are remembered.
pub(crate) const REMEMBERED_TURNS: u32 = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub(crate) struct Past {
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    /// Oldest first, up to the turn before this one. Each is population, prosperity, safety, unrest, food and prices, separated by spaces.
    #[serde(rename = "turnos")]
    pub turns: Vec<String>,
}

impl Past {
    /// The stats of each past turn. A damaged line is skipped, which only costs a point on a chart.
    pub fn figures(&self) -> impl DoubleEndedIterator<Item = [i64; 6]> {
        self.turns.iter().filter_map(|line| {
            let numbers = line
                .split_whitespace()
                .map(|word| word.parse::<u32>().ok().map(i64::from));
            numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
        })
    }
}

impl World {
    /// Adds how each city stands now to its past.
    pub(crate) fn remember(&mut self) {
        let pasts = Arc::unwrap_or_clone(std::mem::take(&mut self.pasts));
        let mut pasts: HashMap<_, _> = pasts.into_iter().map(|p| (p.city, p.turns)).collect();
        let past = |city: &City| {
            let mut turns = pasts.remove(&city.id).unwrap_or_default();
            turns.push(spaced(&Stat::ALL.map(|stat| city.stat(stat))));
            turns.drain(..turns.len().saturating_sub(REMEMBERED_TURNS as usize));
            Past {
                city: city.id.clone(),
                turns,
            }
        };
        self.pasts = Arc::new(self.cities.iter().map(past).collect());
    }

    /// Forgets the past of each city that is gone, or is not to be `kept`.
    pub(crate) fn keep_pasts(&mut self, kept: impl Fn(&City) -> bool) {
        let stays = |past: &Past| self.cities.get(&past.city).is_some_and(&kept);
        if !self.pasts.iter().all(stays) {
            Arc::make_mut(&mut self.pasts).retain(stays);
        }
    }
}
