//! `oddforge evolve card`: one mechanic on one page, to print and to build from.

use std::path::PathBuf;

use lineage::page::card::{self, Card};
use serde_json::json;
use store::Store;

use super::StoreArg;
use crate::failure::Failure;
use crate::site::Site;
use crate::{exports, output};

#[derive(clap::Args)]
pub struct Args {
    /// One version, such as mothlight-1-v3
    version: String,
    /// One of its mechanics, by name or title [default: its newest]
    mechanic: Option<String>,
    /// The .html file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    store: StoreArg,
    /// Also print the card's contents, as one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (id, out) = (&args.version, &args.out);
    let ending = out.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" {
        let advice = "a card is a web page. End --out in .html, and print it from a browser.";
        return Err(Failure::Unusable(advice.into()));
    }
    let store = Store::open_for(&args.store.folder(), id)?;
    let Some((lineage, version)) = store.version(id)? else {
        let latest = store.lineage(id)?.version_count().max(1);
        return Err(Failure::Unusable(format!(
            "{id} is a whole lineage. Name one version, such as {id}-v{latest}."
        )));
    };
    let mechanic = card::choose(&version, args.mechanic.as_deref())?;
    let lineage = store.lineage(&lineage)?;
    let card = Card::of(
        &version,
        lineage.version(&mechanic.since.to_string())?,
        &mechanic.name,
    )?;

    let site = Site::embedded();
    let html = card.write(&site.text(&format!("studio/{}", card::TEMPLATE))?);
    let (name, seed) = (&card.name, lineage.state.seed);
    let source = format!(
        "the card of {name} in {id}, seed {seed}, in {:?}",
        store.folder()
    );
    exports::write_file(out, &source, html)?;
    if !args.json {
        let title = &mechanic.title;
        return output::say(format!("Wrote the card of {title} to {}.", out.display()));
    }
    // By way of text, so that 0.93 is not widened to 0.9300000071525574.
    let mut fields: serde_json::Value = serde_json::from_str(&serde_json::to_string(&card)?)?;
    fields.as_object_mut().map(|it| it.shift_remove("footage"));
    fields["html"] = json!(out.to_string_lossy());
    output::json(&fields)
}
