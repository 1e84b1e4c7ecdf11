//! `oddforge evolve PROMPT`: starts or resumes a lineage, runs it, and prints it.

use std::path::{Path, PathBuf};

use agents::WaitingPrompt;
use html_check::Page;
use lineage::authorship::Format;
use lineage::{
    Archive, Cause, Commission, DEFAULT_GENERATIONS, Lineage, LineageState, MAX_GENERATIONS,
    MAX_ITERATIONS, NewLineage, Order, Pace, PlanVerdict, ResumeOptions, Status, page,
};
use store::Store;

use super::{StoreArg, lineages, model, progress, read_game, read_game_and_text, table};
use crate::failure::Failure;

#[derive(clap::Args)]
#[group(id = "grow")]
pub struct Args {
    /// The game to start from, such as "flappy bird", or "odd arms" for mods of the 3D game.
    /// Further words steer the mechanics. With --model, any idea
    #[arg(required_unless_present_any = ["from", "resume"])]
    prompt: Option<String>,
    /// Start from your own .rules file, be it a game or a mod, or from a page that this command wrote.
    /// With --model, from any HTML game
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many versions to make, counting the base game [default: 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GENERATIONS)))]
    generations: Option<u32>,
    /// The same seed and archive give the same lineage [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Carry on with an interrupted lineage, or lengthen one with --generations
    #[arg(long, value_name = "LINEAGE",
        conflicts_with_all = ["prompt", "from", "seed", "quick", "rules", "iterations"])]
    resume: Option<String>,
    /// With --resume, branch from this earlier version. The branch shares the lineage's memory
    #[arg(long, value_name = "VERSION", requires = "resume")]
    parent: Option<String>,
    /// With --resume, keep this one of the finalists that the studio has offered, or build this one of a
    /// model's plans
    #[arg(long, value_name = "N", requires = "resume", conflicts_with = "parent", group = "verdict",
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
    #[arg(long, conflicts_with = "rules")]
    quick: bool,
    /// Try no page in a browser, which leaves the runtime signal unmeasured
    #[arg(long)]
    static_only: bool,
    #[command(flatten)]
    store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: model::Options,
    /// Write in the rule language, judged by the bots, and not free-form HTML
    #[arg(
        long,
        requires = "model",
        conflicts_with = "from",
        help_heading = "With a model"
    )]
    rules: bool,
    /// The most iterations for one version [default: 3]
    #[arg(long, value_name = "N", requires = "model", help_heading = "With a model",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_ITERATIONS)))]
    iterations: Option<u32>,
    /// Stop before each version is built, to choose among three plans
    #[arg(long, conflicts_with = "reply", help_heading = "With a model")]
    plans: bool,
    /// With --resume, go on without offering plans
    #[arg(long, requires = "resume", conflicts_with_all = ["plans", "reply"], help_heading = "With a model")]
    no_plans: bool,
    /// With --resume, turn down all the plans that wait, and ask for others
    #[arg(long, requires = "resume", conflicts_with_all = ["parent", "reply"], group = "verdict",
        help_heading = "With a model")]
    replan: bool,
    /// With --choose or --replan, what you want of the plan, in your own words
    #[arg(
        long,
        value_name = "TEXT",
        requires = "verdict",
        help_heading = "With a model"
    )]
    note: Option<String>,
    /// With --resume, the file with the reply to the prompt that --model paste:NAME stopped at
    #[arg(long, value_name = "FILE", requires = "resume", help_heading = "With a model",
        conflicts_with_all = ["prompt", "from", "generations", "parent", "choose", "pin", "ban", "release"])]
    reply: Option<PathBuf>,
}

