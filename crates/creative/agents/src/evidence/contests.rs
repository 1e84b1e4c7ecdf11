//! The three-part proof of a free-form twist: that knowing it matters, that choosing matters, and
//! that it is fair.
//!
//! Only the two players are written by an author. Each rival is made from them by rule, and each
//! result is read from a replay with no script in the page.

use std::ops::Range;

use html_check::{
    Browser, BrowserError, Episode, FRAMES_PER_SECOND, Input, Page, Run, Scoreboard, TimedInput,
};
use lineage::{Answer, Contest, Fairness, Family, Proof};
use playtest::{Estimate, FEWEST_PAIRS, Verdict, contest};

const MOST_PAIRS: u32 = 16;
const EPISODE_FRAMES: u32 = 30 * FRAMES_PER_SECOND;
/// The search's seeds count up from 0, and stay far below this.
const FIRST_SEED: u32 = 10_000;
/// The share of its progress in the parent that the player must still make.
const FAIR_SHARE: f32 = 0.5;
/// The period, and the frames down, of a button that is mashed, and of one that is held.
const MASHED: (u32, u32) = (8, 4);
const HELD: (u32, u32) = (60, 58);

type Tested<T> = Result<T, BrowserError>;

/// A page, with the numbers that show its progress.
#[derive(Clone, Copy)]
pub struct Board<'a>(pub &'a Page, pub &'a Scoreboard);

pub struct Twist<'a> {
    /// Without the points that the twist pays.
    pub child: Board<'a>,
    /// The child with the twist switched off.
    pub plain: Board<'a>,
    pub parent: Board<'a>,
    /// The scripts of the player who knows the twist, and of the one with the parent's habits.
    pub aware: &'a str,
    pub habits: &'a str,
    /// The keys that the parent's code names.
    pub old_keys: Vec<String>,
    pub is_playable: bool,
    pub pays_points: bool,
}

/// One way of playing one page, with its results so far.
struct Rival<'a> {
    board: Board<'a>,
    /// With none, the episode's forced inputs are the whole run.
    script: Option<&'a str>,
    episode: Episode,
    runs: Vec<Run>,
    progress: Vec<f32>,
    error: Option<String>,
}

impl<'a> Rival<'a> {
    fn new(board: Board<'a>, script: Option<&'a str>) -> Self {
        Self {
            board,
            script,
            episode: Episode {
                frames: EPISODE_FRAMES,
                is_shaky: true,
                ..Episode::default()
            },
            runs: Vec::new(),
            progress: Vec::new(),
            error: None,
        }
    }

    fn under(mut self, ignored: &[String], forced: Vec<TimedInput>) -> Self {
        (self.episode.ignored, self.episode.forced) = (ignored.into(), forced);
        self
    }

    /// Its progress in each of a range of episodes.
    fn play(&mut self, browser: &mut Browser, indices: Range<u32>) -> Tested<Vec<f32>> {
        let Board(page, scoreboard) = self.board;
        for index in self.runs.len() as u32..indices.end {
            self.episode.seed = FIRST_SEED + index;
            let mut run = Run::new(self.episode.seed);
            (run.frames, run.inputs) = (EPISODE_FRAMES, self.episode.forced.clone());
            if let Some(script) = self.script {
                let recorded = browser.record(page, script, &self.episode)?;
                (run, self.error) = (recorded.run, self.error.take().or(recorded.error));
            }
            self.progress
                .push(browser.replay(page, &run)?.progress(scoreboard) as f32);
            self.runs.push(run);
        }
        Ok(self.progress[indices.start as usize..indices.end as usize].into())
    }

    fn mean(&self) -> f32 {
        Estimate::of(&self.progress).mean
    }

    fn keys(&self) -> Vec<String> {
        let inputs = self.runs.iter().flat_map(|it| &it.inputs);
        let keys = inputs.filter_map(|it| match &it.1 {
            Input::KeyDown(code) => Some(code.clone()),
            _ => None,
        });
        Vec::from_iter(std::collections::BTreeSet::from_iter(keys))
    }

