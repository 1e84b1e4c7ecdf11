//! Makes the planning bot use a mod's rule whenever it can, to show whether choosing when matters.

use rules::{Event, Usage};

use crate::mods::vocabulary::RuleEvent;
use crate::{Battle, Mod};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Dash,
    Nova,
    Stand,
}

/// A rule of a mod, and what a player does to set it off.
#[derive(Clone, Copy, Debug)]
pub struct Habit {
    rule: usize,
    deed: Deed,
    /// `None` where the deed alone does not decide whether the rule fires, as with a `ram`.
    event: Option<RuleEvent>,
}

impl Habit {
    /// `None` unless the rule at this index rides on a dash, a nova or standing still.
    pub fn of(modded: &Mod, rule: usize) -> Option<Self> {
        let usage = Usage::of(modded.document().rules().nth(rule)?.1);
        let (deed, event) = match usage.event {
            "dash" => (Deed::Dash, Some(RuleEvent::Dash)),
            "land" => (Deed::Dash, Some(RuleEvent::Land)),
            "nova" => (Deed::Nova, Some(RuleEvent::Nova)),
            "stand" => (Deed::Stand, Some(RuleEvent::Stand)),
            "ram" => (Deed::Dash, None),
            _ if usage.reads_any(&["dashing"]) => (Deed::Dash, None),
            _ if usage.reads_any(&["moving"]) => (Deed::Stand, None),
            _ => return None,
        };
        Some(Self { rule, deed, event })
    }
}

impl Battle {
    /// From now on the planning bot does the habit's deed as soon as its rule would fire.
    pub fn force(&mut self, habit: Habit) {
        self.stretch.habit = Some(habit);
    }

    /// What the bot's habit makes it do now.
    pub(super) fn forced_deed(&self) -> Option<Deed> {
        let Habit { rule, deed, event } = self.stretch.habit?;
        let is_ready = match deed {
            Deed::Dash => self.hero.dash_ready(),
            Deed::Nova => self.hero.nova_ready(),
            Deed::Stand => true,
        };
        let would_fire = |event: RuleEvent| {
            let firings = |battle: &Self| battle.machine().map(|it| it.firings()[rule]);
            let mut trial = self.clone();
            trial.with_machine(|machine, host| machine.fire(Event::new(event as u16, &[]), host));
            firings(&trial) > firings(self)
        };
        (is_ready && event.is_none_or(would_fire)).then_some(deed)
    }
}
