//! `world odds` and `world fight`: how hard an encounter is, and fighting it.

use std::path::PathBuf;

use party::{Act, Encounter, FoeGroup, Odds, Order, Plan, Report};
use serde_json::json;
use world::model::{Collection, fold};
use world::{Lore, World};

use super::{lookup, store};
use crate::failure::Failure;
use crate::output::{self, say};

const STEP_HELP: &str = "Enter plays a round, \"all\" the rest, and \"flee\" retreats. \
    Give orders as HERO, MOVE[, TARGET], with ; between them. A move may also be attack or guard.";

#[derive(clap::Args)]
struct EncounterOptions {
    /// The quest whose monsters to face, by its id or title
    #[arg(long, visible_alias = "missao", value_name = "ID")]
    quest: Option<String>,
    /// Monsters to face in place of the quest's: NAME, NAME:3 or NAME:chief. May be repeated
    #[arg(long, visible_alias = "inimigo", value_name = "NAME[:N]")]
    foe: Vec<String>,
    /// The party turns the monsters' weakness against them
    #[arg(long, visible_alias = "fraqueza")]
    weakness: bool,
}

impl EncounterOptions {
    fn encounter(&self, world: &World) -> Result<Encounter, Failure> {
        let quest = self
            .quest
            .as_ref()
            .map(|it| lookup::row(world, Collection::Quests, "quest", it));
        let mut encounter = Encounter::of(world, quest.transpose()?.map(|row| &world.quests[row]));
        let band = |asked: &String| {
            let (name, count, chief) = match asked
                .rsplit_once(':')
                .map(|it| (it.0, it.1.trim(), it.1.trim().parse()))
            {
                Some((name, _, Ok(count))) => (name, count, false),
                Some((name, "chief" | "chefe", _)) => (name, 1, true),
                _ => (asked.as_str(), 1, false),
            };
            let row = lookup::row(world, Collection::Monsters, "monster", name)?;
            Ok(FoeGroup {
                monster: world.monsters[row].id.to_string(),
                count,
                chief,
            })
        };
        if !self.foe.is_empty() {
            encounter.foes = self.foe.iter().map(band).collect::<Result<_, Failure>>()?;
        }
        Ok(Encounter {
            weakness: self.weakness,
            ..encounter
        })
    }
}

fn describe_odds(odds: &Odds) -> String {
    format!(
        "{:?}: {}% won, {}% of health lost, someone down in {}%, {} rounds",
        odds.verdict, odds.won, odds.health_lost, odds.someone_down, odds.rounds
    )
}

#[derive(clap::Args)]
pub struct Estimate {
    file: PathBuf,
    #[command(flatten)]
    against: EncounterOptions,
    /// Print the estimates as JSON
    #[arg(long)]
    json: bool,
}

impl Estimate {
    pub fn run(self) -> Result<(), Failure> {
        let world = store::open(&self.file, Lore::built_in())?;
        let asked = self.against.encounter(&world)?;
        let mut encounters = vec![asked.clone()];
        if asked.quest.is_none() && asked.foes.is_empty() {
            let open = world.quests.iter().filter(|quest| quest.is_open());
            let all = open.map(|quest| Encounter {
                weakness: asked.weakness,
                ..Encounter::of(&world, Some(quest))
            });
            encounters = all.filter(|it| !it.foes.is_empty()).collect();
        }
        let mut estimates = Vec::new();
        for encounter in &encounters {
            let odds = party::estimate(&world, encounter)?;
            if !self.json {
                let quest = encounter
                    .quest
                    .clone()
                    .and_then(|id| world.quests.get(&id.into()));
                if let Some(quest) = quest {
                    say(format_args!(
                        "{} {} (level {})",
                        quest.id, quest.title, quest.level
                    ))?;
                }
                say(format_args!("  {}", describe_odds(&odds)))?;
            }
            estimates
                .push(json!({ "quest": encounter.quest, "foes": encounter.foes, "odds": odds }));
        }
        match (self.json, estimates.is_empty()) {
            (true, _) => output::json(&json!({ "estimates": estimates })),
            (_, true) => say("No open quest has a monster. Name some with --foe."),
            _ => Ok(()),
        }
    }
}

#[derive(clap::Args)]
pub struct Fight {
    file: PathBuf,
    #[command(flatten)]
    against: EncounterOptions,
    /// Other dice [default: the number of this fight in the campaign]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Wait before each round, and take orders
    #[arg(long, visible_alias = "passo", conflicts_with = "json")]
    step: bool,
    /// Put the result into the world, which is changed in place and kept as FILE.bak
    #[arg(long, visible_alias = "registrar")]
    record: bool,
    /// Print the fight as JSON
    #[arg(long)]
    json: bool,
}

