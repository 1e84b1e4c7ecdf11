//! `oddforge evolve score`: any child against any parent.

use std::path::Path;

use evolve::evidence::{self, Claim, Fingerprint};
use evolve::{Archive, Effort, Host, Ruleset, Store, Tryout, Version};
use html_check::Page;
use rng::Dice;

use super::runtime::Runtime;
use super::{StoreArg, read_game, table, template};
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A version id, a .rules file, or any game's HTML file
    child: String,
    /// What to compare it with, in any of the same forms
    #[arg(long)]
    parent: String,
    /// The seed of the playtests [default: a stored child's own, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

struct Game {
    design: Ruleset,
    stored: Option<Stored>,
}

struct Stored {
    version: Version,
    archive: Archive,
    seed: u64,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let folder = args.store.folder();
    if let (Some(child), Some(parent)) = (page(&args.child, &folder)?, page(&args.parent, &folder)?)
        && !(is_rule_game(&child) && is_rule_game(&parent))
    {
        return pages(&child, &parent, &Past::of(&args, &folder)?, args.json);
    }
    let (child, parent) = (find(&args.child, &folder)?, find(&args.parent, &folder)?);
    if child.design.host() != parent.design.host() {
        let (modded, game) = match child.design.host() {
            Host::Arena => (&args.child, &args.parent),
            Host::Arcade => (&args.parent, &args.child),
        };
        return Err(Failure::Unusable(format!(
            "{modded} is a mod for ODD ARMS and {game} is a 2D game, so neither is a change to the \
             other. Give two mods, or two games."
        )));
    }
    let stored = child.stored.as_ref();
    // A plan was made against one parent, and says nothing about another.
    let planned = stored.filter(|it| it.version.parent.as_ref() == Some(&args.parent));
    let archive = stored.map_or_else(Archive::shipped, |it| it.archive.clone());
    let seeds = Dice::new(args.seed.or(stored.map(|it| it.seed)).unwrap_or(0)).stream("unseen");

    let [child, parent] =
        [&child, &parent].map(|it| Tryout::run(it.design.clone(), &seeds, Effort::FINAL));
    let mut judgement = evolve::judge(
        &child,
        &parent,
        planned.map(|it| &it.version.plan),
        &archive,
    );
    judgement.score.signals.llm_creativity =
        planned.and_then(|it| it.version.judgement.score.signals.llm_creativity);
    if child.design.host() == Host::Arcade {
        let html = evolve::page::write_loose(&template(Host::Arcade)?, &child.design.print())?;
        Runtime::start().measure(&html, &mut judgement);
    }
    match args.json {
        // Through a value, as a lineage is, so that both print a number with the same digits.
        true => output::json(&serde_json::to_value(&judgement)?),
        false => output::say(table::judgement(&judgement)),
    }
}

/// What the store knows of a free-form child.
#[derive(Default)]
struct Past {
    claims: Vec<Claim>,
    /// The archive as its lineage saw it.
    known: Vec<Fingerprint>,
    opinion: Option<f32>,
}

impl Past {
    fn of(args: &Args, folder: &Path) -> Result<Self, Failure> {
        let mut past = Self::default();
        if let Some((store, lineage, child)) = stored(&args.child, folder)? {
            let discoveries = store.discoveries(&lineage)?.into_iter();
            past.known = discoveries.map(|it| it.fingerprint).collect();
            if child.parent.as_ref() == Some(&args.parent)
                && let Some((_, parent)) = store.version(&args.parent)?
            {
                past.claims = evolve::agents::claims_of(&child, &parent);
                past.opinion = child.judgement.score.signals.llm_creativity;
            }
        }
        Ok(past)
    }
}

/// The version that a name stands for, with its store and its lineage's id.
fn stored(name: &str, folder: &Path) -> Result<Option<(Store, String, Version)>, Failure> {
    let path = Path::new(name);
    if !path.exists()
        && path.extension().is_none()
        && let Some(store) = Store::open(folder)?
        && let Some((lineage, version)) = store.version(name)?
    {
        return Ok(Some((store, lineage, version)));
    }
    Ok(None)
}

fn pages(child: &Page, parent: &Page, past: &Past, json: bool) -> Result<(), Failure> {
    let (claims, known) = (&past.claims, &past.known);
    let mut runtime = Runtime::start();
    let (child, parent) = (runtime.examine(child), runtime.examine(parent));
    let evidence = evidence::weigh(Some(&parent), &child, claims, known, runtime.browser());
    let score = evidence.score(past.opinion);
    if json {
        let mut fields = serde_json::to_value(score)?;
        fields["playability"] = serde_json::to_value(evidence.playability)?;
        fields["changed"] = evidence.changed.into();
        fields["mechanics"] = serde_json::to_value(evidence.mechanics)?;
        fields["notes"] = evidence.notes.into();
        return output::json(&fields);
    }
    let proofs = evidence.mechanics.iter().map(ToString::to_string);
    let reasons: Vec<_> = proofs.chain(evidence.notes).collect();
    output::say(format!(
        "{}\n{}\n\n{}",
        table::HEADS,
        table::row(&score),
        reasons.join("\n")
    ))
}

/// The page that a name stands for, if it is an HTML file, a game's folder or a free-form version.
fn page(name: &str, folder: &Path) -> Result<Option<Page>, Failure> {
    if let Some((.., version)) = stored(name, folder)? {
        return Ok(version.is_free_form().then(|| Page::new(&version.source)));
    }
    let path = Path::new(name);
    let is_html = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
    Ok((is_html || path.is_dir())
        .then(|| Page::read(path))
        .transpose()?)
}

/// Even one that is cut short, which is then refused as such.
fn is_rule_game(page: &Page) -> bool {
    page.html().contains(evolve::page::OPENING)
}

fn find(name: &str, folder: &Path) -> Result<Game, Failure> {
    let path = Path::new(name);
    if path.exists() || path.extension().is_some() {
        return Ok(Game {
            design: read_game(path)?,
            stored: None,
        });
    }
    if let Some((store, lineage, version)) = stored(name, folder)? {
        if version.is_free_form() {
            return Err(Failure::Unusable(format!(
                "{name} is a free-form game. Compare it with another such version, or an HTML file."
            )));
        }
        let heading = store.lineages()?.into_iter().find(|it| it.id == lineage);
        let seed = heading.and_then(|it| it.seed.parse().ok()).unwrap_or(0);
        let (design, archive) = (Ruleset::read(&version.source)?, store.archive(&lineage)?);
        return Ok(Game {
            design,
            stored: Some(Stored {
                version,
                archive,
                seed,
            }),
        });
    }
    Err(Failure::Unusable(format!(
        "{name} is neither a file nor a version in {}. \
         Give an id such as mothlight-1-v2, with --store DIR if it is kept elsewhere.",
        folder.display()
    )))
}
