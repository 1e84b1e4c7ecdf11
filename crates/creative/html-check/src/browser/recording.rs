//! Records a longer run with the code that it reached, and plays it again on an altered page.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use serde_json::Value;

use super::chromium::Chromium;
use super::error::BrowserError;
use super::faults;
use super::file_server::local_path;
use super::gesture::Gesture;
use super::player::BlindPlayer;
use super::session::Session;
use super::tab::{InputFilter, Tab};
use crate::code::{Code, Node, Script};

/// The processor time that a recording may take.
const RECORDING_BUDGET: Duration = Duration::from_secs(30);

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
    /// Every snapshot was the same as in the recording.
    Same,
    /// The page first differed after this many gestures.
    Differs(usize),
    /// The page hung or raised a new error before any difference showed.
    Broke,
}

impl Recording {
    pub(super) fn make(
        chromium: &mut Chromium,
        code: &Code,
        step_limit: Duration,
    ) -> Result<Self, BrowserError> {
        let mut session = Session::open(chromium, BlindPlayer::long(code), step_limit, true)?;
        session.set_budget(RECORDING_BUDGET)?;
        while session.play()? {}
        let coverage = session.tab.coverage(session.chromium)?;
        let events = session.tab.close(session.chromium)?;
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
            digests: session.tab.snapshots.iter().map(|it| it.digest).collect(),
            gestures: session.gestures,
            errors: faults::of_events(&events).len(),
            ran,
            offsets: code.scripts.iter().map(|it| it.offset).collect(),
        })
    }

    /// Whether a node of the recorded game's code ran. V8 does not count code in attributes, so
    /// such code is assumed to have run.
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
        step_limit: Duration,
    ) -> Result<Replay, BrowserError> {
        let mut tab = Tab::open(chromium, step_limit, false)?;
        let mut outcome = Replay::Same;
        for (at, digest) in self.digests.iter().enumerate().take(most.saturating_add(1)) {
            if at > 0 {
                tab.step(chromium, &self.gestures[at - 1], InputFilter::All)?;
            }
            if tab.snapshots.get(at).map(|it| it.digest) != Some(*digest) {
                outcome = Replay::Differs(at);
                break;
            }
        }
        let errors = faults::of_events(&tab.close(chromium)?).len();
        Ok(if tab.stopped.is_some() || errors > self.errors {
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

/// For each byte of a script, whether it ran. V8 counts nested ranges of UTF-16 units, and the
/// innermost range decides.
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
