//! The study: grows many lineages, and then writes tables of them.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cell::{ARMS, Browser, Cell};
use crate::tables;

const BASES: [&str; 6] = [
    "flyer",
    "platformer",
    "glass",
    "defence",
    "breaker",
    "shooter",
];

/// Each generation is saved as it ends, so a study that is stopped carries on from there.
#[derive(clap::Args)]
pub struct Options {
    /// Where lineages are kept. Empty it after changing the composer, the bots or a game.
    #[arg(long, default_value = "target/study")]
    out: PathBuf,
    /// How many seeds each base is grown from.
    #[arg(long, default_value_t = 3)]
    seeds: u64,
    #[arg(long, default_value_t = 101)]
    first_seed: u64,
    /// Files' names in `content/games`, or `arena`. The long lineages are grown from the first.
    #[arg(long, value_delimiter = ',', default_values = BASES)]
    bases: Vec<String>,
    /// Only these.
    #[arg(long, value_delimiter = ',', value_parser = ARMS.map(|it| it.name))]
    arms: Vec<String>,
    /// The built player page. With it, each lineage's last page is checked in a browser.
    #[arg(long, requires = "oddforge")]
    player: Option<PathBuf>,
    /// The binary that checks them.
    #[arg(long, requires = "player")]
    oddforge: Option<PathBuf>,
    /// The page whose tables to rewrite. Without it, they are printed.
    #[arg(long)]
    report: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let browser = options.player.as_ref().zip(options.oddforge.clone());
    let browser = browser
        .map(|(player, binary)| Browser::new(player, binary))
        .transpose()?;
    let arms = (ARMS.iter())
        .filter(|arm| options.arms.is_empty() || options.arms.iter().any(|it| it == arm.name));
    let (archive, mut cells) = (crate::archive()?, Vec::new());
    for arm in arms {
        let is_default = arm.name == ARMS[0].name;
        for seed in options.first_seed..options.first_seed + options.seeds {
            for base in options
                .bases
                .iter()
                .take(if is_default { usize::MAX } else { 1 })
            {
                let mut cell = Cell::grown(arm, base, seed, &archive, &options.out)?;
                if let Some(browser) = browser.as_ref().filter(|_| is_default) {
                    cell.check(browser, &options.out)?;
                }
                cells.push(cell);
            }
        }
    }
    let tables = tables::all(&cells, &options.bases);
    let Some(page) = &options.report else {
        tables.iter().for_each(|(_, table)| println!("{table}"));
        return Ok(());
    };
    let mut text = std::fs::read_to_string(page).with_context(|| page.display().to_string())?;
    for (name, table) in tables {
        let (open, close) = (format!("<!-- {name} -->\n"), "<!-- end -->");
        let place = (text.split_once(&open))
            .and_then(|(before, rest)| Some((before, rest.split_once(close)?.1)));
        let (before, after) = place.with_context(|| format!("the page lacks {open}"))?;
        text = format!("{before}{open}{table}{close}{after}");
    }
    Ok(files::overwrite(page, text)?)
}
