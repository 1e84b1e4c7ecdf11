//! Packs the binary for a release, with its licences, its docs and its shell completions.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{site, tools};

const FOLDER: &str = "target/dist";
/// The `dist` profile would otherwise build among the archives.
const BUILD_FOLDER: &str = "target/dist-build";
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "oddforge.bash"),
    ("zsh", "_oddforge"),
    ("fish", "oddforge.fish"),
    ("powershell", "oddforge.ps1"),
];

/// Packs `binary`, or else a `dist` build, and gives the archive's path.
pub fn pack(sh: &Shell, binary: Option<&str>) -> Result<PathBuf> {
    if binary.is_none() {
        let build = tools::cargo(sh, "build --profile dist --locked --target-dir");
        build.arg(BUILD_FOLDER).env_remove("ODDFORGE_SITE").run()?;
    }
    let built = format!("{BUILD_FOLDER}/dist/oddforge{EXE_SUFFIX}");
    let binary = sh.current_dir().join(binary.unwrap_or(&built));
    let version = cmd!(sh, "{binary} --version").read()?.replace(' ', "-");
    let name = format!("{version}-{}", tools::host(sh)?);

    let scratch = sh.create_temp_dir()?;
    let (scratch, folder) = (scratch.path(), sh.create_dir(scratch.path().join(&name))?);
    sh.copy_file(&binary, folder.join(format!("oddforge{EXE_SUFFIX}")))?;
    for file in ["README.md", "CHANGELOG.md", "LICENSE"] {
        sh.copy_file(file, &folder)?;
    }
    // The docs link to the other two, and their examples read from them.
    for part in ["docs", "content", "supabase"] {
        site::copy(sh, part, &folder.join(part))?;
    }
    let licences = cmd!(sh, "{binary} licences").read()?;
    sh.write_file(folder.join("licences.txt"), licences + "\n")?;
    for (shell, file) in COMPLETIONS {
        let script = cmd!(sh, "{binary} completions {shell}").read()?;
        sh.write_file(folder.join("completions").join(file), script + "\n")?;
    }

    let ending = if cfg!(windows) { "zip" } else { "tar.gz" };
    let archive = sh.create_dir(FOLDER)?.join(format!("{name}.{ending}"));
    let tar = tar()?;
    cmd!(sh, "{tar} -acf {archive} -C {scratch} {name}").run()?;
    Ok(archive)
}

/// Unpacks an archive into an empty folder, and gives the path of its binary.
pub fn unpack(sh: &Shell, archive: &Path, folder: &Path) -> Result<PathBuf> {
    let tar = tar()?;
    cmd!(sh, "{tar} -xf {archive} -C {folder}").run()?;
    let inside = sh.read_dir(folder)?.pop().context("The archive is empty")?;
    Ok(inside.join(format!("oddforge{EXE_SUFFIX}")))
}

/// Windows' own tar writes zips, and Git's, which may come first on the path, does not.
fn tar() -> Result<PathBuf> {
    match std::env::var_os("SystemRoot") {
        Some(system) => Ok(Path::new(&system).join("System32/tar.exe")),
        None => which::which("tar").context("tar is missing"),
    }
}
