//! The files that carry a lineage or an archive to another store. One with any fault is refused whole.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::catalogue::SHIPPED;
use super::{Cause, Folio, Holding, MOST_GENERATIONS, Origin, Refusal, Substance};
use crate::{Archive, Host, Lineage, Ruleset, Version, page};

const FORMAT: u32 = 1;
/// The largest file of any kind that is read.
pub const LIMIT_MB: u64 = 128;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Contents {
    Lineage,
    Archive,
}

/// What every format will begin with.
#[derive(Serialize, Deserialize)]
struct Label {
    oddforge: Contents,
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct LineageFile<T> {
    oddforge: Contents,
    format: u32,
    lineage: T,
}

#[derive(Serialize, Deserialize)]
struct ArchiveFile {
    oddforge: Contents,
    format: u32,
    mechanics: Vec<Listed>,
}

#[derive(Serialize, Deserialize)]
struct Listed {
    #[serde(flatten)]
    substance: Substance,
    #[serde(default)]
    origin: Origin,
}

/// What a designer's file turned out to be.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export, export_to = "studio/")]
pub enum Upload {
    /// Checked, and taken out of its page if it came in one of ours.
    Rules {
        source: String,
    },
    Html {
        source: String,
    },
    Lineage {
        text: String,
    },
    Archive {
        text: String,
    },
}

pub fn recognise(text: String) -> Result<Upload, Refusal> {
    let start = text.trim_start();
    if start.starts_with('{') {
        return Ok(match label(&text)? {
            Contents::Lineage => Upload::Lineage { text },
            Contents::Archive => Upload::Archive { text },
        });
    }
    let source = match start.starts_with('<').then(|| page::source_of(&text)) {
        Some(Some(source)) => source,
        Some(None) => return Ok(Upload::Html { source: text }),
        None if start.is_empty() || text.contains('\0') => return Err(unknown()),
        None => text,
    };
    Ruleset::read(&source)?;
    Ok(Upload::Rules { source })
}

fn unknown() -> Refusal {
    Cause::UnknownFile.because(
        "it is not a .rules file, an HTML page, or a lineage or archive that Oddforge exported. \
         Check that it is the right file, and unpack it if it is a zip.",
    )
}

fn damaged(fault: impl std::fmt::Display) -> Refusal {
    let fault = fault.to_string();
    let fault = fault.trim_end_matches('.');
    Cause::DamagedFile.because(format!("it is damaged: {fault}. Export it again."))
}

fn label(text: &str) -> Result<Contents, Refusal> {
    let label: Label = serde_json::from_str(text).map_err(|fault| {
        let is_ours = text
            .chars()
            .take(64)
            .collect::<String>()
            .contains("\"oddforge\"");
        match (is_ours, fault.is_eof()) {
            (false, _) => unknown(),
            (true, true) => damaged("it is cut short"),
            (true, false) => damaged(fault),
        }
    })?;
    match label.format {
        FORMAT => Ok(label.oddforge),
        0 => Err(damaged("there is no format 0")),
        newer => Err(Cause::NewerFile.because(format!(
            "it is in format {newer}, from a newer Oddforge. Update Oddforge to read it."
        ))),
    }
}

fn read<T: Serialize + DeserializeOwned>(text: &str, wanted: Contents) -> Result<T, Refusal> {
    let other = match (label(text)?, wanted) {
        (Contents::Lineage, Contents::Archive) => "it is a lineage. Import it as one.",
        (Contents::Archive, Contents::Lineage) => "it is an archive. Merge it as one.",
        _ => return storable(serde_json::from_str(text).map_err(damaged)?),
    };
    Err(Cause::UnknownFile.because(other))
}

/// A huge number may be read as infinity. That is stored as null, and the store would not open again.
fn storable<T: Serialize + DeserializeOwned>(file: T) -> Result<T, Refusal> {
    let stored = serde_json::to_string(&file).map_err(damaged)?;
    drop(file);
    serde_json::from_str(&stored).map_err(|_| damaged("a number in it is too large"))
}

pub fn write_lineage(folio: &Folio) -> String {
    let file = LineageFile {
        oddforge: Contents::Lineage,
        format: FORMAT,
        lineage: folio,
    };
    serde_json::to_string(&file).expect("a lineage is plain data") + "\n"
}

/// For a file that we wrote and kept ourselves.
pub fn read_own_lineage(text: &str) -> Result<Folio, Refusal> {
    let file: LineageFile<Folio> = serde_json::from_str(text).map_err(damaged)?;
    Ok(file.lineage)
}

/// Checks the tree and every game in it. The scores are taken on trust.
pub fn read_lineage(text: &str) -> Result<Folio, Refusal> {
    let folio = read::<LineageFile<Folio>>(text, Contents::Lineage)?.lineage;
    let (book, course) = (&folio.notebook, &folio.course);
    let check = |next: Option<&Version>| {
        let mut book = book.clone();
        book.versions.extend(next.cloned());
        Lineage::resume(book, Archive::shipped())
            .map(drop)
            .map_err(|fault| {
                damaged(
                    fault
                        .to_string()
                        .trim_start_matches("the lineage is damaged: "),
                )
            })
    };
    let is_written = folio.commission.as_ref().is_some_and(Value::is_object);
    if !book.versions.is_empty() {
        check(None)?;
    } else if !is_written {
        Ruleset::read(course.source.as_deref().unwrap_or_default()).map_err(damaged)?;
    }
    let mut finalists = course.proposal.iter().flat_map(|it| &it.finalists);
    finalists.try_for_each(|it| check(Some(it)))?;
    let has_parent = course.parent.iter().all(|it| folio.version(it).is_ok());
    if !has_parent || course.wanted > folio.count() + MOST_GENERATIONS {
        return Err(damaged("its unfinished work does not fit its versions"));
    }
    if !is_written
        && (folio.commission.is_some() || book.versions.iter().any(Version::is_free_form))
    {
        return Err(damaged("it does not say what its model was asked for"));
    }
    if is_written && folio.host() == Host::Arena {
        return Err(damaged("no model writes mods"));
    }
    Ok(folio)
}

/// The shipped mechanics are left out, since every Oddforge has them.
pub fn write_archive(holdings: Vec<Holding>) -> String {
    let listed = holdings.into_iter().map(|it| Listed {
        substance: it.substance,
        origin: Origin {
            merged_from: None,
            ..it.origin.unwrap_or_default()
        },
    });
    let file = ArchiveFile {
        oddforge: Contents::Archive,
        format: FORMAT,
        mechanics: listed.collect(),
    };
    serde_json::to_string_pretty(&file).expect("an archive is plain data") + "\n"
}

/// How many mechanics a file named `name` lists, and those of them whose structure is neither
/// shipped nor listed before.
pub fn read_archive(text: &str, name: &str) -> Result<(usize, Vec<Holding>), Refusal> {
    let listed = read::<ArchiveFile>(text, Contents::Archive)?.mechanics;
    let mut known: BTreeSet<_> = SHIPPED.iter().map(|it| it.structure.clone()).collect();
    let (count, mut fresh) = (listed.len(), Vec::new());
    for (number, Listed { substance, origin }) in (1..).zip(listed) {
        let origin = Origin {
            merged_from: Some(name.into()),
            ..origin
        };
        let holding = Holding::of(substance, Some(origin));
        let holding = holding.map_err(|it| damaged(format!("in mechanic {number}, {it}")))?;
        if known.insert(holding.structure.clone()) {
            fresh.push(holding);
        }
    }
    Ok((count, fresh))
}

/// What came of a merge.
#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Merger {
    pub added: usize,
    /// Those whose structure the archive had already.
    pub known: usize,
}
