//! Worlds and lore on disk.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use world::{Edit, Editor, Lore, ReadError, World, limits};

use crate::failure::Failure;

const LORE_MB: u64 = 16;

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
    /// The text of one of Azgaar's exports.
    Azgaar(String),
}

pub fn start(path: &Path) -> Result<Start, Failure> {
    let text = files::read_text(path, limits::FILE_MB)?;
    match World::from_json(&text) {
        Ok(world) => Ok(Start::World(valid(world, path)?.into())),
        Err(ReadError::Azgaar) => Ok(Start::Azgaar(text)),
        Err(cause) => Err(unusable(path, &cause)),
    }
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
    let mut world = read_valid(path)?;
    world::adopt(&mut world, lore);
    Ok(world)
}

pub fn edited(world: World, lore: &Lore, edit: Edit) -> Result<World, Failure> {
    let mut editor = Editor::open(world, lore)?;
    editor.apply(lore, edit)?;
    Ok(editor.world().clone())
}

/// Makes one edit and saves the result, which it returns.
pub fn change(world: World, lore: &Lore, edit: Edit, path: &Path) -> Result<World, Failure> {
    let world = edited(world, lore, edit)?;
    save(&world, path)?;
    Ok(world)
}

/// Saves `world`, which was read from `source` if from anywhere. Another campaign at `path` is also
/// given a file of its own, since the next save will replace the `.bak`.
pub fn save_as(world: &World, source: Option<&Path>, path: &Path) -> Result<(), Failure> {
    if source != Some(path) && can_be_replaced(path) {
        let old = files::read(path, limits::FILE_MB)?;
        let origin = |it: &World| (it.seed(), it.metadata.forged_at.clone());
        let is_precious = match World::from_json(&files::decode(&old)) {
            Ok(old) => old.is_worked_on() && (source.is_none() || origin(&old) != origin(world)),
            Err(cause) => !matches!(cause, ReadError::Empty),
        };
        if is_precious {
            let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.bak")));
            let kept = names.find(|it| !it.exists()).expect("numbers never end");
            files::write(&kept, old)?;
            let (path, kept) = (path.display(), kept.display());
            eprintln!(
                "warning: {path} held other work, which is kept for good as {kept}. \
                 To continue a world, name it with --entrada FILE."
            );
        }
    }
    save(world, path)
}

/// Validates and writes `world`, keeping what `path` held before as `PATH.bak`.
pub fn save(world: &World, path: &Path) -> Result<(), Failure> {
    let text = world.to_json()?;
    if text.len() as u64 > limits::FILE_MB << 20 {
        let limit = limits::FILE_MB;
        return Err(Failure::Unusable(format!(
            "the world would be over the limit of {limit} MB. Ask for fewer turns."
        )));
    }
    if !can_be_replaced(path) {
        return Ok(files::write(path, text)?);
    }
    let backup = path.with_added_extension("bak");
    files::write(&backup, files::read(path, limits::FILE_MB)?)?;
    files::write(path, text)?;
    eprintln!(
        "Kept the previous {} as {}.",
        path.display(),
        backup.display()
    );
    Ok(())
}

fn can_be_replaced(path: &Path) -> bool {
    (path.metadata()).is_ok_and(|old| old.is_file() && !old.permissions().readonly())
}
