//! The wards that are one thing each: the market, the castle and the temple.

use rng::{Dice, Vec2};

use super::{Town, VILLAGE};
use crate::geometry::*;

impl Town<'_> {
    pub(super) fn market(&mut self, block: Line, dice: &mut Dice) {
        let (centre, house) = (mean(&block), self.size.house);
        if self.around.population < VILLAGE {
            self.add("green", inset(&block, house * 0.3));
        } else {
            for (a, b) in edges(&block).filter(|it| it.0.distance(it.1) > house * 3.0) {
                let along = (b - a).normalize();
                for share in [0.3, 0.5, 0.7] {
                    let at = a.lerp(b, share) + along.perp() * house * 0.8;
                    if dice.chance(0.6) {
                        self.add("stall", vec![at, at + along.perp() * house * 1.6]);
                    }
                }
            }
        }
        self.add("well", vec![centre, centre + Vec2::Y * house * 0.6]);
        self.add("market", self.streets.outline(self.streets.market));
    }

    pub(super) fn castle(&mut self, block: Line) {
        let (centre, along) = (mean(&block), grain(&block));
        let (room, curtain) = (depth(&block, centre), inset(&block, 2.0));
        self.add("yard", block);
        // Its gate is in the side that faces the town.
        let sides: Vec<_> = edges(&curtain).collect();
        let cost = |&it: &usize| {
            sides[it].0.midpoint(sides[it].1).distance(self.size.centre)
                - sides[it].0.distance(sides[it].1) * 2.0
        };
        let front = least(0..sides.len(), cost).unwrap_or(0);
        let (a, b) = sides[front];
        let post =
            |towards: Vec2| a.midpoint(b) + (towards - a.midpoint(b)).normalize_or_zero() * 4.5;
        let round = (1..=sides.len()).map(|it| sides[(front + it) % sides.len()].0);
        self.add(
            "curtain",
            [post(b)]
                .into_iter()
                .chain(round)
                .chain([post(a)])
                .collect(),
        );
        curtain
            .into_iter()
            .for_each(|it| self.add("tower", vec![it]));
        let keep = turned_box(
            centre + along * room * 0.12,
            along,
            Vec2::splat(room * 0.38),
        );
        self.add(
            "hall",
            turned_box(centre - along * room * 0.4, along, xy(0.36, 0.22) * room),
        );
        keep.iter().for_each(|&it| self.add("turret", vec![it]));
        self.add("hall", keep);
        self.add("castle", vec![centre]);
    }

    pub(super) fn temple(&mut self, block: Line, dice: &mut Dice) {
        let (centre, along) = (mean(&block), grain(&block));
        let room = depth(&block, centre).min(
            self.size.house
                * if self.around.population < VILLAGE {
                    1.7
                } else {
                    2.8
                },
        );
        let crossing = centre + along * room * 0.25;
        self.add("hall", turned_box(centre, along, xy(0.9, 0.28) * room));
        self.add("hall", turned_box(crossing, along, xy(0.22, 0.62) * room));
        self.add("turret", vec![crossing]);
        self.add("temple", vec![centre]);
        for side in [along.perp(), -along.perp()] {
            let plot = clipped(&block, centre + side * room * 0.3, side);
            self.plant("bush", &clipped(&plot, centre, -along), 2, dice);
        }
        self.add("garden", block);
    }
}
