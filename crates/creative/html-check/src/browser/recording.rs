//! A longer run that knows which code it reached, and can be played again on an altered page.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use serde_json::Value;

use super::chromium::Chromium;
use super::gesture::Gesture;
use super::host::local_path;
use super::player::Player;
use super::session::Session;
use super::visit::{Hands, Visit};
use super::{BrowserError, faults};
use crate::code::{Code, Node, Script};

/// Of processor time.
const LONGEST: Duration = Duration::from_secs(30);

pub struct Recording {
    gestures: Vec<Gesture>,
    digests: Vec<i32>,
    errors: usize,
    /// For each script that V8 reported on, whether each of its bytes ran.
    ran: BTreeMap<u32, Vec<bool>>,
    offsets: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replay {
    /// Every look was the same as in the recording.
    Same,
    /// First after this many gestures.
    Differs(usize),
    /// It hung or raised a new error before any difference showed.
    Broke,
}

impl Recording {
    pub(super) fn make(
        chromium: &mut Chromium,
        code: &Code,
        patience: Duration,
    ) -> Result<Self, BrowserError> {
        let mut session = Session::open(chromium, Player::long(code), patience, true)?;
        session.allow(LONGEST)?;
        while session.play()? {}
        let coverage = session.visit.coverage(session.chromium)?;
        let events = session.visit.close(session.chromium)?;
        let mut ran = BTreeMap::new();
        for counts in &coverage {
            let parsed = events
                .iter()
                .map(|it| &it["params"])
                .find(|it| it["scriptId"] == counts["scriptId"]);
            let scripts = (0..).zip(&code.scripts);
            if let Some((number, script)) = scripts
                .into_iter()
                .find(|(_, it)| parsed.is_some_and(|parsed| is_script(it, parsed)))
            {
                let bytes: &mut Vec<bool> = ran
                    .entry(number)
                    .or_insert_with(|| vec![false; script.source.len()]);
                bytes
                    .iter_mut()
                    .zip(bytes_run(&script.source, counts))
                    .for_each(|(ever, now)| *ever |= now);
            }
        }
        Ok(Self {
            digests: session.visit.looks.iter().map(|it| it.digest).collect(),
            gestures: session.gestures,
            errors: faults::of_events(&events).len(),
            ran,
            offsets: code.scripts.iter().map(|it| it.offset).collect(),
        })
    }

    /// Whether a node of the recorded game's code ran. V8 does not count code in attributes, which
    /// is given the benefit of the doubt.
    pub fn ran(&self, node: Node) -> bool {
        let script = node.id().0;
        let byte = || {
            self.ran
                .get(&script)?
                .get(node.place().start - self.offsets.get(script as usize)?)
        };
        node.is_in_attribute() || byte() == Some(&true)
    }

    pub(super) fn replay(
        &self,
        chromium: &mut Chromium,
        most: usize,
        patience: Duration,
    ) -> Result<Replay, BrowserError> {
        let mut visit = Visit::open(chromium, patience, false)?;
        let mut outcome = Replay::Same;
        for (at, digest) in self.digests.iter().enumerate().take(most.saturating_add(1)) {
            if at > 0 {
                visit.step(chromium, &self.gestures[at - 1], Hands::On)?;
            }
            if visit.looks.get(at).map(|it| it.digest) != Some(*digest) {
                outcome = Replay::Differs(at);
                break;
            }
        }
        let errors = faults::of_events(&visit.close(chromium)?).len();
        Ok(if visit.stopped.is_some() || errors > self.errors {
            Replay::Broke
        } else {
            outcome
        })
    }
}

/// Whether V8's `Debugger.scriptParsed` event is about this script.
fn is_script(script: &Script, parsed: &Value) -> bool {
    parsed["url"]
        .as_str()
        .and_then(local_path)
        .is_some_and(|it| it == script.file)
        && parsed["startLine"] == script.line(0) - 1
        && parsed["length"] == script.source.encode_utf16().count()
}

/// V8 gives nested ranges of UTF-16 units, and the innermost one holds.
fn bytes_run(source: &str, counts: &Value) -> impl Iterator<Item = bool> {
    let functions = counts["functions"].as_array().into_iter().flatten();
    let ranges = functions.flat_map(|it| it["ranges"].as_array().into_iter().flatten());
    let range =
        |it: &Value| Some(it["startOffset"].as_u64()? as usize..it["endOffset"].as_u64()? as usize);
    let mut ranges: Vec<(Range<usize>, bool)> = ranges
        .filter_map(|it| Some((range(it)?, it["count"] != 0)))
        .collect();
    ranges.sort_by_key(|(range, _)| std::cmp::Reverse(range.len()));
    let mut units = vec![false; source.len()];
    for (range, ran) in ranges {
        units.get_mut(range).unwrap_or_default().fill(ran);
    }
    let mut unit = 0;
    source.chars().flat_map(move |letter| {
        let ran = units[unit];
        unit += letter.len_utf16();
        std::iter::repeat_n(ran, letter.len_utf8())
    })
}
