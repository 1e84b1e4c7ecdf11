//! `oddforge evolve list`, `show`, `export`, `import` and `delete`: the lineages in a store.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use lineage::report::Diff;
use lineage::{Host, Lineage, Refusal, Status, Version, page, transfer};
use serde_json::{Value, json};
use store::Store;

use super::{StoreArg, table};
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
    common: ListArgs,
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
    pub common: ListArgs,
}

#[derive(clap::Args)]
pub struct DeleteArgs {
    lineage: String,
    #[command(flatten)]
    store: StoreArg,
}

/// Puts the file's name in front of a refusal that calls the file "it".
pub fn about(path: &Path) -> impl Fn(Refusal) -> Failure {
    move |refusal| Failure::Unusable(format!("cannot use {}: {refusal}", path.display()))
}

pub fn list(args: ListArgs) -> Result<(), Failure> {
    let store = Store::open(&args.store.folder())?;
    let summaries = store
        .map(|it| it.lineages())
        .transpose()?
        .unwrap_or_default();
    if args.json {
        return output::json(&json!({"lineages": summaries}));
    }
    let width = summaries.iter().map(|it| it.id.len()).max();
    let Some(width) = width.map(|it| it.max(7)) else {
        return output::say("There are no lineages yet. Try: oddforge evolve \"flappy bird\"");
    };
    let mut lines = vec![format!(
        "{:width$}  versions  best  {:10}  prompt",
        "lineage", "state"
    )];
    for summary in summaries {
        let state = match summary.state {
            Status::Settled => "settled",
            Status::Unfinished => "unfinished",
            Status::Choosing => "choosing",
            Status::Barren => "stopped",
        };
        let prompt: String = summary.prompt.replace('\n', " ").chars().take(60).collect();
        let (id, versions, best) = (summary.id, summary.versions, summary.best_reward);
        lines.push(format!(
            "{id:width$}  {versions:8}  {best:.2}  {state:10}  {prompt}"
        ));
    }
    output::say(table::printable(&lines.join("\n")))
}

/// Finds a lineage. If `id` names one of its versions, that version's index is given too.
fn find(store: &StoreArg, id: &str) -> Result<(Store, Lineage, Option<usize>), Failure> {
    let store = Store::open_for(&store.folder(), id)?;
    let (lineage, index) = match store.version(id)? {
        Some((lineage, version)) => (store.lineage(&lineage)?, Some(version.number as usize - 1)),
        None => (store.lineage(id)?, None),
    };
    Ok((store, lineage, index))
}

