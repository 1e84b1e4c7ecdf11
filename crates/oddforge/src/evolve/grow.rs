//! `oddforge evolve PROMPT`: runs the generations, and stores each version as it is made.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use evolve::studio::{Doing, Folio, MOST_GENERATIONS, Order, Outset, State};
use evolve::{Archive, Pace, Stage, Store, Version};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::course::Runner;
use super::{StoreArg, model, read_game, shelf, table, template};
use crate::failure::Failure;

pub const GENERATIONS: u32 = 4;
pub const ITERATIONS: u32 = 3;

#[derive(clap::Args)]
#[group(id = "grow")]
pub struct Args {
    /// The game to start from, such as "flappy bird", or "odd arms" for mods of the 3D game.
    /// Further words steer the mechanics. With --model, any idea
    #[arg(required_unless_present_any = ["from", "resume"])]
    pub prompt: Option<String>,
    /// Start from your own .rules file, be it a game or a mod, or from a page that this command wrote.
    /// With --model, from any HTML game
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// How many versions to make, counting the base game [default: 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_GENERATIONS)))]
    pub generations: Option<u32>,
    /// The same seed and archive give the same lineage [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Carry on with an interrupted lineage, or lengthen one with --generations
    #[arg(long, value_name = "LINEAGE",
        conflicts_with_all = ["prompt", "from", "seed", "quick", "rules", "iterations"])]
    pub resume: Option<String>,
    /// With --resume, branch from this earlier version. The branch shares the lineage's memory
    #[arg(long, value_name = "VERSION", requires = "resume")]
    pub parent: Option<String>,
    /// With --resume, keep this one of the finalists that the studio has offered
    #[arg(long, value_name = "N", requires = "resume", conflicts_with_all = ["model", "parent"],
        value_parser = clap::value_parser!(u8).range(1..))]
    choose: Option<u8>,
    /// Never remove this mechanic. One of the archive's is favoured
    #[arg(long, value_name = "MECHANIC", value_delimiter = ',')]
    pin: Vec<String>,
    /// Remove this mechanic from the next child, and never draw on it again
    #[arg(long, value_name = "MECHANIC", value_delimiter = ',')]
    ban: Vec<String>,
    /// With --resume, undo a pin or a ban
    #[arg(
        long,
        value_name = "MECHANIC",
        value_delimiter = ',',
        requires = "resume"
    )]
    release: Vec<String>,
    /// Search with a quarter of the play. The lineage keeps this pace
    #[arg(long, conflicts_with = "model")]
    quick: bool,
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
        steer_model(&args)?;
        return model::run(&args, model);
    }
    let (store, mut folio) = match &args.resume {
        Some(id) => resume(&args, id)?,
        None => begin(&args)?,
    };
    let (id, seed) = (folio.notebook.id.clone(), folio.notebook.seed);
    eprintln!("Evolving {} as {id}, with seed {seed}.", folio.title);
    args.store.advise_resuming(&id);

    let (bar, wanted) = (ProgressBar::new_spinner(), folio.course.wanted);
    bar.enable_steady_tick(Duration::from_millis(100));
    let runner = Runner {
        store: &store,
        template: &template(folio.host())?,
        checks: !args.static_only,
        watch: &|number, doing| {
            bar.set_message(format!("v{number}: {}", told(&doing)));
            ControlFlow::Continue(())
        },
        made: &|it| bar.suspend(|| eprintln!("v{} of {wanted}: {}", it.number, table::change(it))),
    };
    let ending = runner.pursue(&mut folio);
    bar.finish_and_clear();
    ending?;

    shelf::report(&store, &folio, args.json)?;
    match folio.state() {
        State::Barren => Err(Failure::Check(format!(
            "stopped after version {}: no playable child with a new mechanic was found. \
             Try another --seed. The archive's mechanics need a game in which skill pays, and kinds \
             with the roles that they speak of.",
            folio.count()
        ))),
        _ => Ok(()),
    }
}

