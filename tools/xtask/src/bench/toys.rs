//! The ODD ARMS models: the time to mesh them all, and the detailed set's size.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use bench::Row;
use xshell::Shell;

use crate::site;

pub fn run(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    // One slot first, so that building the mesher is not timed.
    site::mesher(sh).arg(scratch.path()).arg("hero:cat").run()?;
    let start = Instant::now();
    site::mesher(sh).arg(scratch.path()).run()?;
    let seconds = start.elapsed().as_secs_f64();
    Row::at_most(60.0, "s", "Meshing both sets", seconds).report();

    let megabytes = |folder: &Path| -> Result<f64> {
        let sizes = sh
            .read_dir(folder)?
            .into_iter()
            .map(|it| Ok(it.metadata()?.len()));
        Ok(sizes.sum::<Result<u64>>()? as f64 / 1e6)
    };
    let [sculpt, simple] = ["sculpt", "simple"].map(|set| megabytes(&scratch.path().join(set)));
    Row::at_most(5.0, "MB", "Sculpt3D, all files", sculpt?)
        .beside(format!("Simple3D: {:.2} MB", simple?))
        .report();
    Ok(())
}
