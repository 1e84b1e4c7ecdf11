//! Win rates by hero and weapon, and the targets that the game is tuned to.

use std::fmt;

use arena::{HeroId, Loadout, Skill, WeaponId};
use serde::Serialize;

use super::trial::Trial;

#[derive(Serialize)]
pub struct Report {
    default_loadout: Option<Row>,
    heroes: Vec<Row>,
    weapons: Vec<Row>,
    never_won: Vec<Loadout>,
    targets: Vec<Target>,
}

#[derive(Serialize)]
struct Row {
    id: String,
    idle: Rate,
    novice: Rate,
    skilled: Rate,
    /// The median number of enemies alive in the skilled bot's last minute.
    median_alive: Option<u16>,
}

#[derive(Serialize)]
struct Rate {
    wins: usize,
    battles: usize,
    /// Null with no battles: the idle bot takes no orbit weapon.
    win_rate: Option<f64>,
}

#[derive(Serialize)]
struct Target {
    target: &'static str,
    measured: String,
    met: bool,
}

impl Rate {
    fn of(skill: Skill, trials: &[&Trial]) -> Self {
        let own = || trials.iter().filter(|trial| trial.skill == skill);
        let (wins, battles) = (own().filter(|trial| trial.won).count(), own().count());
        Self {
            wins,
            battles,
            win_rate: (battles > 0).then(|| wins as f64 / battles as f64),
        }
    }

    fn target(&self, target: &'static str, low: f64, high: f64) -> Target {
        Target {
            target,
            measured: self.to_string(),
            met: self
                .win_rate
                .is_some_and(|rate| low <= rate && rate <= high),
        }
    }
}

impl Row {
    /// `None` where there are no trials.
    fn of<'a>(id: impl ToString, trials: impl Iterator<Item = &'a Trial>) -> Option<Self> {
        let trials: Vec<_> = trials.collect();
        let skilled = trials.iter().filter(|trial| trial.skill == Skill::Skilled);
        let mut enemy_counts: Vec<u16> = skilled
            .flat_map(|trial| &trial.enemy_counts)
            .copied()
            .collect();
        enemy_counts.sort_unstable();
        (!trials.is_empty()).then(|| Self {
            id: id.to_string(),
            idle: Rate::of(Skill::Idle, &trials),
            novice: Rate::of(Skill::Novice, &trials),
            skilled: Rate::of(Skill::Skilled, &trials),
            median_alive: enemy_counts.get(enemy_counts.len() / 2).copied(),
        })
    }
}

impl Report {
    /// `default` is the default loadout's own sample. In `every`, all loadouts count the same.
    pub fn new(default: &[Trial], every: &[Trial], never_won: Vec<Loadout>) -> Self {
        let default_loadout = Row::of("default", default.iter());
        let all: Vec<_> = default.iter().chain(every).collect();
        let mut targets = vec![
            Rate::of(Skill::Idle, &all).target("the idle bot never wins", 0.0, 0.0),
            Target {
                target: "the skilled bot can win with each loadout",
                measured: format!("{} without a win", never_won.len()),
                met: never_won.is_empty(),
            },
        ];
        if let Some(row) = &default_loadout {
            let alive = row.median_alive.unwrap_or(0);
            targets.extend([
                (row.novice).target("the novice wins 20-60% with the default loadout", 0.2, 0.6),
                (row.skilled).target("the skilled bot wins at least 85% with it", 0.85, 1.0),
                Target {
                    target: "a median of 100 enemies or more live in its last minute",
                    measured: alive.to_string(),
                    met: alive >= 100,
                },
            ]);
        }
        let hero = |id| Row::of(id, every.iter().filter(|trial| trial.loadout.hero() == id));
        let weapon = |id| Row::of(id, every.iter().filter(|trial| trial.used(id)));
        Self {
            default_loadout,
            heroes: HeroId::all().filter_map(hero).collect(),
            weapons: WeaponId::all().filter_map(weapon).collect(),
            never_won,
            targets,
        }
    }

    pub fn missed(&self) -> Vec<&'static str> {
        let missed = self.targets.iter().filter(|target| !target.met);
        missed.map(|target| target.target).collect()
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let words = |rate| format!("{:.0}% of {}", rate * 100.0, self.battles);
        out.pad(&self.win_rate.map_or("-".into(), words))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let line = |out: &mut fmt::Formatter, name: &str, cells: [&dyn fmt::Display; 4]| {
            let [idle, novice, skilled, alive] = cells;
            writeln!(
                out,
                "{name:<12}{idle:>14}{novice:>14}{skilled:>14}{alive:>8}"
            )
        };
        for (title, rows) in [
            ("Loadout", self.default_loadout.as_slice()),
            ("Hero", &self.heroes),
            ("Weapon", &self.weapons),
        ] {
            if rows.is_empty() {
                continue;
            }
            line(out, title, [&"Idle", &"Novice", &"Skilled", &"Alive"])?;
            for row in rows {
                let alive = row.median_alive.map_or("-".into(), |n| n.to_string());
                line(out, &row.id, [&row.idle, &row.novice, &row.skilled, &alive])?;
            }
            writeln!(out)?;
        }
        writeln!(
            out,
            "Cells are battles won. Alive is the median of enemies in the skilled bot's last minute."
        )?;
        for target in &self.targets {
            let mark = if target.met { "met" } else { "MISSED" };
            write!(out, "\n{mark:<8}{}: {}", target.target, target.measured)?;
        }
        for loadout in &self.never_won {
            let (hero, returning) = (loadout.hero(), loadout.returning());
            write!(out, "\nNo win: {hero}, {returning}, {}", loadout.shooter())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twenty battles for each bot, of which it won the given number.
    fn missed(wins: [usize; 3], alive: u16, never_won: &[Loadout]) -> Vec<&'static str> {
        let battles = |(skill, wins)| {
            (0..20).map(move |index| Trial {
                loadout: Loadout::default(),
                skill,
                orbit: None,
                won: index < wins,
                enemy_counts: vec![0, alive, 180],
            })
        };
        let trials: Vec<_> = Skill::ALL.into_iter().zip(wins).flat_map(battles).collect();
        Report::new(&trials, &[], never_won.to_vec()).missed()
    }

    #[test]
    fn each_target_is_met_at_its_bound_and_missed_just_past_it() {
        assert_eq!(missed([0, 4, 17], 100, &[]), [""; 0]);
        assert_eq!(missed([0, 12, 20], 100, &[]), [""; 0]);
        for (missed, about) in [
            (missed([1, 8, 20], 100, &[]), "idle"),
            (missed([0, 3, 20], 100, &[]), "novice"),
            (missed([0, 13, 20], 100, &[]), "novice"),
            (missed([0, 8, 16], 100, &[]), "85%"),
            (missed([0, 8, 20], 99, &[]), "median"),
            (missed([0, 8, 20], 100, &[Loadout::default()]), "each"),
        ] {
            assert!(
                matches!(missed[..], [only] if only.contains(about)),
                "{missed:?}"
            );
        }
    }
}
