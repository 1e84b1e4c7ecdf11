//! `oddforge world` itself: the flags of the brief.

use std::path::{Path, PathBuf};

use serde_json::json;
use world::{Counts, Language, Lore, Recipe, World};

use super::campaign::RecordCounts;
use super::idea::IdeaFlags;
use super::store::{self, LoreFiles, Start};
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Forge {
    /// The same seed and counts give the same world [default: a new one, which is recorded]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    seed: Option<u64>,
    /// Kingdoms [default: 4]
    #[arg(long, visible_alias = "kingdoms", value_name = "N", value_parser = whole::<u32>)]
    reinos: Option<u32>,
    /// Cities in each kingdom [default: 3]
    #[arg(long, visible_alias = "cities", value_name = "N", value_parser = whole::<u32>)]
    cidades: Option<u32>,
    /// NPCs in each city [default: 4]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    npcs: Option<u32>,
    /// Quests [default: 8]
    #[arg(long, visible_alias = "quests", value_name = "N", value_parser = whole::<u32>)]
    missoes: Option<u32>,
    /// Events under way at the start [default: 6]
    #[arg(long, visible_alias = "events", value_name = "N", value_parser = whole::<u32>)]
    eventos: Option<u32>,
    /// Turns to play before writing. A turn is a week
    #[arg(long, visible_alias = "turns", value_name = "N", default_value_t = 0, value_parser = whole::<u32>)]
    avancar_turnos: u32,
    /// Where to write the world. A file already there is kept as FILE.bak
    #[arg(
        long,
        visible_alias = "out",
        value_name = "FILE",
        default_value = "mundo.json"
    )]
    saida: PathBuf,
    /// Continue this world, ours or from WorldForge 1.2, or people this JSON export of Azgaar's
    #[arg(long, visible_alias = "in", value_name = "FILE")]
    entrada: Option<PathBuf>,
    /// Forge only land, for a campaign that you will import or pin
    #[arg(long, visible_alias = "blank", conflicts_with = "entrada")]
    vazio: bool,
    /// The language of the prose [default: the system's]
    #[arg(long, visible_alias = "lang", value_name = "pt-BR|en")]
    idioma: Option<Language>,
    #[command(flatten)]
    lore: LoreFiles,
    /// Check that this program works, and write no world
    #[arg(long, visible_alias = "self-test")]
    testar: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    idea: IdeaFlags,
}

fn whole<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    let digits = !text.trim().is_empty() && text.trim().bytes().all(|byte| byte.is_ascii_digit());
    let wanted = if digits {
        "that is far over the limit; give a smaller number"
    } else {
        "give a whole number that is not negative"
    };
    text.trim().parse().map_err(|_| wanted)
}

