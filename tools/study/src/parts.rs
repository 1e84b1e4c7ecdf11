//! Tries the archive's parts together in one game, and prints how each recipe fares.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use composer::{Surveyed, survey};

#[derive(clap::Args)]
pub struct Options {
    /// A file's name in `content/games`, or `arena`.
    base: String,
    /// Only recipes that have one of these. `veil+phase` is both.
    only: Vec<String>,
    /// How many costs to try with each pressure and answer.
    #[arg(long, default_value_t = 1)]
    costs: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Only draft and check the recipes.
    #[arg(long)]
    no_play: bool,
    /// A folder to write each tuned game into.
    #[arg(long)]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut counts = BTreeMap::new();
    let wanted = |ingredients: &[String]| {
        let has = |names: &String| {
            names
                .split('+')
                .all(|name| ingredients.iter().any(|it| it == name))
        };
        (options.only.is_empty() || options.only.iter().any(has)) && {
            let count = counts.entry(ingredients[..3].to_vec()).or_insert(0);
            *count += 1;
            *count <= options.costs
        }
    };
    println!(
        "recipe, family, result, strength, [progress, lead over never, always, old habits], seconds"
    );
    let (mut clock, mut files) = (Instant::now(), Vec::new());
    let report = |it: Surveyed| {
        let seconds = std::mem::replace(&mut clock, Instant::now())
            .elapsed()
            .as_secs_f32();
        let (name, family) = (
            it.ingredients[1..].join("+"),
            it.family.map(|it| format!("{it:?}")),
        );
        let result = it.failure.map_or("ok".into(), |it| format!("{it:?}"));
        println!(
            "{name:38} {:10} {result:15} {:.2} {:.2?} {seconds:.1}",
            family.unwrap_or_default(),
            it.strength,
            it.shares
        );
        files.extend(it.design.map(|it| (name, it.print())));
    };
    survey(
        &crate::archive()?,
        crate::base_game(&options.base)?,
        options.seed,
        !options.no_play,
        wanted,
        report,
    );
    for (folder, (name, rules)) in options
        .out
        .iter()
        .flat_map(|it| files.iter().map(move |file| (it, file)))
    {
        files::overwrite(&folder.join(format!("{name}.rules")), rules)?;
    }
    Ok(())
}
