//! `oddforge arms sim`: a bot plays one battle.

use std::path::{Path, PathBuf};

use arena::{Bot, Loadout, Mod, Recorder, Replay, Setup, Skill, Slot, WeaponId, table};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::result;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// The hero
    #[arg(long, value_name = "ID", default_value = table().default_loadout.hero.as_str())]
    hero: String,
    /// The returning weapon
    #[arg(long, value_name = "ID", default_value = table().default_loadout.returning.as_str())]
    returning: String,
    /// The shooter
    #[arg(long, value_name = "ID", default_value = table().default_loadout.shooter.as_str())]
    shooter: String,
    /// The orbit weapon to take from the first cards [default: the bot's own choice]
    #[arg(long, value_name = "ID")]
    orbit: Option<String>,
    /// The same seed gives the same battle [default: a new one, which is printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// Play the daily seed: today's, or that of a UTC date
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with = "seed")]
    daily: Option<Option<Date>>,
    /// After a win, go on until the hero falls
    #[arg(long)]
    endless: bool,
    /// Who plays
    #[arg(
        long,
        value_name = "idle|novice|skilled|planner",
        default_value = "skilled"
    )]
    bot: String,
    /// Play with a mod: a rules file for the arena
    #[arg(long = "mod", value_name = "FILE")]
    modded: Option<PathBuf>,
    /// Write a replay of the battle
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    let wanted = |_| format!("give a whole number from 0 to {}", u64::MAX);
    text.trim().parse().map_err(wanted)
}

fn daily_seed(date: Option<Date>) -> Result<u64, Failure> {
    let moment = date.map_or(Ok(Timestamp::now()), |date| {
        TimeZone::UTC.to_timestamp(date.into())
    });
    let seconds = moment.ok().and_then(|it| it.as_second().try_into().ok());
    seconds.map(arena::daily_seed).ok_or_else(|| {
        Failure::Unusable("that date has no daily seed. Give one from 1970 on.".into())
    })
}

pub fn read_mod(path: &Path) -> Result<Mod, Failure> {
    let source = files::read_text(path, 1)?;
    let name = path.display().to_string();
    Mod::parse(&source).map_err(|error| Failure::Unusable(error.report(&name, &source)))
}

/// Writes a bot's replay. It replaces only another replay, so a mistyped name cannot destroy a
/// world.
pub fn record(replay: &Replay, path: &Path) -> Result<(), Failure> {
    let has_contents = path
        .metadata()
        .is_ok_and(|old| old.is_file() && old.len() > 0);
    let is_replay = || {
        files::read_text(path, Replay::LIMIT_MB).is_ok_and(|old| Replay::from_json(&old).is_ok())
    };
    if has_contents && !is_replay() {
        return Err(Failure::Unusable(format!(
            "{} exists and is not a replay. Choose another name for --record.",
            path.display()
        )));
    }
    crate::exports::write_file(path, "a bot's battle", replay.to_json())
}

pub fn run(args: Args) -> Result<(), Failure> {
    let loadout = Loadout::new(&args.hero, &args.returning, &args.shooter)?;
    let orbit = args.orbit.map(|id| WeaponId::named_in(Slot::Orbit, &id));
    let daily = args.daily.map(daily_seed).transpose()?;
    let seed = daily.or(args.seed).unwrap_or_else(crate::seed::fresh);
    let mut bot = Bot::new(Skill::named(&args.bot)?, seed).with_orbit(orbit.transpose()?);

    let mut setup = Setup::from(loadout);
    setup.modded = args.modded.as_deref().map(read_mod).transpose()?;

    let mut recorder = Recorder::new(setup, seed);
    let replay = loop {
        if args.endless {
            recorder.go_on();
        }
        match recorder.replay() {
            Some(replay) => break replay,
            None => recorder.step(bot.input(recorder.battle())),
        };
    };
    if let Some(path) = &args.record {
        record(&replay, path)?;
        eprintln!("Recorded in {}.", path.display());
    }
    result::print(recorder.battle(), seed, args.json)
}
