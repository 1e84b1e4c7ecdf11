//! Searches for twists worth keeping. It keeps the best draft of each family, and tries next the
//! family that the lineage has used least.

mod assess;
mod levels;
mod tuning;

use std::collections::{BTreeMap, BTreeSet};

use lineage::progress::Stage;
use lineage::{Family, Lesson, Outcome, Pace};
use rng::Dice;

use crate::compose::{Dials, Draft, Form, Recipe, recipes};
use crate::memory::{Memory, Wear};
use crate::planner::{Brief, Planner};
use crate::play::{Interrupted, Tester};
pub use assess::{Assessment, Assessor, Failure};

/// How many recipes are retrieved, and sorted into families, for each one that is tried.
const RETRIEVED: usize = 32;
/// How much likelier a recipe is to be retrieved if the prompt or a pin asks for one of its parts.
const WISHED: f32 = 200.0;
/// How much likelier it is if it builds on a twist that the game keeps.
const WIRED: f32 = 25.0;
/// In choosing a family: what one use by the lineage counts, beside one failure in this search.
const FAMILY_WEAR: f32 = 4.0;
/// Where the bisection of a pressure begins.
pub const FIRST_STRENGTH: f32 = 0.68;
const MAX_DRAFTS: usize = 60;

/// A search may spend the ticks that the planning bot takes over this many runs of the parent.
fn budget_in_runs(pace: Pace) -> u64 {
    match pace {
        Pace::Quick => 150,
        Pace::Full => 600,
    }
}

/// The best draft of one family.
pub struct Elite {
    pub draft: Draft,
    pub ingredients: Vec<String>,
    pub is_proven: bool,
    reward: f32,
    is_wished: bool,
}

pub struct Search<'a> {
    planner: &'a Planner<'a>,
    tester: &'a Tester<'a>,
    dice: Dice,
    /// `None` for a search that learns nothing.
    memory: Option<Memory>,
    wear: Wear,
    elites: BTreeMap<Family, Elite>,
    failures: BTreeMap<Family, u32>,
    tried: BTreeSet<Vec<String>>,
    pub lessons: Vec<Lesson>,
}

impl<'a> Search<'a> {
    pub fn new(
        planner: &'a Planner<'a>,
        tester: &'a Tester<'a>,
        dice: Dice,
        remembers: bool,
    ) -> Self {
        let mut memory = Memory::default();
        planner.state.lessons.iter().for_each(|it| memory.learn(it));
        Self {
            memory: remembers.then_some(memory),
            wear: Wear::of(planner.state, planner.archive),
            elites: BTreeMap::new(),
            failures: BTreeMap::new(),
            tried: BTreeSet::new(),
            lessons: Vec::new(),
            planner,
            tester,
            dice,
        }
    }

    /// Tries recipes until `count` families have a proven draft, or the budget is spent. If none has,
    /// it gives the playable draft that came nearest.
    pub fn run(&mut self, count: usize) -> Result<Vec<Elite>, Interrupted> {
        let (planner, parent) = (self.planner, self.planner.parent);
        let budget = budget_in_runs(planner.state.effort) * parent.run_effort() * count as u64;
        let briefs: Vec<_> = [false, true]
            .into_iter()
            .filter_map(|it| planner.brief(it))
            .collect();
        for (index, brief) in briefs.iter().enumerate() {
            // The first part of the budget builds on the parent's twist, and the rest starts afresh.
            let is_last = briefs.get(index + 1).is_none_or(|it| it.plan == brief.plan);
            // Two pressures are seldom fair in one battle, so a mod gets less of the first.
            let fifths = if parent.battles.is_some() { 1 } else { 3 };
            let limit = if is_last { budget } else { budget * fifths / 5 };
            let (assessor, options) = (
                Assessor {
                    tester: self.tester,
                    brief,
                    parent,
                },
                self.weighted(brief),
            );
            while self.proven() < count
                && self.tester.spent() < limit
                && self.lessons.len() < MAX_DRAFTS
            {
                let Some((recipe, dials, family)) = self.retrieve(brief, &options) else {
                    break;
                };
                self.tester.enter(Stage::Screening {
                    drafts: self.lessons.len() + 1,
                });
                let assessment = assessor.assess(&recipe, dials)?;
                self.record(&recipe, family, assessment, brief);
            }
            if is_last {
                break;
            }
        }

        let mut elites: Vec<_> = std::mem::take(&mut self.elites).into_values().collect();
        elites.sort_by(|a, b| {
            (b.is_proven, b.is_wished)
                .cmp(&(a.is_proven, a.is_wished))
                .then(b.reward.total_cmp(&a.reward))
        });
        if elites.iter().any(|it| it.is_proven) {
            return Ok(elites
                .into_iter()
                .filter(|it| it.is_proven)
                .take(count)
                .collect());
        }
        for elite in elites {
            if let Some(brief) = briefs.first()
                && (Assessor {
                    tester: self.tester,
                    brief,
                    parent,
                })
                .is_sound(&elite.draft)?
            {
                return Ok(vec![elite]);
            }
        }
        Ok(Vec::new())
    }

    fn proven(&self) -> usize {
        self.elites.values().filter(|it| it.is_proven).count()
    }

    fn is_wished(&self, ingredients: &[String], brief: &Brief) -> bool {
        let mut entries = self.planner.archive.entries_for(brief.kept.host()).iter();
        entries
            .any(|it| ingredients[1..].iter().any(|name| name == it.name()) && brief.is_wished(it))
    }

