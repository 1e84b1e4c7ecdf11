//! Plays runs inside the page, at many times their speed, in a tab that is loaded again for each.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::chromium::{CallError, Chromium};
use super::error::BrowserError;
use super::faults;
use super::file_server::local_path;
use super::replay::Tally;
use super::snapshot::Snapshot;
use super::tab::{OUR_SOURCE, Tab};
use super::weight::Weight;
use crate::coverage::{Coverage, script_key};
use crate::readouts::{Reader, Reading};
use crate::{Check, Finding, Run, TimedInput};

/// V8 keeps the counts of every page that a tab has shown, so a tab slows as it is used.
const MAX_PAGES_PER_TAB: u32 = 40;

pub struct Replayer {
    pub chromium: Chromium,
    pub step_limit: Duration,
    /// The work of all its runs.
    pub weight: Weight,
    reader: Reader,
    spare: Option<ReplayTab>,
}

struct ReplayTab {
    tab: Tab,
    window: (u32, u32),
    /// The address that a tab of number 0 would have for its game.
    game: String,
    pages: u32,
    /// The script that prepares each page.
    opening: Option<Value>,
    /// The coverage key of each of V8's scripts. Libraries and our own code have none.
    scripts: HashMap<String, Option<String>>,
}

/// What is wanted of a run, besides its texts.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Speed,
    /// Each stretch ends in a painted frame, and its snapshot covers the pixels.
    Pictures,
    /// A hang is given its line.
    Diagnosis,
}

/// One run in progress.
pub struct Playing<'a> {
    /// What has been played so far.
    pub run: Run,
    /// The page as it was after the last stretch that looked.
    pub view: Snapshot,
    /// The page hung or was lost, and nothing more happens in it.
    pub is_stopped: bool,
    pub player_error: Option<String>,
    /// Texts are not read before this frame.
    pub reads_from: u32,
    pub tallies: BTreeMap<usize, Tally>,
    replayer: &'a mut Replayer,
    page: ReplayTab,
    purpose: Purpose,
    /// The script that hires a player in each page.
    hiring: Option<String>,
    faults: Vec<Finding>,
    events_seen: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Played {
    frame: u32,
    readings: Vec<(u32, Vec<String>)>,
    /// The inputs that were delivered, if a player made any of them.
    made: Vec<TimedInput>,
    destination: String,
    /// Drawing calls, nodes and loads.
    weight: (u64, u64, u64),
    player_error: Option<String>,
    tallies: Vec<(usize, Tally)>,
    view: Option<Snapshot>,
}

impl Replayer {
    pub fn new(chromium: Chromium, step_limit: Duration) -> Self {
        Self {
            chromium,
            step_limit,
            weight: Weight::default(),
            reader: Reader::default(),
            spare: None,
        }
    }

    /// Loads the game afresh, with the seed and the window of `like`.
    pub fn start(&mut self, like: &Run, purpose: Purpose) -> Result<Playing<'_>, BrowserError> {
        let page = self.tab_for(like.window, purpose)?;
        self.chromium.bring_forward(&page.tab.target)?;
        (self.chromium.events).insert(page.tab.session.clone(), Vec::new());
        self.chromium.file_server.refusals.clear();
        self.reader.begin_run();
        let mut playing = Playing {
            run: like.until(0),
            view: Snapshot::default(),
            is_stopped: false,
            player_error: None,
            reads_from: 0,
            tallies: BTreeMap::new(),
            replayer: self,
            page,
            purpose,
            hiring: None,
            faults: Vec::new(),
            events_seen: 0,
        };
        let loaded = playing.load(None);
        playing.settle(loaded)?;
        Ok(playing)
    }

    fn tab_for(&mut self, window: (u32, u32), purpose: Purpose) -> Result<ReplayTab, BrowserError> {
        let (game, is_diagnosis) = (
            self.chromium.file_server.url(0),
            purpose == Purpose::Diagnosis,
        );
        if let Some(spare) = self.spare.take() {
            let is_fit = (spare.window, &spare.game) == (window, &game);
            if is_fit && spare.pages < MAX_PAGES_PER_TAB && !is_diagnosis {
                return Ok(spare);
            }
            spare.tab.close(&mut self.chromium)?;
        }
        let tab = Tab::open(&mut self.chromium, self.step_limit, window, is_diagnosis)?;
        let precisely = json!({"callCount": true, "detailed": true});
        tab.call(&mut self.chromium, "Profiler.enable", json!({}))?;
        tab.call(
            &mut self.chromium,
            "Profiler.startPreciseCoverage",
            precisely,
        )?;
        Ok(ReplayTab {
            tab,
            window,
            game,
            pages: 0,
            opening: None,
            scripts: HashMap::new(),
        })
    }
}

