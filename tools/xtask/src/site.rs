//! Builds the static site that the binary embeds, or serves its sources with hot reload.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::Shell;

use crate::{bindings, licences, stamp, tools};

const OUTPUT: &str = "web/generated/site";

/// How far the WebAssembly is optimised.
#[derive(Clone, Copy)]
pub enum Build {
    Quick,
    /// Smaller and faster, for a release or a host. It takes minutes longer.
    Dist,
}

pub fn build(sh: &Shell, build: Build, copy_to: Option<&Path>) -> Result<()> {
    generate(sh, build)?;
    stamp::unless_fresh(sh, "web/generated/site.stamp", &sources(sh)?, || {
        Ok(tools::script(sh, "build")?.run()?)
    })?;
    copy_to.map_or(Ok(()), |folder| copy(sh, OUTPUT, folder))
}

pub fn develop(sh: &Shell) -> Result<()> {
    generate(sh, Build::Quick)?;
    Ok(tools::script(sh, "dev")?.run()?)
}

/// Everything that the pages import and that is not in git.
fn generate(sh: &Shell, build: Build) -> Result<()> {
    tools::packages(sh)?;
    licences::write(sh)?;
    models(sh)?;
    bindings::wasm(sh, build)
}

/// Meshes both sets of ODD ARMS models.
pub fn models(sh: &Shell) -> Result<()> {
    const MODELS: &str = "web/generated/public/arms/models";
    let inputs = ["crates/arms/toys/Cargo.toml", "crates/arms/toys/src"];
    stamp::unless_fresh(sh, "web/generated/models.stamp", &inputs, || {
        tools::cpp_compiler()?;
        sh.remove_path(MODELS)?;
        Ok(mesher(sh).arg(MODELS).run()?)
    })
}

pub fn mesher(sh: &Shell) -> xshell::Cmd<'_> {
    tools::cargo(sh, "run --package toys --profile xtask --")
}

fn sources(sh: &Shell) -> Result<Vec<PathBuf>> {
    let unused = ["node_modules", "generated", "tests", "test-results"];
    let mut sources = sh.read_dir("web")?;
    sources.retain(|path| !unused.iter().any(|name| path.ends_with(name)));
    sources.extend(["content", "web/generated/wasm", "web/generated/public"].map(PathBuf::from));
    Ok(sources)
}

/// Copies all that is in the folder `from` into `to`.
pub fn copy(sh: &Shell, from: &str, to: &Path) -> Result<()> {
    let from = sh.current_dir().join(from);
    for entry in WalkDir::new(&from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(&from)?);
        if entry.file_type().is_dir() {
            sh.create_dir(copy)?;
        } else {
            sh.copy_file(entry.path(), copy)?;
        }
    }
    Ok(())
}
