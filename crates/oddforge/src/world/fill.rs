//! `world fill`: adds what a world lacks for play, around the records that it has.

use std::path::PathBuf;

use world::fill::{Filling, Listed};
use world::{Edit, Language, Lore};

use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
pub struct Fill {
    /// The world
    file: PathBuf,
    /// Make the additions. The world as it was is kept as FILE.bak
    #[arg(long, visible_alias = "aplicar")]
    apply: bool,
    /// Print the additions as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

impl Fill {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let (world, locked) = store::open_locked_if(self.apply, &self.file, &lore)?;
        let (filled, _) = world.after(&lore, Edit::Fill)?;
        let filling = Filling::between(&world, &filled);
        match self.json {
            true => output::json(&filling)?,
            false => {
                show("To add", &filling.added, &lore)?;
                show("Tied to your own", &filling.used, &lore)?;
                show(
                    "Left alone, since hidden, locked or in ruins",
                    &filling.left_alone,
                    &lore,
                )?;
            }
        }
        match locked {
            _ if filling.added.is_empty() => eprintln!("There is nothing to add."),
            Some(locked) => {
                locked.save(&filled)?;
                let file = self.file.display();
                eprintln!("Added. `oddforge world undo {file}` takes it back.");
            }
            None => eprintln!("Nothing has changed yet. Add --apply to add this."),
        }
        Ok(())
    }
}

fn show(title: &str, lists: &[Listed], lore: &Lore) -> Result<(), Failure> {
    if !lists.is_empty() {
        say(format_args!("{title}:"))?;
    }
    for Listed { list, count, names } in lists {
        let list = lore.word(Language::English, list.key());
        let more = if *count > names.len() { "…" } else { "" };
        match names.is_empty() {
            true => say(format_args!("  {list} ({count})"))?,
            false => say(format_args!(
                "  {list} ({count}): {}{more}",
                names.join(", ")
            ))?,
        }
    }
    Ok(())
}
