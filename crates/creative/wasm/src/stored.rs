//! Lineages and the archive as a browser stores them. A lineage is the text of its exported file.
//! The archive is a JSON list of batches, and each batch is a list of mechanics.

use std::cell::RefCell;

use composer::{Composer, Job, Playtests};
use lineage::progress::{Event, Progress};
use lineage::report::LineageSummary;
use lineage::run::{self, Step};
use lineage::{
    Archive, ArchivedMechanic, Lesson, Lineage, ModelAccess, StartRequest, Status, id_stem,
    transfer,
};
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::{Answer, json, parse};

/// What to store of a lineage that has changed.
#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct LineageRecord {
    summary: LineageSummary,
    file: String,
    /// Its lessons alone, so that a search of the archive need not read every lineage.
    lessons: String,
    inventions: Vec<MechanicRecord>,
    /// Present if a run should now start, or go on.
    run: Option<Progress>,
}

/// A mechanic for the archive, unless its structure is there already.
#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct MechanicRecord {
    structure: String,
    json: String,
}

/// What came of one try at a run's next step.
#[derive(Serialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export, export_to = "studio/")]
enum RunTurn {
    /// The step needs the results of these jobs, each of which is JSON for [`play`].
    Waiting {
        jobs: Vec<String>,
        progress: Progress,
    },
    Stepped {
        record: LineageRecord,
    },
    Over,
}

impl From<ArchivedMechanic> for MechanicRecord {
    fn from(mut mechanic: ArchivedMechanic) -> Self {
        Self {
            structure: std::mem::take(&mut mechanic.structure),
            json: json(&mechanic),
        }
    }
}

fn record(lineage: &Lineage, inventions: Vec<ArchivedMechanic>, needs_run: bool) -> LineageRecord {
    LineageRecord {
        summary: lineage.summary(),
        file: transfer::write_lineage(lineage),
        lessons: json(&lineage.state.lessons),
        inventions: inventions.into_iter().map(Into::into).collect(),
        run: needs_run.then(|| Progress::new(&lineage.state.id, lineage.version_count() + 1)),
    }
}

fn with_id(mut lineage: Lineage, serial: u32) -> Lineage {
    lineage.rename(&format!("{}-{serial}", id_stem(&lineage.title)));
    lineage
}

fn mechanics(batches: &str) -> Answer<Vec<ArchivedMechanic>> {
    Ok(parse::<Vec<Vec<ArchivedMechanic>>>(batches)?
        .into_iter()
        .flatten()
        .collect())
}

fn archive(batches: &str) -> Answer<Archive> {
    let mut archive = Archive::shipped();
    (mechanics(batches)?
        .iter()
        .filter_map(ArchivedMechanic::entry))
    .for_each(|it| archive.add(it));
    Ok(archive)
}

#[wasm_bindgen]
pub fn start(request: &str, serial: u32) -> Answer {
    let request: StartRequest = parse(request)?;
    if request.written_in.is_some() {
        ModelAccess::BrowserOnly.require()?;
    }
    let lineage = with_id(request.lineage.for_composer()?.0, serial);
    Ok(json(&record(&lineage, Vec::new(), true)))
}

#[wasm_bindgen]
pub fn import_lineage(file: &str, serial: u32) -> Answer {
    let lineage = with_id(transfer::read_lineage(file)?, serial);
    Ok(json(&record(&lineage, Vec::new(), false)))
}

#[wasm_bindgen]
pub fn overview(file: &str) -> Answer {
    Ok(json(&transfer::read_own_lineage(file)?.overview()))
}

#[wasm_bindgen]
pub fn require_idle(is_running: bool) -> Answer<()> {
    Ok(run::require_idle(is_running)?)
}

#[wasm_bindgen]
pub fn order(file: &str, order: &str, batches: &str) -> Answer {
    let mut lineage = transfer::read_own_lineage(file)?;
    let load_archive = || archive(batches).map_err(|it| it.0);
    let needs_run = lineage.take_order(parse(order)?, ModelAccess::BrowserOnly, &load_archive)?;
    Ok(json(&record(&lineage, Vec::new(), needs_run)))
}

