//! Worlds and lore on disk. To read a world, [`open`] it. To change one, use [`open_locked`]: only
//! a [`LockedWorld`] can be saved over, so no command can lose another's change.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use files::Document;
use world::{Edit, Editor, Lore, ReadError, World, limits};

use crate::exports::receipts;
use crate::failure::Failure;

const LORE_MB: u64 = 16;
/// The source on the receipt of a world that nothing but its seed and flags went into.
const UNPLAYED: &str = "a newly forged world";
/// The source on the receipt of any other world that a command saved.
const SAVED: &str = "a saved world";

#[derive(clap::Args)]
pub struct LoreFiles {
    /// A TOML file of your own cultures, monsters, events or other lore. May be repeated
    #[arg(long = "conteudo", visible_alias = "lore", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl LoreFiles {
    pub fn load(&self) -> Result<Cow<'static, Lore>, Failure> {
        let mut texts = Vec::new();
        for path in &self.files {
            texts.push((path.display().to_string(), files::read_text(path, LORE_MB)?));
        }
        if texts.is_empty() {
            return Ok(Cow::Borrowed(Lore::built_in()));
        }
        let named = texts
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()));
        Ok(Cow::Owned(Lore::built_in().extended(named)?))
    }
}

/// A world as it is in the file, faults and all.
pub fn read(path: &Path) -> Result<World, Failure> {
    let text = files::read_text(path, limits::FILE_MB)?;
    World::from_json(&text).map_err(|cause| unusable(path, &cause))
}

pub fn unusable(path: &Path, cause: &dyn std::error::Error) -> Failure {
    Failure::Unusable(format!("cannot use {}: {cause}", path.display()))
}

/// What `--entrada` names.
pub enum Start {
    World(Box<World>),
    /// The text of one of Azgaar's maps.
    Azgaar(String),
}

