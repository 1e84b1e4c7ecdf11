//! `oddforge arms balance`: the bots play every loadout, and the results are held to the targets.

mod report;
mod trial;

use arena::{HeroId, Loadout, Skill, Slot, WeaponId};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::report::Report;
use self::trial::Trial;
use super::sim::parse_seed;
use crate::failure::Failure;
use crate::output::{json, say};

/// The targets are about the default loadout, so it plays this many times as many seeds.
const DEFAULT_WEIGHT: u64 = 50;
/// Extra seeds for a loadout that the skilled bot has not yet won with.
const RETRY_SEEDS: u64 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Battles for each bot with each loadout. The default loadout also plays 50 times as many
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=1000))]
    seeds: u32,
    /// The first seed. Another gives an independent sample
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true,
        value_parser = parse_seed)]
    seed: u64,
    /// Only the loadouts with this hero
    #[arg(long, value_name = "ID")]
    hero: Option<String>,
    /// Only the loadouts with this returning weapon
    #[arg(long, value_name = "ID")]
    returning: Option<String>,
    /// Only the loadouts with this shooter
    #[arg(long, value_name = "ID")]
    shooter: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn loadouts(&self) -> Result<Vec<Loadout>, Failure> {
        let weapon = |slot, id: &Option<String>| {
            let named = id.as_deref().map(|id| WeaponId::named_in(slot, id));
            named.transpose()
        };
        let hero = self.hero.as_deref().map(HeroId::named).transpose()?;
        let returning = weapon(Slot::Returning, &self.returning)?;
        let shooter = weapon(Slot::Shooter, &self.shooter)?;
        let wanted = |loadout: &Loadout| {
            hero.is_none_or(|id| id == loadout.hero())
                && returning.is_none_or(|id| id == loadout.returning())
                && shooter.is_none_or(|id| id == loadout.shooter())
        };
        Ok(Loadout::all().filter(wanted).collect())
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let loadouts = args.loadouts()?;
    let each = u64::from(args.seeds);
    let with_default = u64::from(loadouts.contains(&Loadout::default()));
    // No two battles of one bot share a seed, so each is an independent sample.
    let mut seeds = (0..).map(|offset| args.seed.wrapping_add(offset));
    let mut plan = |loadouts: &[Loadout], times: u64, skills: &[Skill]| {
        let mut plan = Vec::new();
        for &loadout in loadouts {
            for seed in seeds.by_ref().take(times as usize) {
                plan.extend(skills.iter().map(|&skill| (loadout, skill, seed)));
            }
        }
        plan
    };
    let times = each * DEFAULT_WEIGHT * with_default;
    let default = plan(&[Loadout::default()], times, &Skill::ALL);
    let every = plan(&loadouts, each, &Skill::ALL);

    let battles = default.len() + every.len();
    eprintln!("Playing {battles} battles.");
    let progress = ProgressBar::new(battles as u64);
    let play = |plan: Vec<(Loadout, Skill, u64)>| -> Vec<Trial> {
        let trials = plan.into_par_iter();
        trials
            .map(|(loadout, skill, seed)| Trial::play(loadout, skill, seed))
            .inspect(|_| progress.inc(1))
            .collect()
    };
    let (default, every) = (play(default), play(every));
    let unwon = never_won(&loadouts, &every);
    let retried = play(plan(&unwon, RETRY_SEEDS, &[Skill::Skilled]));
    progress.finish_and_clear();

    let report = Report::new(&default, &every, never_won(&unwon, &retried));
    if args.json {
        json(&report)?;
    } else {
        say(&report)?;
    }
    match report.missed().as_slice() {
        [] => Ok(()),
        missed => Err(Failure::Check(format!(
            "missed: {}. Try more --seeds, or tune content/arena/numbers.toml.",
            missed.join("; ")
        ))),
    }
}

/// The loadouts that the skilled bot won none of these trials with.
fn never_won(loadouts: &[Loadout], trials: &[Trial]) -> Vec<Loadout> {
    let mut left = loadouts.to_vec();
    for trial in trials {
        if trial.won && trial.skill == Skill::Skilled {
            left.retain(|&loadout| loadout != trial.loadout);
        }
    }
    left
}
