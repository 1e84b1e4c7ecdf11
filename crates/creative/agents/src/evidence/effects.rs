//! Which rules matter: those without which the same inputs give another score, level or death.

use std::collections::BTreeMap;

use html_check::code::Node;
use html_check::{Browser, BrowserError, Page, Replayed, Run, Scoreboard, Turn};

use super::play::Game;
use super::rate;
use super::rulebook::{Rule, switches, without};

/// How many of the check's runs a mechanic, and a single rule, are switched off in.
const RUNS_FOR_MECHANIC: usize = 3;
const RUNS_FOR_RULE: usize = 2;
/// Any further rules count only if a rule of the same function does.
const MAX_RULES_TRIED: usize = 16;

type Tested<T> = Result<T, BrowserError>;

/// What switching something off changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    /// Only what is seen.
    Looks,
    Results,
    /// It could not be switched off, the game broke without it, or the game does not repeat itself.
    Unknown,
}

/// A game as it is tested: without the points that its new rules pay.
pub struct Subject<'g, 'a> {
    pub game: &'g Game<'a>,
    pub page: Page,
    pub scoreboard: Scoreboard,
    unpaid: Vec<Node<'a>>,
    /// The course of each of the game's runs that has been replayed, if it repeats.
    courses: BTreeMap<usize, Option<Vec<Turn>>>,
    /// Each run that has been replayed both here and on the game that this one is compared with.
    compared: BTreeMap<usize, [Replayed; 2]>,
}

