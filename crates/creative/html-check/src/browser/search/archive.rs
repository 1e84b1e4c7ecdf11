//! What the search has found: places with new code or new words, and the best run for each number
//! that may be a score. It chooses where the next run branches.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use rng::Dice;

use super::tactic::Tactic;
use crate::readouts::{Reading, Role};
use crate::{PlayedRun, Run};

/// A game of random words has screens without end.
const MAX_SCREENS: usize = 40;
const MAX_LABELS: usize = 24;
const MAX_FAVOURITES: usize = 24;
/// A record is news, and so renews the search's patience, once it is this many times the last that
/// was.
const NEWS_FACTOR: f64 = 1.4;
/// Lasting longer counts as progress for this many frames after the last gain.
const MAX_SURVIVAL: u32 = 900;
/// A record that has resisted this many attempts gives way to any other run that equals it.
const STALE: u32 = 14;

#[derive(Default)]
pub struct Archive {
    /// How often something new has been found.
    pub discoveries: u32,
    pub deaths: u32,
    pub numbers: BTreeMap<Arc<str>, Number>,
    pub places: Vec<Place>,
    screens: BTreeSet<u64>,
    /// The latest tactics that raised a number.
    favourites: Vec<Tactic>,
    /// How many runs have begun at the start.
    starts: u32,
}

/// What is known of one label.
pub struct Number {
    pub role: Role,
    pub lowest: f64,
    /// How often it has been seen to rise.
    pub rises: u32,
    pub record: Option<Record>,
    last_news: f64,
}

pub struct Record {
    pub played: Rc<PlayedRun>,
    pub peak: Peak,
    failures: u32,
}

/// The highest that a number got in one run.
#[derive(Clone)]
pub struct Peak {
    pub value: f64,
    pub frame: u32,
    /// The first frame after it at which the game or a life was lost.
    death: Option<u32>,
    tactic: Option<Tactic>,
}

pub struct Place {
    pub played: Rc<PlayedRun>,
    /// The new thing happened within these frames.
    pub frames: Range<u32>,
    tactic: Option<Tactic>,
    visits: u32,
}

/// What one run has found so far.
#[derive(Default)]
pub struct Trail {
    pub peaks: BTreeMap<Arc<str>, Peak>,
    /// The last frame at which a number reached a new peak.
    pub last_gain: u32,
    /// The label of the record that the run is an attempt on.
    record: Option<Arc<str>>,
    latest: BTreeMap<Arc<str>, f64>,
    marks: Vec<(Range<u32>, Option<Tactic>)>,
}

pub struct Branch {
    /// The part to replay.
    pub way: Run,
    pub tactic: Option<Tactic>,
    pub record: Option<Arc<str>>,
    /// It begins just before a death, which only timing will avoid.
    pub is_in_danger: bool,
}

impl Trail {
    pub fn new(record: Option<Arc<str>>) -> Self {
        Self {
            record,
            ..Self::default()
        }
    }

    pub fn mark(&mut self, frames: Range<u32>, tactic: Option<&Tactic>) {
        self.marks.push((frames, tactic.cloned()));
    }
}

impl Number {
    /// Whether more of it may mean progress.
    pub fn is_gain(&self) -> bool {
        self.role >= Role::Level || self.role >= Role::Bare && self.lowest == 0.0
    }

    /// How much of the search its record deserves.
    fn promise(&self) -> f32 {
        let Some(record) = self.record.as_ref().filter(|_| self.is_gain()) else {
            return 0.0;
        };
        let worth = match self.role {
            Role::Score => 4.0,
            Role::Level => 2.0,
            _ => 1.0,
        };
        // With no gain yet, only a death gives something to improve on.
        let has_lead = match (self.rises, record.peak.death) {
            (0, None) => 0.0,
            (0, Some(_)) => 0.2,
            _ => 1.0,
        };
        worth * has_lead / (1.0 + record.failures as f32 / 20.0)
    }
}

