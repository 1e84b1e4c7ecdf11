//! `world battle`: a quest is fought in the ODD ARMS arena, by a bot or from a player's replay.

use std::path::{Path, PathBuf};

use arena::{Bot, Loadout, Outcome, Recorder, Replay, Setup, Skill, table};
use quest_battle::{Rejection, Verdict};
use serde_json::json;
use world::model::{Collection, Quest};
use world::{Edit, Reveal, World};

use super::campaign::RecordCounts;
use super::lookup;
use super::store::{self, LoreFiles};
use crate::arms::sim;
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
pub struct Battle {
    /// The world
    file: PathBuf,
    /// The quest, by its id or title
    #[arg(long, visible_alias = "missao", value_name = "ID")]
    quest: String,
    /// A player's replay of this quest, in place of a bot's battle
    #[arg(long, value_name = "FILE", conflicts_with = "BotOptions")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    bot: BotOptions,
    /// How a win ends the quest, numbered from 1 as in the gazetteer
    #[arg(long, visible_alias = "escolha", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    choice: u32,
    /// Where to write the world with the result. Without it, nothing is changed
    #[arg(long = "saida", visible_alias = "out", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Only print a link on the site at URL: to fight the quest, or to watch it once fought. With
    /// --saida, players then know the quest, and its deadline waits
    #[arg(long, value_name = "URL", value_parser = crate::public_url::parse, conflicts_with_all = ["replay", "choice", "BotOptions"])]
    link: Option<String>,
    #[command(flatten)]
    lore: LoreFiles,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct BotOptions {
    /// The same seed gives the same battle [default: a new one, which is printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = sim::parse_seed)]
    seed: Option<u64>,
    /// Who plays
    #[arg(
        long,
        value_name = "idle|novice|skilled|planner",
        default_value = "skilled"
    )]
    bot: String,
    /// The bot's hero
    #[arg(long, value_name = "ID", default_value = table().default_loadout.hero.as_str())]
    hero: String,
    /// The bot plays with this mod
    #[arg(long = "mod", value_name = "FILE")]
    modded: Option<PathBuf>,
    /// Also write the bot's replay to a file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl BotOptions {
    fn play(&self, quest: arena::Quest) -> Result<Replay, Failure> {
        let usual = &table().default_loadout;
        let mut setup = Setup::from(Loadout::new(&self.hero, &usual.returning, &usual.shooter)?);
        setup.modded = self.modded.as_deref().map(sim::read_mod).transpose()?;
        setup.quest = Some(quest);
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let replay = Bot::new(Skill::named(&self.bot)?, seed).record(Recorder::new(setup, seed));
        if let Some(path) = &self.record {
            sim::record(&replay, path)?;
        }
        Ok(replay)
    }
}

impl Battle {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let is_in_place = (self.out.as_ref()).is_some_and(|it| store::is_same_file(&self.file, it));
        let (mut world, locked) = store::open_locked_if(is_in_place, &self.file, &lore)?;
        let row = lookup::row(&world, Collection::Quests, "quest", &self.quest)?;
        let id = world.quests[row].id.to_string();
        if let Some(site) = &self.link {
            let link = format!("{site}arms/#{}", quest_battle::fragment(&world, &id)?);
            crate::public_url::warn_if_a_page(site);
            if let Some(out) = &self.out {
                let what = Reveal::Sent(id.clone().into());
                let world = store::edited(world, &lore, Edit::Reveal { what })?;
                store::save_as(&world, locked, out)?;
            }
            return match self.json {
                true => output::json(&json!({ "quest": id, "link": link })),
                false => say(link),
            };
        }
        let (verdict, seed) = self.fight(&world, &id)?;
        let counts_before = RecordCounts::of(&world);
        if verdict.result.outcome == Outcome::Won && !self.json {
            list_choices(&world.quests[row], self.choice);
        }
        let edit = verdict.edit(self.choice - 1);
        world = store::edited(world, &lore, edit)?;
        if let Some(out) = &self.out {
            store::save_as(&world, locked, out)?;
        }
        if self.json {
            let mut report = json!(verdict.result);
            report["quest"] = id.into();
            report["seed"] = seed.into();
            report["state"] = json!(world.quests[row].state);
            report["mechanics"] = json!(verdict.mechanics);
            output::json(&report)?;
        } else {
            for mechanic in &verdict.mechanics {
                say(format_args!("Mod, {}: {}", mechanic.name, mechanic.says))?;
            }
            counts_before.print_new_records(&world, &lore)?;
            say(format_args!(
                "Seed {seed}, digest {}",
                verdict.result.digest
            ))?;
        }
        if self.out.is_none() {
            eprintln!("The world is unchanged. Add --saida FILE to keep this result.");
        }
        Ok(())
    }

    fn fight(&self, world: &World, id: &str) -> Result<(Verdict, u64), Failure> {
        let played = match &self.replay {
            Some(path) => read_replay(path)?,
            None => self.bot.play(quest_battle::battle_for(world, id)?)?,
        };
        let name = self.replay.as_deref().unwrap_or(Path::new("the battle"));
        let verdict =
            quest_battle::judge(world, Some(id), &played).map_err(|it| refuse(name, it))?;
        Ok((verdict, played.seed()))
    }
}

fn list_choices(quest: &Quest, taken: u32) {
    if quest.choices.len() > 1 {
        eprintln!("A win allows these endings:");
        for (number, ending) in (1..).zip(&quest.choices) {
            let mark = if number == taken { " (taken)" } else { "" };
            eprintln!("  --choice {number}: {}{mark}", ending.choice);
        }
    }
}

fn read_replay(path: &Path) -> Result<Replay, Failure> {
    let text = files::read_text(path, Replay::LIMIT_MB)?;
    Replay::from_json(&text).map_err(|error| refuse(path, error.into()))
}

fn refuse(name: &Path, rejection: Rejection) -> Failure {
    let name = name.display();
    match rejection {
        Rejection::Untrue(why) => Failure::Check(format!("{name} does not verify: {why}")),
        Rejection::Unfit(why) => Failure::Unusable(format!("cannot use {name}: {why}")),
    }
}
