//! How hard an encounter is for this party, found by fighting it many times.

use serde::Serialize;
use ts_rs::TS;
use world::model::Quest;
use world::{Refusal, World};

use crate::{Encounter, Fight, Outcome};

/// The share of wins is then within 5 points of the truth, 19 times in 20.
const TRIALS: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "party/")]
pub enum Verdict {
    Trivial,
    Easy,
    Fair,
    Hard,
    Deadly,
}

/// Shares are in percent.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Odds {
    pub verdict: Verdict,
    pub trials: u32,
    pub won: u32,
    /// Of the fights that end with a hero on the ground.
    pub someone_down: u32,
    /// Of the party's whole health, on average.
    pub health_lost: u32,
    pub rounds: f32,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Prospect {
    pub id: String,
    pub title: String,
    pub threat: String,
    pub odds: Odds,
}

/// Each open quest that can be fought, with its odds.
pub fn prospects(world: &World) -> Vec<Prospect> {
    let prospect = |quest: &Quest| {
        Some(Prospect {
            odds: estimate(world, &Encounter::of(world, Some(quest))).ok()?,
            id: quest.id.to_string(),
            title: quest.title.clone(),
            threat: quest.threat.clone(),
        })
    };
    let is_ahead = |it: &&Quest| it.is_open() && !world.party.has_beaten(it);
    world
        .quests
        .iter()
        .filter(is_ahead)
        .filter_map(prospect)
        .collect()
}

/// The party is taken as it is now, wounds and all. The trials have their own dice, so the estimate
/// says nothing of how the real fight's will fall.
pub fn estimate(world: &World, encounter: &Encounter) -> Result<Odds, Refusal> {
    let start = Fight::new(world, encounter)?;
    let health = |fight: &Fight| -> [i64; 2] {
        let heroes = fight.fighters.iter().filter(|fighter| fighter.is_hero());
        heroes.fold([0, 0], |[left, most], hero| {
            [left + i64::from(hero.health), most + i64::from(hero.most)]
        })
    };
    let (dice, [before, whole]) = (world.dice().stream("odds"), health(&start));
    let (mut won, mut down, mut lost, mut rounds) = (0, 0, 0, 0);
    for trial in 0..TRIALS {
        let mut fight = start.clone().thrown(dice.nth(trial.into()));
        fight.finish();
        won += u32::from(fight.outcome() == Some(Outcome::Won));
        down += u32::from(fight.fighters.iter().any(|it| it.is_hero() && !it.is_up()));
        lost += (before - health(&fight)[0]).max(0);
        rounds += fight.rounds() as u32;
    }
    let [won, someone_down] = [won, down].map(|count| (count * 100 + TRIALS / 2) / TRIALS);
    let health_lost = (lost * 100 / (whole * i64::from(TRIALS))) as u32;
    Ok(Odds {
        verdict: match (won, health_lost) {
            (..50, _) => Verdict::Deadly,
            (..85, _) => Verdict::Hard,
            (..97, _) | (_, 30..) => Verdict::Fair,
            (_, 10..) => Verdict::Easy,
            _ => Verdict::Trivial,
        },
        trials: TRIALS,
        won,
        someone_down,
        health_lost,
        rounds: (rounds * 10 / TRIALS) as f32 / 10.0,
    })
}
