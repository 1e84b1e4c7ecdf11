//! The study of the composer: grows many lineages, then writes tables and plots of them.

#![allow(
    clippy::disallowed_methods,
    reason = "it writes only what it generates"
)]

mod cell;
mod interval;
mod plots;
mod tables;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;

use cell::{ARMS, Browser, Cell, GENRES};

/// Each generation is saved as it ends, so a study that is stopped carries on from there.
#[derive(Parser)]
struct Options {
    /// Where lineages are kept. Empty it after changing the composer, the bots or a game.
    #[arg(long, default_value = "target/study")]
    out: PathBuf,
    /// How many seeds each genre is grown from.
    #[arg(long, default_value_t = 5)]
    seeds: u64,
    #[arg(long, default_value_t = 1)]
    first_seed: u64,
    /// Only these, by name. Any base game's name will do.
    #[arg(long, value_delimiter = ',', default_values = GENRES)]
    genres: Vec<String>,
    /// Only these.
    #[arg(long, value_delimiter = ',', value_parser = ARMS.map(|it| it.name))]
    arms: Vec<String>,
    /// The built player page. With it, the first arm's pages are checked in a browser.
    #[arg(long, requires = "oddforge")]
    player: Option<PathBuf>,
    /// The binary that checks them.
    #[arg(long, requires = "player")]
    oddforge: Option<PathBuf>,
    /// The page whose tables to rewrite. Its plots go beside it. Without it, tables are printed.
    #[arg(long)]
    report: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let browser = options.player.zip(options.oddforge);
    let browser = browser.map(|(player, binary)| Browser::new(&player, binary));
    let browser = browser.transpose()?;
    let arms = (ARMS.iter())
        .filter(|arm| options.arms.is_empty() || options.arms.iter().any(|it| it == arm.name));
    let mut cells = Vec::new();
    for arm in arms {
        for seed in options.first_seed..options.first_seed + options.seeds {
            for genre in &options.genres {
                let mut cell = Cell::grown(arm, genre, seed, &options.out)?;
                if let Some(browser) = browser.as_ref().filter(|_| arm.name == ARMS[0].name) {
                    cell.check(browser, &options.out)?;
                }
                cells.push(cell);
            }
        }
    }
    let tables = tables::all(&cells, &options.genres);
    let Some(page) = options.report else {
        tables.iter().for_each(|(_, table)| println!("{table}"));
        return Ok(());
    };
    let mut text = std::fs::read_to_string(&page).with_context(|| page.display().to_string())?;
    for (name, table) in tables {
        let (open, close) = (format!("<!-- {name} -->\n"), "<!-- end -->");
        let place = (text.split_once(&open))
            .and_then(|(before, rest)| Some((before, rest.split_once(close)?.1)));
        let (before, after) = place.with_context(|| format!("the page lacks {open}"))?;
        text = format!("{before}{open}{table}{close}{after}");
    }
    for (name, svg) in plots::all(&cells, &options.genres) {
        files::overwrite(&page.with_file_name(format!("../pictures/{name}.svg")), svg)?;
    }
    Ok(files::overwrite(&page, text)?)
}