pub fn show(NamedArgs { id, common }: NamedArgs) -> Result<(), Failure> {
    let (store, lineage, index) = find(&common.store, &id)?;
    let Some(versions) = index.map(|it| &lineage.state.versions[it..=it]) else {
        return report(&store, &lineage, common.json);
    };
    let (state, version) = (&lineage.state, &versions[0]);
    write_missing_pages(&store, &state.id, versions)?;
    let parent = version
        .parent
        .as_ref()
        .map(|it| lineage.version(it))
        .transpose()?;
    let diff = parent.map(|it| Diff::between(&it.source, &version.source));
    if common.json {
        let mut document = self::document(&store, &state.id, state.seed, versions)?;
        let mut fields = document["versions"][0].take();
        fields["diff"] = json!(diff);
        return output::json(&fields);
    }
    output::say(table::lineage(&store, &state.id, versions))?;
    diff.iter().try_for_each(|it| output::say(table::diff(it)))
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

fn page_of(version: &Version) -> Result<String, Refusal> {
    super::runner(false, None).page(version)
}

/// An imported lineage has no files until its paths are asked for.
fn write_missing_pages(store: &Store, id: &str, versions: &[Version]) -> Result<(), Failure> {
    let is_missing = |it: &&Version| !store.path(id, it, "html").exists();
    for version in versions.iter().filter(is_missing) {
        store.write_missing_page(id, version, &page_of(version)?)?;
    }
    Ok(())
}

/// Prints a whole lineage, and what it is waiting for.
pub fn report(store: &Store, lineage: &Lineage, json: bool) -> Result<(), Failure> {
    let (state, overview) = (&lineage.state, lineage.overview());
    let (id, versions) = (&state.id, &state.versions);
    write_missing_pages(store, id, versions)?;
    if json {
        let mut document = self::document(store, id, state.seed, versions)?;
        document["state"] = json!(lineage.status());
        document["taste"] = json!(state.taste);
        document["finalists"] = serde_json::to_value(&overview.finalists)?;
        return output::json(&document);
    }
    let mut lines = Vec::new();
    if !versions.is_empty() {
        lines.push(table::lineage(store, id, versions));
    }
    if let Some(latest) = versions.last().filter(|_| lineage.host() == Host::Arena) {
        lines.push(format!(
            "Each page links to the 3D game, which `oddforge` serves. For a bot to play the last: \
             oddforge arms sim --mod {}",
            store.path(id, latest, "rules").display()
        ));
    }
    for (label, names) in [
        ("Pinned", &state.taste.pinned),
        ("Banned", &state.taste.banned),
    ] {
        lines.extend((!names.is_empty()).then(|| format!("{label}: {}.", names.join(", "))));
    }
    for (number, finalist) in (1..).zip(&overview.finalists) {
        let (change, reward) = (table::change(finalist), finalist.judgement.score.reward);
        lines.push(format!(
            "Finalist {number} {change}, for a reward of {reward:.3}."
        ));
    }
    let resume = format!("oddforge evolve --resume {id}");
    lines.extend(match lineage.status() {
        Status::Choosing => Some(format!(
            "Choose in the studio, or with: {resume} --choose N"
        )),
        Status::Unfinished => Some(format!("It is unfinished. To carry on, run: {resume}")),
        Status::Settled | Status::Barren => None,
    });
    output::say(table::printable(&lines.join("\n")))
}

pub fn export(ExportArgs { id, out, store }: ExportArgs) -> Result<(), Failure> {
    let (store, lineage, index) = find(&store, &id)?;
    let extension = out
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let bytes = match (
        index.map(|it| &lineage.state.versions[it]),
        extension.as_str(),
    ) {
        (Some(version), "html" | "htm") => page_of(version)?.into_bytes(),
        (Some(_), "zip") if lineage.host() == Host::Arena => {
            let advice = "a mod is no game of its own, so it makes no zip. End --out in .rules.";
            return Err(Failure::Unusable(advice.into()));
        }
        (Some(version), "zip") => page::zip(&page_of(version)?),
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
        (None, _) => transfer::write_lineage(&lineage).into_bytes(),
    };
    // An earlier export is simply replaced only if this store still holds its lineage. Otherwise it
    // may be the last copy.
    let source =
        |id: &str, seed: &dyn Display| format!("{id}, seed {seed}, in {:?}", store.folder());
    let lineages = store.lineages()?;
    let is_stored = |earlier: &str| (lineages.iter()).any(|it| source(&it.id, &it.seed) == earlier);
    let own = source(&lineage.state.id, &lineage.state.seed);
    exports::write_file_over(&out, &own, &bytes, is_stored)?;
    output::say(format!("Wrote {id} to {}.", out.display()))
}

pub fn import(ImportArgs { file, common }: ImportArgs) -> Result<(), Failure> {
    let text = files::read_text(&file, transfer::LIMIT_MB)?;
    let mut lineage = transfer::read_lineage(&text).map_err(about(&file))?;
    let store = Store::create(&common.store.folder())?;
    store.add(&mut lineage).map_err(about(&file))?;
    let (id, count) = (&lineage.state.id, lineage.version_count());
    match common.json {
        true => output::json(&json!({"lineage": id, "versions": count})),
        false => output::say(format!("Imported {id}. Versions: {count}.")),
    }
}

pub fn delete(DeleteArgs { lineage, store }: DeleteArgs) -> Result<(), Failure> {
    let page = |version: &Version| page_of(version).ok();
    for path in Store::open_for(&store.folder(), &lineage)?.delete(&lineage, page)? {
        eprintln!("Left {}, which may have been edited.", path.display());
    }
    output::say(format!(
        "Deleted {lineage}. Its inventions stay in the archive."
    ))
}