impl Archive {
    /// The numbers that tell of progress. Bare ones count only in a game with no labelled score.
    pub fn gains(&self) -> impl Iterator<Item = (&Arc<str>, &Number)> {
        let is_score = |it: &Number| it.role == Role::Score && (it.lowest == 0.0 || it.rises > 0);
        let has_score = self.numbers.values().any(is_score);
        (self.numbers.iter())
            .filter(move |(_, it)| it.is_gain() && !(has_score && it.role == Role::Bare))
    }

    pub fn has_advanced(&self) -> bool {
        self.gains().any(|it| it.1.rises > 0)
    }

    /// Takes in what a stretch of a run showed. True if the game ended in it.
    pub fn read(
        &mut self,
        trail: &mut Trail,
        readings: &[Reading],
        tactic: Option<&Tactic>,
    ) -> bool {
        let (mut has_ended, mut has_gained) = (false, false);
        for reading in readings {
            let (frame, mut is_death) = (reading.frame, reading.is_end);
            if self.screens.len() < MAX_SCREENS && self.screens.insert(reading.screen) {
                trail.mark(frame..frame, tactic);
            }
            has_ended |= reading.is_end;
            for (label, &(role, value)) in &reading.numbers {
                if self.numbers.len() >= MAX_LABELS && !self.numbers.contains_key(label) {
                    continue;
                }
                let number = self.numbers.entry(label.clone()).or_insert(Number {
                    role,
                    lowest: value,
                    rises: 0,
                    record: None,
                    last_news: value,
                });
                number.lowest = number.lowest.min(value);
                let before = trail.latest.insert(label.clone(), value).unwrap_or(value);
                let is_reset = role == Role::Score && value < before && value == number.lowest;
                has_ended |= is_reset;
                is_death |= is_reset || role == Role::Lives && value < before;
                if !number.is_gain() {
                    continue;
                }
                number.rises += u32::from(value > before);
                if trail.peaks.get(label).is_none_or(|it| value > it.value) {
                    if value > before {
                        (trail.last_gain, has_gained) = (frame, true);
                    }
                    let (death, tactic) = (None, tactic.cloned());
                    let peak = Peak {
                        value,
                        frame,
                        death,
                        tactic,
                    };
                    trail.peaks.insert(label.clone(), peak);
                }
            }
            if is_death {
                self.deaths += 1;
                for peak in trail.peaks.values_mut() {
                    peak.death.get_or_insert(frame);
                }
            }
        }
        if let Some(tactic) = tactic.filter(|it| has_gained && self.favourites.last() != Some(it)) {
            if self.favourites.len() == MAX_FAVOURITES {
                self.favourites.remove(0);
            }
            self.favourites.push(tactic.clone());
        }
        has_ended
    }

    /// Keeps whatever a finished run found that is new or better.
    pub fn keep(&mut self, played: &Rc<PlayedRun>, trail: &mut Trail) {
        for (frames, tactic) in trail.marks.drain(..) {
            self.discoveries += 1;
            let (played, visits) = (played.clone(), 0);
            self.places.push(Place {
                played,
                frames,
                tactic,
                visits,
            });
        }
        for (label, number) in &mut self.numbers {
            let is_attempt = trail.record.as_ref() == Some(label);
            if let Some(record) = number.record.as_mut().filter(|_| is_attempt) {
                record.failures += 1;
            }
            let Some(mut peak) = trail.peaks.get(label).cloned() else {
                continue;
            };
            let mut failures = 0;
            if let Some(old) = number
                .record
                .as_ref()
                .filter(|it| peak.value <= it.peak.value)
            {
                if is_attempt {
                    // An attempt that branches after the gain did not see it.
                    peak.frame = peak.frame.min(old.peak.frame);
                    failures = old.failures / 2;
                }
                let lasts_longer = (peak.death.zip(old.peak.death))
                    .is_some_and(|(new, old)| old < new && new < peak.frame + MAX_SURVIVAL);
                let is_better = match is_attempt {
                    true => lasts_longer,
                    false => {
                        let first_death = old.peak.death.is_none() && number.rises == 0;
                        old.failures >= STALE || first_death || 2 * peak.frame < old.peak.frame
                    }
                };
                // A run that branched after its peak cannot tell when that was.
                let is_seen =
                    is_attempt || peak.value == number.lowest || trail.last_gain >= peak.frame;
                if peak.value < old.peak.value || !is_better || !is_seen {
                    continue;
                }
            }
            if number.rises > 0 && peak.value > number.last_news * NEWS_FACTOR {
                number.last_news = peak.value;
                self.discoveries += 1;
            }
            let played = played.clone();
            number.record = Some(Record {
                played,
                peak,
                failures,
            });
        }
    }

