//! Tells a model's planner of the designer's pins and bans, and holds its plan to them.

use lineage::Taste;

use crate::contract::Contract;

/// The pins and bans as lines of a prompt. Empty if there are none.
pub fn told(taste: &Taste) -> String {
    let orders = [
        (
            "Keep these, or build on them if the game lacks them",
            &taste.pinned,
        ),
        (
            "Remove these if the game has them, and never add or draw on them",
            &taste.banned,
        ),
    ];
    let given = orders.iter().filter(|(_, names)| !names.is_empty());
    let lines: Vec<_> = given
        .map(|(order, names)| format!("{order}: {}.", names.join(", ")))
        .collect();
    lines.join("\n")
}

/// Checks a plan against the pins and bans. The error is worded for the planner agent.
pub fn respected(taste: &Taste, contract: Contract) -> Result<Contract, String> {
    let plan = contract.plan();
    if let Some(name) = plan.remove.iter().find(|it| taste.pinned.contains(it)) {
        return Err(format!("the designer has pinned `{name}`, so it must stay"));
    }
    let sources = contract.add.iter().flat_map(|it| &it.draws_on);
    let mut used = plan.preserve.iter().chain(&plan.add).chain(sources);
    match used.find(|it| taste.banned.contains(it)) {
        Some(name) => Err(format!(
            "the designer has banned `{name}`; list it under `remove` if the game has it, and do not use it"
        )),
        None => Ok(contract),
    }
}
