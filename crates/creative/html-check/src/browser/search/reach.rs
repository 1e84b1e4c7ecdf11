//! Sums up a search: how far play got, and what it never reached.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::Search;
use super::archive::Number;
use crate::code::{Code, Kind, Node};
use crate::readouts::Role;
use crate::{Check, Coverage, FRAMES_PER_SECOND, Finding, PlayedRun, Reach, Report, Scoreboard};

const MAX_FUNCTIONS_NAMED: usize = 6;
/// With this share of its code run, a game has surely been played, even if it was never lost.
const PLAYED_SHARE: f32 = 0.75;
/// Less play than this says nothing of whether anybody can score.
const LEAST_FRAMES: u64 = 150 * FRAMES_PER_SECOND as u64;
/// A branch with fewer syntax nodes than this, such as a bare `return`, is not worth naming.
const SMALLEST_BRANCH: usize = 8;

/// The largest functions that could have run and did not, other than those inside another. If each
/// was entered, those with the largest branches that never ran.
fn not_reached(code: &Code, coverage: &Coverage) -> Vec<String> {
    let counts = coverage.counts(code);
    let is_missed = |it: &Node| it.is_live() && !counts.ran(*it);
    let is_outermost = |it: &Node| !it.parent().is_some_and(|around| is_missed(&around));
    let mut missed: Vec<_> = code.nodes().filter(is_missed).collect();
    missed.sort_by_key(|it| Reverse(it.text().len()));
    let is_whole = |it: &&Node| {
        let mut around = it.ancestors();
        it.is_function() && !around.any(|it| it.is_function() && is_missed(&it))
    };
    let functions = missed.iter().filter(is_whole);
    let named = |part: &str, function: Node, line: u32| {
        // A name of one or two letters is a minifier's, and tells nobody anything.
        let name = function.name().filter(|it| it.len() > 2)?;
        let name: String = name.chars().take(40).collect();
        Some(format!("{part}{name} (line {line})"))
    };
    let mut names: Vec<_> = functions
        .filter_map(|it| named("", *it, it.line()))
        .take(MAX_FUNCTIONS_NAMED)
        .collect();
    if names.is_empty() {
        let branches = missed.into_iter().filter(is_outermost);
        // No play is expected to reach the handling of an error.
        let is_handler = |it: Node| it.kind() == Kind::CatchClause;
        let branches = branches.filter(|it| {
            it.subtree().count() >= SMALLEST_BRANCH && !it.ancestors().chain([*it]).any(is_handler)
        });
        let homes = branches.filter_map(|it| {
            let home = it.ancestors().find(|it| it.name().is_some())?;
            Some((home, it.line()))
        });
        let mut seen = BTreeSet::new();
        let parts = homes.filter(|it| seen.insert(it.0.id()));
        let parts = parts.filter_map(|(home, line)| named("part of ", home, line));
        names.extend(parts.take(MAX_FUNCTIONS_NAMED));
    }
    names
}

impl Search<'_> {
    /// `None` if the game's code is packed, or could not be read.
    pub(super) fn code_share(&self) -> Option<f32> {
        let counts = self.coverage.counts(self.code);
        let nodes = (self.code.nodes()).filter(|it| it.is_live() && it.kind() != Kind::Program);
        let (all, ran) = nodes.fold((0, 0), |sum, it| {
            (sum.0 + 1, sum.1 + u32::from(counts.ran(it)))
        });
        let is_packed = self.coverage.has_made_code() && !self.code.uses_library();
        (all > 0 && !is_packed).then(|| ran as f32 / all as f32)
    }

    /// Fills in the report's account of play, and gives the faults, which no replay has confirmed yet.
    pub fn conclude(self, report: &mut Report) -> Vec<Finding> {
        let archive = &self.archive;
        let likeliest = |fits: fn(&Number) -> bool| {
            let numbers = archive.gains().filter(|it| fits(it.1));
            numbers.max_by_key(|(_, it)| (it.rises > 0, it.role, it.rises))
        };
        // A number that never rose and is not at 0 is more likely a legend than a score.
        let score = likeliest(|it| it.role != Role::Level && (it.rises > 0 || it.lowest == 0.0));
        let level = likeliest(|it| it.role == Role::Level);
        let lives = archive.numbers.iter().find(|it| it.1.role == Role::Lives);
        let [score_label, level_label, lives] =
            [score, level, lives].map(|it| it.map(|it| it.0.to_string()));
        report.scoreboard = Scoreboard {
            score: score_label,
            level: level_label,
            lives,
        };

        let risen = [score, level]
            .into_iter()
            .flatten()
            .find(|it| it.1.rises > 0);
        let record = risen.and_then(|it| it.1.record.as_ref());
        let best = record.map(|it| (&it.played, it.peak.frame));
        let best = best.or(archive.places.last().map(|it| (&it.played, it.frames.end)));
        let others = self
            .pioneers
            .iter()
            .filter(|it| best.is_none_or(|best| !Rc::ptr_eq(it, best.0)));
        let runs = best.map(|it| it.0).into_iter().chain(others);
        report.runs = runs.map(|it| PlayedRun::clone(it)).collect();

        let highest = |it: Option<(_, &Number)>| Some(it?.1.record.as_ref()?.peak.value);
        let player_scores = self.player_trails.iter().map(|trail| {
            let peak = trail.peaks.get(score.or(level)?.0);
            peak.map(|it| it.value)
        });
        // A score that is shown only after each game is never seen to rise.
        let varies = |it: (_, &Number)| highest(Some(it)) > Some(it.1.lowest);
        let advanced = archive.has_advanced() || score.is_some_and(varies);
        let code_share = self.code_share();
        let was_played = archive.deaths > 0 || code_share >= Some(PLAYED_SHARE);
        let seconds = |frames: u64| frames as f32 / FRAMES_PER_SECOND as f32;
        let has_searched =
            self.has_searched && self.frames >= LEAST_FRAMES && self.faults.is_empty();
        report.reach = Some(Reach {
            seconds: seconds(best.map_or(0, |it| it.1).into()),
            score: highest(score),
            level: highest(level),
            advanced,
            blocked: !advanced && score.or(level).is_some() && was_played && has_searched,
            code_share,
            not_reached: (code_share.map(|_| not_reached(self.code, &self.coverage)))
                .unwrap_or_default(),
            player_scores: player_scores.collect(),
            runs: self.runs,
            seconds_played: seconds(self.frames),
        });
        if self.is_cut_short {
            let message = "The search ran out of time before it ran out of frames, so another check may get a different way.";
            let hint = "Give --frames a smaller number for a check that repeats exactly.";
            report
                .findings
                .push(Finding::note(Check::Reach, message, hint));
        }
        self.faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Page;
    use crate::coverage::script_key;

    #[test]
    fn what_never_ran_is_named_by_its_function() {
        let (branch, boss) = ("{ lives = lives + bonus * 2; }", "function boss() {}");
        let script = format!("function step() {{\nif (won) {branch} boss(); }}\n{boss}\nstep();");
        let code = Code::read(&Page::new(&format!("<script>{script}</script>")));
        let without = |part: &str| {
            let (start, length) = (script.find(part).unwrap(), script.len() as u32);
            let ranges = vec![
                (0, length, 1),
                (start as u32, (start + part.len()) as u32, 0),
            ];
            let mut coverage = Coverage::default();
            coverage.add_ranges(&script_key("game.html", length), ranges);
            not_reached(&code, &coverage)
        };
        assert_eq!(without(boss), ["boss (line 3)"]);
        assert_eq!(without(branch), ["part of step (line 2)"]);
    }
}
