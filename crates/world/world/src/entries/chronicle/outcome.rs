//! The chronicle's summing up of a scheme.

use super::episodes::{ends_step, is_bribe, is_settlement};
use crate::entries::wording::{Wording, paragraph, words};
use crate::model::*;

impl Wording<'_> {
    /// How the scheme stands, what the party changed, and what became of the antagonist.
    pub(super) fn outcome(&mut self, scheme: &Scheme, events: &[&Event]) -> String {
        let world = self.world;
        let name = self.record(&scheme.villain);
        let named = [("villain", name.or(words(self.word("somebody"))))];
        let is_new = scheme.steps.iter().all(|it| !it.is_over());
        let state = match scheme.state {
            SchemeState::Lost if events.iter().any(|it| is_settlement(it)) => {
                self.say("brief_settled", &named)
            }
            SchemeState::Lost => self.sparingly("brief_lost", &[]),
            SchemeState::Won => self.say("brief_won", &named),
            SchemeState::Dropped => self.why_dropped(scheme),
            _ if is_new => return self.say("brief_new", &named),
            _ => self.say("brief_running", &named),
        };
        let foiled = Vec::from_iter(
            scheme
                .steps
                .iter()
                .filter(|it| it.state == StepState::Foiled),
        );
        // Terms end the last step in another way than its deed tells.
        let is_settled = events.iter().any(|it| is_settlement(it));
        let fought = &foiled[..foiled.len().saturating_sub(is_settled.into())];
        let deeds = Vec::from_iter(fought.iter().map(|it| it.deed.clone()));
        let is_bribed = events.iter().any(|it| is_bribe(world, it));
        let has_watched = events.iter().any(|it| ends_step(it, &StepEnding::Exposed));
        let mut freed = String::new();
        let frees = |it: &Change| matches!(it, Change::Free { .. });
        for rising in events
            .iter()
            .filter(|it| it.quest.is_some() && it.effects.iter().any(frees))
        {
            freed = self.say("chronicle_freed", &[("city", self.record(&rising.city))]);
        }
        let deeds = Vec::from_iter(deeds.iter().map(String::as_str).filter(|it| !it.is_empty()));
        let deeds = match deeds.is_empty() && foiled.is_empty() {
            true => self.sparingly("chronicle_idle", &[]),
            false => self.say("chronicle_deeds", &[("deeds", self.listed(&deeds))]),
        };
        let lapses = [
            (is_bribed, "chronicle_bribed"),
            (has_watched, "chronicle_watched"),
        ];
        let lapses = lapses.iter().filter(|it| it.0);
        let lapses = lapses.map(|it| self.sparingly(it.1, &[]));
        let deeds = paragraph([paragraph(lapses), deeds]);
        let villain = scheme.villain.as_ref().and_then(|id| world.npcs.get(id));
        let is_held = |it: &&&Event| {
            let city = it.city.as_ref().and_then(|id| world.cities.get(id));
            city.and_then(|city| world.hold_on(city))
                .is_some_and(|hold| hold.id == it.id)
        };
        let hold = events.iter().find(is_held);
        let is_unbeaten = scheme.state == SchemeState::Won && freed.is_empty();
        let fate = match villain {
            Some(it) if it.died.is_some() && is_unbeaten => "chronicle_died",
            Some(it) if it.died.is_some() => "chronicle_dead",
            Some(it) if it.jailed.is_some() && is_unbeaten => "chronicle_caught",
            Some(it) if it.jailed.is_some() => "chronicle_jailed",
            _ if hold.is_some() => "chronicle_held",
            Some(it)
                if world
                    .kingdoms
                    .iter()
                    .any(|own| own.ruler.as_ref() == Some(&it.id)) =>
            {
                "chronicle_rules"
            }
            _ if scheme.is_over() => "chronicle_free",
            _ => return paragraph([deeds, state]),
        };
        let values = [
            ("villain", self.record(&scheme.villain)),
            ("city", hold.and_then(|it| self.record(&it.city))),
        ];
        paragraph([deeds, state, freed, self.say(fate, &values)])
    }

    /// What put an end to a scheme that was neither won nor lost.
    pub(super) fn why_dropped(&mut self, scheme: &Scheme) -> String {
        let world = self.world;
        let villain = scheme.villain.as_ref().and_then(|id| world.npcs.get(id));
        let fall = villain.and_then(|it| it.jailed.or(it.died));
        let city = scheme.city.as_ref().and_then(|id| world.cities.get(id));
        let part = match () {
            _ if fall.is_some() && fall <= scheme.end => "chronicle_leaderless",
            _ if city.is_some_and(|it| it.ruined) => "chronicle_aimless",
            _ => "chronicle_dropped",
        };
        let values = [
            ("villain", self.record(&scheme.villain)),
            ("city", self.record(&scheme.city)),
        ];
        self.say(part, &values)
    }
}
