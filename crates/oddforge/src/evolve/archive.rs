//! `oddforge evolve archive`: searches the mechanics, and pools them with other machines'.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use lineage::catalogue::{MechanicCard, SearchQuery};
use lineage::{Host, transfer};
use serde_json::{Value, json};
use store::Store;

use super::lineages::{ListArgs, about};
use super::table;
use crate::failure::Failure;
use crate::{exports, output};

#[derive(clap::Args)]
pub struct Args {
    /// Words of a name, a hint or a rule, in English or Portuguese. With none, all are listed
    #[arg(conflicts_with_all = ["export", "merge"])]
    words: Vec<String>,
    /// The most to list
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: usize,
    /// Add the mechanics of an exported archive, but for those whose structure is here already
    #[arg(long, value_name = "FILE")]
    merge: Option<PathBuf>,
    /// Write the invented and merged mechanics to a .json file
    #[arg(long, value_name = "FILE", conflicts_with = "merge")]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: ListArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (folder, json) = (args.common.store.folder(), args.common.json);
    if let Some(path) = &args.merge {
        let text = files::read_text(path, transfer::LIMIT_MB)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (listed, fresh) = transfer::read_archive(&text, &name).map_err(about(path))?;
        let merger = Store::create(&folder)?
            .merge(listed, &fresh)
            .map_err(about(path))?;
        return match json {
            true => output::json(&merger),
            false => output::say(format!(
                "Added: {}. Already here: {}.",
                merger.added, merger.known
            )),
        };
    }
    let store = Store::open(&folder)?;
    if let Some(path) = &args.export {
        let mechanics = store
            .map(|it| it.mechanics())
            .transpose()?
            .unwrap_or_default();
        let count = mechanics.len();
        let text = transfer::write_archive(mechanics);
        let is_contained = |_: &str| has_every_mechanic_of(&text, path);
        exports::write_file_over(path, "an archive", text.as_bytes(), is_contained)?;
        return match json {
            true => output::json(&json!({"exported": count})),
            false => output::say(format!(
                "Wrote {}. Mechanics: {count}, since the shipped ones are left out.",
                path.display()
            )),
        };
    }
    let catalogue = store.map(|it| it.catalogue()).transpose()?;
    let catalogue = catalogue.unwrap_or_default();
    let query = SearchQuery {
        words: args.words.join(" "),
        source: None,
        game: None,
        lineage: None,
        skip: 0,
        count: args.limit,
    };
    let found = catalogue.search(&query, None);
    if json {
        return output::json(&json!({"total": found.total, "mechanics": found.mechanics}));
    }
    let mut lines: Vec<_> = found.mechanics.iter().map(describe).collect();
    lines.push(match (found.total, found.mechanics.len()) {
        (0, _) => "No mechanic matches. Try fewer words, or others.".into(),
        (total, shown) if shown < total => format!("Found: {total}. Raise --limit for the rest."),
        (total, _) => format!("Found: {total}."),
    });
    output::say(table::printable(&lines.join("\n")))
}

/// Whether a new export holds all that an earlier one did. If not, the earlier one may be the last
/// copy of another store's mechanics.
fn has_every_mechanic_of(archive: &str, earlier: &Path) -> bool {
    let mechanics = |text: &str| {
        let file: Value = serde_json::from_str(text).ok()?;
        let listed = file["mechanics"].as_array()?.iter();
        Some(listed.map(Value::to_string).collect::<BTreeSet<_>>())
    };
    let earlier = files::read_text(earlier, transfer::LIMIT_MB).unwrap_or_default();
    (mechanics(&earlier).zip(mechanics(archive))).is_some_and(|(old, new)| old.is_subset(&new))
}

fn describe(card: &MechanicCard) -> String {
    let origin = match &card.origin {
        None => "shipped".into(),
        Some(origin) => match &origin.merged_from {
            Some(file) => format!("from {}, merged from {file}", origin.game),
            None => format!("invented in {}", origin.version),
        },
    };
    let record = match card.record.tried {
        0 => String::new(),
        tried => format!(
            "; a decision in {} of {tried} drafts",
            card.record.decisions
        ),
    };
    let home = match card.host {
        Some(Host::Arena) => "for ODD ARMS; ",
        _ => "",
    };
    format!("{} ({home}{origin}{record})\n  {}", card.name, card.hint.en)
}
