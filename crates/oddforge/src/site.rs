//! The static site inside the binary, and `oddforge site`, which writes it out.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::failure::Failure;
use crate::output::say;
use crate::own_models;

/// Whoever hosts the site fills this in, so a later copy of the site leaves it alone.
const HOST_SETTINGS: &str = "world/cloud-config.js";

static EMBEDDED: Dir = include_dir!("$OUT_DIR/site");

/// The site's files, by their `/`-separated path from its root.
#[derive(Clone)]
pub struct Site {
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Site {
    pub fn embedded() -> Self {
        let mut files = BTreeMap::new();
        let mut folders = vec![&EMBEDDED];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let path = file.path().to_string_lossy().replace('\\', "/");
                files.insert(path, Cow::Borrowed(file.contents()));
            }
        }
        Self { files }
    }

    pub fn file(&self, path: &str) -> Option<&Cow<'static, [u8]>> {
        self.files.get(path)
    }

    pub fn replace(&mut self, path: String, bytes: Vec<u8>) {
        self.files.insert(path, Cow::Owned(bytes));
    }

    /// Writes what is under `prefix` into `folder`, and says how many files that was.
    pub fn write(&self, prefix: &str, folder: &Path) -> Result<usize, Failure> {
        let mut count = 0;
        for (path, bytes) in &self.files {
            if let Some(path) = path.strip_prefix(prefix) {
                files::write(&folder.join(path), bytes)?;
                count += 1;
            }
        }
        Ok(count)
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write. Other files in it are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    models: own_models::Args,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut site = args.models.site()?;
    if args.out.join(HOST_SETTINGS).exists() {
        site.files.remove(HOST_SETTINGS);
    }
    let is_earlier_copy = args.out.join("arms/app.webmanifest").exists();
    let mut targets = site.files.keys().map(|path| args.out.join(path));
    if !is_earlier_copy && let Some(theirs) = targets.find(|path| path.exists()) {
        return Err(Failure::Unusable(format!(
            "{} is not Oddforge's, and the site would replace it. Choose another folder.",
            theirs.display()
        )));
    }
    let count = site.write("", &args.out)?;
    say(format!("Wrote {count} files to {}.", args.out.display()))
}