impl Fight {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        // At its prompt a fight may wait for hours, so it holds the file only once it is over.
        let (world, locked) = store::open_locked_if(self.record && !self.step, &self.file, lore)?;
        let mut encounter = self.against.encounter(&world)?;
        encounter.seed = self.seed.unwrap_or(encounter.seed);
        let mut fight = party::Fight::new(&world, &encounter)?;
        if self.json {
            fight.finish();
        } else {
            self.watch(&mut fight, &world, lore)?;
        }
        let report = fight.report(&world, lore);
        if let Some(locked) = locked {
            locked.change(world.clone(), lore, fight.record(&world, lore)?)?;
        } else if self.record {
            if let Err(failure) = self.record_now(&fight, &report, lore) {
                let (Failure::Check(cause) | Failure::Unusable(cause)) = failure;
                let fought = store::edited(world.clone(), lore, fight.record(&world, lore)?)?;
                let kept = store::save_beside(&fought, &self.file)?;
                return Err(Failure::Unusable(format!(
                    "{cause}\nThe fight was not recorded there. {} holds the world as the fight \
                     found it, with the result. Go on from either file.",
                    kept.display()
                )));
            }
        } else if !self.json {
            eprintln!("The world is unchanged. Add --record to keep this result.");
        }
        match self.json {
            true => output::json(&json!({ "encounter": encounter, "fight": report })),
            false => Ok(()),
        }
    }

    /// Records the fight that was `seen` in the world as it is now.
    fn record_now(&self, fight: &party::Fight, seen: &Report, lore: &Lore) -> Result<(), Failure> {
        let (world, locked) = store::open_locked(&self.file, lore)?;
        let (report, edit) = (fight.report(&world, lore), fight.record(&world, lore)?);
        locked.change(world, lore, edit)?;
        if report.aftermath != seen.aftermath {
            say(format_args!(
                "\nThe world changed during the fight, so this was recorded instead:\n{}",
                report.aftermath.join("\n")
            ))?;
        }
        Ok(())
    }

    fn watch(&self, fight: &mut party::Fight, world: &World, lore: &Lore) -> Result<(), Failure> {
        let (mut report, mut stepping) = (fight.report(world, lore), self.step);
        report.opening.iter().try_for_each(say)?;
        print_health(&report)?;
        if stepping {
            eprintln!("{STEP_HELP}");
        }
        while report.outcome.is_none() {
            let plan = if stepping { ask(&report)? } else { None };
            stepping = plan.is_some();
            fight.play(&plan.unwrap_or_default());
            report = fight.report(world, lore);
            say(format_args!("\nRound {}", report.rounds.len()))?;
            for line in report.rounds.last().into_iter().flatten() {
                match line.roll.as_str() {
                    "" => say(format_args!("  {}", line.text))?,
                    roll => say(format_args!("  {} ({roll})", line.text))?,
                }
            }
            print_health(&report)?;
        }
        say(format_args!("\n{}", report.aftermath.join("\n")))
    }
}

fn print_health(report: &Report) -> Result<(), Failure> {
    for side in report.fighters.chunk_by(|a, b| a.is_hero == b.is_hero) {
        let each = side
            .iter()
            .map(|it| format!("{} {}/{}", it.name, it.health[0], it.health[1]));
        say(format_args!("  [{}]", each.collect::<Vec<_>>().join(" · ")))?;
    }
    Ok(())
}

/// The next round's plan, or none to play on without asking.
fn ask(report: &Report) -> Result<Option<Plan>, Failure> {
    loop {
        eprint!("> ");
        let mut line = String::new();
        let has_ended = std::io::stdin().read_line(&mut line)? == 0;
        let orders = line.split(';').filter(|it| !it.trim().is_empty());
        let orders: Result<_, _> = orders.map(|it| order(report, it)).collect();
        match (fold(&line).as_str(), orders) {
            ("all" | "tudo", _) => return Ok(None),
            _ if has_ended => return Ok(None),
            ("flee" | "fugir", _) => {
                return Ok(Some(Plan {
                    retreat: true,
                    ..Plan::default()
                }));
            }
            (_, Ok(orders)) => {
                return Ok(Some(Plan {
                    orders,
                    retreat: false,
                }));
            }
            (_, Err(options)) => eprintln!("That is no order. There, write one of: {options}."),
        }
    }
}

/// Parses `HERO, MOVE[, TARGET]`. Any start of a name will do. The error lists what the word could
/// have been.
fn order(report: &Report, text: &str) -> Result<Order, String> {
    fn pick<T: Copy>(options: Vec<(&str, T)>, word: &str) -> Result<T, String> {
        let word = fold(word);
        let found = options
            .iter()
            .find(|it| !word.is_empty() && fold(it.0).starts_with(&word));
        let names = || options.iter().map(|it| it.0).collect::<Vec<_>>().join(", ");
        found.map(|it| it.1).ok_or_else(names)
    }
    let mut words = text.split(',');
    let everyone = report
        .fighters
        .iter()
        .map(|it| it.name.as_str())
        .zip(0_usize..);
    let heroes = everyone.clone().filter(|it| report.fighters[it.1].is_hero);
    let hero = pick(heroes.collect(), words.next().unwrap_or(""))?;
    let moves = report.fighters[hero]
        .moves
        .iter()
        .zip(0..)
        .filter(|it| it.0.usable);
    let moves = moves.map(|(it, which)| (it.name.as_str(), Act::Use(which)));
    let plain = [("attack", Act::Attack), ("guard", Act::Guard)];
    Ok(Order {
        hero,
        act: pick(moves.chain(plain).collect(), words.next().unwrap_or(""))?,
        target: words
            .next()
            .map(|word| pick(everyone.collect(), word))
            .transpose()?,
    })
}
