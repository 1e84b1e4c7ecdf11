//! Runs a mod over a battle. With no mod, nothing here is reached and every multiplier is 1.

mod effects;
mod hero_events;
mod host;
mod things;
mod verbs;

use rules::Machine;

use self::effects::EffectRecorder;
pub use self::effects::{EffectKind, ModEffect};
pub(super) use self::hero_events::HeroEvents;
use super::Battle;

use crate::mods::vocabulary::RuleEvent;

/// The multipliers that a mod can change.
#[derive(Clone, Copy)]
pub(super) struct Multipliers {
    pub speed: f32,
    pub pace: f32,
    pub power: f32,
    pub haste: f32,
    pub magnet: f32,
}

impl Multipliers {
    pub const PLAIN: Self = Self {
        speed: 1.0,
        pace: 1.0,
        power: 1.0,
        haste: 1.0,
        magnet: 1.0,
    };
}

impl Battle {
    /// The mod's interpreter, which knows its meters and how often each rule has fired.
    pub fn machine(&self) -> Option<&Machine> {
        self.machine.as_deref()
    }

    pub(super) fn with_machine<T>(
        &mut self,
        run: impl FnOnce(&mut Machine, &mut EffectRecorder) -> T,
    ) -> Option<T> {
        let mut machine = self.machine.take()?;
        let result = run(&mut machine, &mut EffectRecorder::new(self));
        self.machine = Some(machine);
        self.sweep_removed();
        Some(result)
    }

    /// Tells the mod this tick's events. Dead enemies are still listed, so rules can find them.
    pub(super) fn run_mod(&mut self) {
        self.detect_hero_events();
        self.with_machine(|machine, host| machine.tick(host));
    }

    /// Asks the mod before the hero is hurt, since `block` prevents it.
    pub(super) fn mod_allows_hurt(&mut self, damage: f32) -> bool {
        let event = rules::Event::new(RuleEvent::Hurt as u16, &[]).with_amount(damage);
        let verdict = self.with_machine(|machine, host| {
            let allowed = machine.fire(event, host);
            if !allowed {
                host.record_block();
            }
            allowed
        });
        verdict.unwrap_or(true)
    }
}
