//! Tries recipes one by one in a game, for someone who is writing parts.

use std::ops::ControlFlow;

use lineage::{Archive, Family, LineageState, Pace, Ruleset};
use rng::Dice;

use crate::Trial;
use crate::author::first_version_of;
use crate::compose::{Dials, Recipe, recipes};
use crate::planner::{Brief, Planner};
use crate::play::{Playtests, Tester};
use crate::search::{Assessor, FIRST_STRENGTH, Failure};

const UNINTERRUPTED: &str = "nothing cancels or defers its play";

/// One recipe, as the search would find it.
pub struct Surveyed {
    pub ingredients: Vec<String>,
    /// `None` if it passed, or was not played.
    pub failure: Option<Failure>,
    pub family: Option<Family>,
    /// The game, as it was tuned.
    pub design: Option<Ruleset>,
    /// Where the tuning left the pressure, from 0 to 1.
    pub strength: f32,
    /// As shares of the base game's progress: the bot's own, and its leads over the bots that never
    /// use the answer, that always do, and that have the old habits.
    pub shares: Vec<f32>,
}

/// Drafts each recipe for `base` whose ingredients are `wanted`, in an order that `seed` decides. If
/// it `plays`, it also tunes each and tries it against its rivals.
pub fn survey(
    archive: &Archive,
    base: Ruleset,
    seed: u64,
    plays: bool,
    mut wanted: impl FnMut(&[String]) -> bool,
    mut report: impl FnMut(Surveyed),
) {
    let (playtests, mut dice) = (Playtests::default(), Dice::new(seed));
    let tester = &Tester::new(&playtests, &|_| ControlFlow::Continue(()));
    let parent = &Trial::run(tester, base.clone(), &base.document, &dice).expect(UNINTERRUPTED);
    let state = &mut LineageState::new("survey", seed, Pace::Full);
    state.versions.push(first_version_of(state, parent));
    let planner = Planner {
        state,
        version: &state.versions[0],
        parent,
        archive,
    };
    let brief = &planner.brief(false).expect("the base has been checked");
    let mut all = recipes(archive, brief);
    dice.shuffle(&mut all);
    let dials = Dials {
        strength: FIRST_STRENGTH,
        power: 0.5,
        price: 0.5,
        seed,
    };
    for recipe in all.iter().filter(|it| wanted(&it.ingredients())) {
        let mut surveyed = unplayed(recipe, brief, dials);
        if plays && surveyed.failure.is_none() {
            let found = Assessor {
                tester,
                brief,
                parent,
            }
            .assess(recipe, dials)
            .expect(UNINTERRUPTED);
            (surveyed.failure, surveyed.shares) = (found.failure, found.shares);
            if let Some((draft, dials)) = found.draft {
                (surveyed.design, surveyed.strength) = (Some(draft.design), dials.strength);
            }
        }
        report(surveyed);
    }
}

fn unplayed(recipe: &Recipe, brief: &Brief, dials: Dials) -> Surveyed {
    let draft = recipe.draft(brief, dials);
    Surveyed {
        ingredients: recipe.ingredients(),
        failure: draft.is_none().then_some(Failure::DoesNotFit),
        family: draft.as_ref().map(|it| it.family(brief)),
        design: draft.map(|it| it.design),
        strength: dials.strength,
        shares: Vec::new(),
    }
}
