//! Where games' libraries are kept, and whether any may be fetched.

use std::path::{Path, PathBuf};

use html_check::Libraries;

/// The environment variable that moves the cache.
pub const FOLDER_VARIABLE: &str = "ODDFORGE_LIBRARIES";

#[derive(clap::Args)]
#[group(id = "libraries")]
pub struct Args {
    /// Fetch no library from npm for a game that loads one from a CDN. Those fetched before are used
    #[arg(long, global = true)]
    pub offline: bool,
}

impl Args {
    pub fn install(&self) {
        let cache = dirs::cache_dir().unwrap_or_else(std::env::temp_dir);
        self.install_in(&folder_or(cache.join("oddforge").join("libraries")));
    }

    pub fn install_in(&self, folder: &Path) {
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        match self.offline {
            true => Libraries::offline(folder),
            false => Libraries::online(folder, variables, |news| eprintln!("{news}")),
        }
        .install();
    }
}

/// The cache's folder, which is `usual` unless the user has moved it.
pub fn folder_or(usual: PathBuf) -> PathBuf {
    let moved = std::env::var_os(FOLDER_VARIABLE).filter(|it| !it.is_empty());
    moved.map_or(usual, PathBuf::from)
}
