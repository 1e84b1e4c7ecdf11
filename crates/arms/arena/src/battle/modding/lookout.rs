//! The events that only rules hear of, since they are how the hero moves and nothing to show.

use rules::Event;

use super::things::thing;
use crate::Battle;
use crate::mods::words::{Happening, Kind};

/// In ticks: how long the hero stands before the first `stand`, and between later ones.
const SETTLE: u32 = 30;
const STAND_EVERY: u32 = 60;

#[derive(Clone, Copy, Default)]
pub(in crate::battle) struct Lookout {
    was_dashing: bool,
    /// Ticks since the hero last moved.
    stood: u32,
    // What is still to be told in this tick. `entered` has a bit for each warning.
    landed: bool,
    stands: bool,
    entered: u64,
    /// Whether some rule is on a hit of any sort. Hits are most of a tick's events.
    pub(super) hears_hits: bool,
    /// Whether a crystal or a warning has been emptied, and is still in its list.
    pub(super) has_litter: bool,
}

impl Lookout {
    pub(super) fn next_event(&mut self) -> Option<Event> {
        let bare = |what: Happening| Some(Event::new(what as u16, &[]));
        if std::mem::take(&mut self.landed) {
            bare(Happening::Land)
        } else if std::mem::take(&mut self.stands) {
            bare(Happening::Stand)
        } else if self.entered != 0 {
            let warning = thing(Kind::Warning, self.entered.trailing_zeros() as usize);
            self.entered &= self.entered - 1;
            Some(Event::new(Happening::Enter as u16, &[warning]))
        } else {
            None
        }
    }
}

impl Battle {
    pub(super) fn look_out(&mut self) {
        let Some(machine) = &self.machine else {
            return;
        };
        let (hero, lookout) = (&self.hero, &mut self.lookout);
        let hits = [Happening::Hit, Happening::Ram, Happening::Critical];
        lookout.hears_hits = hits.iter().any(|&it| machine.listens(it as u16));

        let was_dashing = std::mem::replace(&mut lookout.was_dashing, hero.dashing());
        lookout.landed = was_dashing && !hero.dashing();
        let is_still = hero.position == hero.previous && !hero.dashing();
        lookout.stood = if is_still { lookout.stood + 1 } else { 0 };
        lookout.stands = lookout.stood % STAND_EVERY == SETTLE;

        for (bit, warning) in (0..u64::BITS).zip(&self.warnings.burning) {
            let reach = warning.radius * warning.radius;
            let is_in = |place| warning.position.distance_squared(place) <= reach;
            // One that was put under the hero in this tick was not stepped into.
            let steps_in = is_in(hero.position) && !is_in(hero.previous);
            lookout.entered |= u64::from(steps_in && warning.progress() > 0.0) << bit;
        }
    }
}
