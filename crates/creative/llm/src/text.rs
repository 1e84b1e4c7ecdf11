//! Finds what was asked for in a reply, among reasoning, fences and chatter.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// The reply without its reasoning, and with plain line ends.
pub fn answer(reply: &str) -> String {
    let reply = reply.replace("\r\n", "\n");
    let mut rest = reply.trim_start_matches('\u{FEFF}').trim();
    for (opening, closing) in [("<think>", "</think>"), ("<thinking>", "</thinking>")] {
        if rest.starts_with(opening) {
            rest = rest.split_once(closing).map_or("", |it| it.1).trim();
            continue;
        }
        // Some chat templates write the opening tag themselves. One in a string is not an end.
        let end = rest.match_indices(closing).find_map(|(at, _)| {
            let (before, after) = (&rest[..at], &rest[at + closing.len()..]);
            let is_apart = before.is_empty()
                || before.ends_with('\n')
                || after.starts_with(['\n', '{'])
                || after.starts_with("```")
                || after.starts_with("<!");
            (is_apart && !before.contains(opening)).then_some(after)
        });
        rest = end.unwrap_or(rest).trim();
    }
    rest.into()
}

/// The longest whole document in an answer: from a line that starts with one of `openings` to the
/// last line that ends with `closing`, in any letter case. Fences are never matched against each
/// other, so backticks inside it do no harm. An opening that directly follows another belongs to
/// it, as `<html>` does to a doctype.
pub fn document<'a>(answer: &'a str, openings: &[&str], closing: &str) -> Option<&'a str> {
    let lower = answer.to_ascii_lowercase();
    let (mut found, mut start, mut at) = (Vec::new(), None, 0);
    let (mut last_opening, mut is_closed) = (0, false);
    for line in lower.split_inclusive('\n') {
        let content = unfenced(line);
        let from = at + (content.as_ptr() as usize - line.as_ptr() as usize);
        at += line.len();
        if let Some(opening) = openings.iter().position(|it| content.starts_with(it)) {
            if start.is_none() || is_closed || opening <= last_opening {
                (start, is_closed) = (Some(from), false);
            }
            last_opening = opening;
        }
        let closes = match closing.starts_with(char::is_alphabetic) {
            true => content == closing,
            false => content.ends_with(closing),
        };
        if closes && let Some(start) = start {
            is_closed = true;
            found.push(&answer[start..from + content.len()]);
        }
    }
    found.into_iter().max_by_key(|it| it.len())
}

/// The line without any code fence at its start or end.
fn unfenced(line: &str) -> &str {
    let line = line.trim();
    let line = match line.strip_prefix("```") {
        Some(rest) => rest.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '`'),
        None => line,
    };
    line.strip_suffix("```").unwrap_or(line).trim()
}

/// What is inside the longest fenced block that is closed.
pub fn fenced(answer: &str) -> Option<&str> {
    let (mut blocks, mut open, mut at) = (Vec::new(), None, 0);
    for line in answer.split_inclusive('\n') {
        let mark = line.trim();
        let ticks = mark.len() - mark.trim_start_matches('`').len();
        match open {
            None if ticks >= 3 => open = Some((at + line.len(), ticks)),
            Some((start, opening)) if ticks >= opening && ticks == mark.len() => {
                blocks.push(answer[start..at].trim());
                open = None;
            }
            _ => {}
        }
        at += line.len();
    }
    blocks.into_iter().max_by_key(|it| it.len())
}

/// The last JSON object in an answer that parses as a `T`. If there is none, the error says what is
/// wrong with the largest object.
pub fn json<T: DeserializeOwned>(answer: &str) -> Result<T, String> {
    let (mut best, mut at) = (None, 0);
    let mut largest_error = (0, String::from("it holds no JSON object"));
    while let Some(start) = answer[at..].find('{').map(|it| at + it) {
        let rest = &answer[start..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let (read, length) = match values.next() {
            Some(Ok(value)) => (T::deserialize(value), values.byte_offset()),
            Some(Err(fault)) => {
                let lines = rest
                    .split_inclusive('\n')
                    .take(fault.line().saturating_sub(1));
                let length = lines.map(str::len).sum::<usize>() + fault.column();
                (Err(fault), length.saturating_sub(1))
            }
            None => break,
        };
        match read {
            Ok(value) => best = Some(value),
            Err(fault) if length > largest_error.0 => largest_error = (length, fault.to_string()),
            Err(_) => {}
        }
        at = answer.ceil_char_boundary(start + length.max(1));
    }
    best.ok_or(largest_error.1)
}
