//! The files that carry a lineage or an archive to another store. A file with any fault is refused
//! whole.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::catalogue::SHIPPED;
use crate::{
    ArchivedMechanic, Cause, Commission, Damaged, Host, Lineage, MAX_GENERATIONS, MechanicSource,
    Origin, Refusal, Ruleset, Version, page,
};

const FORMAT: u32 = 1;
/// The largest file of any kind that is read.
pub const LIMIT_MB: u64 = 128;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Contents {
    Lineage,
    Archive,
}

/// The fields that every format, present or future, begins with.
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
    definition: MechanicSource,
    #[serde(default)]
    origin: Origin,
}

/// What a designer's file turned out to be.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export, export_to = "studio/")]
pub enum Upload {
    /// Rules that passed the type checker. If the file was one of our pages, they were taken out of
    /// it.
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

/// Refuses a number so large that it was read as infinity. It would be stored as null, and then the
/// store would not open again.
fn storable<T: Serialize + DeserializeOwned>(file: T) -> Result<T, Refusal> {
    let stored = serde_json::to_string(&file).map_err(damaged)?;
    drop(file);
    serde_json::from_str(&stored).map_err(|_| damaged("a number in it is too large"))
}

pub fn write_lineage(lineage: &Lineage) -> String {
    let file = LineageFile {
        oddforge: Contents::Lineage,
        format: FORMAT,
        lineage,
    };
    serde_json::to_string(&file).expect("a lineage is plain data") + "\n"
}

/// Reads, without checks, a file that this program wrote and has kept itself.
pub fn read_own_lineage(text: &str) -> Result<Lineage, Refusal> {
    let file: LineageFile<Lineage> = serde_json::from_str(text).map_err(damaged)?;
    Ok(file.lineage)
}

/// Reads an exported lineage, checking its tree and every game in it. The scores are taken on
/// trust.
pub fn read_lineage(text: &str) -> Result<Lineage, Refusal> {
    let file = read::<LineageFile<Lineage>>(text, Contents::Lineage);
    let lineage = file
        .map_err(|refusal| blame_commission(text, refusal))?
        .lineage;
    let (state, pending) = (&lineage.state, &lineage.pending);
    let check = |next: Option<&Version>| {
        let mut state = state.clone();
        state.versions.extend(next.cloned());
        state.check().map_err(|Damaged(fault)| damaged(fault))
    };
    let by_model = lineage.commission.is_some();
    check(None)?;
    if state.versions.is_empty() && !by_model {
        Ruleset::read(pending.source.as_deref().unwrap_or_default()).map_err(damaged)?;
    }
    let mut finalists = pending.proposal.iter().flat_map(|it| &it.finalists);
    finalists.try_for_each(|it| check(Some(it)))?;
    let has_parent = pending.parent.iter().all(|it| lineage.version(it).is_ok());
    if !has_parent || pending.wanted > lineage.version_count() + MAX_GENERATIONS {
        return Err(damaged("its unfinished work does not fit its versions"));
    }
    if !by_model && state.versions.iter().any(Version::is_free_form) {
        return Err(damaged("it does not say what its model was asked for"));
    }
    if by_model && lineage.host() == Host::Arena {
        return Err(damaged("no model writes mods"));
    }
    Ok(lineage)
}

/// The refusal for a lineage whose commission or exchanges cannot be read.
pub fn damaged_model_record(fault: serde_json::Error) -> Refusal {
    Cause::DamagedFile.because(format!(
        "its record of the model is damaged: {fault}. Export it again."
    ))
}

/// Names the commission as the fault in a damaged file, if that is what could not be read.
fn blame_commission(text: &str, refusal: Refusal) -> Refusal {
    if refusal.cause != Cause::DamagedFile {
        return refusal;
    }
    let file: Value = serde_json::from_str(text).unwrap_or_default();
    let commission = Option::<Commission>::deserialize(&file["lineage"]["commission"]);
    commission.map_or_else(damaged_model_record, |_| refusal)
}

/// The shipped mechanics are left out, since every Oddforge has them.
pub fn write_archive(mechanics: Vec<ArchivedMechanic>) -> String {
    let listed = mechanics.into_iter().map(|it| Listed {
        definition: it.definition,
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

/// Reads an exported archive. Gives how many mechanics it lists, and those whose structure is
/// neither shipped nor listed earlier. `name` is recorded as where they were merged from.
pub fn read_archive(text: &str, name: &str) -> Result<(usize, Vec<ArchivedMechanic>), Refusal> {
    let listed = read::<ArchiveFile>(text, Contents::Archive)?.mechanics;
    let mut known: BTreeSet<_> = SHIPPED.iter().map(|it| it.structure.clone()).collect();
    let (count, mut fresh) = (listed.len(), Vec::new());
    for (number, Listed { definition, origin }) in (1..).zip(listed) {
        let origin = Origin {
            merged_from: Some(name.into()),
            ..origin
        };
        let mechanic = ArchivedMechanic::checked(definition, Some(origin));
        let mechanic = mechanic.map_err(|it| damaged(format!("in mechanic {number}, {it}")))?;
        if known.insert(mechanic.structure.clone()) {
            fresh.push(mechanic);
        }
    }
    Ok((count, fresh))
}

/// What came of a merge.
#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct MergeResult {
    pub added: usize,
    /// How many had a structure that the archive already held.
    pub known: usize,
}
