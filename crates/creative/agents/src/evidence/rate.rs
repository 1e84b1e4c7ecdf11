//! How often a mechanic fires: the times that its busiest rule begins to change something.
//!
//! Coverage cannot tell this. It counts a rule that drains a meter once for each frame, and not once
//! for each dive.

use html_check::code::{Kind, Node};
use html_check::{Browser, BrowserError, FRAMES_PER_SECOND, Page, Run};

use super::rulebook::{Rule, is_statement, wrapped};

/// The rate that stands for a mechanic which acts on every frame.
const ALL_THE_TIME: f32 = 60.0 * FRAMES_PER_SECOND as f32;
/// A rule whose firings last longer than this on average acts all the time.
const LONGEST_FIRING: u32 = 5 * FRAMES_PER_SECOND;

/// Code for the value that an assignment is about to replace. `NaN`, which equals nothing, stands
/// for one that cannot be read harmlessly.
fn value_before(rule: Node) -> String {
    let is_harmless = |it: Node| {
        it.is_member()
            || matches!(
                it.kind(),
                Kind::IdentifierReference
                    | Kind::IdentifierName
                    | Kind::ThisExpression
                    | Kind::NumericLiteral
                    | Kind::StringLiteral
            )
    };
    let is_assignment = rule.kind() == Kind::AssignmentExpression;
    match (rule.child(0)).filter(|it| is_assignment && it.subtree().all(is_harmless)) {
        Some(target) if target.is_member() => target.text().into(),
        // An assignment may be what declares a global.
        Some(name) => format!("typeof {0}==\"undefined\"?NaN:{0}", name.text()),
        None => "NaN".into(),
    }
}

/// Firings a minute in one run of `page`. `None` if none of the rules could be counted.
pub fn per_minute(
    browser: &mut Browser,
    (page, run): (&Page, &Run),
    rules: &[&Rule],
) -> Result<Option<f32>, BrowserError> {
    let acting = rules.iter().filter(|it| it.acts()).map(|it| it.node);
    let counted = acting.filter(|it| is_statement(*it) && !it.is_in_attribute());
    let openings = counted.enumerate().map(|(number, it)| {
        let before = value_before(it);
        (it, format!(" __oddforge.tally({number},{before},("))
    });
    let replayed = browser.replay(&wrapped(page, openings), run)?;
    let busiest = replayed.tallies.values().max();
    Ok(busiest.filter(|_| replayed.faults.is_empty()).map(|it| {
        match it.frames / it.firings.max(1) > LONGEST_FIRING {
            true => ALL_THE_TIME,
            false => 60.0 * it.firings as f32 / run.seconds().max(1.0),
        }
    }))
}

/// A sentence that follows a mechanic's outcome, with its leading space. It is empty for a rate of
/// 0, which stands for one that was not counted.
pub fn rate_in_words(per_minute: f32) -> String {
    match per_minute {
        ..=0.0 => String::new(),
        ..1.5 => " Its rules fire about once a minute.".into(),
        _ if per_minute >= ALL_THE_TIME / 2.0 => " Its rules act all the time.".into(),
        _ => format!(" Its rules fire {per_minute:.0} times a minute."),
    }
}
