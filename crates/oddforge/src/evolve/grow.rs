//! `oddforge evolve PROMPT`: runs the generations, and stores each version as it is made.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arcade::Design;
use evolve::{Archive, Lineage, Stage, Steering, Store, Version};
use indicatif::ProgressBar;
use serde_json::json;

use super::runtime::Runtime;
use super::{StoreArg, read_game, table, template};
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
#[group(id = "grow")]
pub struct Args {
    /// The game to start from, such as "flappy bird". Further words steer the mechanics
    #[arg(required_unless_present = "from")]
    prompt: Option<String>,
    /// Start from your own .rules file, or from a page that this command wrote
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many versions to make, counting the base game
    #[arg(long, value_name = "N", default_value_t = 4, allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=50))]
    generations: u32,
    /// The same seed and archive give the same lineage [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let prompt = args.prompt.as_deref().unwrap_or_default();
    let (base, wishes) = base(&args, prompt)?;
    let seed = args.seed.unwrap_or_else(crate::seed::fresh);
    let (template, store) = (template()?, Store::create(&args.store.folder())?);
    let id = store.begin(&base.document.title, prompt, seed)?;
    eprintln!(
        "Evolving {} as {id}, with seed {seed}.",
        base.document.title
    );

    let bar = ProgressBar::new_spinner().with_message("v1: playing the base game");
    bar.enable_steady_tick(Duration::from_millis(100));
    let mut runtime = Runtime::start();
    let mut lineage = Lineage::begin(&id, base, seed, store.archive(&id)?, wishes);
    let mut versions: Vec<Version> = Vec::new();
    for number in 1..=args.generations {
        let report = |stage| bar.set_message(format!("v{number}: {}", doing(stage)));
        if number > 1 && lineage.grow(&report).is_none() {
            break;
        }
        bar.set_message(format!("v{number}: checking the page in a browser"));
        let mut version = lineage.latest().clone();
        let html = evolve::page::write(&template, &version)?;
        runtime.measure(&html, &mut version.judgement);
        store.save(&id, &version, &html, lineage.lessons(), lineage.invention())?;
        bar.suspend(|| {
            eprintln!(
                "v{number} of {}: {}",
                args.generations,
                table::change(&version)
            )
        });
        versions.push(version);
    }
    bar.finish_and_clear();

    if args.json {
        let mut listed = Vec::new();
        for version in &versions {
            let mut fields = serde_json::to_value(version)?;
            fields.as_object_mut().map(|it| it.shift_remove("source"));
            for extension in ["html", "rules"] {
                fields[extension] = store.path(&id, version, extension).to_string_lossy().into();
            }
            listed.push(fields);
        }
        output::json(&json!({"lineage": id, "seed": seed, "versions": listed}))?;
    } else {
        output::say(table::lineage(&versions, |it| store.path(&id, it, "html")))?;
    }
    match versions.len() as u32 {
        made if made == args.generations => Ok(()),
        made => Err(Failure::Check(format!(
            "stopped after version {made}: no playable child with a new mechanic was found. \
             Try another --seed. The archive's mechanics need a game in which skill pays, and kinds \
             with the roles that they speak of."
        ))),
    }
}

/// The first version, and the words that steer retrieval. Says what became of each word.
fn base(args: &Args, prompt: &str) -> Result<(Arc<Design>, Vec<String>), Failure> {
    let archive = Archive::shipped();
    let steering = match &args.from {
        Some(path) => Steering::of(read_game(path)?, &evolve::words_of(prompt), &archive),
        None => Steering::for_prompt(prompt, &archive)?,
    };
    eprintln!("{steering}");
    Ok((steering.design, steering.wishes))
}

fn doing(stage: Stage) -> String {
    match stage {
        Stage::Screening { drafts } => format!("screening {drafts} drafts"),
        Stage::Playtesting { finalists } => format!("playtesting {finalists} finalists"),
        Stage::Tuning => "tuning the best".into(),
        Stage::Scoring => "scoring on unseen seeds".into(),
    }
}
