//! `world prepare`: the pack for an evening of play.

use std::path::PathBuf;

use evening::{EveningOrder, SectionKind};
use serde_json::json;
use world::model::{CityId, Collection};
use world::{Lore, World};

use super::export::Target;
use super::lookup;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rules {
    /// Numbers that suit fifth edition
    #[value(name = "5e")]
    Fifth,
    /// WorldForge's own system-neutral numbers
    #[value(alias = "proprias")]
    Own,
}

#[derive(clap::Args)]
pub struct Prepare {
    /// The world. It keeps the evening, its map and any quests that are added, and FILE.bak is how
    /// it was. With --player it is not changed
    file: PathBuf,
    /// Where the party is, by name or id. It is put there [default: where it is]
    #[arg(long, visible_alias = "cidade")]
    city: Option<String>,
    /// The heroes' level, from 1 to 20 [default: the party's, or the last evening's]
    #[arg(long, visible_alias = "nivel", value_name = "N")]
    level: Option<u32>,
    /// How many heroes there are, from 1 to 8 [default: the party's, or the last evening's, or 4]
    #[arg(long, visible_alias = "herois", value_name = "N")]
    heroes: Option<u32>,
    /// The quest to be mapped, by title or id [default: one at a lair that suits the party]
    #[arg(long, visible_alias = "missao")]
    quest: Option<String>,
    /// Whose numbers to print [default: the last evening's, or 5e]
    #[arg(long, visible_alias = "regras", ignore_case = true)]
    rules: Option<Rules>,
    /// Each number gives another opening scene and journey
    #[arg(long, visible_alias = "variante", value_name = "N")]
    variant: Option<u32>,
    /// The page to write, to print from a browser
    #[arg(long, visible_alias = "saida", value_name = "PACK.html")]
    out: PathBuf,
    /// Write what the players know instead: the recap, their notices, people and maps
    #[arg(long, visible_alias = "jogador")]
    player: bool,
    /// Draw it for a printer with no colour
    #[arg(long, visible_alias = "preto-e-branco")]
    black_and_white: bool,
    /// Print the pack's contents as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

/// The id of the record of `list` that `asked` names, if anything was asked.
pub fn id_of<Id: From<String>>(
    world: &World,
    (list, what): (Collection, &str),
    asked: Option<&str>,
) -> Result<Option<Id>, Failure> {
    let found = asked
        .map(|it| lookup::record(world, &[list], what, it))
        .transpose()?;
    Ok(found.map(|(list, row)| world.record(list, row).id().to_owned().into()))
}

impl Prepare {
    pub fn run(self) -> Result<(), Failure> {
        let target = Target::checked(&self.file, &self.out, self.player)?;
        let lore = self.lore.load()?;
        let (world, locked) = store::open_locked_if(!self.player, &self.file, &lore)?;
        let order = EveningOrder {
            city: id_of(&world, (Collection::Cities, "city"), self.city.as_deref())?,
            quest: id_of(&world, (Collection::Quests, "quest"), self.quest.as_deref())?,
            level: self.level,
            heroes: self.heroes,
            own_rules: self.rules.map(|it| it == Rules::Own),
            variant: self.variant,
        };
        let Some(locked) = locked else {
            evening::settings(&world, &order, None)?;
            return self.for_players(&world, &lore, order.city.as_ref(), &target);
        };
        let edit = evening::prepare(&world, &lore, &order)?;
        let prepared = store::edited(world.clone(), &lore, edit)?;
        // A pack that cannot be written leaves the world as it was.
        target.write(evening::print(&prepared, &lore, self.black_and_white)?.as_bytes())?;
        locked.save(&prepared)?;
        let pack = evening::pack(&prepared, &lore)?.expect("it has just been printed");
        if self.json {
            return output::json(&json!({ "out": self.out, "pack": pack }));
        }
        say(format_args!("{}\n{}", pack.title, pack.subtitle))?;
        let hooks = pack
            .sections
            .iter()
            .filter(|it| it.kind == SectionKind::Hooks);
        for (hook, id) in hooks.flat_map(|it| &it.topics).zip(&pack.evening.quests) {
            let added = if world.quests.get(id).is_none() {
                ", new"
            } else {
                ""
            };
            say(format_args!(
                "  {}. {} ({id}{added})",
                hook.mark, hook.title
            ))?;
        }
        target.report()
    }

    fn for_players(
        &self,
        world: &World,
        lore: &Lore,
        city: Option<&CityId>,
        target: &Target,
    ) -> Result<(), Failure> {
        target.write(
            evening::print_for_players(world, lore, city, self.black_and_white)?.as_bytes(),
        )?;
        match self.json {
            true => output::json(&json!({ "out": self.out })),
            false => target.report(),
        }
    }
}
