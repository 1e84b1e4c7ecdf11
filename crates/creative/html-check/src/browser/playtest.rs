//! The whole browser check: the blind player, then the players and the search, then a replay of each
//! fault that those found.

use std::time::Duration;

use super::blind_check::{self, BlindCheck, is_stop};
use super::control::Control;
use super::error::BrowserError;
use super::replay::Episode;
use super::replayer::{Purpose, Replayer};
use super::search::Search;
use crate::code::Code;
use crate::finding::prioritise;
use crate::static_check::unstarted_loop;
use crate::{Check, FRAMES_PER_SECOND, Finding, PlayChecks, Player, Reach, Report, Screenshot};

/// The usual effort of a search, in frames of a light game.
pub const SEARCH_FRAMES: u32 = 250_000;
/// A search of the usual effort is cut short once the whole check has used this much processor time.
const TIME_LIMIT: Duration = Duration::from_secs(27);
/// The time that a search gets however slow the blind check was.
const LEAST_TIME: Duration = Duration::from_secs(10);
const PLAYER_FRAMES: u32 = 60 * FRAMES_PER_SECOND;
/// If less of its code ran than this and nothing was scored, a game is said to be little checked.
const MOST_CODE: f32 = 0.8;
/// How many runs may clear a game that seemed to ignore the blind player.
const MAX_SECOND_LOOKS: usize = 4;

/// What follows the blind player.
#[derive(Clone, Copy)]
pub struct Playtest<'a> {
    /// The most effort for the search. At 0 there is none.
    pub frames: u32,
    pub players: &'a [Player],
    /// Is told the percentage of the effort that is spent, at each tenth.
    pub progress: &'a dyn Fn(u32),
}

impl Playtest<'static> {
    pub const QUICK: Self = Self::of_frames(0);
    pub const FULL: Self = Self::of_frames(SEARCH_FRAMES);

    pub const fn of_frames(frames: u32) -> Self {
        Self {
            frames,
            players: &[],
            progress: &|_| {},
        }
    }
}

impl Playtest<'_> {
    pub(super) fn run(
        &self,
        replayer: &mut Replayer,
        code: &Code,
        passed_static_check: bool,
    ) -> Result<Report, BrowserError> {
        let (chromium, step_limit) = (&mut replayer.chromium, replayer.step_limit);
        let began = chromium.processor_time()?;
        let BlindCheck {
            findings,
            mut control,
            screenshots,
            run,
        } = blind_check::check(chromium, code, passed_static_check, step_limit)?;
        let mut report = Report {
            screenshots,
            ..Report::default()
        };
        if let Some(control) = &mut control
            && (self.frames > 0 || !self.players.is_empty())
        {
            let spent = replayer.chromium.processor_time()?;
            let times = self.frames.div_ceil(SEARCH_FRAMES);
            let deadline = (began + TIME_LIMIT * times).max(spent + LEAST_TIME);
            let mut search = Search::new(replayer, code);
            self.play_players(&mut search, &mut report)?;
            if self.frames > 0 {
                search.follow(&run)?;
                search.explore(self.frames, deadline, self.progress)?;
            }
            let suspects = search.conclude(&mut report);
            confirm(replayer, suspects, &mut report)?;
            look_again(replayer, control, &mut report)?;
        }
        report.findings.extend(findings);
        match control.filter(|_| !report.findings.iter().any(is_stop)) {
            None => report.checks = PlayChecks::default(),
            Some(control) => {
                control.conclude(&mut report, &run);
                // The static check allows a loop that is never started if the game has other loops.
                // Here none of those ran either.
                if passed_static_check && !control.is_looping && !report.missed_way_in {
                    let unstarted = unstarted_loop(code).map(|it| it.shown_by(&run));
                    report.findings.extend(unstarted);
                }
            }
        }
        if let Some(reach) = &mut report.reach {
            reach.blocked &= report.checks.steers && report.checks.starts;
            let is_news = self.frames > 0 && !report.missed_way_in;
            let has_fault = report.findings.iter().any(Finding::is_fault);
            (report.findings).extend(shortfall(reach).filter(|_| is_news && !has_fault));
        }
        report.findings = prioritise(report.findings);
        Ok(report)
    }

    fn play_players(&self, search: &mut Search, report: &mut Report) -> Result<(), BrowserError> {
        for player in self.players {
            let run = match player {
                Player::Recorded(run) => run.clone(),
                Player::Script(script) => {
                    let episode = Episode {
                        frames: PLAYER_FRAMES,
                        ..Episode::default()
                    };
                    let recorded = search.replayer.record(script, &episode)?;
                    report.findings.extend(recorded.error.map(|error| {
                        let hint = "Correct the player. This is no fault of the game's.";
                        Finding::note(Check::Reach, format!("The player failed: {error}."), hint)
                    }));
                    recorded.run
                }
            };
            search.follow_player(&run)?;
        }
        Ok(())
    }
}

