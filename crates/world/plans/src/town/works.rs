//! A city's public works: its roads, wall, gates, quays and piers.

use rng::{Dice, Vec2};
use world::atlas::relaxed;
use world::model::{Exit, Figure};

use super::streets::pairs;
use super::surroundings::Defence;
use super::{PAGE, Town, VILLAGE};
use crate::geometry::*;

fn is_on_page(point: Vec2) -> bool {
    (point - PAGE / 2.0).abs().cmplt(PAGE / 2.0 - 16.0).all()
}

impl Town<'_> {
    /// Where a line from the centre towards `way` leaves the page, and a little beyond.
    fn beyond(&self, way: Vec2) -> Vec2 {
        let ray = (self.size.centre, self.size.centre + way * 2000.0);
        let page = rectangle(Vec2::splat(-65.0), PAGE + 65.0);
        ray.0.lerp(
            ray.1,
            edges(&page).find_map(|it| crossing(ray, it)).unwrap_or(0.0),
        )
    }

    pub(super) fn lay_roads(&mut self, dice: &mut Dice) -> Vec<Exit> {
        let (around, size) = (self.around, self.size);
        let mut ways: Line = around.roads.iter().map(|it| it.0).collect();
        let whole: Vec<_> = ways
            .iter()
            .map(|&it| self.streets.add_road(self.beyond(it), size, false))
            .collect();
        // Lanes lead to the fields and to the water, so that every side has its street.
        let start = any_heading(dice);
        for turn in 0..12 {
            let way = rng::maths::heading(turn as f32 * 2.618).rotate(start);
            if ways.iter().all(|it| {
                it.dot(way)
                    < if around.population < VILLAGE {
                        0.55
                    } else {
                        0.3
                    }
            }) {
                ways.push(way);
                let shore = (1..30)
                    .map(|it| size.centre + way * it as f32 * 12.0)
                    .find(|&it| self.water.inland(it) < 8.0);
                self.streets.add_road(
                    shore.unwrap_or(size.centre + way * (size.radius + dice.within(30.0..130.0))),
                    size,
                    true,
                );
            }
        }
        self.streets.smooth_roads();
        for road in self.streets.roads.clone() {
            let line = self.streets.points(&road);
            let end = line[line.len() - 1];
            if depth(&self.limits(), end) < -20.0 {
                self.add("fork", vec![end]);
            }
            self.add(if is_on_page(line[0]) { "lane" } else { "road" }, line);
        }
        if around.population < VILLAGE {
            self.tread_paths();
        }
        let mut exits = Vec::new();
        for (road, (_, city)) in whole.iter().zip(&around.roads) {
            let end = divided(&self.streets.points(road), 4.0)
                .into_iter()
                .find(|&it| is_on_page(it));
            exits.push(Exit {
                city: city.clone(),
                figures: vec![Figure::new("road", end.map(|it| vec![it]))],
            });
        }
        for (way, city) in &around.sea_lanes {
            let sea = around.around.iter().filter(|it| !it.1.is_land());
            let out = least(sea, |it| -it.0.dot(*way)).map_or(*way, |it| it.0);
            let lane = |towards: Vec2, offing: f32| {
                let bends = [
                    size.centre,
                    size.centre + out * size.radius * 1.1,
                    self.beyond(towards),
                ];
                let mut line = divided(&bends, 30.0);
                (0..6).for_each(|_| line = relaxed(&line, false));
                runs(&divided(&line, 15.0), |it| {
                    is_on_page(it) && self.water.inland(it) < -offing
                })
                .pop()
            };
            // In a narrow bay it can only go straight out.
            let lane = lane(way.lerp(out, 0.35), 34.0).or_else(|| lane(out, 5.0));
            exits.push(Exit {
                city: city.clone(),
                figures: vec![Figure::new("sealane", lane)],
            });
        }
        exits
    }

    /// Footpaths run between a village's gardens.
    fn tread_paths(&mut self) {
        let wards = self.streets.wards.iter().filter(|it| it.is_inner);
        let sides: Vec<_> = wards.flat_map(|it| pairs(&it.corners)).collect();
        for &(a, b) in sides
            .iter()
            .filter(|&&(a, b)| a < b && sides.contains(&(b, a)))
        {
            let line = divided(&self.streets.points(&[a, b]), 4.0);
            for run in runs(&line, |it| self.water.dryness(it) > 0.0) {
                self.add("path", vec![run[0], run[run.len() - 1]]);
            }
        }
    }

    pub(super) fn raise_wall(&mut self) {
        let kind = match self.around.defence {
            Defence::None => return,
            Defence::Palisade => "palisade",
            _ => "wall",
        };
        let (ring, half_gate) = (self.streets.ring.clone(), self.size.house * 0.36 + 4.5);
        let mut gates = Line::new();
        for (before, corner) in pairs(&ring[1..]) {
            let at = self.streets.corners[corner];
            if self
                .streets
                .roads
                .iter()
                .any(|it| it[1..].contains(&corner))
                && self.water.dryness(at) > 3.0
            {
                let after = ring
                    .windows(2)
                    .find(|it| it[0] == corner)
                    .map_or(before, |it| it[1]);
                let post = |other: usize| {
                    at + (self.streets.corners[other] - at).normalize_or_zero() * half_gate
                };
                let posts = vec![post(before), post(after)];
                self.add("gate", posts);
                gates.push(at);
            }
        }
        let corners = self.streets.points(&ring);
        let stands = |at: Vec2| {
            self.water.dryness(at) > 1.0 && gates.iter().all(|it| it.distance(at) > half_gate - 1.0)
        };
        let mut stretches = runs(&divided(&corners, 2.0), stands);
        if stretches.len() > 1 && stretches[0].first() == stretches[stretches.len() - 1].last() {
            let first = stretches.remove(0);
            stretches
                .last_mut()
                .into_iter()
                .for_each(|it| it.extend(&first[1..]));
        }
        for mut stretch in stretches.into_iter().filter(|it| it.len() > 4) {
            let ends = [stretch[0], stretch[stretch.len() - 1]];
            stretch.retain(|it| ends.contains(it) || corners.contains(it));
            let mut towers = ends.to_vec();
            for &at in stretch.iter().filter(|_| kind == "wall") {
                towers.extend(towers.iter().all(|it| it.distance(at) > 26.0).then_some(at));
            }
            towers
                .into_iter()
                .for_each(|it| self.add(if kind == "wall" { "tower" } else { "turret" }, vec![it]));
            self.add(kind, stretch);
        }
    }

    pub(super) fn build_quays(&mut self, dice: &mut Dice) {
        let (size, people) = (self.size, self.around.population);
        let limits = self.limits();
        let is_in_town = |at: Vec2| depth(&limits, at) > 4.0;
        let mut made: Vec<(&'static str, Line)> = Vec::new();
        let gap = size.house
            * if self.around.is_port || people >= 5_000 {
                3.0
            } else {
                5.5
            };
        for quay in runs(&divided(&self.water.shore.points, 5.0), |it| {
            is_in_town(it) && self.water.off_river(it) > 1.0
        }) {
            let mut last = quay[0];
            for pair in quay.windows(5) {
                let (at, out) = (pair[2], -(pair[4] - pair[0]).normalize_or_zero().perp());
                let end = at + out * size.house * dice.within(2.0..3.8);
                let is_clear = made
                    .iter()
                    .all(|it| it.0 != "pier" || distance(&it.1, end) > size.house * 2.2);
                if at.distance(last) > gap
                    && is_clear
                    && self.water.inland(end) < -size.house * 1.5
                    && self.water.off_river(at) > size.house
                {
                    last = at;
                    made.push(("pier", vec![at - out * 2.0, end]));
                    let berth = at.lerp(end, 0.72) + out.perp() * size.house * 0.75;
                    made.extend(
                        dice.chance(0.65)
                            .then(|| ("ship", vec![berth, berth + out * size.house * 1.9])),
                    );
                }
            }
            made.extend((people >= VILLAGE).then_some(("quay", quay)));
        }
        for _ in 0..if self.water.shore.points.is_empty() {
            0
        } else {
            14
        } {
            let at = size.centre + any_heading(dice) * size.radius * dice.within(0.8..1.5);
            if self.water.inland(at) < -size.house * 6.0
                && is_on_page(at)
                && made.iter().all(|it| it.1[0].distance(at) > 60.0)
            {
                made.push(("ship", vec![at, at + any_heading(dice) * size.house * 2.2]));
            }
        }
        for river in self.water.rivers.iter().take(usize::from(people >= 2_500)) {
            let banks = ribbon(&river.line.points, |_| river.half_width);
            let is_built = |at: Vec2| is_in_town(at) && self.water.dryness(at) > -1.0;
            made.extend(runs(&banks, is_built).into_iter().map(|it| ("quay", it)));
        }
        made.into_iter()
            .for_each(|(kind, line)| self.add(kind, line));
    }
}
