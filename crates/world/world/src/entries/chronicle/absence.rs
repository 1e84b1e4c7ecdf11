//! Where the party was while a step of a scheme went ahead.

use super::is_tried;
use crate::entries::wording::{Wording, uncapitalised, words};
use crate::model::*;

impl Wording<'_> {
    /// A sentence of the part `frame`, with what the party did between the `sign` of a step and its
    /// `result`. If that was nothing, it says whose call went unanswered.
    pub(super) fn absence(
        &mut self,
        frame: &str,
        step: &SchemeStep,
        [sign, result]: [&Event; 2],
    ) -> String {
        let world = self.world;
        let meanwhile = world.events.iter().rev();
        let mut meanwhile = meanwhile.filter(|it| (sign.start..=result.start).contains(&it.start));
        let deed =
            meanwhile.find_map(|it| Some((it, self.quest_of(it).filter(|it| is_tried(it))?)));
        let (part, quest) = match deed {
            Some((deed, quest)) if deed.scheme.is_none() => ("chronicle_busy_job", Some(quest)),
            Some((deed, _)) if deed.scheme == result.scheme => ("chronicle_busy_reprisal", None),
            Some(_) => ("chronicle_busy_scheme", None),
            None => (
                "chronicle_unanswered",
                step.quest.as_ref().and_then(|id| world.quests.get(id)),
            ),
        };
        let other = deed.and_then(|it| world.schemes.get(it.0.scheme.as_ref()?));
        let values = [
            ("client", quest.and_then(|it| self.record(&it.giver))),
            ("there", deed.and_then(|it| self.record(&it.0.city))),
            ("title", other.and_then(|it| words(&it.title))),
        ];
        let busy = uncapitalised(&self.sparingly(part, &values));
        self.say(frame, &[("busy", words(&busy))])
    }
}