    /// Each recipe, with its ingredients and its chance before memory. A pressure and an answer have
    /// the same chance however many costs they can take.
    fn weighted<'b>(&self, brief: &'b Brief<'b>) -> Vec<(Recipe<'b>, Vec<String>, f32)>
    where
        'a: 'b,
    {
        let all: Vec<_> = recipes(self.planner.archive, brief)
            .into_iter()
            .map(|it| (it, it.ingredients()))
            .collect();
        let entries = self.planner.archive.entries_for(brief.kept.host()).iter();
        let wished: Vec<_> = entries
            .filter(|it| brief.is_wished(it))
            .map(|it| it.name())
            .collect();
        // For the first two parts, and the first three: the different ways that each is continued.
        let mut branches = BTreeMap::<&[String], BTreeSet<Option<&String>>>::new();
        for (_, names) in &all {
            for depth in [3, 4].into_iter().filter(|&it| it <= names.len()) {
                branches
                    .entry(&names[..depth])
                    .or_default()
                    .insert(names.get(depth));
            }
        }
        let weigh = |(recipe, names): &(Recipe<'b>, Vec<String>)| {
            let ways = [3, 4]
                .into_iter()
                .filter_map(|it| branches.get(names.get(..it)?))
                .map(BTreeSet::len);
            let wish = if names.iter().any(|it| wished.contains(&it.as_str())) {
                WISHED
            } else {
                1.0
            };
            let wired = if matches!(recipe, Recipe::Joined(it) if it.form != Form::Add) {
                WIRED
            } else {
                1.0
            };
            let chance = wish * wired * self.wear.freshness(names) / ways.product::<usize>() as f32;
            (*recipe, names.clone(), chance)
        };
        all.iter().map(weigh).collect()
    }

    /// Draws recipes by likeness and value, and picks the first of the family that is most due.
    fn retrieve<'b>(
        &mut self,
        brief: &Brief,
        options: &[(Recipe<'b>, Vec<String>, f32)],
    ) -> Option<(Recipe<'b>, Dials, Family)> {
        let dice = &mut self.dice.stream("retrieve").nth(self.lessons.len() as u64);
        let favour = |names: &[String]| self.memory.as_ref().map_or(1.0, |it| it.favour(names));
        let untried = options.iter().filter(|it| !self.tried.contains(&it.1));
        let mut tickets: Vec<_> = untried
            .map(|it| (dice.unit() / (it.2 * favour(&it.1)), it))
            .collect();
        tickets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let dials = Dials {
            strength: FIRST_STRENGTH,
            power: dice.within(0.25..0.75),
            price: dice.within(0.25..0.75),
            seed: dice.next_u64(),
        };
        let drafted = tickets.into_iter().filter_map(|(_, (recipe, names, _))| {
            let draft = recipe
                .draft(brief, dials)
                .filter(|it| !brief.excluded.contains(&it.plan.add[0]))?;
            let family = draft.family(brief);
            let is_settled =
                family == Family::Bonus || self.elites.get(&family).is_some_and(|it| it.is_proven);
            (!is_settled).then_some((*recipe, names, family))
        });
        let lateness =
            |(rank, (recipe, names, family)): &(usize, (Recipe, &Vec<String>, Family))| {
                let failures = self.failures.get(family).map_or(0.0, |&it| it as f32);
                let wish = if self.is_wished(names, brief) {
                    FAMILY_WEAR + 1.0
                } else {
                    0.0
                };
                let is_wired = matches!(recipe, Recipe::Joined(it) if it.form != Form::Add);
                // Each search leans its own way, so that a family with few recipes has its turn too.
                let leaning = self.dice.stream(family.in_words()).unit();
                FAMILY_WEAR * self.wear.of_family(*family) + failures + leaning
                    - wish
                    - f32::from(is_wired)
                    + 0.5 * *rank as f32 / RETRIEVED as f32
            };
        let ranked = drafted
            .take(RETRIEVED)
            .enumerate()
            .map(|it| (lateness(&it), it.1));
        let (_, (recipe, _, family)) = ranked.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((recipe, dials, family))
    }

    fn record(&mut self, recipe: &Recipe, family: Family, assessment: Assessment, brief: &Brief) {
        let (ingredients, reward) = (recipe.ingredients(), assessment.reward());
        let lesson = Lesson {
            ingredients: ingredients.clone(),
            outcome: match assessment.failure {
                None => Outcome::GivesDecision,
                Some(Failure::DoesNotFit) => Outcome::NeverFires,
                Some(Failure::NoAnswer | Failure::NeverWillDo) => Outcome::NoEffect,
                Some(_) => Outcome::ChangesResults,
            },
            chosen: None,
            gain: Some(reward),
        };
        self.memory.iter_mut().for_each(|it| it.learn(&lesson));
        self.lessons.push(lesson);
        self.tried.insert(ingredients.clone());
        *self.failures.entry(family).or_default() += u32::from(assessment.failure.is_some());
        if let Some((draft, ..)) = assessment
            .draft
            .filter(|_| self.elites.get(&family).is_none_or(|it| it.reward < reward))
        {
            let (is_proven, is_wished) = (
                assessment.failure.is_none(),
                self.is_wished(&ingredients, brief),
            );
            self.elites.insert(
                family,
                Elite {
                    draft,
                    ingredients,
                    is_proven,
                    reward,
                    is_wished,
                },
            );
        }
    }
}
