//! A world as JSON text: reading any version up to ours, writing ours, and the schema.

mod coerce;
pub mod library;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::model::{Collection, FORMAT, GENERATOR, World};
use crate::schema::{SCHEMA, record_schema};
use crate::validate::{Fault, validate};

/// A message lists at most this many faults.
const MAX_FAULTS_SHOWN: usize = 20;
/// A little more than a forged record takes in a file, on average.
const USUAL_RECORD_BYTES: usize = 800;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is empty. Restore it from a backup.")]
    Empty,
    #[error(
        "it is cut short at line {0}, before the JSON ends. Restore it from a backup, or export it again."
    )]
    Truncated(usize),
    #[error("it is not valid JSON: {0}. {advice}", advice = advice(.0))]
    Syntax(serde_json::Error),
    #[error("it is a backup of a whole library. Export one world from it, and use that file.")]
    Library,
    #[error(
        "it is not a WorldForge world: it has no \"reinos\" and \"cidades\" lists. Check that it is the right file."
    )]
    NotAWorld,
    #[error(
        "it is a map from Azgaar's generator. Make a world of it first, with `oddforge world --entrada FILE`."
    )]
    Azgaar,
    #[error("it comes from a newer version of WorldForge ({0}). Update Oddforge to open it.")]
    Newer(String),
    #[error("some values have the wrong type. Correct them:{}", list(.0))]
    Types(Vec<Fault>),
}

/// The integrity faults that stop a world from being used or written.
#[derive(Debug, thiserror::Error)]
#[error("the world breaks its integrity rules:{}", list(.0))]
pub struct Invalid(pub Vec<Fault>);

fn list(faults: &[Fault]) -> String {
    let mut lines: String = faults
        .iter()
        .take(MAX_FAULTS_SHOWN)
        .map(|fault| format!("\n  {fault}"))
        .collect();
    if faults.len() > MAX_FAULTS_SHOWN {
        lines += &format!("\n  and {} more", faults.len() - MAX_FAULTS_SHOWN);
    }
    lines
}

impl World {
    /// Reads a world of this format or of WorldForge 1.2. It may still have integrity faults.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        // A file that we wrote is read in one pass, without a second copy in memory.
        let direct = has_plain_keys(text).then(|| parse::<Self>(text).ok());
        let mut world = match direct.flatten() {
            Some(world) if validate(&world).is_empty() => world,
            _ => read_leniently(text)?,
        };
        refuse_newer(Some(world.format.into()), &world.metadata.generator)?;
        world.index_deleted();
        Ok(world)
    }

    /// Reads a part of a world that this program wrote, such as [`Self::sides`]. It is not validated.
    pub fn from_json_unchecked(text: &str) -> Result<Self, Fault> {
        let mut world: Self = parse(text)?;
        world.index_deleted();
        Ok(world)
    }

    /// The file's text. A world with integrity faults is never written.
    pub fn to_json(&self) -> Result<String, Invalid> {
        self.check()?;
        // Growing the text would copy it many times.
        let records: usize = Collection::ALL.iter().map(|&list| self.count(list)).sum();
        let mut text = Vec::with_capacity(records * USUAL_RECORD_BYTES);
        serde_json::to_writer_pretty(&mut text, self).expect("a world has only text keys");
        text.push(b'\n');
        Ok(String::from_utf8(text).expect("JSON is text"))
    }

    pub fn check(&self) -> Result<(), Invalid> {
        let faults = validate(self);
        if faults.is_empty() {
            Ok(())
        } else {
            Err(Invalid(faults))
        }
    }
}

/// Whether every key is in plain lower case. The fast reader would take a key such as "Oculto" for
/// an unknown one, and lose its meaning.
fn has_plain_keys(text: &str) -> bool {
    let keys = text
        .split(':')
        .filter_map(|before| before.trim_end().strip_suffix('"'));
    let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '_');
    keys.map(|key| key.trim_end_matches(is_plain))
        .all(|before| before.ends_with('"'))
}

fn refuse_newer(format: Option<u64>, generator: &str) -> Result<(), ReadError> {
    let major = |version: &str| {
        version
            .split('.')
            .next()
            .and_then(|major| major.parse::<u64>().ok())
    };
    match format {
        Some(format) if format > FORMAT.into() => Err(ReadError::Newer(format!(
            "format {format}; this one reads up to {FORMAT}"
        ))),
        _ if major(generator) > major(GENERATOR) => {
            Err(ReadError::Newer(format!("generator {generator:.20}")))
        }
        _ => Ok(()),
    }
}

fn advice(error: &serde_json::Error) -> &'static str {
    match (error.line(), error.column()) {
        (1, 1) => "Check that it is the right file.",
        _ => "Correct that spot, or restore it from a backup.",
    }
}

fn syntax(text: &str, error: serde_json::Error) -> ReadError {
    let is_azgaars = |line: &str| line.contains("|File can be loaded in azgaar");
    match error.is_eof() {
        _ if text.lines().next().is_some_and(is_azgaars) => ReadError::Azgaar,
        true if text.trim().is_empty() => ReadError::Empty,
        true => ReadError::Truncated(error.line()),
        false => ReadError::Syntax(error),
    }
}

fn read_leniently(text: &str) -> Result<World, ReadError> {
    let has = |key: &str| text.contains(key);
    if !has("\"reinos\"") && (has("Fantasy Map Generator output") || has("\"burgs\"")) {
        return Err(ReadError::Azgaar);
    }
    // Checking the syntax alone first keeps a large damaged file from being built in memory.
    let syntax = |error| syntax(text, error);
    serde_json::from_str::<IgnoredAny>(text).map_err(syntax)?;
    let mut value: Value = serde_json::from_str(text).map_err(syntax)?;
    if value["format"] == "worldforge-library" {
        return Err(ReadError::Library);
    }
    let faults = coerce::coerce(&mut value, &SCHEMA, &SCHEMA);
    refuse_newer(
        value["versao_formato"].as_u64(),
        value["metadata"]["versao_gerador"].as_str().unwrap_or(""),
    )?;
    if value.get("reinos").or(value.get("cidades")).is_none() {
        return Err(ReadError::NotAWorld);
    }
    build(value, faults).map_err(ReadError::Types)
}

/// Reads one record of `list` as forgivingly as a whole file.
pub(crate) fn read_record<T: DeserializeOwned>(
    list: Collection,
    mut value: Value,
) -> Result<T, Vec<Fault>> {
    let faults = coerce::coerce(&mut value, record_schema(list), &SCHEMA);
    build(value, faults)
}

fn build<T: DeserializeOwned>(value: Value, faults: Vec<Fault>) -> Result<T, Vec<Fault>> {
    if !faults.is_empty() {
        return Err(faults);
    }
    let text = value.to_string();
    drop(value);
    parse(&text).map_err(|fault| vec![fault])
}

/// Every world and record is built through this one reader, since each further kind of reader
/// adds a copy of the whole format to the WebAssembly.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let problem = error.inner().to_string();
        let problem = problem
            .rsplit_once(" at line ")
            .map_or(&*problem, |cut| cut.0);
        Fault::new(error.path().to_string(), format!("{problem}."))
    })?;
    reader
        .end()
        .map_err(|error| Fault::new("", error.to_string()))?;
    Ok(value)
}
