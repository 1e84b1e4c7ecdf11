//! Plays turns. A turn is one week in the world.

use rng::Dice;

use super::events::Occasion;
use super::reputation::{Standing, combined};
use super::state::StoryState;
use crate::lore::Lore;
use crate::model::*;

/// The chance, for each city and turn, that something begins there.
const CALM_CHANCE: f32 = 0.028;
const TROUBLED_CHANCE: f32 = 0.08;
const QUEST_CHANCE: f32 = 0.022;

/// Plays `turns` turns. The world must already have its map.
pub fn play(world: &mut World, lore: &Lore, turns: u32) {
    let dice = world.dice().stream("turns");
    let mut story = StoryState::new(world, lore);
    for left in (0..turns).rev() {
        if left < REMEMBERED_TURNS {
            story.world.remember();
        }
        let turn = story.world.turn() + 1;
        story.world.set_turn(turn);
        story.world.rest_heroes();
        story.play_turn(&mut dice.nth(turn.into()));
    }
}

impl StoryState<'_> {
    fn play_turn(&mut self, dice: &mut Dice) {
        self.spread_rumours(dice);
        self.end_events(dice);
        self.expire_quests(dice);
        self.run_schemes(dice);
        let cities = self.city_indexes.len();
        for city in 0..cities {
            self.recover(city);
            let now = &self.world.cities[city].now;
            let troubled = now.food < 30 || now.unrest > 55 || now.safety < 28;
            if dice.chance(if troubled {
                TROUBLED_CHANCE
            } else {
                CALM_CHANCE
            }) {
                self.start_event(city, Occasion::Turn, dice);
            }
            if dice.chance(QUEST_CHANCE * self.trust(city)) && self.open.len() < cities.div_ceil(2)
            {
                self.offer(city, None, dice);
            }
            self.live(city, dice);
        }
        self.stir();
        self.give_aims();
        self.move_factions(dice);
        self.fill_lairs(dice);
        // However small the world, something is always going on.
        if self.active.is_empty() && cities > 0 {
            self.start_event(dice.below(cities as u32) as usize, Occasion::Turn, dice);
        }
        self.keep_up();
    }

    /// How readily a city asks the party for help, where 1 is as it would ask strangers.
    pub(super) fn trust(&self, city: usize) -> f32 {
        let seated = self.city_indexes[city]
            .factions
            .iter()
            .map(|&it| &self.world.factions[it]);
        match Standing::of(combined(&self.world.cities[city], seated)) {
            Standing::Hated => 0.0,
            Standing::Distrusted => 0.5,
            Standing::Strangers => 1.0,
            Standing::Liked => 1.25,
            Standing::Honoured => 1.5,
        }
    }

    /// Moves each stat that no event is holding a step back towards normal. This damping is what
    /// keeps the world from dying out or exploding.
    fn recover(&mut self, row: usize) {
        for stat in Stat::ALL {
            let city = &self.world.cities[row];
            let gap = city.normal_stat(stat) - city.stat(stat);
            let mut reasons = city
                .reasons
                .iter()
                .filter(|reason| reason.stat == stat)
                .peekable();
            let settled = gap == 0 && reasons.peek().is_none();
            let held = |reason: &Reason| {
                self.world
                    .events
                    .get(&reason.event)
                    .is_some_and(|e| e.state == EventState::Active)
            };
            if city.marks.locked || city.ruined || settled || reasons.any(held) {
                continue;
            }
            let step = gap.signum() + gap / if stat == Stat::Population { 30 } else { 8 };
            let city = &mut self.world.cities[row];
            city.set_stat(stat, city.stat(stat) + step);
            if !super::why::is_unusual(city, stat) {
                city.reasons.retain(|reason| reason.stat != stat);
            }
        }
    }
}
