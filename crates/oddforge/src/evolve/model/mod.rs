//! `oddforge evolve --model`: starts or resumes a lineage that a language model writes.

pub mod kept;
mod options;
mod report;

use std::path::Path;
use std::time::Duration;

use evolve::agents::{Activity, Commission, Crew, Format, Halt, Tools, Voice};
use evolve::studio::{Cause, Refusal};
use evolve::{Host, Store, Version};
use html_check::{Browser, Page};
use indicatif::ProgressBar;
use llm::Progress;

use super::{grow, read_game, table, template};
use crate::failure::Failure;

pub use options::Options;

/// Who is told of a run: what it is doing to which version, and each version that it has made.
pub struct Audience<'a> {
    pub report: &'a dyn Fn(u32, Activity),
    pub made: &'a dyn Fn(&Version),
}

/// All the versions, and what stopped the run, if anything.
type Ending = Result<(Vec<Version>, Option<Halt>), Failure>;

pub fn run(args: &grow::Args, model: &llm::Model) -> Result<(), Failure> {
    let voice = args.model.voice(model)?;
    let (store, id, mut commission) = match &args.resume {
        Some(id) => {
            let (store, commission) = kept::find(&args.store.folder(), id)?;
            (store, id.clone(), commission)
        }
        None => begin(args)?,
    };
    commission.generations = args.generations.unwrap_or(commission.generations);
    if let Some(parent) = &args.parent {
        branch(&mut commission, &store.versions(&id)?, parent)?;
    }
    eprintln!("Evolving {id} with {model}, and seed {}.", commission.seed);
    args.store.advise_resuming(&format!("{id} --model {model}"));

    let (versions, halt) = on_terminal(commission.generations, |audience| {
        carry_out(
            &store,
            &id,
            &mut commission,
            voice,
            !args.static_only,
            audience,
        )
    })?;
    let is_empty = store.discard_if_empty(&id)?;
    if !is_empty && (commission.failed || halt.is_none()) {
        report::lineage(&store, &id, commission.seed, &versions, args.json)?;
    }
    let transcript = format!("`oddforge evolve transcript {id}` shows what was said.");
    let advice = format!("Try a more capable model, or more --reply-tokens. {transcript}");
    let success = store.success(Some(&id))?;
    match halt {
        Some(halt @ Halt::Failed(..)) => Err(Failure::Check(format!("{halt}\n{advice}"))),
        Some(halt) if is_empty => Err(halt.into()),
        Some(halt) => Err(Failure::Unusable(format!(
            "{halt}\nNothing is lost. To carry on, run: oddforge evolve --resume {id}, with \
             --model and any --base-url and --store."
        ))),
        None if success.written == 0 && success.fallbacks > 0 => Err(Failure::Check(format!(
            "every new version fell back to its parent. {advice}"
        ))),
        None => Ok(()),
    }
}

fn begin(args: &grow::Args) -> Result<(Store, String, Commission), Failure> {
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
    let mut commission = commission(idea, seed, format, origin)?;
    commission.iterations = args.iterations.unwrap_or(commission.iterations);
    let file = args.from.as_deref().and_then(Path::file_stem);
    let title = file.map_or(idea.into(), |it| it.to_string_lossy());
    let store = Store::create(&args.store.folder())?;
    let id = store.begin(&title, idea, commission.seed)?;
    Ok((store, id, commission))
}

/// With the usual numbers of generations and iterations.
pub fn commission(
    idea: &str,
    seed: u64,
    format: Format,
    origin: Option<String>,
) -> Result<Commission, Refusal> {
    let is_for_arena = match &origin {
        Some(source) => Host::of(source) == Host::Arena,
        None => evolve::names_odd_arms(idea),
    };
    if is_for_arena {
        return Err(Cause::BadOrder.because(
            "a model cannot write mods for ODD ARMS. Leave the model out, and the built-in \
             composer evolves them.",
        ));
    }
    Ok(Commission {
        idea: idea.into(),
        seed,
        format,
        origin,
        generations: grow::GENERATIONS,
        iterations: grow::ITERATIONS,
        branches: Default::default(),
        tastes: Default::default(),
        browser: false,
        failed: false,
    })
}