    /// Its lead over another, less a head start. The other's progress counts for `share`.
    fn lead(
        &mut self,
        browser: &mut Browser,
        other: &mut Self,
        share: f32,
        head_start: f32,
    ) -> Tested<Estimate> {
        contest(MOST_PAIRS, |indices| {
            let ours = self.play(browser, indices.clone())?;
            let pairs = ours.into_iter().zip(other.play(browser, indices)?);
            Ok(pairs
                .map(|(ours, theirs)| ours - share * theirs - head_start)
                .collect())
        })
    }

    fn against(
        &mut self,
        browser: &mut Browser,
        other: &mut Self,
        head_start: f32,
    ) -> Tested<Contest> {
        let lead = self.lead(browser, other, 1.0, head_start)?;
        Ok(Contest::new(
            Estimate::of(&self.progress[..lead.samples as usize]).mean,
            lead,
        ))
    }
}

/// Each of `beats` in turn, down and up again, all through an episode.
fn repeated(beats: &[Vec<Input>], first: u32, (period, down): (u32, u32)) -> Vec<TimedInput> {
    let frames = (first..EPISODE_FRAMES - down).step_by(period as usize);
    let inputs = frames.zip(beats.iter().cycle()).flat_map(|(frame, beat)| {
        let releases = beat.iter().filter_map(Input::release);
        let downs = beat.iter().map(move |it| (frame, it.clone()));
        downs.chain(releases.map(move |it| (frame + down, it)))
    });
    inputs.collect()
}

/// Runs that start as `run` does, and then repeat its commonest press, whatever happens: at its own
/// usual pace, mashed, held, or not at all. Clicks go round the places that the run clicked, since
/// one place alone would lose any game that is played on a board.
fn one_move_runs(run: &Run) -> Vec<Vec<TimedInput>> {
    let presses: Vec<_> = run
        .inputs
        .iter()
        .filter(|it| it.1.release().is_some())
        .collect();
    let is_alike = |one: &Input, other: &Input| {
        one == other || matches!((one, other), (Input::Press(_), Input::Press(_)))
    };
    let uses = |press: &Input| {
        Vec::from_iter(
            presses
                .iter()
                .filter(|it| is_alike(&it.1, press))
                .map(|it| it.0),
        )
    };
    let Some((first, commonest)) = presses
        .first()
        .zip(presses.iter().max_by_key(|it| uses(&it.1).len()))
    else {
        return vec![Vec::new()];
    };
    let frames = uses(&commonest.1);
    let pace = (frames[frames.len() - 1] - frames[0]) / (frames.len() as u32 - 1).max(1);
    let start = [(first.0, first.1.clone())].into_iter();
    let start: Vec<_> = start
        .chain(first.1.release().map(|it| (first.0 + 2, it)))
        .collect();
    let mut beats = Vec::new();
    for (_, press) in presses.iter().filter(|it| is_alike(&it.1, &commonest.1)) {
        let beat = match *press {
            Input::Press(at) => vec![Input::Move(at), press.clone()],
            _ => vec![press.clone()],
        };
        beats.extend((!beats.contains(&beat)).then_some(beat));
    }
    let rhythms = [(pace.max(4), 2), MASHED, HELD]
        .map(|rhythm| [start.clone(), repeated(&beats, first.0 + rhythm.0, rhythm)].concat());
    rhythms.into_iter().chain([start]).collect()
}

/// The rival that does best in the first two episodes.
fn best_of<'a>(browser: &mut Browser, mut rivals: Vec<Rival<'a>>) -> Tested<Option<Rival<'a>>> {
    for rival in &mut rivals {
        rival.play(browser, 0..2)?;
    }
    Ok(rivals
        .into_iter()
        .max_by(|a, b| a.mean().total_cmp(&b.mean())))
}

