//! Grows the studio's example lineages, one for each of the paper's four genres.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

/// The file's name in `content/examples`, its prompt and its seed.
const EXAMPLES: [(&str, &str, &str); 4] = [
    ("flyer", "Flappy Bird", "1"),
    ("platformer", "Fireboy and Watergirl", "1"),
    ("glass", "Happy Glass", "1"),
    ("defence", "Plants vs. Zombies", "1"),
];

pub fn run(sh: &Shell, only: Option<&str>) -> Result<()> {
    let names = EXAMPLES.map(|it| it.0);
    ensure!(
        only.is_none_or(|only| names.contains(&only)),
        "No such example. These exist: {}.",
        names.join(", ")
    );
    // Cargo runs once, since each file that is written would have it build the site again.
    tools::cargo(sh, "build").run()?;
    let binary = sh.current_dir().join("target/debug/oddforge");
    for (name, prompt, seed) in EXAMPLES {
        if only.is_some_and(|only| only != name) {
            continue;
        }
        // A store of its own, so that it depends on the shipped archive alone.
        let folder = sh.create_temp_dir()?;
        let store = folder.path();
        cmd!(sh, "{binary} evolve {prompt} --seed {seed} --store {store}").run()?;
        let listed = cmd!(sh, "{binary} evolve list --store {store}").read()?;
        let row = listed.lines().nth(1).and_then(|it| it.split(' ').next());
        let id = row.context("The run stored no lineage.")?;
        let out = format!("content/examples/{name}.json");
        cmd!(
            sh,
            "{binary} evolve export {id} --out {out} --store {store}"
        )
        .run()?;
    }
    Ok(())
}
