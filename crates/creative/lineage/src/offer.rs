//! The plans that a model offers for a version before anything is built, and the designer's verdict.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Cause, Commission, Plan, Refusal, Taste};

/// How many plans a designer is offered to choose from.
pub const PLANS_OFFERED: usize = 3;
const MAX_NOTE_LETTERS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "studio/")]
pub struct PlanOffer {
    /// The number of the version that the plans are for.
    pub version: u32,
    pub plans: Vec<OfferedPlan>,
    /// Null while the offer waits.
    pub verdict: Option<PlanVerdict>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "studio/")]
pub struct PlanVerdict {
    /// The index of the plan to build. Null if the designer wants none of them.
    pub plan: Option<usize>,
    /// The designer's own words, for the planner and the builders. May be empty.
    #[serde(default)]
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "studio/")]
pub struct OfferedPlan {
    /// What to call it: the names of its twist's mechanics.
    pub name: String,
    pub concept: String,
    pub pressure: String,
    pub answer: String,
    pub cost: String,
    /// The title and the rule of each mechanic that it adds.
    pub rules: Vec<(String, String)>,
    pub plan: Plan,
    /// The archive entries that it draws on.
    pub draws_on: Vec<String>,
    /// The plan as the planner wrote it, in JSON. It is built from this, whichever model goes on.
    pub written: String,
}

impl PlanOffer {
    pub fn chosen(&self) -> Option<&OfferedPlan> {
        self.plans.get(self.verdict.as_ref()?.plan?)
    }

    pub fn passed_over(&self) -> impl Iterator<Item = &OfferedPlan> {
        let is_passed_over = |index| {
            self.verdict
                .as_ref()
                .is_some_and(|it| it.plan != Some(index))
        };
        let plans = self.plans.iter().enumerate();
        plans.filter(move |it| is_passed_over(it.0)).map(|it| it.1)
    }
}

impl Commission {
    /// The latest offer for a version.
    pub fn offer(&self, version: u32) -> Option<&PlanOffer> {
        self.offers.iter().rfind(|it| it.version == version)
    }

    pub fn waiting_offer(&self, version: u32) -> Option<&PlanOffer> {
        self.offer(version).filter(|it| it.verdict.is_none())
    }

    pub(crate) fn give_verdict(
        &mut self,
        version: u32,
        verdict: PlanVerdict,
    ) -> Result<(), Refusal> {
        let mut offers = self.offers.iter_mut();
        let offer = offers.rfind(|it| it.version == version);
        let Some(offer) = offer.filter(|it| it.verdict.is_none()) else {
            return Err(Cause::BadOrder.because("no plans wait for a choice."));
        };
        let count = offer.plans.len();
        if verdict.plan.is_some_and(|it| it >= count) {
            let advice = format!("there is no such plan. Choose one from 1 to {count}.");
            return Err(Cause::BadOrder.because(advice));
        }
        if verdict.note.chars().count() > MAX_NOTE_LETTERS {
            let advice = format!("the note is over {MAX_NOTE_LETTERS} letters. Shorten it.");
            return Err(Cause::BadOrder.because(advice));
        }
        offer.verdict = Some(verdict);
        Ok(())
    }

    /// Forgets the plans for a version that will not be made as it was planned. Those that the
    /// designer declined are still remembered.
    pub(crate) fn withdraw_offers(&mut self, version: u32) {
        let is_declined = |it: &PlanOffer| it.verdict.as_ref().is_some_and(|it| it.plan.is_none());
        (self.offers).retain(|it| it.version != version || is_declined(it));
    }

    /// Drops each waiting plan that breaks a pin or a ban. With none left, the planner is asked again.
    pub(crate) fn drop_unwanted_plans(&mut self, taste: &Taste) {
        for offer in self.offers.iter_mut().filter(|it| it.verdict.is_none()) {
            (offer.plans).retain(|it| taste.objection(&it.plan, &it.draws_on).is_none());
        }
        self.offers.retain(|it| !it.plans.is_empty());
    }
}
