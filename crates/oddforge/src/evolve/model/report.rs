//! What a model made and what it spent, for a terminal or as JSON.

use std::collections::BTreeMap;

use agents::{Agent, Success};
use lineage::Version;
use llm::Usage;
use serde_json::{Value, json};
use store::Store;

use crate::evolve::{lineages, table};
use crate::failure::Failure;
use crate::output;

type Spent = BTreeMap<Agent, Usage>;

pub fn lineage(
    store: &Store,
    id: &str,
    seed: u64,
    versions: &[Version],
    json: bool,
) -> Result<(), Failure> {
    if json {
        return output::json(&document(store, id, seed, versions)?);
    }
    if !versions.is_empty() {
        output::say(table::lineage(store, id, versions))?;
    }
    output::say(accounts(
        &store.success(Some(id))?,
        &store.tokens(Some(id))?,
    ))
}

pub fn document(
    store: &Store,
    id: &str,
    seed: u64,
    versions: &[Version],
) -> Result<Value, Failure> {
    let mut document = lineages::document(store, id, seed, versions)?;
    document["success"] = json!(store.success(Some(id))?);
    document["tokens"] = tokens(&store.tokens(Some(id))?);
    Ok(document)
}

fn total(spent: &Spent) -> Usage {
    let mut total = Usage::default();
    spent.values().for_each(|it| total += *it);
    total
}

pub fn tokens(spent: &Spent) -> Value {
    json!({"total": total(spent), "agents": spent})
}

pub fn accounts(success: &Success, spent: &Spent) -> String {
    let mut lines = Vec::new();
    if let (Some(rate), Some(with_fallbacks)) = (success.rate, success.rate_with_fallbacks) {
        lines.push(format!(
            "\nVersions that a model wrote and that passed: {} of {} ({:.0}%). \
             With fallbacks: {} ({:.0}%).",
            success.written,
            success.attempted,
            100.0 * rate,
            success.written + success.fallbacks,
            100.0 * with_fallbacks
        ));
    }
    if !spent.is_empty() {
        lines.push(format!("\n{:<12}{:>10}{:>10}", "tokens", "read", "written"));
        let rows = spent.iter().map(|(agent, usage)| (agent.name(), *usage));
        lines.extend(rows.chain([("total", total(spent))]).map(|(name, usage)| {
            let mark = if usage.estimated {
                "  partly estimated"
            } else {
                ""
            };
            format!("{name:<12}{:>10}{:>10}{mark}", usage.input, usage.output)
        }));
    }
    lines.join("\n")
}
