//! The blind check: plays a page briefly, and compares it with the same run given less input.

use std::io::Cursor;
use std::time::Duration;

use super::blind_player::BlindPlayer;
use super::blind_run::InputFilter;
use super::chromium::Chromium;
use super::control::Control;
use super::error::BrowserError;
use super::session::{Comparison, Session};
use super::snapshot::{Devices, Snapshot};
use crate::code::Code;
use crate::{Check, Finding, Run, Screenshot};

/// The processor time for the first round of play. The second gets twice as much, since two pages
/// run in it.
const ROUND_BUDGET: Duration = Duration::from_secs(10);
/// The "play" screenshot is taken after this many gestures, before blind play is likely to have
/// lost.
const GESTURES_BEFORE_SCREENSHOT: usize = 6;

pub struct BlindCheck {
    /// Errors, hangs and missing files.
    pub findings: Vec<Finding>,
    /// `None` if the page hung or ran out of memory.
    pub control: Option<Control>,
    pub screenshots: Vec<Screenshot>,
    pub run: Run,
}

/// Plays the page that `chromium` is serving. `passed_static_check` is false if the static check
/// found a fault.
pub fn check(
    chromium: &mut Chromium,
    code: &Code,
    passed_static_check: bool,
    step_limit: Duration,
) -> Result<BlindCheck, BrowserError> {
    let mut session = Session::open(chromium, BlindPlayer::brief(code), step_limit)?;
    let mut screenshots = Vec::new();
    let mut picture = |session: &mut Session, name: &str| {
        let name = name.into();
        let png = session.screenshot();
        png.map(|it| screenshots.extend(it.map(|png| Screenshot { name, png })))
    };
    picture(&mut session, "start")?;
    session.set_budget(ROUND_BUDGET)?;
    while session.play()? {
        if session.gestures.len() == GESTURES_BEFORE_SCREENSHOT {
            picture(&mut session, "play")?;
        }
    }
    picture(&mut session, "end")?;

    let control = match session.main.stopped {
        None => Some(compare(&mut session, passed_static_check, &screenshots)?),
        Some(_) => None,
    };
    let mut findings = session.main.close(session.chromium)?;
    let (run, refusals) = (session.main.run, &mut session.chromium.file_server.refusals);
    findings.extend(session.faults);
    findings.extend(refusals.drain(..).map(|it| it.shown_by(&run)));
    Ok(BlindCheck {
        control: control.filter(|_| !findings.iter().any(is_stop)),
        findings,
        screenshots,
        run,
    })
}

/// Whether the page had to be ended.
pub fn is_stop(finding: &Finding) -> bool {
    finding.is_fault() && matches!(finding.check, Check::Hang | Check::Memory)
}

/// Reruns the page with less input.
fn compare(
    session: &mut Session,
    passed_static_check: bool,
    screenshots: &[Screenshot],
) -> Result<Control, BrowserError> {
    let snapshots = &session.main.snapshots;
    let prompt = snapshots.iter().take(2).find_map(Snapshot::prompt);
    let prompt = prompt.map(str::to_owned);
    let listens = snapshots.iter().any(|it| it.devices != Devices::default());
    // A second, wider round of input keeps a working game with unusual controls from being called
    // broken.
    if passed_static_check && listens && !session.is_slow {
        session.player.try_everything();
        session.set_budget(2 * ROUND_BUDGET)?;
    }
    let without_input = session.rerun(|_| InputFilter::Nothing)?;
    let is_heard = session
        .main
        .snapshots
        .iter()
        .any(|it| it.inputs_received > 0);
    // The index of the first snapshot that input changed.
    let (first_change, lives_if_left_alone) = match without_input {
        Comparison::Differs {
            at,
            is_rerun_in_play,
        } if is_heard => (Some(at), is_rerun_in_play),
        _ => (None, false),
    };
    let steers = match first_change {
        Some(0) => true,
        Some(first_change) => {
            let filter = |at| match at < first_change {
                true => InputFilter::All,
                false => InputFilter::Nothing,
            };
            session.rerun(filter)? != Comparison::Same
        }
        None => false,
    };
    let stays = |prompt: &String| {
        session
            .main
            .snapshots
            .iter()
            .skip(1)
            .all(|it| it.shows(prompt))
    };
    // A start button that only lights up under the mouse also changes the page, so the run is
    // compared with one that only hovers.
    let is_stuck = prompt.as_ref().is_some_and(stays)
        && (!steers || session.rerun(|_| InputFilter::HoverOnly)? == Comparison::Same);

    let snapshots = &session.main.snapshots;
    let any = |is_so: fn(&Snapshot) -> bool| snapshots.iter().any(is_so);
    let played = &snapshots[first_change.unwrap_or(0).min(snapshots.len() - 1)..];
    let is_heard = any(|it| it.inputs_received > 0);
    let is_slow = session.is_slow || session.main.is_cropped;
    Ok(Control {
        is_lost_at_once: prompt.is_none()
            && lives_if_left_alone
            && !played.iter().any(Snapshot::is_in_play),
        prompt,
        reacts: first_change.is_some(),
        steers,
        is_stuck,
        differs_without_input: first_change == Some(0),
        is_window_blank: !screenshots.is_empty()
            && screenshots.iter().all(|it| is_one_colour(&it.png)),
        is_stage_blank: played.iter().all(|it| it.blank_stage),
        lasts: !played.iter().all(Snapshot::is_over) || snapshots[0].is_over() && steers,
        advances: has_moving_number(played),
        is_heard,
        has_callbacks: any(|it| it.callbacks > 0),
        is_looping: any(|it| it.looping),
        takes_pointer: any(|it| it.devices.has_pointer() || !it.fields.is_empty()),
        is_fair: !(is_slow && is_heard || any(|it| it.has_frame)),
    })
}

fn has_moving_number(snapshots: &[Snapshot]) -> bool {
    let readouts = snapshots.iter().map(|it| Vec::from_iter(it.readouts()));
    let readouts: Vec<_> = readouts.collect();
    readouts.windows(2).any(|pair| {
        let mut new = pair[1].iter().filter(|it| !pair[0].contains(it));
        new.any(|(label, _)| pair[0].iter().any(|it| it.0 == *label))
    })
}

pub fn is_one_colour(png: &[u8]) -> bool {
    let decode = || {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
        let width = reader.info().bytes_per_pixel();
        let mut first_change = None;
        while let Some(row) = reader.next_row().ok()? {
            let first_change = first_change
                .get_or_insert_with(|| row.data()[..width].repeat(row.data().len() / width));
            if row.data() != first_change {
                return Some(false);
            }
        }
        Some(true)
    };
    decode().unwrap_or(false)
}