impl Args {
    fn pace(&self) -> Pace {
        if self.quick { Pace::Quick } else { Pace::Full }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.model.model.is_some() || args.reply.is_some() || is_pasted(&args) {
        return run_model(&args);
    }
    if args.plans || args.no_plans || args.replan || args.note.is_some() {
        let advice = "only a model offers plans. Give --model PROVIDER:NAME.";
        return Err(Failure::Unusable(advice.into()));
    }
    run_composer(&args)
}

/// Whether `--resume` names a lineage whose replies are pasted. It needs no `--model`.
fn is_pasted(args: &Args) -> bool {
    let find = |id: &String| model::history::find(&args.store.folder(), id).ok();
    let found = args.resume.as_ref().and_then(find);
    found.is_some_and(|it| it.1.pasted_model().is_some())
}

fn run_composer(args: &Args) -> Result<(), Failure> {
    let (store, mut lineage) = match &args.resume {
        Some(id) => resume(args, find_composed(&args.store.folder(), id)?)?,
        None => start_composed(args)?,
    };
    let LineageState { id, seed, .. } = &lineage.state;
    eprintln!("Evolving {} as {id}, with seed {seed}.", lineage.title);
    args.store.advise_resuming(id);

    let runner = super::runner(!args.static_only, None);
    progress::show(|watch| runner.run(&store, &mut lineage, watch))?;
    lineages::report(&store, &lineage, args.json)?;
    match lineage.status() {
        Status::Barren => Err(Failure::Check(format!(
            "stopped after version {}: no playable child with a new mechanic was found. \
             Try another --seed. The archive's mechanics need a game in which skill pays, and kinds \
             with the roles that they speak of.",
            lineage.version_count()
        ))),
        _ => Ok(()),
    }
}

fn run_model(args: &Args) -> Result<(), Failure> {
    if args.resume.is_none() && !orders(args, true).is_empty() {
        let advice =
            "a model's lineage takes --pin and --ban once it has begun. Give --resume too.";
        return Err(Failure::Unusable(advice.into()));
    }
    let mut runner = super::runner(!args.static_only, args.model.settings()?);
    let (store, mut lineage) = match &args.resume {
        Some(id) => resume(args, model::history::find(&args.store.folder(), id)?)?,
        None => start_with_model(args)?,
    };
    let (id, seed) = (lineage.state.id.clone(), lineage.state.seed);
    if args.model.model.is_none() {
        runner = runner.continuing(&lineage);
    }
    if let Some(file) = &args.reply {
        runner =
            model::paste::take_reply(&runner, (&store, &lineage), args.model.model.as_ref(), file)?;
    }
    let model = table::printable(
        &runner
            .model
            .as_ref()
            .map(|it| it.name())
            .unwrap_or_default(),
    );
    eprintln!("Evolving {id} with {model}, and seed {seed}.");
    args.store.advise_resuming(&format!("{id} --model {model}"));

    let result = progress::show(|watch| runner.run(&store, &mut lineage, watch));
    if result
        .as_ref()
        .is_err_and(|it| it.cause == Cause::Cancelled)
    {
        let stopped = store.lineage(&id)?;
        if let Some(prompt) = WaitingPrompt::of(&stopped) {
            model::paste::hand_over(&store, &args.store.folder(), &stopped, &prompt, args.json)?;
            return args
                .reply
                .as_ref()
                .map_or(Ok(()), |_| model::paste::require_used(&prompt));
        }
    }
    if result.is_ok() && lineage.status() == Status::Choosing {
        return model::plans::show(
            &store,
            &args.store.folder(),
            &store.lineage(&id)?,
            args.json,
        );
    }
    let model_failed = lineage.status() == Status::Barren;
    let is_empty = store.discard_if_empty(&id)?;
    if !is_empty && (model_failed || result.is_ok()) {
        model::report::lineage(&store, &id, seed, &lineage.state.versions, args.json)?;
    }
    let advice = format!(
        "Try a more capable model, or more --reply-tokens. \
         `oddforge evolve transcript {id}` shows what was said."
    );
    let success = store.success(Some(&id))?;
    match result {
        Err(refusal) if model_failed => Err(Failure::Check(format!("{refusal}\n{advice}"))),
        Err(refusal) if is_empty => Err(refusal.into()),
        Err(refusal) => Err(Failure::Unusable(format!(
            "{refusal}\nNothing is lost. To carry on, run: oddforge evolve --resume {id}, with \
             --model and any --base-url and --store."
        ))),
        Ok(()) if success.written == 0 && success.fallbacks > 0 => Err(Failure::Check(format!(
            "every new version fell back to its parent. {advice}"
        ))),
        Ok(()) => Ok(()),
    }
}

/// Prints what became of each word of the prompt. No store is made unless every argument is valid.
fn start_composed(args: &Args) -> Result<(Store, Lineage), Failure> {
    let base = args.from.as_deref().map(read_game_and_text).transpose()?;
    let request = NewLineage {
        prompt: args.prompt.clone().unwrap_or_default(),
        source: base.map(|it| it.1),
        seed: args.seed.unwrap_or_else(crate::seed::fresh).to_string(),
        generations: args.generations.unwrap_or(DEFAULT_GENERATIONS),
        pace: args.pace(),
        choosing: false,
    };
    let ((mut lineage, reading), folder) = (request.for_composer()?, args.store.folder());
    let whole_archive = || match Store::open(&folder)? {
        Some(store) => Ok(store.archive("")?),
        None => Ok(Archive::shipped()),
    };
    for order in orders(args, false) {
        lineage.apply(order, &whole_archive)?;
    }
    eprintln!("{reading}");
    let store = Store::create(&folder)?;
    store.add(&mut lineage)?;
    Ok((store, lineage))
}

fn start_with_model(args: &Args) -> Result<(Store, Lineage), Failure> {
    let idea = args.prompt.as_deref().unwrap_or_default().trim();
    let (format, origin) = match &args.from {
        Some(path) => read_origin(path).map(|(format, source)| (format, Some(source)))?,
        None if idea.is_empty() => {
            let advice = "the idea is empty. Describe a game, or name one with --from FILE.";
            return Err(Failure::Unusable(advice.into()));
        }
        None if args.rules => (Format::Rules, None),
        None => (Format::Html, None),
    };
    let seed = args.seed.unwrap_or_else(crate::seed::fresh);
    let mut commission = Commission::new(idea, seed, format, origin)?;
    commission.generations = args.generations.unwrap_or(commission.generations);
    commission.iterations = args.iterations.unwrap_or(commission.iterations);
    commission.choosing = args.plans;
    let file = args.from.as_deref().and_then(Path::file_stem);
    let title = file.map_or(idea.into(), |it| it.to_string_lossy());
    let mut lineage = Lineage::for_model(&title, commission);
    lineage.state.effort = args.pace();
    let store = Store::create(&args.store.folder())?;
    store.add(&mut lineage)?;
    Ok((store, lineage))
}

/// Reads `--from` for a model. Rules, alone or in one of our pages, stay rules. Any other game
/// becomes one HTML file.
fn read_origin(path: &Path) -> Result<(Format, String), Failure> {
    let is_rules = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("rules"));
    if !is_rules {
        let game = Page::read(path)?;
        if page::source_of(game.html()).is_none() {
            return Ok((
                Format::Html,
                agents::bundle(&game, &path.display().to_string())?,
            ));
        }
    }
    Ok((Format::Rules, read_game(path)?.print()))
}

