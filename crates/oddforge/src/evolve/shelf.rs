//! `oddforge evolve list`, `show`, `export`, `import` and `delete`: the lineages in a store.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use evolve::studio::{Diff, Folio, Refusal, State, package, transfer};
use evolve::{Host, Store, Version};
use serde_json::json;

use super::{StoreArg, grow, page_of, table};
use crate::failure::Failure;
use crate::{exports, output};

#[derive(clap::Args)]
pub struct ListArgs {
    #[command(flatten)]
    pub store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct NamedArgs {
    /// A lineage, such as mothlight-1, or one version, such as mothlight-1-v3
    id: String,
    #[command(flatten)]
    kept: ListArgs,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A lineage, or one version
    id: String,
    /// For a lineage, a .json file. For a version, .html, .rules, or .zip for itch.io
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    store: StoreArg,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A file from `export`, or from the studio
    pub file: PathBuf,
    #[command(flatten)]
    pub kept: ListArgs,
}

#[derive(clap::Args)]
pub struct DeleteArgs {
    lineage: String,
    #[command(flatten)]
    store: StoreArg,
}

/// A refusal that speaks of "it" is given the file's name.
pub fn about(path: &Path) -> impl Fn(Refusal) -> Failure {
    move |refusal| Failure::Unusable(format!("cannot use {}: {refusal}", path.display()))
}

pub fn list(args: ListArgs) -> Result<(), Failure> {
    let store = Store::open(&args.store.folder())?;
    let headings = store
        .map(|it| it.lineages())
        .transpose()?
        .unwrap_or_default();
    if args.json {
        return output::json(&json!({"lineages": headings}));
    }
    let width = headings.iter().map(|it| it.id.len()).max();
    let Some(width) = width.map(|it| it.max(7)) else {
        return output::say("There are no lineages yet. Try: oddforge evolve \"flappy bird\"");
    };
    let mut lines = vec![format!(
        "{:width$}  versions  best  {:10}  prompt",
        "lineage", "state"
    )];
    for heading in headings {
        let state = match heading.state {
            State::Settled => "settled",
            State::Unfinished => "unfinished",
            State::Choosing => "choosing",
            State::Barren => "stopped",
        };
        let prompt: String = heading.prompt.replace('\n', " ").chars().take(60).collect();
        let (id, versions, best) = (heading.id, heading.versions, heading.best_reward);
        lines.push(format!(
            "{id:width$}  {versions:8}  {best:.2}  {state:10}  {prompt}"
        ));
    }
    output::say(table::printable(&lines.join("\n")))
}

/// A lineage, and the number of one of its versions if that is what `id` names.
fn find(store: &StoreArg, id: &str) -> Result<(Store, Folio, Option<usize>), Failure> {
    let store = store.holding(id)?;
    let (folio, index) = match store.version(id)? {
        Some((lineage, version)) => (store.folio(&lineage)?, Some(version.number as usize - 1)),
        None => (store.folio(id)?, None),
    };
    Ok((store, folio, index))
}

pub fn show(NamedArgs { id, kept }: NamedArgs) -> Result<(), Failure> {
    let (store, folio, index) = find(&kept.store, &id)?;
    let Some(versions) = index.map(|it| &folio.notebook.versions[it..=it]) else {
        return report(&store, &folio, kept.json);
    };
    let (book, version) = (&folio.notebook, &versions[0]);
    lay_out(&store, &book.id, versions)?;
    let parent = version
        .parent
        .as_ref()
        .map(|it| folio.version(it))
        .transpose()?;
    let diff = parent.map(|it| Diff::between(&it.source, &version.source));
    if kept.json {
        let mut document = grow::document(&store, &book.id, book.seed, versions)?;
        let mut fields = document["versions"][0].take();
        fields["diff"] = json!(diff);
        return output::json(&fields);
    }
    output::say(table::lineage(&store, &book.id, versions))?;
    diff.iter().try_for_each(|it| output::say(table::diff(it)))
}

/// An imported lineage has no files until its paths are asked for.
fn lay_out(store: &Store, id: &str, versions: &[Version]) -> Result<(), Failure> {
    let is_missing = |it: &&Version| !store.path(id, it, "html").exists();
    for version in versions.iter().filter(is_missing) {
        store.lay_out(id, version, &page_of(version)?)?;
    }
    Ok(())
}

/// Prints a whole lineage, and what it is waiting for.
pub fn report(store: &Store, folio: &Folio, json: bool) -> Result<(), Failure> {
    let (book, outline) = (&folio.notebook, folio.outline());
    let (id, versions) = (&book.id, &book.versions);
    lay_out(store, id, versions)?;
    if json {
        let mut document = grow::document(store, id, book.seed, versions)?;
        document["state"] = json!(folio.state());
        document["taste"] = json!(book.taste);
        document["finalists"] = serde_json::to_value(&outline.finalists)?;
        return output::json(&document);
    }
    let mut lines = Vec::new();
    if !versions.is_empty() {
        lines.push(table::lineage(store, id, versions));
    }
    if let Some(latest) = versions.last().filter(|_| folio.host() == Host::Arena) {
        lines.push(format!(
            "Each page links to the 3D game, which `oddforge` serves. For a bot to play the last: \
             oddforge arms sim --mod {}",
            store.path(id, latest, "rules").display()
        ));
    }
    for (label, names) in [
        ("Pinned", &book.taste.pinned),
        ("Banned", &book.taste.banned),
    ] {
        lines.extend((!names.is_empty()).then(|| format!("{label}: {}.", names.join(", "))));
    }
    for (number, finalist) in (1..).zip(&outline.finalists) {
        let (change, reward) = (table::change(finalist), finalist.judgement.score.reward);
        lines.push(format!(
            "Finalist {number} {change}, for a reward of {reward:.3}."
        ));
    }
    let resume = format!("oddforge evolve --resume {id}");
    lines.extend(match folio.state() {
        State::Choosing => Some(format!(
            "Choose in the studio, or with: {resume} --choose N"
        )),
        State::Unfinished => Some(format!("It is unfinished. To carry on, run: {resume}")),
        State::Settled | State::Barren => None,
    });
    output::say(table::printable(&lines.join("\n")))
}

pub fn export(ExportArgs { id, out, store }: ExportArgs) -> Result<(), Failure> {
    let (store, folio, index) = find(&store, &id)?;
    let extension = out
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let bytes = match (
        index.map(|it| &folio.notebook.versions[it]),
        extension.as_str(),
    ) {
        (Some(version), "html" | "htm") => page_of(version)?.into_bytes(),
        (Some(_), "zip") if folio.host() == Host::Arena => {
            let advice = "a mod is no game of its own, so it makes no zip. End --out in .rules.";
            return Err(Failure::Unusable(advice.into()));
        }
        (Some(version), "zip") => package::zip(&page_of(version)?),
        (Some(version), "rules") if !version.is_free_form() => version.source.clone().into_bytes(),
        (Some(_), _) => {
            let advice = "a version is written as .html or .zip, and a rule game's as .rules too. \
                End --out in one of those.";
            return Err(Failure::Unusable(advice.into()));
        }
        (None, "html" | "htm" | "zip" | "rules") => {
            return Err(Failure::Unusable(format!(
                "{id} is a whole lineage, which is written as .json. For one game, name a version, \
                 such as {id}-v1."
            )));
        }
        (None, _) => transfer::write_lineage(&folio).into_bytes(),
    };
    // An export of a lineage that this store lacks may be all that is left of it.
    let source =
        |id: &str, seed: &dyn Display| format!("{id}, seed {seed}, in {:?}", store.folder());
    let lineages = store.lineages()?;
    let is_stored = |earlier: &str| (lineages.iter()).any(|it| source(&it.id, &it.seed) == earlier);
    let own = source(&folio.notebook.id, &folio.notebook.seed);
    exports::write_file_over(&out, &own, &bytes, is_stored)?;
    output::say(format!("Wrote {id} to {}.", out.display()))
}

pub fn import(ImportArgs { file, kept }: ImportArgs) -> Result<(), Failure> {
    let text = files::read_text(&file, transfer::LIMIT_MB)?;
    let mut folio = transfer::read_lineage(&text).map_err(about(&file))?;
    let store = Store::create(&kept.store.folder())?;
    store.admit(&mut folio).map_err(about(&file))?;
    let (id, count) = (&folio.notebook.id, folio.count());
    match kept.json {
        true => output::json(&json!({"lineage": id, "versions": count})),
        false => output::say(format!("Imported {id}. Versions: {count}.")),
    }
}

pub fn delete(DeleteArgs { lineage, store }: DeleteArgs) -> Result<(), Failure> {
    let page = |version: &Version| page_of(version).ok();
    for path in store.holding(&lineage)?.delete(&lineage, page)? {
        eprintln!("Left {}, which may have been edited.", path.display());
    }
    output::say(format!(
        "Deleted {lineage}. Its inventions stay in the archive."
    ))
}
