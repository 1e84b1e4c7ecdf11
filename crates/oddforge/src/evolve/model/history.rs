//! `oddforge evolve replay`, `transcript` and `stats`: what the store has kept, with no service.

use std::path::Path;

use agents::Exchange;
use lineage::{Cause, Lineage};
use serde_json::json;
use store::Store;

use super::report;
use crate::evolve::{self, StoreArg, progress};
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub struct StoreArgs {
    #[command(flatten)]
    store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct LineageArgs {
    /// The id of a lineage that a model wrote
    lineage: String,
    #[command(flatten)]
    common: StoreArgs,
}

/// Opens a lineage that a model wrote.
pub fn find(folder: &Path, id: &str) -> Result<(Store, Lineage), Failure> {
    if let Some(store) = Store::open(folder)? {
        match store.lineage(id) {
            Ok(lineage) if lineage.commission.is_some() => return Ok((store, lineage)),
            Err(refusal) if refusal.cause != Cause::Missing => return Err(refusal.into()),
            _ => {}
        }
    }
    Err(Failure::Unusable(format!(
        "{} holds no lineage {id} that a model wrote. Give the id that its run printed, with \
         --store DIR if it is kept elsewhere.",
        folder.display()
    )))
}

/// Runs the pipeline again on the stored replies, measuring everything afresh.
pub fn replay(
    LineageArgs {
        lineage: id,
        common,
    }: LineageArgs,
) -> Result<(), Failure> {
    let (store, stored) = find(&common.store.folder(), &id)?;
    let replayed =
        progress::show(|watch| evolve::runner(true, None).replay(&store, &stored, watch))?;
    report::lineage(
        &store,
        &id,
        stored.state.seed,
        &replayed.versions,
        common.json,
    )?;
    if let Some(mismatch) = replayed.mismatch {
        return Err(Failure::Check(mismatch));
    }
    eprintln!("The replay gave the same versions and scores as the run.");
    Ok(())
}

pub fn transcript(
    LineageArgs {
        lineage: id,
        common,
    }: LineageArgs,
) -> Result<(), Failure> {
    let exchanges = find(&common.store.folder(), &id)?.0.exchanges(&id)?;
    if common.json {
        return output::json(&json!({"lineage": id, "exchanges": exchanges}));
    }
    exchanges
        .iter()
        .try_for_each(|it| output::say(describe(it)))
}

fn describe(exchange: &Exchange) -> String {
    let Exchange {
        version,
        turn,
        model,
        request,
        usage,
        ..
    } = exchange;
    let (ending, reply) = match &exchange.reply {
        Some(reply) => (format!("{:?}", reply.ending), reply.text.as_str()),
        None => ("None".into(), ""),
    };
    let text = format!(
        "===== v{version}, {} {turn}, {model}: {} tokens read, {} written\n\
         ----- System\n{}\n----- Prompt\n{}\n----- Reply: {ending}\n{reply}\n",
        exchange.agent.name(),
        usage.input,
        usage.output,
        request.system.trim_end(),
        request.user
    );
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "")
}

pub fn stats(args: StoreArgs) -> Result<(), Failure> {
    let folder = args.store.folder();
    let store = Store::open(&folder)?.ok_or_else(|| {
        let advice = "Evolve a game first, or name another folder with --store DIR.";
        Failure::Unusable(format!("{} holds no store. {advice}", folder.display()))
    })?;
    let (stats, spent) = (store.stats()?, store.tokens(None)?);
    if args.json {
        let mut document = json!(stats);
        document["tokens"] = report::tokens(&spent);
        return output::json(&document);
    }
    output::say(format!(
        "Lineages: {}. Versions: {}. Mechanics in the archive: {}.\n{}",
        stats.lineages,
        stats.versions,
        stats.archive,
        report::accounts(&stats.success, &spent)
    ))
}
