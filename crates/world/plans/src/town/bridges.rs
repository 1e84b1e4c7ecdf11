//! A city's bridges.

use rng::Vec2;

use super::Town;
use super::streets::pairs;
use crate::geometry::*;

impl Town<'_> {
    /// Each road has its bridge, and in a large town so do some streets.
    pub(super) fn build_bridges(&mut self) {
        let (size, mut bridges) = (self.size, Vec::<Line>::new());
        let roads = self
            .streets
            .roads
            .iter()
            .map(|it| (self.streets.points(it), true));
        let wards = self
            .streets
            .wards
            .iter()
            .filter(|it| it.is_inner && self.around.population >= 2_500);
        let is_within = |&(a, b): &(usize, usize)| {
            !self.streets.ring.contains(&a) && !self.streets.ring.contains(&b)
        };
        let lanes = wards.flat_map(|it| pairs(&it.corners)).filter(is_within);
        let lanes = lanes.map(|(a, b)| (self.streets.points(&[a, b]), false));
        for (line, is_road) in roads.chain(lanes).filter(|_| !self.water.rivers.is_empty()) {
            if !is_road
                && line
                    .iter()
                    .any(|&it| !(-2.0..size.block).contains(&self.water.dryness(it)))
            {
                continue;
            }
            for span in runs(&divided(&line, 2.0), |it| self.water.off_river(it) < 3.5) {
                let is_across = span.iter().any(|&it| self.water.off_river(it) < 0.0);
                let (last, length) = (span[span.len() - 1], span[0].distance(span[span.len() - 1]));
                let is_straight = span.iter().all(|&it| distance(&[span[0], last], it) < 2.0);
                let is_deep = self.water.off_river(mean(&span)) < -3.0;
                let span = if is_straight {
                    vec![span[0], last]
                } else {
                    span
                };
                let is_needed = is_deep
                    && length < self.water.rivers[0].half_width * 2.3 + 8.0
                    && span.iter().all(|&it| self.water.dryness(it) > -2.0)
                    && bridges
                        .iter()
                        .all(|it| mean(it).distance(mean(&span)) > size.block * 1.3);
                if is_across && (is_road || is_needed) {
                    bridges.push(span);
                }
            }
        }
        self.join_banks(&mut bridges);
        bridges.into_iter().for_each(|it| self.add("bridge", it));
    }

    /// A town that a river parts has at least one bridge, where a street meets the water.
    fn join_banks(&self, bridges: &mut Vec<Line>) {
        let (limits, market) = (
            self.limits(),
            mean(&self.streets.outline(self.streets.market)),
        );
        for river in &self.water.rivers {
            let course = &river.line.points;
            let is_over =
                |at: Vec2| depth(&limits, at) > 2.0 && distance(course, at) < river.half_width;
            if bridges.iter().any(|it| is_over(mean(it))) {
                continue;
            }
            let wards = self.streets.wards.iter().filter(|it| it.is_inner);
            let streets = wards
                .flat_map(|it| pairs(&it.corners))
                .map(|(a, b)| self.streets.points(&[a, b]));
            let spans = streets
                .flat_map(|it| divided(&it, 8.0))
                .filter(|&it| is_over(it))
                .map(|at| {
                    let (middle, along) = nearest(course, at);
                    [-1.0, 1.0].map(|side| middle + along.perp() * side * (river.half_width + 4.0))
                });
            let is_footed =
                |at: Vec2| self.water.dryness(at) > 2.0 && depth(&limits, at) > self.size.house;
            let spans = spans.filter(|it| is_footed(it[0]) && is_footed(it[1]));
            bridges.extend(least(spans, |it| mean(it).distance(market)).map(Vec::from));
        }
    }
}