fn find_composed(folder: &Path, id: &str) -> Result<(Store, Lineage), Failure> {
    let store = Store::open_for(folder, id)?;
    if let Some((lineage, version)) = store.version(id)? {
        return Err(Failure::Unusable(format!(
            "{id} is one version. To branch from it, give --resume {lineage} --parent {}.",
            version.number
        )));
    }
    let lineage = store.lineage(id)?;
    if lineage.commission.is_some() {
        return Err(Failure::Unusable(format!(
            "a model writes {id}. Give --model PROVIDER:NAME to carry on with it."
        )));
    }
    Ok((store, lineage))
}

/// Saves all the changes that the flags ask for, or none of them.
fn resume(
    args: &Args,
    (store, mut lineage): (Store, Lineage),
) -> Result<(Store, Lineage), Failure> {
    let options = ResumeOptions {
        generations: args.generations,
        orders: orders(args, lineage.commission.is_some()),
        parent: args.parent.clone(),
        offers_plans: (args.plans || args.no_plans).then_some(args.plans),
    };
    let id = lineage.state.id.clone();
    if lineage.resume(options, &|| Ok(store.archive(&id)?))? {
        store.save(&mut lineage)?;
    }
    Ok((store, lineage))
}

fn orders(args: &Args, by_model: bool) -> Vec<Order> {
    let released = args
        .release
        .iter()
        .cloned()
        .map(|name| Order::Release { name });
    let pinned = args.pin.iter().cloned().map(|name| Order::Pin { name });
    let banned = args.ban.iter().cloned().map(|name| Order::Ban { name });
    let index = args.choose.map(|it| usize::from(it) - 1);
    let chosen = match by_model {
        true => (index.is_some() || args.replan).then(|| {
            let note = args.note.clone().unwrap_or_default();
            Order::ChoosePlan(PlanVerdict { plan: index, note })
        }),
        false => index.map(|finalist| Order::Choose { finalist }),
    };
    released.chain(pinned).chain(banned).chain(chosen).collect()
}
