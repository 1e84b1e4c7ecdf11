//! Lineages and the archive where the browser keeps them. A lineage is the text of its file, and
//! the archive is a list of batches of holdings.

use std::ops::ControlFlow;

use breed::studio::{self, Folio, Heading, Holding, Outset, stem_of, transfer};
use breed::{Archive, Lesson};
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::{Answer, json, parse};

/// What to store of a lineage that has changed.
#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct Kept {
    heading: Heading,
    file: String,
    lessons: String,
    inventions: Vec<Newcomer>,
}

/// A mechanic for the archive, unless its structure is there already.
#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct Newcomer {
    structure: String,
    holding: String,
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ tell(doing: string): void }")]
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn tell(this: &Watcher, doing: &str);
}

fn newcomer(mut holding: Holding) -> Newcomer {
    Newcomer {
        structure: std::mem::take(&mut holding.structure),
        holding: json(&holding),
    }
}

fn kept(folio: &Folio, invention: Option<Holding>) -> String {
    json(&Kept {
        heading: folio.heading(),
        file: transfer::write_lineage(folio),
        lessons: json(&folio.notebook.lessons),
        inventions: invention.into_iter().map(newcomer).collect(),
    })
}

fn admitted(mut folio: Folio, serial: u32) -> String {
    folio.rename(&format!("{}-{serial}", stem_of(&folio.title)));
    kept(&folio, None)
}

fn holdings(batches: &str) -> Answer<Vec<Holding>> {
    Ok(parse::<Vec<Vec<Holding>>>(batches)?
        .into_iter()
        .flatten()
        .collect())
}

fn archive(batches: &str) -> Answer<Archive> {
    let mut archive = Archive::shipped();
    (holdings(batches)?.iter().filter_map(Holding::entry)).for_each(|it| archive.add(it));
    Ok(archive)
}

#[wasm_bindgen]
pub fn begin(outset: &str, serial: u32) -> Answer {
    Ok(admitted(parse::<Outset>(outset)?.any_folio()?.0, serial))
}

#[wasm_bindgen]
pub fn admit(file: &str, serial: u32) -> Answer {
    Ok(admitted(transfer::read_lineage(file)?, serial))
}

#[wasm_bindgen]
pub fn outline(file: &str) -> Answer {
    Ok(json(&transfer::read_own_lineage(file)?.outline()))
}

#[wasm_bindgen]
pub fn order(file: &str, order: &str, batches: &str) -> Answer {
    let mut folio = transfer::read_own_lineage(file)?;
    folio.order(parse(order)?, || archive(batches).map_err(|it| it.0))?;
    Ok(kept(&folio, None))
}

/// A run is stopped by ending its worker, so the watcher only listens.
#[wasm_bindgen]
pub fn advance(file: &str, batches: &str, watcher: &Watcher) -> Answer {
    let mut folio = transfer::read_own_lineage(file)?;
    let invention = folio.advance(archive(batches)?, &|doing| {
        watcher.tell(&json(&doing));
        ControlFlow::Continue(())
    })?;
    Ok(kept(&folio, invention))
}

/// How many mechanics the file lists, and the newcomers among them.
#[wasm_bindgen]
pub fn read_archive(file: &str, name: &str) -> Answer {
    let (listed, fresh) = transfer::read_archive(file, name)?;
    Ok(json(&(
        listed,
        fresh.into_iter().map(newcomer).collect::<Vec<_>>(),
    )))
}

#[wasm_bindgen]
pub fn write_archive(batches: &str) -> Answer {
    Ok(transfer::write_archive(holdings(batches)?))
}

#[wasm_bindgen]
pub struct Catalogue {
    whole: studio::Catalogue,
    batch_sizes: Vec<usize>,
}

#[wasm_bindgen]
impl Catalogue {
    /// `lessons` is a list of each lineage's list.
    #[wasm_bindgen(constructor)]
    pub fn new(batches: &str, lessons: &str) -> Answer<Self> {
        let batches: Vec<Vec<Holding>> = parse(batches)?;
        let lessons = parse::<Vec<Vec<Lesson>>>(lessons)?.concat();
        Ok(Self {
            batch_sizes: batches.iter().map(Vec::len).collect(),
            whole: studio::Catalogue::new(batches.into_iter().flatten().collect(), &lessons),
        })
    }

    /// `mark` is how many batches the query's lineage can see.
    pub fn search(&self, query: &str, mark: Option<usize>) -> Answer {
        let seen = mark.map(|it| self.batch_sizes.iter().take(it).sum());
        Ok(json(&self.whole.search(&parse(query)?, seen)))
    }
}