/// Keeps as faults those that a replay of their inputs shows again.
fn confirm(
    replayer: &mut Replayer,
    suspects: Vec<Finding>,
    report: &mut Report,
) -> Result<(), BrowserError> {
    for suspect in suspects {
        let Some(run) = &suspect.replay else { continue };
        let again = match is_stop(&suspect) {
            true => replayer.replay(run, Purpose::Diagnosis)?,
            false => replayer.photograph(run)?,
        };
        let is_it = |it: &Finding| it.is_like(&suspect) || is_stop(it) && is_stop(&suspect);
        match again.faults.into_iter().find(is_it) {
            Some(fault) => {
                if let Some(png) = again.screenshot.filter(|_| report.ok()) {
                    let name = "fault".into();
                    report.screenshots.push(Screenshot { name, png });
                }
                report.findings.push(fault.shown_by(run));
            }
            None => report.findings.push(Finding {
                message: format!("Seen once, but not in its replay: {}", suspect.message),
                replay: None,
                ..suspect.fault_if(false)
            }),
        }
    }
    Ok(())
}

/// Corrects what the blind player saw with what the best runs show.
fn look_again(
    replayer: &mut Replayer,
    control: &mut Control,
    report: &mut Report,
) -> Result<(), BrowserError> {
    let (best, mut broadest) = (report.runs.first(), Vec::from_iter(&report.runs));
    broadest.sort_by_cached_key(|it| std::cmp::Reverse(it.coverage.extent()));
    for played in broadest.into_iter().take(MAX_SECOND_LOOKS) {
        if control.is_in_doubt() {
            control.reconsider(replayer, &played.run)?;
        }
    }
    let Some((best, reach)) = best.zip(report.reach.as_ref()).filter(|it| it.1.advanced) else {
        return Ok(());
    };
    control.see_play();
    (control.lasts, control.advances) = (true, true);
    // Just before its last gain, the best run is surely in play.
    let frame = (reach.seconds * FRAMES_PER_SECOND as f32) as u32;
    let in_play = best.run.until(frame.saturating_sub(10).max(frame / 2));
    let shot = report.screenshots.iter_mut().find(|it| it.name == "play");
    if let Some((shot, png)) = shot.zip(replayer.photograph(&in_play)?.screenshot) {
        control.see_screenshot(&png);
        shot.png = png;
    }
    Ok(())
}

/// The note for play that got too little way for a pass to mean much.
fn shortfall(reach: &Reach) -> Option<Finding> {
    let hint = "Give --player a script or a recorded run that gets further.";
    let message = if reach.blocked {
        "Nobody advanced: the score never moved. Either nobody can score, or it takes more skill than the search has."
    } else if !reach.advanced && reach.code_share.is_none_or(|it| it < MOST_CODE) {
        "Play was not seen to score, so the game after its first point may not have been reached."
    } else {
        return None;
    };
    Some(Finding::note(Check::Reach, message, hint))
}
