//! `oddforge evolve PROMPT`: runs the generations, and stores each version as it is made.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arcade::Design;
use evolve::{Archive, Lineage, Stage, Steering, Store, Version};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::runtime::Runtime;
use super::{StoreArg, model, read_game, table, template};
use crate::failure::Failure;
use crate::output;

pub const GENERATIONS: u32 = 4;
pub const ITERATIONS: u32 = 3;

#[derive(clap::Args)]
#[group(id = "grow")]
pub struct Args {
    /// The game to start from, such as "flappy bird". Further words steer the mechanics.
    /// With --model, any idea
    #[arg(required_unless_present_any = ["from", "resume"])]
    pub prompt: Option<String>,
    /// Start from your own .rules file, or from a page that this command wrote.
    /// With --model, from any HTML game
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// How many versions to make, counting the base game [default: 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=50))]
    pub generations: Option<u32>,
    /// The same seed and archive give the same lineage [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Carry on with an interrupted lineage, or lengthen one with --generations
    #[arg(long, value_name = "LINEAGE", requires = "model",
        conflicts_with_all = ["prompt", "from", "seed", "rules", "iterations"])]
    pub resume: Option<String>,
    /// With --resume, branch from this earlier version. The branch shares the lineage's memory
    #[arg(long, value_name = "VERSION", requires = "resume")]
    pub parent: Option<String>,
    /// Try no page in a browser, which leaves the runtime signal unmeasured
    #[arg(long)]
    pub static_only: bool,
    #[command(flatten)]
    pub store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub model: model::Options,
    /// Write in the rule language, judged by the bots, and not free-form HTML
    #[arg(
        long,
        requires = "model",
        conflicts_with = "from",
        help_heading = "With a model"
    )]
    pub rules: bool,
    /// The most iterations for one version [default: 3]
    #[arg(long, value_name = "N", requires = "model", help_heading = "With a model",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(ITERATIONS)))]
    pub iterations: Option<u32>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if let Some(model) = &args.model.model {
        return model::run(&args, model);
    }
    let generations = args.generations.unwrap_or(GENERATIONS);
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
    let mut runtime = (!args.static_only).then(Runtime::start);
    let mut lineage = Lineage::begin(&id, base, seed, store.archive(&id)?, wishes);
    let mut versions: Vec<Version> = Vec::new();
    for number in 1..=generations {
        let report = |stage| bar.set_message(format!("v{number}: {}", doing(stage)));
        if number > 1 && lineage.grow(&report).is_none() {
            break;
        }
        bar.set_message(format!("v{number}: checking the page in a browser"));
        let mut version = lineage.latest().clone();
        let html = evolve::page::write(&template, &version)?;
        if let Some(runtime) = &mut runtime {
            runtime.measure(&html, &mut version.judgement);
        }
        store.save(&id, &version, &html, lineage.lessons(), lineage.invention())?;
        bar.suspend(|| eprintln!("v{number} of {}: {}", generations, table::change(&version)));
        versions.push(version);
    }
    bar.finish_and_clear();

    if args.json {
        output::json(&document(&store, &id, seed, &versions)?)?;
    } else {
        output::say(table::lineage(&versions, |it| store.path(&id, it, "html")))?;
    }
    match versions.len() as u32 {
        made if made == generations => Ok(()),
        made => Err(Failure::Check(format!(
            "stopped after version {made}: no playable child with a new mechanic was found. \
             Try another --seed. The archive's mechanics need a game in which skill pays, and kinds \
             with the roles that they speak of."
        ))),
    }
}

/// A lineage for `--json`, with the paths of its files in place of their text.
pub fn document(
    store: &Store,
    id: &str,
    seed: u64,
    versions: &[Version],
) -> Result<Value, Failure> {
    let mut listed = Vec::new();
    for version in versions {
        let path = |extension| json!(store.path(id, version, extension).to_string_lossy());
        let mut fields = serde_json::to_value(version)?;
        fields.as_object_mut().map(|it| it.shift_remove("source"));
        fields["html"] = path("html");
        fields["rules"] = json!((!version.is_free_form()).then(|| path("rules")));
        listed.push(fields);
    }
    Ok(json!({"lineage": id, "seed": seed, "versions": listed}))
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
