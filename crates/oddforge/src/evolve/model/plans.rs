//! `--plans` on a terminal: the plans that wait for the designer, and how to answer.

use std::path::Path;

use lineage::{Lineage, OfferedPlan};
use serde_json::json;
use store::Store;

use super::report;
use crate::evolve::{store_flag, table};
use crate::failure::Failure;
use crate::output;

/// `folder` is the store's, as the user named it.
pub fn show(store: &Store, folder: &Path, lineage: &Lineage, as_json: bool) -> Result<(), Failure> {
    let (state, version) = (&lineage.state, lineage.version_count() + 1);
    let offer = (lineage.commission.as_ref()).and_then(|it| it.waiting_offer(version));
    let plans = offer.map_or(&[][..], |it| &it.plans);
    if as_json {
        let mut document = report::document(store, &state.id, state.seed, &state.versions)?;
        let numbered = (1..).zip(plans).map(|(number, it)| {
            json!({
                "number": number, "name": it.name, "concept": it.concept, "pressure": it.pressure,
                "answer": it.answer, "cost": it.cost, "rules": it.rules, "plan": it.plan,
            })
        });
        document["plans"] = numbered.collect();
        return output::json(&document);
    }
    let described: String = (1..).zip(plans).map(|it| describe(it.0, it.1)).collect();
    let model = match lineage.pasted_model() {
        Some(_) => "",
        None => ", with the same --model",
    };
    output::say(format_args!(
        "Version {version} of {} waits for your choice.\n\n{described}\
         To build one{model}, run: oddforge evolve --resume {} --choose 1{}\n\
         For new plans, give --replan in place of --choose. With either, --note TEXT says what you want.",
        lineage.pending.wanted,
        state.id,
        store_flag(folder)
    ))
}

fn describe(number: u32, plan: &OfferedPlan) -> String {
    let removed = plan.plan.remove.join(", ");
    let parts = [
        ("", &plan.concept),
        ("Pressure: ", &plan.pressure),
        ("Answer:   ", &plan.answer),
        ("Cost:     ", &plan.cost),
        ("Removes:  ", &removed),
    ];
    let given = parts.iter().filter(|it| !it.1.is_empty());
    let lines: String = given
        .map(|(label, text)| format!("   {label}{}\n", table::printable(text)))
        .collect();
    format!("{number}. {}\n{lines}\n", table::printable(&plan.name))
}
