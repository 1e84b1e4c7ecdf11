//! Reads the planner's answer under the designer's pins and bans: one plan, or several to choose from.

use lineage::authorship::Format;
use lineage::{Commission, Mechanic, OfferedPlan, PLANS_OFFERED, Taste, Version};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::contract::{Contract, list, object, plain};

/// What any plan for one version must fit.
pub struct Planning<'a> {
    format: Format,
    /// `None` for a first version.
    inherited: Option<&'a [Mechanic]>,
    taste: Taste,
    number: u32,
}

impl<'a> Planning<'a> {
    pub fn new(commission: &Commission, parent: Option<&'a Version>, number: u32) -> Self {
        Self {
            format: commission.format,
            inherited: parent.map(|it| &it.mechanics[..]),
            taste: commission.taste(number),
            number,
        }
    }

    /// The last words of the planner's prompt, and the schema of its answer.
    pub fn task(&self, is_offer: bool) -> (String, Value) {
        let (number, schema) = (self.number, Contract::schema(self.format, self.inherited));
        if !is_offer {
            return (format!("Plan version {number}."), schema);
        }
        let task = format!(
            "Plan version {number} in {PLANS_OFFERED} ways, for the designer to choose one. Take \
             each twist from a different place to look, so that they would be played differently, \
             and make one of them bolder than you would dare alone."
        );
        let plans = list(schema, PLANS_OFFERED, PLANS_OFFERED);
        (task, object(json!({"plans": plans})))
    }

    /// The error is worded for the planner agent, which is asked again.
    pub fn read(&self, answer: &str) -> Result<Contract, String> {
        let contract = Contract::read(answer, self.format, self.inherited)?;
        let objection = self.taste.objection(&contract.plan(), &contract.draws_on());
        objection.map_or(Ok(contract), Err)
    }

    /// The plans that can be built. A faulty one is left out, unless they all are.
    pub fn read_offer(&self, answer: &str) -> Result<Vec<OfferedPlan>, String> {
        #[derive(Deserialize)]
        struct Answer {
            plans: Vec<Value>,
        }
        let Answer { plans } = llm::text::json(answer)?;
        let (mut offered, mut faults) = (Vec::new(), Vec::new());
        for (number, written) in (1..).zip(plans.iter().map(Value::to_string)) {
            match self.read(&written) {
                Ok(contract) => offered.push(summary(contract, written)),
                Err(fault) => faults.push(format!("in plan {number}, {fault}")),
            }
        }
        offered.truncate(PLANS_OFFERED);
        match offered.is_empty() {
            true if faults.is_empty() => Err("`plans` is empty".into()),
            true => Err(faults.join("; ")),
            false => Ok(offered),
        }
    }

    /// The plan that the designer chose for this version, unless a later pin or ban rules it out.
    pub fn chosen(&self, commission: &Commission) -> Option<Contract> {
        let offer = commission.offer(self.number)?;
        let mut contract = self.read(&offer.chosen()?.written).ok()?;
        contract.note = plain(&offer.verdict.as_ref()?.note);
        Some(contract)
    }
}

fn summary(contract: Contract, written: String) -> OfferedPlan {
    let twist = contract.add.iter().filter(|it| it.is_twist);
    let names: Vec<_> = twist.map(|it| rules::title_of(&it.name)).collect();
    let added = contract.add.iter();
    OfferedPlan {
        name: names.join(", "),
        rules: added
            .map(|it| (rules::title_of(&it.name), it.rule.clone()))
            .collect(),
        plan: contract.plan(),
        draws_on: contract.draws_on(),
        concept: contract.concept,
        pressure: contract.twist.pressure,
        answer: contract.twist.answer,
        cost: contract.twist.cost,
        written,
    }
}
