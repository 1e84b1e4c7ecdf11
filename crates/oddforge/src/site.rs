//! The static site inside the binary, and `oddforge site`, which writes it out.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use files::Sharing;
use include_dir::{Dir, include_dir};

use crate::failure::Failure;
use crate::output::say;
use crate::{exports, own_models, public_url};

/// Whoever hosts the site fills these in, so a later copy of the site leaves them alone.
const HOST_SETTINGS: [&str; 3] = ["world/cloud-config.js", public_url::FILE, NO_JEKYLL];
const NO_JEKYLL: &str = ".nojekyll";
/// Marks a folder as a copy of the site.
const MARK: &str = "arms/app.webmanifest";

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

    /// A file that every whole build has.
    pub fn text(&self, path: &str) -> Result<Cow<'_, str>, Failure> {
        let missing = format!("this build has no {path}. Build again without ODDFORGE_SITE=keep.");
        let bytes = self.file(path).ok_or(Failure::Unusable(missing))?;
        Ok(String::from_utf8_lossy(bytes))
    }

    pub fn replace(&mut self, path: String, bytes: Vec<u8>) {
        self.files.insert(path, Cow::Owned(bytes));
    }

    /// Writes what is under `prefix` into `folder`, and says how many files that was.
    pub fn write(&self, prefix: &str, folder: &Path) -> Result<usize, Failure> {
        let mut chosen: Vec<_> = (self.files.iter())
            .filter_map(|(path, bytes)| Some((path.strip_prefix(prefix)?, bytes)))
            .collect();
        // If this is cut short, the folder is known as ours, and nothing names a file that it lacks.
        let names_others = |path: &str| {
            let endings = ["index.html", "offline.js", "manifest.json"];
            endings.iter().any(|it| path.ends_with(it))
        };
        chosen.sort_by_key(|&(path, _)| (path != MARK, names_others(path)));
        let files = chosen.iter().map(|(path, bytes)| (*path, &bytes[..]));
        exports::write_folder(folder, "the site", Sharing::WithOthers, files)?;
        Ok(chosen.len())
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write, in which other files are left alone, or a .zip for itch.io
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    models: own_models::Args,
    #[command(flatten)]
    public_url: public_url::Args,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut site = args.models.site()?;
    let out = &args.out;
    let is_zip = (out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    let count = if is_zip && !out.is_dir() {
        args.public_url.write_into(&mut site);
        exports::write_file(out, "the site", files::zip(&site.files))?;
        site.files.len()
    } else {
        // Without it, GitHub Pages would pass the files through Jekyll, which drops some.
        site.replace(NO_JEKYLL.into(), Vec::new());
        let is_theirs = |path: &str| HOST_SETTINGS.contains(&path) && out.join(path).exists();
        site.files.retain(|path, _| !is_theirs(path));
        if out.join(MARK).exists() {
            eprintln!("Updating the site that is there, and keeping its settings files.");
        }
        args.public_url.write_into(&mut site);
        let mut targets = site.files.keys().map(|path| out.join(path));
        if !out.join(MARK).exists()
            && let Some(theirs) = targets.find(|path| path.exists())
        {
            return Err(Failure::Unusable(format!(
                "{} is not Oddforge's, and the site would replace it. Choose another folder.",
                theirs.display()
            )));
        }
        site.write("", out)?
    };
    say(format!("Wrote {count} files to {}.", out.display()))
}

pub fn licences() -> Result<(), Failure> {
    say(Site::embedded().text("licences.txt")?.trim_end())
}