/// Makes the next version, at least, and makes it a child of `parent`: an id, `v2` or `2`.
fn branch(commission: &mut Commission, versions: &[Version], parent: &str) -> Result<(), Failure> {
    let number = parent.trim_start_matches(['v', 'V']).parse().ok();
    let found = versions
        .iter()
        .find(|it| it.id == parent || Some(it.number) == number);
    let count = versions.len() as u32;
    let found = found.ok_or_else(|| {
        Failure::Unusable(format!(
            "the lineage has no version {parent}. Give a number from 1 to {count}."
        ))
    })?;
    commission.branches.insert(count + 1, found.number);
    commission.generations = commission.generations.max(count + 1);
    Ok(())
}

fn launch(wanted: bool) -> Option<Browser> {
    let browser = wanted.then(Browser::launch)?;
    let warn = |cause: &_| eprintln!("Pages will not be tried in a browser: {cause}.");
    browser.inspect_err(warn).ok()
}

/// Rules, alone or in one of our pages, stay rules. Any other game becomes one HTML file.
fn read_origin(path: &Path) -> Result<(Format, String), Failure> {
    let is_rules = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("rules"));
    if !is_rules {
        let page = Page::read(path)?;
        if evolve::page::source_of(page.html()).is_none() {
            return Ok((Format::Html, one_file(&page, path)?));
        }
    }
    Ok((Format::Rules, read_game(path)?.print()))
}

pub fn one_file(page: &Page, path: &Path) -> Result<String, Failure> {
    let html = page.bundled();
    let verdict = html_check::examine(&Page::new(&html), None);
    match verdict
        .faults()
        .find(|it| it.check == html_check::Check::File)
    {
        None => Ok(html),
        Some(finding) => Err(Failure::Unusable(format!(
            "{} cannot be made into the one file that is evolved. {}. \
             Put that file's contents in the page, by hand or with a bundler.",
            path.display(),
            finding.message.trim_end_matches('.')
        ))),
    }
}

/// [`work`], with how it was run and how it ended kept in the store.
pub fn carry_out(
    store: &Store,
    id: &str,
    commission: &mut Commission,
    voice: Voice,
    wants_browser: bool,
    audience: &Audience,
) -> Ending {
    let browser = launch(wants_browser);
    (commission.browser, commission.failed) = (browser.is_some(), false);
    store.commit_to(id, commission)?;
    let (versions, halt) = work(store, id, commission, voice, browser, audience)?;
    commission.failed = matches!(halt, Some(Halt::Failed(..)));
    store.commit_to(id, commission)?;
    Ok((versions, halt))
}

/// Grows the versions that are still to come.
fn work(
    store: &Store,
    id: &str,
    commission: &Commission,
    voice: Voice,
    mut browser: Option<Browser>,
    audience: &Audience,
) -> Ending {
    let template = match commission.format {
        Format::Rules => template(Host::Arcade)?,
        Format::Html => String::new(),
    };

    let tools = Tools {
        template: &template,
        browser: browser.as_mut(),
    };

    let mut crew = Crew::assemble(store, id, commission.clone(), voice, tools, audience.report)?;
    let mut halt = None;
    while halt.is_none() && crew.versions().len() < commission.generations as usize {
        halt = crew.grow().map(audience.made).err();
    }
    Ok((crew.versions().to_vec(), halt))
}

fn on_terminal(generations: u32, run: impl FnOnce(&Audience) -> Ending) -> Ending {
    let bar = ProgressBar::new_spinner();
    bar.enable_steady_tick(Duration::from_millis(100));
    let ending = run(&Audience {
        report: &|number, activity| show(&bar, number, activity),
        made: &|version| {
            let (number, change) = (version.number, table::change(version));
            bar.suspend(|| eprintln!("v{number} of {generations}: {change}"));
        },
    });
    bar.finish_and_clear();
    ending
}

fn show(bar: &ProgressBar, number: u32, activity: Activity) {
    let pass = |doing: &str| bar.set_message(format!("v{number}: {doing}"));
    let keep = |news: &str| bar.suspend(|| eprintln!("v{number}: {news}"));
    match activity {
        Activity::Asking(agent, Progress::Received(0)) => {
            pass(&format!("asking the {} agent", agent.name()));
        }
        Activity::Asking(agent, Progress::Received(bytes)) => {
            pass(&format!(
                "the {} agent has written {bytes} bytes",
                agent.name()
            ));
        }
        Activity::Asking(_, Progress::Retrying { cause, wait }) => {
            keep(&format!(
                "{cause}; trying again in {:.1} s",
                wait.as_secs_f32()
            ));
        }
        Activity::Setback(setback) => keep(setback),
        Activity::Validating => pass("validating"),
        Activity::Measuring => pass("measuring its mechanics in play"),
    }
}