impl Playing<'_> {
    /// The work of all the replayer's runs, in frames.
    pub fn effort(&self) -> u64 {
        self.replayer.weight.in_frames()
    }

    /// Loads the game with nothing stored, or else the page that it asked for.
    fn load(&mut self, destination: Option<&str>) -> Result<(), CallError> {
        let (chromium, page) = (&mut self.replayer.chromium, &mut self.page);
        let (seed, is_fresh) = (self.run.seed, destination.is_none());
        let is_seen = self.purpose == Purpose::Pictures;
        let prepare = format!("window.__oddforge?.prepare({seed}, {is_fresh}, {is_seen})");
        if let Some(opening) = page.opening.take() {
            (page.tab).call(
                chromium,
                "Page.removeScriptToEvaluateOnNewDocument",
                opening,
            )?;
        }
        let source = json!({"source": prepare + OUR_SOURCE});
        page.opening =
            Some((page.tab).call(chromium, "Page.addScriptToEvaluateOnNewDocument", source)?);
        if is_fresh && page.pages > 0 {
            let stored = json!({"origin": page.tab.url, "storageTypes": "cookies,indexeddb"});
            (page.tab).call(chromium, "Storage.clearDataForOrigin", stored)?;
        }
        page.pages += 1;
        (page.tab).navigate(chromium, destination.unwrap_or(&page.tab.url))?;
        self.view = page.tab.harness_loading(chromium, "begin()")?;
        self.replayer.weight.pages += 1;
        if let Some(hiring) = self.hiring.take() {
            self.hire(hiring)?;
        }
        Ok(())
    }

    /// Has a script's player take part from now on. `hiring` calls `__oddforge.hire`.
    pub fn hire(&mut self, hiring: String) -> Result<(), BrowserError> {
        match (self.page.tab).run_script(&mut self.replayer.chromium, &hiring) {
            Err(CallError::Refused(error)) => self.player_error = Some(error),
            hired => self.settle(hired)?,
        }
        self.hiring = self.player_error.is_none().then_some(hiring);
        Ok(())
    }

    /// Plays on to a frame, with those of `inputs` that fall before it, and gives each change of
    /// the page's texts.
    pub fn advance(
        &mut self,
        inputs: &[TimedInput],
        until: u32,
        looks: bool,
    ) -> Result<Vec<Reading>, BrowserError> {
        let mut readings = Vec::new();
        while self.run.frames < until && !self.is_stopped {
            let called = self.call(inputs, until, looks, &mut readings);
            self.settle(called)?;
        }
        Ok(readings)
    }

    fn call(
        &mut self,
        inputs: &[TimedInput],
        until: u32,
        looks: bool,
        readings: &mut Vec<Reading>,
    ) -> Result<(), CallError> {
        let from = self.run.frames;
        let before = |frame| inputs.partition_point(|it| it.0 < frame);
        let stretch = json!({
            "from": from,
            "until": until,
            "inputs": inputs[before(from)..before(until)],
            "readsFrom": self.reads_from,
            "paints": self.purpose == Purpose::Pictures,
            "looks": looks,
        });
        let replayer = &mut *self.replayer;
        let played = (self.page.tab).harness(&mut replayer.chromium, &format!("play({stretch})"));
        // A call that fails may have used any of its inputs.
        self.run.frames = played.as_ref().map_or(until, |it: &Played| it.frame);
        if self.hiring.is_none() {
            (self.run.inputs).extend_from_slice(&inputs[before(from)..before(self.run.frames)]);
        }
        let played = played?;
        self.run.inputs.extend(played.made);
        self.player_error = self.player_error.take().or(played.player_error);
        for (rule, tally) in played.tallies {
            *self.tallies.entry(rule).or_default() += tally;
        }
        let read = |(frame, texts)| replayer.reader.read(frame, texts);
        readings.extend(played.readings.into_iter().map(read));

        let (weight, frames) = (&mut replayer.weight, u64::from(played.frame - from));
        weight.frames += frames;
        weight.drawing_calls += played.weight.0;
        weight.nodes += played.weight.1;
        weight.loads += played.weight.2;
        // A call that gave way to real time is no further work.
        weight.trips += u64::from(played.frame == until);
        if let Some(view) = played.view {
            weight.nodes += u64::from(view.elements);
            weight.webgl_pages += u64::from(view.webgl && !self.view.webgl);
            self.view = view;
        }
        weight.webgl_frames += frames * u64::from(self.view.webgl);
        match played.destination.as_str() {
            "" => Ok(()),
            destination => self.load(Some(destination)),
        }
    }

    /// The code that has run since this was last called.
    pub fn take_coverage(&mut self) -> Result<Coverage, BrowserError> {
        let mut coverage = Coverage::default();
        if self.is_stopped {
            return Ok(coverage);
        }
        let (replayer, page) = (&mut *self.replayer, &mut self.page);
        let method = "Profiler.takePreciseCoverage";
        let taken = page.tab.call(&mut replayer.chromium, method, json!({}));
        for script in taken
            .iter()
            .filter_map(|it| it["result"].as_array())
            .flatten()
        {
            let url = script["url"].as_str().unwrap_or_default();
            if url == "oddforge" {
                continue;
            }
            let functions = script["functions"].as_array().into_iter().flatten();
            let ranges = functions.filter_map(|it| it["ranges"].as_array()).flatten();
            let ranges = ranges.map(|range| {
                let number = |name| range[name].as_u64().unwrap_or(0) as u32;
                (number("startOffset"), number("endOffset"), number("count"))
            });
            let ranges: Vec<_> = ranges.collect();
            replayer.weight.ranges += ranges.len() as u64;
            replayer.weight.blocks_run += ranges.iter().map(|it| u64::from(it.2)).sum::<u64>();
            // When V8 first reports a script, its first range is the whole of it.
            let key = (page.scripts.entry(script["scriptId"].to_string())).or_insert_with(|| {
                let file = local_path(url).or(url.is_empty().then(String::new))?;
                Some(script_key(&file, ranges.first()?.1))
            });
            if let Some(key) = key {
                coverage.add_ranges(key, ranges);
            }
        }
        replayer.weight.trips += 1;
        self.settle(taken.map(drop))?;
        Ok(coverage)
    }

    pub fn screenshot(&mut self) -> Option<Vec<u8>> {
        (!self.is_stopped).then(|| self.page.tab.screenshot(&mut self.replayer.chromium))?
    }

    /// Takes note of what a call brought to light.
    fn settle(&mut self, result: Result<(), CallError>) -> Result<(), BrowserError> {
        let (chromium, session) = (&mut self.replayer.chromium, &self.page.tab.session);
        let mut found = std::mem::take(&mut chromium.file_server.refusals);
        let events = &chromium.events[session];
        if std::mem::replace(&mut self.events_seen, events.len()) < events.len() {
            found.extend(faults::of_events(events));
        }
        self.is_stopped |= result.is_err();
        match result {
            Err(CallError::Browser(error)) => return Err(error),
            // A page that is lost, as by going back in its history, is no fault of the game's.
            Ok(()) | Err(CallError::Refused(_)) => {}
            Err(stop) if self.purpose == Purpose::Diagnosis => {
                found.push(faults::of_stop(chromium, session, &stop))
            }
            Err(stop) => found.push(faults::of_unplaced_stop(&stop)),
        }
        for finding in found.into_iter().filter(Finding::is_fault) {
            if !self.faults.iter().any(|it| it.is_like(&finding)) {
                self.faults.push(finding.shown_by(&self.run));
            }
        }
        Ok(())
    }

    /// Ends the run, and gives it with its faults. Its coverage must have been taken.
    pub fn finish(mut self) -> Result<(Run, Vec<Finding>), BrowserError> {
        let chromium = &mut self.replayer.chromium;
        // A rejection that was handled late is no error.
        let errors = faults::of_events(&chromium.events[&self.page.tab.session]);
        let stands = |it: &Finding| errors.iter().any(|error| error.is_like(it));
        (self.faults).retain(|it| it.check != Check::Error || stands(it));
        if self.is_stopped || self.purpose == Purpose::Diagnosis {
            chromium.processor_time()?;
            self.page.tab.close(chromium)?;
        } else {
            self.replayer.spare = Some(self.page);
        }
        Ok((self.run, self.faults))
    }
}
