//! Tells a model's planner what the designer wants: pins, bans, and verdicts on earlier plans.

use lineage::{Commission, Lesson, OfferedPlan, Outcome, PlanOffer};

use crate::contract::plain;

/// How many verdicts are told, so that prompts do not grow without end.
const VERDICTS_TOLD: usize = 5;

/// The designer's wishes for a version, as lines of a prompt. Empty if there are none.
pub fn told(commission: &Commission, version: u32) -> String {
    let taste = commission.taste(version);
    let orders = [
        (
            "Keep these, or build on them if the game lacks them",
            &taste.pinned,
        ),
        (
            "Remove these if the game has them, and never add or draw on them",
            &taste.banned,
        ),
    ];
    let given = orders.iter().filter(|(_, names)| !names.is_empty());
    let mut lines: Vec<_> = given
        .map(|(order, names)| format!("{order}: {}.", names.join(", ")))
        .collect();
    let earlier = commission.offers.iter().filter(|it| it.version <= version);
    let verdicts: Vec<_> = earlier.filter_map(verdict).collect();
    if !verdicts.is_empty() {
        lines.push(
            "Their verdicts on earlier plans follow. Lean toward what they chose, do as they said, \
             and offer nothing again that they passed over."
                .into(),
        );
        lines.extend_from_slice(&verdicts[verdicts.len().saturating_sub(VERDICTS_TOLD)..]);
    }
    lines.join("\n")
}

fn verdict(offer: &PlanOffer) -> Option<String> {
    let note = plain(&offer.verdict.as_ref()?.note);
    let brief = |it: &OfferedPlan| format!("{} ({} {})", it.name, it.pressure, it.answer);
    let mut line = format!("- v{}:", offer.version);
    line.extend(offer.chosen().map(|it| format!(" Chose {}.", brief(it))));
    let passed_over = offer.passed_over();
    line.extend(passed_over.map(|it| format!(" Passed over {}.", brief(it))));
    line.extend((!note.is_empty()).then(|| format!(" Said: \"{note}\"")));
    Some(line)
}

/// A lesson about the archive entries of each plan that was passed over for a version.
pub fn lessons(commission: &Commission, version: u32) -> impl Iterator<Item = Lesson> {
    let offers = commission.offers.iter();
    let offers = offers.filter(move |it| it.version == version);
    offers.flat_map(PlanOffer::passed_over).map(|it| Lesson {
        ingredients: it.draws_on.clone(),
        outcome: Outcome::NeverFires,
        chosen: Some(false),
        gain: None,
    })
}
