//! Whole runs: replaying one as evidence, and recording one that a script plays.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::error::BrowserError;
use super::replayer::{Purpose, Replayer};
use super::snapshot::Snapshot;
use crate::player::flaw_of;
use crate::readouts::Reading;
use crate::{Coverage, Finding, Run, Scoreboard, TimedInput, Turn};

/// How many times a run is looked at, if its pictures are wanted.
const LOOKS: u32 = 20;
/// A page that hangs loses the inputs of its last stretch, so a script plays in short ones.
const RECORDING_STRETCH: u32 = 600;

/// What a replay showed.
pub struct Replayed {
    pub coverage: Coverage,
    pub faults: Vec<Finding>,
    /// By the number that the page gave to `__oddforge.tally(number, before, after)`.
    pub tallies: BTreeMap<usize, Tally>,
    readings: Vec<Reading>,
    /// At even intervals, if pictures were wanted.
    pub(super) snapshots: Vec<(u32, Snapshot)>,
    pub(super) screenshot: Option<Vec<u8>>,
}

/// How often one rule acted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Tally {
    /// How often it began to act. Acting on frame after frame is one firing.
    pub firings: u32,
    pub frames: u32,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.firings = self.firings.saturating_add(other.firings);
        self.frames = self.frames.saturating_add(other.frames);
    }
}

/// The terms on which a script plays.
#[derive(Clone, Debug, Default)]
pub struct Episode {
    pub seed: u32,
    pub frames: u32,
    /// The script acts only every 2 to 4 frames, at random.
    pub is_shaky: bool,
    /// Keys that do nothing when the script presses them.
    pub ignored: Vec<String>,
    /// Inputs that are made whatever the script does.
    pub forced: Vec<TimedInput>,
}

/// A script's inputs. The script could have changed the game, so only their replay is evidence.
pub struct Recorded {
    pub run: Run,
    /// The first thing that went wrong with the script.
    pub error: Option<String>,
}

impl Replayed {
    pub fn course(&self, scoreboard: &Scoreboard) -> Vec<Turn> {
        scoreboard.course(&self.readings)
    }

    /// The highest score, or level in a game with no score.
    pub fn progress(&self, scoreboard: &Scoreboard) -> f64 {
        let label = scoreboard.score.as_ref().or(scoreboard.level.as_ref());
        let values = self.readings.iter().filter_map(|it| it.value(label?));
        values.fold(0.0, f64::max)
    }

    /// A digest of each picture.
    pub fn pictures(&self) -> Vec<i32> {
        self.snapshots.iter().map(|it| it.1.digest).collect()
    }
}

impl Replayer {
    pub fn replay(&mut self, run: &Run, purpose: Purpose) -> Result<Replayed, BrowserError> {
        self.replay_looking(run, purpose, LOOKS, false)
    }

    /// Replays a run for a screenshot of its end.
    pub fn photograph(&mut self, run: &Run) -> Result<Replayed, BrowserError> {
        self.replay_looking(run, Purpose::Pictures, 1, true)
    }

    fn replay_looking(
        &mut self,
        run: &Run,
        purpose: Purpose,
        looks: u32,
        takes_screenshot: bool,
    ) -> Result<Replayed, BrowserError> {
        let mut playing = self.start(run, purpose)?;
        let (mut readings, mut snapshots) = (Vec::new(), Vec::new());
        for look in (1..=looks).filter(|_| purpose == Purpose::Pictures) {
            let frame = run.frames * look / looks;
            readings.extend(playing.advance(&run.inputs, frame, true)?);
            snapshots.push((frame, playing.view.clone()));
        }
        readings.extend(playing.advance(&run.inputs, run.frames, false)?);
        let screenshot = takes_screenshot.then(|| playing.screenshot()).flatten();
        Ok(Replayed {
            coverage: playing.take_coverage()?,
            tallies: std::mem::take(&mut playing.tallies),
            faults: playing.finish()?.1,
            readings,
            snapshots,
            screenshot,
        })
    }

    pub fn record(&mut self, script: &str, episode: &Episode) -> Result<Recorded, BrowserError> {
        let run = Run::new(episode.seed);
        if let Some(flaw) = flaw_of(script) {
            let error = Some(flaw);
            return Ok(Recorded { run, error });
        }
        let terms = json!({
            "shake": episode.is_shaky.then_some(episode.seed),
            "ignored": episode.ignored,
            "seesShapes": script.contains("shapes"),
        });
        let mut playing = self.start(&run, Purpose::Speed)?;
        playing.reads_from = u32::MAX;
        playing.hire(format!(
            "__oddforge.hire((() => {{ {script}\n; return play; }})(), {terms})\n//# sourceURL=player.js"
        ))?;
        for stretch in 1..=episode.frames.div_ceil(RECORDING_STRETCH) {
            let until = episode.frames.min(stretch * RECORDING_STRETCH);
            playing.advance(&episode.forced, until, false)?;
        }
        playing.take_coverage()?;
        let hang =
            (playing.is_stopped).then(|| "the page stopped answering while it played".into());
        let error = playing.player_error.as_deref().map(with_line).or(hang);
        let (run, _) = playing.finish()?;
        Ok(Recorded { run, error })
    }
}

/// An error's first line, with its place in the player's script.
fn with_line(stack: &str) -> String {
    let message = stack.lines().next().unwrap_or_default();
    match (stack.split_once("player.js:")).and_then(|it| it.1.split_once(':')) {
        Some((line, _)) => format!("{message}, on line {line}"),
        None => message.into(),
    }
}