/// The progress to show for a run that is about to make version `number`.
#[wasm_bindgen]
pub fn first_progress(id: &str, number: u32) -> String {
    json(&Progress::new(id, number))
}

/// Plays one of a run's jobs. Any worker can.
#[wasm_bindgen]
pub fn play(job: &str) -> Answer {
    Ok(json(&parse::<Job>(job)?.play()))
}

/// A run in a worker. It reads its lineage and its archive once, and leaves all play to other workers.
#[wasm_bindgen]
pub struct Run {
    lineage: Lineage,
    archive: Archive,
    playtests: Playtests,
    /// The jobs whose results are awaited.
    wanted: Vec<Job>,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &str, batches: &str) -> Answer<Self> {
        let lineage = transfer::read_own_lineage(file)?;
        lineage.state.check()?;
        Ok(Self {
            lineage,
            archive: archive(batches)?,
            playtests: Playtests::deferred(),
            wanted: Vec::new(),
        })
    }

    /// Tries the next step, and gives a `RunTurn`. A step that lacks results changes nothing, and is
    /// tried again from its start once it has them. The page cancels a run by ending its workers.
    pub fn advance(&mut self) -> Answer {
        let Self {
            lineage,
            archive,
            playtests,
            wanted,
        } = self;
        // Each try passes through the earlier stages again, so only its last is shown.
        let progress = RefCell::new(Progress::new(
            &lineage.state.id,
            lineage.version_count() + 1,
        ));
        let watch = |number, event: Event| progress.borrow_mut().update(number, event);
        let mut composer = Composer::new(archive).with_playtests(playtests);
        let step = run::advance(lineage, archive, &mut composer, &watch);
        *wanted = playtests.take_wanted();
        if !wanted.is_empty() {
            let (jobs, progress) = (wanted.iter().map(json).collect(), progress.into_inner());
            return Ok(json(&RunTurn::Waiting { jobs, progress }));
        }
        let inventions = match step? {
            None => return Ok(json(&RunTurn::Over)),
            Some(Step::Added(attachments)) => attachments.inventions,
            Some(Step::Offered | Step::Barren(_)) => Vec::new(),
        };
        let record = record(lineage, inventions, lineage.status() == Status::Unfinished);
        Ok(json(&RunTurn::Stepped { record }))
    }

    /// Takes the results of the last turn's jobs, in their order.
    pub fn take_results(&mut self, results: Vec<String>) -> Answer<()> {
        for (job, result) in self.wanted.drain(..).zip(results) {
            self.playtests.insert(&job, parse(&result)?);
        }
        Ok(())
    }
}

/// Gives how many mechanics the file lists, and those that may be new.
#[wasm_bindgen]
pub fn read_archive(file: &str, name: &str) -> Answer {
    let (listed, fresh) = transfer::read_archive(file, name)?;
    Ok(json(&(
        listed,
        fresh
            .into_iter()
            .map(MechanicRecord::from)
            .collect::<Vec<_>>(),
    )))
}

#[wasm_bindgen]
pub fn write_archive(batches: &str) -> Answer {
    Ok(transfer::write_archive(mechanics(batches)?))
}

#[wasm_bindgen]
pub struct Catalogue {
    whole: lineage::catalogue::Catalogue,
    batch_sizes: Vec<usize>,
}

#[wasm_bindgen]
impl Catalogue {
    /// `lessons` is a JSON list that holds one list for each lineage.
    #[wasm_bindgen(constructor)]
    pub fn new(batches: &str, lessons: &str) -> Answer<Self> {
        let batches: Vec<Vec<ArchivedMechanic>> = parse(batches)?;
        let lessons = parse::<Vec<Vec<Lesson>>>(lessons)?.concat();
        Ok(Self {
            batch_sizes: batches.iter().map(Vec::len).collect(),
            whole: lineage::catalogue::Catalogue::new(
                batches.into_iter().flatten().collect(),
                &lessons,
            ),
        })
    }

    /// `mark` is how many batches the query's lineage can see.
    pub fn search(&self, query: &str, mark: Option<usize>) -> Answer {
        let seen = mark.map(|it| self.batch_sizes.iter().take(it).sum());
        Ok(json(&self.whole.search(&parse(query)?, seen)))
    }
}
