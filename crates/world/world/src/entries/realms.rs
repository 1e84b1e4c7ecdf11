//! Entries for kingdoms, cities, places and routes.

use super::{EntryBuilder, FactKind, Gauge, Span};
use crate::model::*;
use crate::story::why::why;

/// A gauge that is fewer points than this from normal gets no explanation.
const NOTABLE_POINTS: i64 = 8;

impl EntryBuilder<'_> {
    pub(super) fn kingdom(&mut self, kingdom: &Kingdom) {
        self.tag(&kingdom.government);
        self.tag(&kingdom.biome);
        self.link("ruler", &kingdom.ruler);
        self.link("capital_city", &kingdom.capital);
        self.fact("people", &kingdom.culture);
        self.link("main_people", &kingdom.people);
        self.link("faith", &kingdom.faith);
        for stance in Stance::LISTED {
            self.links(
                &format!("stance_{}", stance.english()),
                kingdom.with_stance(stance),
            );
        }
        self.fact("resource", &kingdom.resource);
        self.fact("custom", &kingdom.custom);
        self.fact("conflict", &kingdom.conflict);
        self.index(Collection::Cities, |_| true);
    }

    pub(super) fn city(&mut self, city: &City) {
        let (writer, world) = (self.writer, self.writer.world);
        self.tag(writer.word(if city.ruined {
            "ruined"
        } else {
            city.kind.token()
        }));
        if self.knows("populacao") && city.population > 0 {
            self.tag(writer.phrase(
                "inhabitants",
                &[&writer.format_number(city.population.into())],
            ));
        }
        self.entry.text = city.description.clone();
        if let Some(hold) = world.hold_on(city) {
            self.tag(writer.word("held"));
            let links = [writer.link(&hold.npc), writer.link(&hold.id)]
                .into_iter()
                .flatten();
            let line = links.flat_map(|link| [": ".into(), link]).skip(1);
            self.lines("held_by", FactKind::Plain, [line.collect()]);
        }
        if self.knows("situacao") {
            let gauge = |&stat: &Stat| {
                let (value, is_price) = (city.stat(stat), stat == Stat::Prices);
                Gauge {
                    label: writer.word(stat.key()).into(),
                    value: format!("{value}{}", if is_price { "%" } else { "" }),
                    share: (if is_price { value / 2 } else { value }).clamp(0, 100) as u32,
                }
            };
            self.entry.gauges = Stat::ALL[1..].iter().map(gauge).collect();
        }
        self.lines(
            "kingdom",
            FactKind::Index,
            writer.link(&city.kingdom).map(|link| vec![link]),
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
        self.opinion(city.reputation, Some(city));
        let routes = self.members(Collection::Routes).iter().filter_map(|&row| {
            let route = &world.routes[row];
            let terms = writer.entry(Collection::Routes, row).tags.join(", ");
            Some(vec![
                writer.link(route.far_end(&city.id))?,
                format!(" ({terms})").into(),
            ])
        });
        self.lines("rotas", FactKind::Plain, routes);
        self.index(Collection::Npcs, |_| true);
        self.index(Collection::Places, |_| true);
        self.index(Collection::Factions, |_| true);
        self.index(Collection::Quests, |row| world.quests[row].is_open());
        self.index(Collection::Rumours, |row| {
            world.rumours[row].stale.is_none()
        });
    }

    /// Adds the reasons for each stat that is far from normal. Stats that the same events moved
    /// share a line.
    fn explain(&mut self, city: &City) {
        let writer = self.writer;
        let mut explanations = why(writer.world, city);
        explanations.retain(|each| {
            let notable = if each.stat == Stat::Population {
                each.normal / 30
            } else {
                NOTABLE_POINTS
            };
            (each.value - each.normal).abs() >= notable
        });
        explanations.sort_by(|a, b| b.history[0].event.cmp(&a.history[0].event));
        let lines = explanations
            .chunk_by(|a, b| a.history == b.history)
            .map(|same| {
                let stats = same.iter().map(|each| {
                    let name = writer.word(each.stat.key()).to_lowercase();
                    writer.phrase(
                        "unusual",
                        &[
                            &name,
                            &writer.format_number(each.value),
                            &writer.format_number(each.normal),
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
                    line.extend(writer.link(&step.event));
                }
                line
            });
        self.lines("why", FactKind::Plain, lines);
    }

    pub(super) fn place(&mut self, place: &Place) {
        let writer = self.writer;
        self.entry.text = place.description.clone();
        if place.cell.is_some() {
            self.tag(writer.word("lair"));
        }
        self.lines(
            "city",
            FactKind::Index,
            writer.link(&place.city).map(|link| vec![link]),
        );
        self.link("keeper", &place.keeper);
        self.link("tenant", &place.monster);
        self.tenancies(place);
        self.clues();
    }

    pub(super) fn route(&mut self, route: &Route) {
        let writer = self.writer;
        self.pair(&route.a, &route.b);
        self.tag(writer.word(route.kind.token()));
        if self.knows("km") && self.knows("dias") {
            self.tag(writer.world.distance(route.km));
            self.tag(writer.phrase(if route.days == 1 { "day" } else { "days" }, &[&route.days]));
        }
        if route.closed_by.is_some() {
            self.tag(writer.word("closed"));
        }
        self.link("because", &route.closed_by);
    }

    /// The title and links of a record that joins two others.
    pub(super) fn pair(&mut self, a: &impl Links, b: &impl Links) {
        let ends = [self.writer.link(a), self.writer.link(b)];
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