/// Says what became of each word of the prompt. Nothing is written unless all is in order.
fn begin(args: &Args) -> Result<(Store, Folio), Failure> {
    let base = args.from.as_deref().map(read_game).transpose()?;
    let outset = Outset {
        prompt: args.prompt.clone().unwrap_or_default(),
        source: base.map(|it| it.print()),
        seed: args.seed.unwrap_or_else(crate::seed::fresh).to_string(),
        generations: args.generations.unwrap_or(GENERATIONS),
        pace: if args.quick { Pace::Quick } else { Pace::Full },
        choosing: false,
    };
    let ((mut folio, steering), folder) = (outset.any_folio()?, args.store.folder());
    for order in wishes(args) {
        let archive = Store::open(&folder)?.map(|it| it.archive("")).transpose()?;
        folio.order(order, || Ok(archive.unwrap_or_else(Archive::shipped)))?;
    }
    eprintln!("{steering}");
    let store = Store::create(&folder)?;
    store.admit(&mut folio)?;
    Ok((store, folio))
}

fn wishes(args: &Args) -> Vec<Order> {
    let released = args
        .release
        .iter()
        .cloned()
        .map(|name| Order::Release { name });
    let pinned = args.pin.iter().cloned().map(|name| Order::Pin { name });
    let banned = args.ban.iter().cloned().map(|name| Order::Ban { name });
    released.chain(pinned).chain(banned).collect()
}

fn steer_model(args: &Args) -> Result<(), Failure> {
    let orders = wishes(args);
    if orders.is_empty() {
        return Ok(());
    }
    let advice = "a model's lineage takes --pin and --ban once it has begun. Give --resume too.";
    let id = args
        .resume
        .as_ref()
        .ok_or(Failure::Unusable(advice.into()))?;
    let store = model::kept::find(&args.store.folder(), id)?.0;
    obey(&store, &mut store.folio(id)?, orders)
}

/// All of them, or none.
fn obey(store: &Store, folio: &mut Folio, orders: Vec<Order>) -> Result<(), Failure> {
    let id = folio.notebook.id.clone();
    for order in orders {
        folio.order(order, || Ok(store.archive(&id)?))?;
    }
    Ok(store.revise(folio, None, None)?)
}

fn resume(args: &Args, id: &str) -> Result<(Store, Folio), Failure> {
    let store = args.store.holding(id)?;
    if let Some((lineage, version)) = store.version(id)? {
        return Err(Failure::Unusable(format!(
            "{id} is one version. To branch from it, give --resume {lineage} --parent {}.",
            version.number
        )));
    }
    let mut folio = store.folio(id)?;
    if folio.commission.is_some() {
        return Err(Failure::Unusable(format!(
            "a model writes {id}. Give --model PROVIDER:NAME to carry on with it."
        )));
    }
    let count = folio.count();
    let wanted = args.generations.unwrap_or(folio.course.wanted);
    let mut orders = wishes(args);
    orders.extend(args.choose.map(|it| Order::Choose {
        finalist: usize::from(it) - 1,
    }));
    orders.extend(args.parent.clone().map(|parent| Order::Grow {
        parent,
        generations: wanted.saturating_sub(count).max(1),
        choosing: false,
    }));
    // A plain resume writes nothing, so it cannot disturb a run that is still at work.
    if !orders.is_empty() || args.generations.is_some() {
        (folio.course.wanted, folio.course.barren) = (wanted, false);
        obey(&store, &mut folio, orders)?;
    }
    Ok((store, folio))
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

fn told(doing: &Doing) -> String {
    match doing {
        Doing::Composing { stage } => match stage {
            Stage::Screening { drafts } => format!("screening {drafts} drafts"),
            Stage::Playtesting { finalists } => format!("playtesting {finalists} finalists"),
            Stage::Tuning => "tuning the best".into(),
            Stage::Scoring => "scoring on unseen seeds".into(),
        },
        Doing::Playing => "playing it".into(),
        Doing::Checking => "checking the page in a browser".into(),
        _ => "planning".into(),
    }
}
