//! Entries for kingdoms, cities, places and routes.

use super::{Draft, FactKind, Gauge, Span};
use crate::model::*;
use crate::story::why::why;

/// A gauge that is fewer points than this from normal is not worth a line.
const NOTABLE: i64 = 8;

impl Draft<'_> {
    pub(super) fn kingdom(&mut self, kingdom: &Kingdom) {
        self.tag(&kingdom.government);
        self.tag(&kingdom.biome);
        self.link("ruler", &kingdom.ruler);
        self.link("capital_city", &kingdom.capital);
        self.fact("people", &kingdom.culture);
        self.fact("resource", &kingdom.resource);
        self.fact("custom", &kingdom.custom);
        self.fact("conflict", &kingdom.conflict);
        self.index(Collection::Cities, |_| true);
    }

    pub(super) fn city(&mut self, city: &City) {
        let (almanac, world) = (self.almanac, self.almanac.world);
        self.tag(almanac.word(if city.ruined {
            "ruined"
        } else {
            city.kind.token()
        }));
        if self.knows("populacao") && city.population > 0 {
            self.tag(almanac.phrase("inhabitants", &[&almanac.figure(city.population.into())]));
        }
        self.entry.text = city.description.clone();
        if self.knows("situacao") {
            let gauge = |&stat: &Stat| {
                let (value, is_price) = (city.stat(stat), stat == Stat::Prices);
                Gauge {
                    label: almanac.word(stat.key()).into(),
                    value: format!("{value}{}", if is_price { "%" } else { "" }),
                    share: (if is_price { value / 2 } else { value }).clamp(0, 100) as u32,
                }
            };
            self.entry.gauges = Stat::ALL[1..].iter().map(gauge).collect();
        }
        self.lines(
            "kingdom",
            FactKind::Index,
            almanac.link(&city.kingdom).map(|link| vec![link]),
        );
        if [
            "situacao",
            "situacao_normal",
            "populacao",
            "populacao_normal",
        ]
        .iter()
        .all(|key| self.knows(key))
        {
            self.explain(city);
        }
        let routes = self.members(Collection::Routes).iter().filter_map(|&row| {
            let route = &world.routes[row];
            let terms = almanac.entry(Collection::Routes, row).tags.join(", ");
            Some(vec![
                almanac.link(route.far_end(&city.id))?,
                format!(" ({terms})").into(),
            ])
        });
        self.lines("rotas", FactKind::Plain, routes);
        self.index(Collection::Npcs, |_| true);
        self.index(Collection::Places, |_| true);
        self.index(Collection::Factions, |_| true);
        self.index(Collection::Quests, |row| world.quests[row].is_open());
        self.index(Collection::Rumours, |_| true);
    }

    /// Stats that were moved by the same events share a line.
    fn explain(&mut self, city: &City) {
        let almanac = self.almanac;
        let mut explanations = why(almanac.world, city);
        explanations.retain(|each| {
            let notable = if each.stat == Stat::Population {
                each.normal / 30
            } else {
                NOTABLE
            };
            (each.value - each.normal).abs() >= notable
        });
        explanations.sort_by(|a, b| b.history[0].event.cmp(&a.history[0].event));
        let lines = explanations
            .chunk_by(|a, b| a.history == b.history)
            .map(|same| {
                let stats = same.iter().map(|each| {
                    let name = almanac.word(each.stat.key()).to_lowercase();
                    almanac.phrase(
                        "unusual",
                        &[
                            &name,
                            &almanac.figure(each.value),
                            &almanac.figure(each.normal),
                        ],
                    )
                });
                let mut line: Vec<Span> = vec![stats.collect::<Vec<_>>().join(", ").into()];
                for (index, step) in same[0].history.iter().enumerate() {
                    line.push(
                        match (index, step.depth) {
                            (0, _) => ": ",
                            (_, 0) => "; ",
                            _ => " ← ",
                        }
                        .into(),
                    );
                    line.extend(almanac.link(&step.event));
                }
                line
            });
        self.lines("why", FactKind::Plain, lines);
    }

    pub(super) fn place(&mut self, place: &Place) {
        let almanac = self.almanac;
        self.entry.text = place.description.clone();
        if place.cell.is_some() {
            self.tag(almanac.word("lair"));
        }
        self.lines(
            "city",
            FactKind::Index,
            almanac.link(&place.city).map(|link| vec![link]),
        );
        self.link("keeper", &place.keeper);
        self.link("tenant", &place.monster);
    }

    pub(super) fn route(&mut self, route: &Route) {
        let almanac = self.almanac;
        self.pair(&route.a, &route.b);
        self.tag(almanac.word(route.kind.token()));
        if self.knows("km") && self.knows("dias") {
            self.tag(format!("{} km", almanac.figure(route.km.into())));
            self.tag(almanac.phrase(if route.days == 1 { "day" } else { "days" }, &[&route.days]));
        }
        if route.closed_by.is_some() {
            self.tag(almanac.word("closed"));
        }
        self.link("because", &route.closed_by);
    }

    /// The title and links of a record that joins two others.
    pub(super) fn pair(&mut self, a: &impl Links, b: &impl Links) {
        let ends = [self.almanac.link(a), self.almanac.link(b)];
        self.entry.title = ends
            .each_ref()
            .map(|end| end.as_ref().map_or("?", |end| &end.text))
            .join(" · ");
        self.lines(
            "involves",
            FactKind::Index,
            ends.into_iter().flatten().map(|end| vec![end]),
        );
    }
}