/// Reads what `--entrada` names. The file stays locked if it is a world that will be saved over
/// itself.
pub fn start(path: &Path, out: &Path) -> Result<(Start, Option<LockedWorld>), Failure> {
    let (text, locked) = text_of(path, is_same_file(path, out))?;
    match World::from_json(&text) {
        Ok(world) => Ok((Start::World(valid(world, path)?.into()), locked)),
        Err(ReadError::Azgaar) => Ok((Start::Azgaar(text), None)),
        Err(cause) => Err(unusable(path, &cause)),
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    (one.canonicalize()).is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn text_of(path: &Path, will_change: bool) -> Result<(String, Option<LockedWorld>), Failure> {
    if !will_change {
        let file = files::read(path, limits::FILE_MB)?;
        let file = exchange::azgaar::unpacked(&file).map_err(|cause| unusable(path, &cause))?;
        return Ok((files::decode(&file), None));
    }
    let mut document = lock_existing(path)?;
    let text = files::decode(&document.read(limits::FILE_MB)?);
    Ok((text, Some(LockedWorld(document))))
}

/// Locks a file that must exist. A mistyped path gives a read error, and creates no folder.
pub fn lock_existing(path: &Path) -> Result<Document, Failure> {
    if !path.is_file() {
        files::read(path, limits::FILE_MB)?;
    }
    Ok(Document::lock(path)?)
}

/// A valid world, not yet given a map if it has none.
pub fn read_valid(path: &Path) -> Result<World, Failure> {
    valid(read(path)?, path)
}

fn valid(world: World, path: &Path) -> Result<World, Failure> {
    world.check().map_err(|faults| {
        let path = path.display();
        Failure::Unusable(format!(
            "cannot use {path}: {faults}\nCorrect these, then run `oddforge world check` on it."
        ))
    })?;
    Ok(world)
}

/// A valid world with a map.
pub fn open(path: &Path, lore: &Lore) -> Result<World, Failure> {
    Ok(open_locked_if(false, path, lore)?.0)
}

/// [`open`], for a command that will change the file.
pub fn open_locked(path: &Path, lore: &Lore) -> Result<(World, LockedWorld), Failure> {
    let (world, locked) = open_locked_if(true, path, lore)?;
    Ok((world, locked.expect("it was asked for")))
}

/// [`open_locked`] or [`open`], for a command that changes the file only when a flag says so.
pub fn open_locked_if(
    will_change: bool,
    path: &Path,
    lore: &Lore,
) -> Result<(World, Option<LockedWorld>), Failure> {
    let (text, locked) = text_of(path, will_change)?;
    let world = World::from_json(&text).map_err(|cause| unusable(path, &cause))?;
    drop(text);
    let mut world = valid(world, path)?;
    world::complete_world(&mut world, lore);
    Ok((world, locked))
}

pub fn edited(world: World, lore: &Lore, edit: Edit) -> Result<World, Failure> {
    let mut editor = Editor::open(world, lore)?;
    editor.apply(lore, edit)?;
    Ok(editor.world().clone())
}

/// A world's file, locked from its reading until it is saved or dropped. Other commands that would
/// change it wait meanwhile, so never keep one while waiting for a person or a service.
pub struct LockedWorld(Document);

impl LockedWorld {
    /// Makes one edit and saves the result, which it returns.
    pub fn change(self, world: World, lore: &Lore, edit: Edit) -> Result<World, Failure> {
        let world = edited(world, lore, edit)?;
        self.save(&world)?;
        Ok(world)
    }

    /// Validates and writes `world`, keeping what the file held before as `FILE.bak`.
    pub fn save(self, world: &World) -> Result<(), Failure> {
        write(&self.0, &text_to_save(world)?)
    }
}

/// Saves to `path`. `locked` is that file's lock if the world was read from there.
pub fn save_as(world: &World, locked: Option<LockedWorld>, path: &Path) -> Result<(), Failure> {
    match locked {
        Some(locked) => locked.save(world),
        None => replace(path, &text_to_save(world)?),
    }
}

/// Saves a world that its seed and flags can make again. Until it is changed, it needs no lasting copy.
pub fn save_unplayed(world: &World, path: &Path) -> Result<(), Failure> {
    let text = text_to_save(world)?;
    replace(path, &text)?;
    receipts().note(path, UNPLAYED, text.as_bytes());
    Ok(())
}

/// Keeps a world that could not go into `path` in a lasting file beside it.
pub fn save_beside(world: &World, path: &Path) -> Result<PathBuf, Failure> {
    Ok(files::keep_beside(path, text_to_save(world)?.as_bytes())?)
}

/// Saves an unrelated world over `path`. The next save will replace the `.bak`, so whatever cannot
/// be made again first gets a lasting copy.
fn replace(path: &Path, text: &str) -> Result<(), Failure> {
    let mut document = Document::lock(path)?;
    let old = match document.exists() {
        true => document.read(limits::FILE_MB)?,
        false => Vec::new(),
    };
    let is_unplayed = || receipts().source_of(path).is_some_and(|it| it == UNPLAYED);
    if old != text.as_bytes() && !is_unplayed() {
        warn_of_copy(path, document.keep()?);
        // With the file gone or damaged, its backup is the last good state.
        if document.backup().is_file() && World::from_json(&files::decode(&old)).is_err() {
            warn_of_copy(&document.backup(), document.keep_backup()?);
        }
    }
    drop(old);
    write(&document, text)
}

/// Swaps the file and its backup. Returns false if they are the same. A change made in a text
/// editor is in no backup, and the next save would drop it, so it gets a lasting copy.
pub fn undo(document: &mut Document) -> Result<bool, Failure> {
    let path = document.path().to_owned();
    let was_edited = receipts().source_of(&path).is_none();
    if !document.undo(limits::FILE_MB)? {
        return Ok(false);
    }
    receipts().note(&path, SAVED, &document.read(limits::FILE_MB)?);
    if let Some(kept) = was_edited
        .then(|| document.keep_backup())
        .transpose()?
        .flatten()
    {
        let (path, kept) = (path.display(), kept.display());
        eprintln!(
            "warning: {path} was not as a command here last saved it. That state is kept for good as {kept}."
        );
    }
    Ok(true)
}

fn warn_of_copy(path: &Path, kept: Option<PathBuf>) {
    if let Some(kept) = kept {
        let (path, kept) = (path.display(), kept.display());
        eprintln!(
            "warning: {path} held other work, which is kept for good as {kept}. \
             To continue a world, give its file to both --entrada and --saida."
        );
    }
}

fn text_to_save(world: &World) -> Result<String, Failure> {
    let text = world.to_json()?;
    if text.len() as u64 > limits::FILE_MB << 20 {
        let limit = limits::FILE_MB;
        return Err(Failure::Unusable(format!(
            "the world would be over the limit of {limit} MB. Ask for fewer turns."
        )));
    }
    Ok(text)
}

fn write(document: &Document, text: &str) -> Result<(), Failure> {
    if document.save(text.as_bytes())? {
        let (path, backup) = (document.path().display(), document.backup());
        eprintln!("Kept the previous {path} as {}.", backup.display());
    }
    receipts().note(document.path(), SAVED, text.as_bytes());
    Ok(())
}
