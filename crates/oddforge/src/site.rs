//! The static site inside the binary, and `oddforge site`, which writes it out.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use crate::failure::Failure;
use crate::output::say;

static EMBEDDED: Dir = include_dir!("$OUT_DIR/site");

/// The site's files, by their `/`-separated path from its root.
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
}

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write. Other files in it are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let site = Site::embedded();
    for (path, bytes) in &site.files {
        files::write(&args.out.join(path), bytes)?;
    }
    say(format!(
        "Wrote {} files to {}.",
        site.files.len(),
        args.out.display()
    ))
}
