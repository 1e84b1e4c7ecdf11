//! What the assistant may touch: the folder that the server was started in, and the store.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::failure::Failure;
use crate::libraries;

pub struct Workspace {
    /// With every link resolved.
    root: PathBuf,
    pub store: PathBuf,
    pub uses_browser: bool,
    is_offline: bool,
}

impl Workspace {
    pub fn here(store: PathBuf, uses_browser: bool, is_offline: bool) -> Result<Self, Failure> {
        Ok(Self {
            root: std::env::current_dir()?.canonicalize()?,
            store: std::path::absolute(store)?,
            uses_browser,
            is_offline,
        })
    }

    /// The cache of games' libraries is in the store, since nothing may be written elsewhere.
    pub fn libraries(&self) -> PathBuf {
        libraries::folder_or(self.store.join("libraries"))
    }

    /// Where checks leave their screenshots and replays.
    pub fn checks(&self) -> PathBuf {
        self.store.join("checks")
    }

    /// Gives a command a player, which is a file under the root or a replay that a check left.
    pub fn add_player(
        &self,
        command: &mut Command,
        flag: &str,
        name: Option<&str>,
    ) -> Result<(), Failure> {
        let Some(name) = name else { return Ok(()) };
        let is_replay = Path::new(name).parent() == Some(&self.checks());
        command.arg(flag).arg(if is_replay {
            name.into()
        } else {
            self.file(name)?
        });
        Ok(())
    }

    /// The real path of a game's file, or of a folder's `index.html`. It must be under the root.
    pub fn file(&self, name: &str) -> Result<PathBuf, Failure> {
        let mut path = self.root.join(name);
        if path.is_dir() {
            path.push("index.html");
        }
        // One message for both, so that it tells nothing of what is outside.
        let real = path
            .canonicalize()
            .ok()
            .filter(|it| it.starts_with(&self.root) && it.is_file());
        real.ok_or_else(|| {
            Failure::Unusable(format!(
                "{name:?} is not a file, or a folder with an index.html, under {}.",
                self.root.display()
            ))
        })
    }

    /// A stored version's id as it is, or else a file.
    pub fn version_or_file(&self, name: &str) -> Result<OsString, Failure> {
        let is_id = name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '-');
        match is_id && !self.root.join(name).exists() {
            true => Ok(name.into()),
            false => Ok(self.file(name)?.into()),
        }
    }

    /// `oddforge evolve`, with a subcommand or none, on this store and printing JSON.
    pub fn evolve(&self, subcommand: Option<&str>) -> Result<Command, Failure> {
        let mut command = self.evolve_without_store(subcommand)?;
        command.arg("--store").arg(&self.store);
        Ok(command)
    }

    pub fn evolve_without_store(&self, subcommand: Option<&str>) -> Result<Command, Failure> {
        let mut command = Command::new(std::env::current_exe()?);
        command.current_dir(&self.root).arg("evolve");
        command.args(subcommand).arg("--json");
        command.env(libraries::FOLDER_VARIABLE, self.libraries());
        command.args(self.is_offline.then_some("--offline"));
        Ok(command)
    }
}