    /// Now and then, a tactic like one that has scored.
    pub fn favourite(&self, dice: &mut Dice) -> Option<Tactic> {
        let tactic = dice.pick(&self.favourites).filter(|_| dice.chance(0.4))?;
        Some(tactic.varied(dice))
    }

    /// `share_of_attempts` is the share of the effort so far that has gone to attempts on records.
    pub fn choose(&mut self, share_of_attempts: f32, dice: &mut Dice) -> Branch {
        let gains: Vec<_> = self.gains().collect();
        let due = if self.has_advanced() { 0.7 } else { 0.3 };
        // The first runs all begin at the start, to see what the game is.
        let is_early = self.starts < 2;
        if !is_early
            && share_of_attempts < due
            && let Some((label, number)) = dice.pick_weighted(&gains, |it| it.1.promise())
            && let Some(record) = &number.record
        {
            return record.attempt(label, dice);
        }
        let count = self.places.len() as f32;
        let weight = |&index: &usize| {
            let Place { frames, visits, .. } = &self.places[index];
            let newness = 1.0 + 3.0 * index as f32 / count;
            newness / ((1 + visits) * (1 + visits)) as f32 / (1.0 + frames.end as f32 / 2000.0)
        };
        let indices = Vec::from_iter(0..self.places.len());
        let chosen = dice.pick_weighted(&indices, weight);
        let Some(&index) = chosen.filter(|_| !is_early && dice.chance(0.7)) else {
            self.starts += 1;
            // Other seeds deal other boards and courses.
            return Branch {
                way: Run::new(self.starts - 1),
                tactic: None,
                record: None,
                is_in_danger: false,
            };
        };
        let place = &mut self.places[index];
        place.visits += 1;
        let frame = match dice.chance(0.5) {
            true => place.frames.end,
            false => dice.between(place.frames.start..=place.frames.end),
        };
        let tactic = place.tactic.as_ref().filter(|_| dice.chance(0.3));
        Branch {
            way: place.played.run.until(frame),
            tactic: tactic.map(|it| it.varied(dice)),
            record: None,
            is_in_danger: false,
        }
    }
}

impl Record {
    /// Branches just before the death that ended the record, or else near its last gain. After each
    /// failure it may go further back, since the run may already have been doomed.
    fn attempt(&self, label: &Arc<str>, dice: &mut Dice) -> Branch {
        let Peak { frame, death, .. } = self.peak;
        let furthest = if dice.chance(0.5) {
            0
        } else {
            20 * self.failures
        };
        let back = dice.between(0..=furthest.min(500));
        let death = death.filter(|it| *it < frame + MAX_SURVIVAL);
        let frame = match death {
            Some(death) => death.saturating_sub(dice.between(20..=100) + back),
            None => (frame + dice.between(0..=40)).saturating_sub(back),
        };
        let keeps_tactic = dice.chance(if self.failures < 3 { 0.75 } else { 0.4 });
        let tactic = self.peak.tactic.as_ref().filter(|_| keeps_tactic);
        Branch {
            way: self.played.run.until(frame),
            tactic: tactic.map(|it| it.varied(dice)),
            record: Some(label.clone()),
            is_in_danger: death.is_some(),
        }
    }
}
