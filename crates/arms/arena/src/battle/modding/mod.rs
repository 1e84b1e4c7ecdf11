//! Runs a mod over a battle. With no mod, nothing here is reached and every dial stays at 1.

mod host;
mod lookout;
mod things;
mod verbs;

use rules::Machine;

pub(super) use self::host::Stage;
pub(super) use self::lookout::Lookout;
use super::Battle;
use super::witness::Witness;
use crate::mods::words::Happening;

/// The multipliers that a mod can turn.
#[derive(Clone, Copy)]
pub(super) struct Dials {
    pub speed: f32,
    pub pace: f32,
    pub power: f32,
    pub haste: f32,
    pub magnet: f32,
}

impl Dials {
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

    fn with_machine<T>(&mut self, run: impl FnOnce(&mut Machine, &mut Witness) -> T) -> Option<T> {
        let mut machine = self.machine.take()?;
        let result = run(&mut machine, &mut Witness::new(self));
        self.machine = Some(machine);
        self.sweep_removed();
        Some(result)
    }

    /// Tells the mod this tick's events. The dead are not yet buried, so rules can find them.
    pub(super) fn run_mod(&mut self) {
        self.look_out();
        self.with_machine(|machine, stage| machine.tick(stage));
    }

    /// Asks the mod before the hero is hurt, since `block` prevents it.
    pub(super) fn mod_allows_hurt(&mut self, damage: f32) -> bool {
        let event = rules::Event::new(Happening::Hurt as u16, &[]).with_amount(damage);
        let verdict = self.with_machine(|machine, stage| {
            let allowed = machine.fire(event, stage);
            if !allowed {
                stage.blocked();
            }
            allowed
        });
        verdict.unwrap_or(true)
    }
}
