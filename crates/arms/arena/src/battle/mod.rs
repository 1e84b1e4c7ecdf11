//! A battle's state, and the order in which one tick changes it.

mod blades;
mod boss;
mod cards;
mod combat;
mod crystals;
mod endless;
mod goal;
mod grid;
mod hero;
mod horde;
mod modding;
mod orbit;
mod planning;
mod quest;
mod shots;
mod spawning;
mod summary;
#[cfg(test)]
mod tests;
mod warnings;
mod weapon;

use rng::Dice;
use rules::Machine;

pub use self::crystals::Crystal;
pub use self::goal::Beacon;
pub use self::hero::Hero;
pub use self::horde::Enemy;
pub use self::modding::{EffectKind, ModEffect};
pub use self::planning::{Habit, Move};
pub use self::summary::{DamageDealt, Summary};
pub use self::warnings::Warning;
pub use self::weapon::Piece;
use crate::{Event, Input, Outcome, Setup, Slot, TICKS_PER_SECOND, Table, WeaponId, table, ticks};

#[derive(Clone)]
pub struct Battle {
    table: &'static Table,
    setup: Setup,
    tick: u32,
    outcome: Option<Outcome>,
    /// Whether the battle goes on after its three minutes.
    endless: bool,
    hero: Hero,
    horde: horde::Horde,
    spawner: spawning::Spawner,
    orbit: Option<orbit::Orbiters>,
    blades: blades::Blades,
    shots: shots::Shots,
    crystals: Vec<Crystal>,
    warnings: warnings::Warnings,
    progress: goal::Progress,
    boss: boss::BossState,
    levelling: cards::Levelling,
    score: combat::Score,
    machine: Option<Box<Machine>>,
    multipliers: modding::Multipliers,
    hero_events: modding::HeroEvents,
    stretch: planning::Stretch,
    events: Vec<Event>,
    mod_effects: Vec<ModEffect>,
}

impl Battle {
    pub fn new(setup: Setup, dice: Dice) -> Self {
        let (table, loadout) = (table(), setup.loadout);
        let dice = match &setup.quest {
            Some(quest) => dice.stream(&quest.fingerprint()),
            None => dice,
        };
        let machine = setup
            .modded
            .as_ref()
            .map(|modded| Box::new(Machine::new(modded.program.clone(), dice.stream("mod"))));
        Self {
            table,
            setup,
            tick: 0,
            outcome: None,
            endless: false,
            hero: Hero::new(loadout.hero()),
            horde: horde::Horde::default(),
            spawner: spawning::Spawner::new(dice.stream("spawns")),
            orbit: None,
            blades: blades::Blades::new(loadout.returning()),
            shots: shots::Shots::new(loadout.shooter()),
            crystals: Vec::new(),
            warnings: warnings::Warnings::new(),
            progress: goal::Progress::new(dice.stream("goal")),
            boss: boss::BossState::default(),
            levelling: cards::Levelling::new(dice.stream("cards")),
            score: combat::Score::default(),
            machine,
            multipliers: modding::Multipliers::PLAIN,
            hero_events: modding::HeroEvents::default(),
            stretch: planning::Stretch::default(),
            events: Vec::new(),
            mod_effects: Vec::new(),
        }
    }

    /// Plays one tick and says what happened in it. After the end it changes nothing.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.events.clear();
        self.mod_effects.clear();
        if self.outcome.is_none() {
            self.tick += 1;
            self.pick_card(input.pick);
            self.move_hero(input);
            self.move_horde();
            self.move_boss();
            self.spawn();
            self.strike_with_dash();
            if input.nova {
                self.spend_nova();
            }
            self.spin_orbiters();
            self.fly_blades();
            self.fly_shots();
            self.bite_hero();
            self.burn_warnings();
            self.gather_crystals();
            self.pursue_goal();
            self.run_mod();
            self.horde.remove_dead();
            self.end_if_over();
        }
        &self.events
    }

    fn end_if_over(&mut self) {
        let outcome = if self.hero.hp <= 0.0 {
            Some(Outcome::Lost)
        } else if self.mission().is_some() {
            self.mission_outcome()
        } else {
            (self.tick >= self.last_tick()).then_some(Outcome::Won)
        };
        let Some(outcome) = outcome else {
            return;
        };
        self.outcome = Some(outcome);
        self.events.push(Event::End { outcome });
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The events of the latest step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The ticks left of the three minutes. It is 0 in endless play.
    pub fn ticks_left(&self) -> u32 {
        ticks(self.table.arena.duration).saturating_sub(self.tick)
    }

    pub fn seconds(&self) -> f32 {
        self.tick as f32 / TICKS_PER_SECOND as f32
    }

    /// `None` while the battle goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    /// The living enemies, oldest first.
    pub fn enemies(&self) -> &[Enemy] {
        &self.horde.enemies
    }

    /// Every orbiter, returning blade and shot in the air.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        let orbiters = self.orbit.iter().flat_map(|orbit| &orbit.pieces);
        orbiters
            .chain(self.blades.pieces())
            .chain(self.shots.pieces())
    }

    pub fn crystals(&self) -> &[Crystal] {
        &self.crystals
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings.burning
    }

    /// The weapon in a slot and its level, from 1. The orbit slot is empty until the first card.
    pub fn weapon(&self, slot: Slot) -> Option<(WeaponId, u32)> {
        let arm = match slot {
            Slot::Orbit => &self.orbit.as_ref()?.arm,
            Slot::Returning => &self.blades.arm,
            Slot::Shooter => &self.shots.arm,
        };
        Some((arm.weapon, arm.level))
    }
}
