//! Where the party was when a step of a scheme went ahead.

use crate::entries::wording::{Wording, uncapitalised, words};
use crate::model::*;

/// A deed says where the party is for this many turns after it.
const LINGERING_TURNS: u32 = 1;

impl Wording<'_> {
    /// A sentence of the part `frame`, with what the party had just been doing when a step's `result`
    /// came. If that was nothing, it says whose call went unanswered.
    pub(super) fn absence(&mut self, frame: &str, step: &SchemeStep, result: &Event) -> String {
        let world = self.world;
        let lately = result.start.saturating_sub(LINGERING_TURNS)..=result.start;
        let mut events = world
            .events
            .iter()
            .rev()
            .filter(|it| lately.contains(&it.start));
        let deed = events.find_map(|it| Some((it, self.quest_of(it).filter(|it| it.is_tried())?)));
        let deed = deed.filter(|it| it.0.scheme != result.scheme);
        let (part, quest) = match deed {
            Some((deed, _)) if deed.scheme.is_some() => ("chronicle_busy_scheme", None),
            Some((deed, quest)) if deed.city == result.city && quest.kind != QuestKind::Escort => {
                ("chronicle_busy_here", Some(quest))
            }
            Some((_, quest)) => ("chronicle_busy_job", Some(quest)),
            None => (
                "chronicle_unanswered",
                step.quest.as_ref().and_then(|id| world.quests.get(id)),
            ),
        };
        let values = [
            ("client", self.client_value(quest)),
            ("there", deed.and_then(|it| self.record(&it.0.city))),
        ];
        let mut busy = self.sparingly(part, &values);
        if busy.is_empty() {
            busy = self.sparingly("chronicle_unaware", &[]);
        }
        let busy = uncapitalised(&busy);
        self.say(frame, &[("busy", words(&busy))])
    }
}