/// The proof, and a sentence for each player that failed.
pub fn prove(browser: &mut Browser, twist: &Twist) -> Tested<(Proof, Vec<String>)> {
    let knows = || Rival::new(twist.child, Some(twist.aware));
    let (mut aware, mut blind) = (knows(), Rival::new(twist.child, Some(twist.habits)));
    let mut parent = Rival::new(twist.parent, Some(twist.habits));
    let is_enough = aware.lead(browser, &mut parent, FAIR_SHARE, 0.0)?.verdict() == Verdict::Better;

    let mut knowing = aware.against(browser, &mut blind, 0.0)?;
    if knowing.passed {
        // The new player may simply be the better one. What it gains with no twist is taken off.
        let mut plain = Rival::new(twist.plain, Some(twist.aware));
        plain.play(browser, 0..FEWEST_PAIRS)?;
        let head_start = (plain.mean() - parent.mean()).max(0.0);
        knowing = aware.against(browser, &mut blind, head_start)?;
    }

    let (mut own_keys, used_before) = (aware.keys(), parent.keys());
    own_keys.retain(|it| !twist.old_keys.contains(it) && !used_before.contains(it));
    let (answer, family) = match own_keys.is_empty() {
        true => (Answer::Play, Family::NewMeaning),
        false => (Answer::Press, Family::Power),
    };
    let (mut never, mut always) = (None, None);
    if knowing.passed {
        let presses = [own_keys.iter().cloned().map(Input::KeyDown).collect()];
        let rivals = match answer {
            Answer::Press => {
                let mut abstains = knows().under(&own_keys, Vec::new());
                never = Some(aware.against(browser, &mut abstains, 0.0)?);
                let forced = |rhythm| knows().under(&own_keys, repeated(&presses, 1, rhythm));
                vec![forced(MASHED), forced(HELD)]
            }
            Answer::Play => {
                // With no key to take away, the player who never answers is the one with old habits.
                never = Some(knowing);
                let repeats = |inputs| Rival::new(twist.child, None).under(&[], inputs);
                Vec::from_iter(one_move_runs(&aware.runs[0]).into_iter().map(repeats))
            }
        };
        if let Some(mut rival) = best_of(browser, rivals)? {
            always = Some(aware.against(browser, &mut rival, 0.0)?);
        }
    }
    let proof = Proof {
        family,
        layers: Vec::new(),
        pays_points: twist.pays_points,
        answer: Some(answer),
        knowing: Some(knowing),
        never,
        always,
        fairness: Some(Fairness {
            child: aware.mean(),
            parent: parent.mean(),
            playable: twist.is_playable,
            passed: twist.is_playable && is_enough,
        }),
    };
    let errors = [
        ("game's player", aware.error),
        ("player with the old habits", blind.error),
    ];
    let errors = errors
        .into_iter()
        .filter_map(|(who, error)| Some(format!("In the proof, the {who} failed: {}.", error?)));
    Ok((proof, errors.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_one_move_rival_starts_the_game_and_then_keeps_the_players_pace() {
        let (key, mut run) = (|code: &str| Input::KeyDown(code.into()), Run::new(0));
        run.inputs = vec![
            (5, key("Enter")),
            (20, key("Space")),
            (50, key("Space")),
            (100, key("Space")),
        ];
        let runs = one_move_runs(&run);
        let presses = |inputs: &[TimedInput]| {
            let presses = inputs.iter().filter(|it| it.1.release().is_some());
            Vec::from_iter(presses.take(3).cloned())
        };
        assert_eq!(
            presses(&runs[0]),
            [(5, key("Enter")), (45, key("Space")), (85, key("Space"))]
        );
        assert_eq!(presses(&runs[3]), [(5, key("Enter"))]);
        assert!(runs.iter().all(|it| it.is_sorted_by_key(|it| it.0)));
    }

    #[test]
    fn a_one_move_rival_clicks_all_over_the_board_that_the_player_used() {
        let (left, right, mut run) = ((10, 10), (90, 10), Run::new(0));
        let clicks = [(10, left), (40, left), (70, right)];
        run.inputs = clicks.map(|(frame, at)| (frame, Input::Press(at))).into();
        let beat = |frame, at| {
            let inputs = [Input::Move(at), Input::Press(at), Input::Release(at)];
            Vec::from_iter([frame, frame, frame + 2].into_iter().zip(inputs))
        };
        assert_eq!(
            one_move_runs(&run)[0][2..11],
            [beat(40, left), beat(70, right), beat(100, left)].concat()
        );
    }
}