impl Forge {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        if self.testar {
            return super::check::self_test(&lore, self.json);
        }
        self.idea.idea().premise.check(&lore)?;
        let recipe = || self.recipe(Counts::default(), None);
        let (mut world, locked) = match &self.entrada {
            Some(path) => match store::start(path, &self.saida)? {
                (Start::World(world), locked) => (self.continued(*world, path)?, locked),
                (Start::Azgaar(export), _) => (self.forge_from_azgaar(&export, path, &lore)?, None),
            },
            None if self.vazio => (world::blank(&recipe()?, &lore)?, None),
            None => (world::forge(&recipe()?, &lore)?, None),
        };
        let counts_before = RecordCounts::of(&world);
        world::advance(&mut world, &lore, self.avancar_turnos)?;
        if self.entrada.is_none() && self.avancar_turnos == 0 {
            store::save_unplayed(&world, &self.saida)?;
        } else {
            store::save_as(&world, locked, &self.saida)?;
        }
        if !self.json {
            counts_before.print_new_records(&world, &lore)?;
            if self.entrada.is_some() && world.lacks_antagonists() {
                output::say(super::schemes::offer(&self.saida))?;
            }
        }
        self.report(&world)
    }

    fn language(&self) -> Language {
        let locale = || sys_locale::get_locale()?.parse().ok();
        self.idioma.or_else(locale).unwrap_or(Language::English)
    }

    /// The flags, with `usual` counts and a `seed` for those that are left out.
    fn recipe(&self, usual: Counts, seed: Option<u64>) -> Result<Recipe, Failure> {
        let counts = Counts {
            kingdoms: self.reinos.unwrap_or(usual.kingdoms),
            cities: self.cidades.unwrap_or(usual.cities),
            npcs: self.npcs.unwrap_or(usual.npcs),
            quests: self.missoes.unwrap_or(usual.quests),
            events: self.eventos.unwrap_or(usual.events),
        };
        counts.check(self.avancar_turnos)?;
        Ok(Recipe {
            seed: self.seed.or(seed).unwrap_or_else(crate::seed::fresh),
            counts,
            idea: self.idea.idea(),
            language: self.language(),
            forged_at: jiff::Timestamp::now()
                .strftime("%Y-%m-%dT%H:%M:%S+00:00")
                .to_string(),
        })
    }

    fn forge_from_azgaar(&self, export: &str, path: &Path, lore: &Lore) -> Result<World, Failure> {
        if self.reinos.or(self.cidades).is_some() {
            return Err(Failure::Unusable(format!(
                "--reinos and --cidades contradict --entrada: {} has its own states and burgs. Leave them out.",
                path.display()
            )));
        }
        if let Some(flag) = self.idea.land_flag() {
            return Err(Failure::Unusable(format!(
                "{flag} contradicts --entrada: {} has its own land. Leave out {flag}.",
                path.display()
            )));
        }
        let map = exchange::azgaar::read(export, self.language());
        let map = map.map_err(|cause| store::unusable(path, &cause))?;
        let world =
            world::outline::forge_on(&map.outline, &self.recipe(map.counts, map.seed)?, lore)?;
        eprintln!("{}", map.report.join("\n"));
        Ok(world)
    }

    fn continued(&self, mut world: World, path: &Path) -> Result<World, Failure> {
        let counts = [
            ("--reinos", self.reinos),
            ("--cidades", self.cidades),
            ("--npcs", self.npcs),
            ("--missoes", self.missoes),
            ("--eventos", self.eventos),
        ];
        let contradiction = if let Some((flag, _)) = counts.iter().find(|count| count.1.is_some()) {
            Some((*flag, "already has its own counts".into()))
        } else if let Some(flag) = self.idea.any_flag() {
            Some((flag, "is already forged".into()))
        } else if let Some(own) = world
            .seed()
            .filter(|&own| self.seed.is_some_and(|asked| asked != own))
        {
            Some(("--seed", format!("has the seed {own}")))
        } else {
            let own = world.language();
            self.idioma
                .filter(|&asked| asked != own)
                .map(|_| ("--idioma", format!("is written in {}", own.tag())))
        };
        if let Some((flag, fact)) = contradiction {
            let path = path.display();
            return Err(Failure::Unusable(format!(
                "{flag} contradicts --entrada: {path} {fact}. Leave out {flag}, or leave out --entrada to forge a new world."
            )));
        }
        if world.seed().is_none() {
            world.metadata.adopted_seed = self.seed;
        }
        Ok(world)
    }

    fn report(&self, world: &World) -> Result<(), Failure> {
        let (name, seed, turn) = (&world.metadata.name, world.seed(), world.turn());
        let counts = [
            ("kingdoms", world.kingdoms.len()),
            ("cities", world.cities.len()),
            ("npcs", world.npcs.len()),
            ("monsters", world.monsters.len()),
            ("quests", world.quests.len()),
            ("relations", world.relations.len()),
            ("events", world.events.len()),
        ];
        let file = self.saida.display().to_string();
        let date = world.date_of_day(world.day().into());
        if self.json {
            let counts: serde_json::Map<_, _> = counts
                .iter()
                .map(|&(key, count)| (key.into(), count.into()))
                .collect();
            return output::json(
                &json!({ "file": file, "name": name, "seed": seed, "turn": turn, "date": date, "counts": counts }),
            );
        }
        let counts = counts
            .map(|(what, count)| format!("{what} {count}"))
            .join(", ");
        output::say(format_args!(
            "Wrote {file}: {name} (seed {}, turn {turn}, {date})\n  {counts}",
            seed.unwrap_or_default()
        ))
    }
}