impl<'g, 'a> Subject<'g, 'a> {
    pub fn new(game: &'g Game<'a>, paying: &[&Rule<'a>]) -> Self {
        let unpaid = switches(paying);
        Self {
            game,
            page: without(game.verdict.page(), &unpaid),
            scoreboard: game
                .report()
                .map(|it| it.scoreboard.clone())
                .unwrap_or_default(),
            unpaid,
            courses: BTreeMap::new(),
            compared: BTreeMap::new(),
        }
    }

    /// The page with these rules switched off too. `None` if that would change nothing more.
    pub fn lacking(&self, rules: &[&Rule<'a>]) -> Option<Page> {
        let mut nodes = switches(rules);
        nodes.retain(|it| !self.unpaid.contains(it));
        let is_changed = !nodes.is_empty();
        nodes.extend(&self.unpaid);
        is_changed.then(|| without(self.game.verdict.page(), &nodes))
    }

    fn run(&self, index: usize) -> &'a Run {
        &self.game.runs[index].0.run
    }

    /// The indices of the runs in which any of these rules fired: the best run, and then those with
    /// the most of them.
    pub fn runs_with(&self, rules: &[&Rule<'a>]) -> Vec<usize> {
        let game = self.game;
        let fired = |index: usize| {
            let fired = rules
                .iter()
                .filter(|it| game.book.fired(it, &game.runs[index].1));
            fired.count()
        };
        let mut indices: Vec<_> = (0..game.runs.len()).filter(|it| fired(*it) > 0).collect();
        indices.sort_by_cached_key(|&it| (it > 0, std::cmp::Reverse(fired(it))));
        indices
    }

    /// How often these rules fire, in the best run in which any does.
    pub fn rate_of(&self, browser: &mut Browser, rules: &[&Rule<'a>]) -> Tested<Option<f32>> {
        let Some(&index) = self.runs_with(rules).first() else {
            return Ok(None);
        };
        rate::per_minute(browser, (self.game.verdict.page(), self.run(index)), rules)
    }

    /// `None` if the page broke.
    fn course_on(
        &self,
        browser: &mut Browser,
        page: &Page,
        index: usize,
    ) -> Tested<Option<Vec<Turn>>> {
        let replayed = browser.replay(page, self.run(index))?;
        Ok((replayed.faults.is_empty()).then(|| replayed.course(&self.scoreboard)))
    }

    fn course(&mut self, browser: &mut Browser, index: usize) -> Tested<Option<Vec<Turn>>> {
        if !self.courses.contains_key(&index) {
            // A difference is evidence only if the unaltered game repeats itself.
            let course = self.course_on(browser, &self.page, index)?;
            let repeats = course == self.course_on(browser, &self.page, index)?;
            self.courses.insert(index, course.filter(|_| repeats));
        }
        Ok(self.courses[&index].clone())
    }

    /// What another page makes of the same inputs. `scoreboard` is that page's.
    fn compare(
        &mut self,
        browser: &mut Browser,
        (page, scoreboard): (&Page, &Scoreboard),
        index: usize,
    ) -> Tested<Effect> {
        let Some(ours) = self.course(browser, index)? else {
            return Ok(Effect::Unknown);
        };
        let replayed = browser.replay(page, self.run(index))?;
        if !replayed.faults.is_empty() {
            return Ok(Effect::Unknown);
        }
        if replayed.course(scoreboard) != ours {
            return Ok(Effect::Results);
        }
        // With no score to go by, what is seen is all that there is.
        let shows_results = self.scoreboard.shows_progress();
        match !shows_results && self.looks_different(browser, page, index)? {
            true => Ok(Effect::Results),
            false => Ok(Effect::Nothing),
        }
    }

    fn looks_different(&self, browser: &mut Browser, page: &Page, index: usize) -> Tested<bool> {
        let mut pictures =
            |page| Tested::Ok(browser.replay_pictured(page, self.run(index))?.pictures());
        let ours = pictures(&self.page)?;
        Ok(ours != pictures(page)? && ours == pictures(&self.page)?)
    }

    fn results_without(
        &mut self,
        browser: &mut Browser,
        rules: &[&Rule<'a>],
        indices: &[usize],
    ) -> Tested<Effect> {
        let Some(page) = self.lacking(rules) else {
            let only_pays = switches(rules).iter().any(|it| self.unpaid.contains(it));
            return Ok(if only_pays {
                Effect::Nothing
            } else {
                Effect::Unknown
            });
        };
        let (scoreboard, mut effect) = (self.scoreboard.clone(), Effect::Unknown);
        for &index in indices {
            match self.compare(browser, (&page, &scoreboard), index)? {
                Effect::Results => return Ok(Effect::Results),
                Effect::Nothing => effect = Effect::Nothing,
                _ => {}
            }
        }
        Ok(effect)
    }

    /// What a mechanic's rules change, taken together.
    pub fn effect_of(&mut self, browser: &mut Browser, rules: &[&Rule<'a>]) -> Tested<Effect> {
        let mut indices = self.runs_with(rules);
        indices.truncate(RUNS_FOR_MECHANIC);
        let effect = self.results_without(browser, rules, &indices)?;
        Ok(match (effect, self.lacking(rules), indices.first()) {
            (Effect::Nothing, Some(page), Some(&index))
                if self.looks_different(browser, &page, index)? =>
            {
                Effect::Looks
            }
            _ => effect,
        })
    }

    /// Of a few of the runs in which `rules` fired, those that end otherwise in the other game.
    pub fn runs_that_differ(
        &mut self,
        browser: &mut Browser,
        other: &Subject,
        rules: &[&Rule<'a>],
    ) -> Tested<Vec<usize>> {
        // A readout that only one of them has is no difference in play.
        let shared = |own: &Scoreboard, theirs: &Scoreboard| Scoreboard {
            score: own.score.clone().filter(|_| theirs.score.is_some()),
            level: own.level.clone().filter(|_| theirs.level.is_some()),
            lives: own.lives.clone().filter(|_| theirs.lives.is_some()),
        };
        let (ours, theirs) = (&self.scoreboard, &other.scoreboard);
        let (ours, theirs) = (shared(ours, theirs), shared(theirs, ours));
        let mut differing = Vec::new();
        for index in self.runs_with(rules).into_iter().take(RUNS_FOR_MECHANIC) {
            if !ours.shows_progress() {
                differing.push(index);
                continue;
            }
            if !self.compared.contains_key(&index) {
                let mut replay = |page| browser.replay(page, self.run(index));
                let replays = [replay(&self.page)?, replay(&other.page)?];
                self.compared.insert(index, replays);
            }
            let [here, there] = &self.compared[&index];
            differing.extend((here.course(&ours) != there.course(&theirs)).then_some(index));
        }
        Ok(differing)
    }

    /// Those of the `fired` rules that matter in these runs. A condition or a value matters if a rule
    /// that acts in its function does.
    pub fn rules_that_matter<'r>(
        &mut self,
        browser: &mut Browser,
        fired: &[&'r Rule<'a>],
        indices: &[usize],
    ) -> Tested<Vec<&'r Rule<'a>>> {
        let in_home = |home| fired.iter().copied().filter(move |it| it.home() == home);
        let mut trials: Vec<Vec<&Rule>> = Vec::new();
        for &rule in fired {
            let trial = match in_home(rule.home()).any(Rule::acts) {
                true if rule.acts() => vec![rule],
                false
                    if in_home(rule.home())
                        .next()
                        .is_some_and(|it| it.node == rule.node) =>
                {
                    in_home(rule.home()).collect()
                }
                _ => continue,
            };
            trials.push(trial);
        }
        let (mut homes, mut idle) = (Vec::new(), Vec::new());
        for trial in trials.iter().take(MAX_RULES_TRIED) {
            let mut runs = self.runs_with(trial);
            runs.retain(|it| indices.contains(it));
            runs.truncate(RUNS_FOR_RULE);
            match self.results_without(browser, trial, &runs)? {
                Effect::Results => homes.push(trial[0].home()),
                _ => idle.push(trial[0].node),
            }
        }
        let matters = |it: &&Rule| homes.contains(&it.home()) && !idle.contains(&it.node);
        Ok(fired.iter().copied().filter(matters).collect())
    }
}
