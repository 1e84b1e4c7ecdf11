//! What a plan says of a free-form game's code: which functions hold each mechanic.

use std::collections::BTreeMap;

use lineage::{Plan, Version};

use crate::evidence::{Claim, Intent};
use crate::format::Requirements;

type Code = BTreeMap<String, Vec<String>>;

pub fn code_of(version: Option<&Version>) -> Code {
    let authorship = version.and_then(|it| it.authorship.as_ref());
    authorship.map(|it| it.code.clone()).unwrap_or_default()
}

/// The functions behind each mechanic, once a contract is met.
pub fn code_after(required: Requirements) -> Code {
    let (mut code, plan) = (code_of(required.parent), required.contract.plan());
    code.retain(|name, _| plan.preserve.contains(name));
    let added = required.contract.add.iter();
    code.extend(added.map(|it| (it.name.clone(), it.functions.clone())));
    code
}

fn claims(plan: &Plan, before: &Code, after: &Code) -> Vec<Claim> {
    let clauses = [
        (Intent::Add, &plan.add, after),
        (Intent::Preserve, &plan.preserve, after),
        (Intent::Remove, &plan.remove, before),
    ];
    let mut claims = Vec::new();
    for (intent, names, code) in clauses {
        for name in names {
            let mut functions = code.get(name).cloned().unwrap_or_default();
            // A function that a remaining mechanic still needs cannot show whether the removed one
            // is gone.
            let is_needed = |function: &String| after.values().any(|it| it.contains(function));
            functions.retain(|it| intent != Intent::Remove || !is_needed(it));
            claims.extend((!functions.is_empty()).then(|| Claim {
                name: name.clone(),
                functions,
                intent,
                is_twist: intent == Intent::Add,
            }));
        }
    }
    claims
}

/// What a stored version's plan says of its code.
pub fn claims_of(child: &Version, parent: &Version) -> Vec<Claim> {
    claims(&child.plan, &code_of(Some(parent)), &code_of(Some(child)))
}

pub fn promised(required: Requirements) -> Vec<Claim> {
    let (contract, before) = (required.contract, code_of(required.parent));
    let mut claims = claims(&contract.plan(), &before, &code_after(required));
    for claim in &mut claims {
        claim.is_twist &= contract
            .add
            .iter()
            .any(|it| it.name == claim.name && it.is_twist);
    }
    claims
}
