//! `oddforge evolve replay`, `transcript` and `stats`: what the store has kept, with no service.

use std::path::Path;

use evolve::agents::{Commission, Exchange, Halt, Voice};
use evolve::{Store, Version};
use serde_json::json;

use super::{launch, on_terminal, report, work};
use crate::evolve::StoreArg;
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
    kept: StoreArgs,
}

pub fn find(folder: &Path, id: &str) -> Result<(Store, Commission), Failure> {
    if let Some(store) = Store::open(folder)?
        && let Some(commission) = store.commission(id)?
    {
        return Ok((store, commission));
    }
    Err(Failure::Unusable(format!(
        "{} holds no lineage {id} that a model wrote. Give the id that its run printed, with \
         --store DIR if it is kept elsewhere.",
        folder.display()
    )))
}

/// Runs the pipeline again on the stored replies, measuring everything afresh.
pub fn replay(LineageArgs { lineage: id, kept }: LineageArgs) -> Result<(), Failure> {
    let (store, mut commission) = find(&kept.store.folder(), &id)?;
    let stored = store.versions(&id)?;
    commission.generations = stored.len() as u32 + u32::from(commission.failed);
    let browser = launch(commission.browser);
    let (versions, halt) = on_terminal(commission.generations, |audience| {
        work(&store, &id, &commission, Voice::Replay, browser, audience)
    })?;
    report::lineage(&store, &id, commission.seed, &versions, kept.json)?;
    let differs = |(new, old): &(&Version, &Version)| {
        (&new.source, new.judgement.score) != (&old.source, old.judgement.score)
    };
    if let Some((new, old)) = versions.iter().zip(&stored).find(differs) {
        let part = if new.source == old.source {
            "scores"
        } else {
            "source"
        };
        return Err(Failure::Check(format!(
            "the replay's {} differs from the stored one in its {part}. Replay it as it was run, \
             with or without a browser, and with the same release of Oddforge.",
            new.id
        )));
    }
    match halt {
        Some(Halt::Failed(..)) if commission.failed && versions.len() == stored.len() => {}
        Some(halt) => return Err(Failure::Check(halt.to_string())),
        None => {}
    }
    eprintln!("The replay gave the same versions and scores as the run.");
    Ok(())
}

pub fn transcript(LineageArgs { lineage: id, kept }: LineageArgs) -> Result<(), Failure> {
    let exchanges = find(&kept.store.folder(), &id)?.0.exchanges(&id)?;
    if kept.json {
        return output::json(&json!({"lineage": id, "exchanges": exchanges}));
    }
    exchanges.iter().try_for_each(|it| output::say(told(it)))
}

fn told(exchange: &Exchange) -> String {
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
    let (census, spent) = (store.census()?, store.tokens(None)?);
    if args.json {
        let mut document = json!(census);
        document["tokens"] = report::tokens(&spent);
        return output::json(&document);
    }
    output::say(format!(
        "Lineages: {}. Versions: {}. Mechanics in the archive: {}.\n{}",
        census.lineages,
        census.versions,
        census.archive,
        report::accounts(&census.success, &spent)
    ))
}
