//! Turns the browser's error events into findings, each with its place in the game's own files.

use serde_json::Value;

use super::chromium::{CallError, Chromium, MAX_MEMORY_MB};
use super::file_server::{ORIGIN_PREFIX, local_path};
use crate::{Check, Finding};

const MAX_ERRORS: usize = 5;

/// The findings for uncaught exceptions, unhandled rejections and `console.error`.
pub fn of_events(events: &[Value]) -> Vec<Finding> {
    let params_of = |method: &'static str| {
        events
            .iter()
            .filter(move |it| it["method"] == method)
            .map(|it| &it["params"])
    };
    let said = |value: &Value| {
        value["description"]
            .as_str()
            .or(value["value"].as_str())
            .map(str::to_owned)
    };
    let thrown = params_of("Runtime.exceptionThrown").map(|it| &it["exceptionDetails"]);
    let is_handled = |it: &Value| {
        params_of("Runtime.exceptionRevoked").any(|late| late["exceptionId"] == it["exceptionId"])
    };
    let thrown = thrown.filter(|it| !is_handled(it)).map(|it| {
        let text = said(&it["exception"]).unwrap_or("An exception with no message".into());
        error(&text, place_in_stack(&text).or_else(|| place_of(it)))
    });
    let logged = params_of("Runtime.consoleAPICalled").map(|it| {
        let parts: Vec<_> = it["args"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(said)
            .collect();
        let text = format!("console.error: {}", parts.join(" "));
        let mut frames = it["stackTrace"]["callFrames"]
            .as_array()
            .into_iter()
            .flatten();
        error(
            &text,
            place_in_stack(&text).or_else(|| frames.find_map(place_of)),
        )
    });
    let mut errors = Vec::new();
    for error in thrown.chain(logged) {
        if errors.len() < MAX_ERRORS && !errors.iter().any(|it| error.is_like(it)) {
            errors.push(error);
        }
    }
    errors
}

fn error(text: &str, place: Option<(String, u32)>) -> Finding {
    let hints = [
        (
            "is not defined",
            "Declare that name, or correct its spelling.",
        ),
        (
            "before initialization",
            "Move the declaration above its first use.",
        ),
        (
            "of null",
            "An element was not found: check its id, and that the script comes after it.",
        ),
        (
            "of undefined",
            "Give that value before it is used, and check list indexes.",
        ),
        (
            "is not a function",
            "Define that function, or correct its spelling.",
        ),
        ("call stack size", "A function calls itself without end."),
        (
            "allocation failed",
            "Something grows without limit. Remove what is no longer in play.",
        ),
    ];
    let hint = hints.iter().find(|(sign, _)| text.contains(sign));
    let hint = hint.map_or("Remove the cause of this error.", |(_, hint)| hint);
    placed(Finding::fault(Check::Error, text, hint), place)
}

fn placed(finding: Finding, place: Option<(String, u32)>) -> Finding {
    match place {
        Some((file, line)) => finding.at(&file, line),
        None => finding,
    }
}

/// The first file and line in an error's stack that is in the game's own files.
fn place_in_stack(text: &str) -> Option<(String, u32)> {
    let frames = text.split_once("\n    at ")?.1;
    let address = frames[frames.find(ORIGIN_PREFIX)?..]
        .split([')', '\n'])
        .next()?;
    let (url, line) = address.rsplit_once(':')?.0.rsplit_once(':')?;
    Some((local_path(url)?, line.parse().ok()?))
}

fn place_of(frame: &Value) -> Option<(String, u32)> {
    Some((
        local_path(frame["url"].as_str()?)?,
        frame["lineNumber"].as_u64()? as u32 + 1,
    ))
}

/// The finding for a page that had to be stopped.
pub fn of_unplaced_stop(stop: &CallError) -> Finding {
    match stop {
        CallError::Hung => {
            let hint = "Look for a loop that never ends. A game must return after each frame.";
            Finding::fault(
                Check::Hang,
                "The page stopped answering, and was ended.",
                hint,
            )
        }
        CallError::Refused(why) => {
            let hint =
                "Keep the game in its page, and leave the browser's own objects as they are.";
            Finding::fault(
                Check::Error,
                format!("The page could not be played: {why}"),
                hint,
            )
        }
        _ => {
            let message =
                format!("The page ran out of memory, of which it may have {MAX_MEMORY_MB} MB.");
            let hint =
                "Look for a list that grows without end, and remove what is no longer in play.";
            Finding::fault(Check::Memory, message, hint)
        }
    }
}

/// The same, with the line that the page was running, if its tab has the debugger.
pub fn of_stop(chromium: &mut Chromium, session: &str, stop: &CallError) -> Finding {
    let finding = of_unplaced_stop(stop);
    if matches!(stop, CallError::Refused(_)) {
        return finding;
    }
    let stack = chromium.interrupt(session).unwrap_or_default();
    let events = chromium.events.get(session).map_or(&[][..], Vec::as_slice);
    let place = stack.as_array().into_iter().flatten().find_map(|frame| {
        let location = &frame["location"];
        let script = events
            .iter()
            .find(|it| it["params"]["scriptId"] == location["scriptId"])?;
        Some((
            local_path(script["params"]["url"].as_str()?)?,
            location["lineNumber"].as_u64()? as u32 + 1,
        ))
    });
    placed(finding, place)
}
