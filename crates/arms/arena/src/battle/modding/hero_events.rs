//! Detects the events of the hero's movement that only a mod's rules get: `land`, `stand`, `enter`.

use rules::Event;

use super::things::thing;
use crate::Battle;
use crate::mods::vocabulary::{Kind, RuleEvent};

/// In ticks: how long the hero stands before the first `stand`, and between later ones.
const FIRST_STAND: u32 = 30;
const STAND_EVERY: u32 = 60;

#[derive(Clone, Copy, Default)]
pub(in crate::battle) struct HeroEvents {
    was_dashing: bool,
    /// Ticks since the hero last moved.
    stood: u32,
    // Events of this tick that the rules have yet to get. `entered` has a bit for each warning.
    landed: bool,
    stands: bool,
    entered: u64,
    /// Whether any rule listens for hits. They are most of a tick's events, so they are skipped if
    /// not.
    pub(super) hears_hits: bool,
    /// Whether a rule has removed a crystal or a warning that is still in its list.
    pub(super) has_removed: bool,
}

impl HeroEvents {
    pub(super) fn next_event(&mut self) -> Option<Event> {
        let bare = |what: RuleEvent| Some(Event::new(what as u16, &[]));
        if std::mem::take(&mut self.landed) {
            bare(RuleEvent::Land)
        } else if std::mem::take(&mut self.stands) {
            bare(RuleEvent::Stand)
        } else if self.entered != 0 {
            let warning = thing(Kind::Warning, self.entered.trailing_zeros() as usize);
            self.entered &= self.entered - 1;
            Some(Event::new(RuleEvent::Enter as u16, &[warning]))
        } else {
            None
        }
    }
}

impl Battle {
    pub(super) fn detect_hero_events(&mut self) {
        let Some(machine) = &self.machine else {
            return;
        };
        let (hero, hero_events) = (&self.hero, &mut self.hero_events);
        let hits = [RuleEvent::Hit, RuleEvent::Ram, RuleEvent::Critical];
        hero_events.hears_hits = hits.iter().any(|&it| machine.listens(it as u16));

        let was_dashing = std::mem::replace(&mut hero_events.was_dashing, hero.dashing());
        hero_events.landed = was_dashing && !hero.dashing();
        let is_still = hero.position == hero.previous && !hero.dashing();
        hero_events.stood = if is_still { hero_events.stood + 1 } else { 0 };
        hero_events.stands = hero_events.stood % STAND_EVERY == FIRST_STAND;

        for (bit, warning) in (0..u64::BITS).zip(&self.warnings.burning) {
            let reach = warning.radius * warning.radius;
            let is_in = |place| warning.position.distance_squared(place) <= reach;
            // One that was put under the hero in this tick was not stepped into.
            let steps_in = is_in(hero.position) && !is_in(hero.previous);
            hero_events.entered |= u64::from(steps_in && warning.progress() > 0.0) << bit;
        }
    }
}
