//! How hard an encounter is for this party, found by fighting it many times.

use serde::Serialize;
use ts_rs::TS;
use world::model::{Quest, QuestState};
use world::{Refusal, World};

use crate::{Encounter, Fight, Outcome};

/// With this many trials the share of wins is within 5 points of the truth, 19 times in 20.
const TRIALS: u32 = 400;
/// Each quest in a list of odds costs [`TRIALS`] fights, so the list is kept this short.
const MAX_LISTED_QUESTS: usize = 12;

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
    /// The share of fights that end with a hero down.
    pub someone_down: u32,
    /// The mean share of the party's total health that is lost.
    pub health_lost: u32,
    pub rounds: f32,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct QuestOdds {
    pub id: String,
    pub title: String,
    pub threat: String,
    pub odds: Odds,
}

/// The odds of the open quests that can be fought, in the world's order. Where there are many,
/// only taken quests and those nearest to the party's level are listed.
pub fn quest_odds(world: &World) -> Vec<QuestOdds> {
    let odds_of = |quest: &Quest| {
        Some(QuestOdds {
            odds: estimate(world, &Encounter::of(world, Some(quest))).ok()?,
            id: quest.id.to_string(),
            title: quest.title.clone(),
            threat: quest.threat.clone(),
        })
    };
    let party_level = world.heroes.iter().map(|it| it.level).max().unwrap_or(1);
    let quests = world.quests.iter().enumerate();
    let mut open: Vec<_> = quests.filter(|(_, quest)| quest.is_open()).collect();
    open.sort_by_key(|(_, it)| {
        (
            it.state != QuestState::Taken,
            it.level.abs_diff(party_level),
        )
    });
    open.truncate(MAX_LISTED_QUESTS);
    open.sort_by_key(|&(row, _)| row);
    open.into_iter()
        .map(|(_, quest)| quest)
        .filter(|quest| !world.party.has_beaten(quest))
        .filter_map(odds_of)
        .collect()
}

/// Estimates an encounter for the party as it is now, wounds included. The trials have their own
/// dice, so they give away nothing about the real fight's.
pub fn estimate(world: &World, encounter: &Encounter) -> Result<Odds, Refusal> {
    let start = Fight::new(world, encounter)?;
    let health = |fight: &Fight| -> [i64; 2] {
        let heroes = fight.fighters.iter().filter(|fighter| fighter.is_hero());
        heroes.fold([0, 0], |[left, max_health], hero| {
            [
                left + i64::from(hero.health),
                max_health + i64::from(hero.max_health),
            ]
        })
    };
    let (dice, [before, whole]) = (world.dice().stream("odds"), health(&start));
    let (mut won, mut down, mut lost, mut rounds) = (0, 0, 0, 0);
    for trial in 0..TRIALS {
        let mut fight = start.clone().with_dice(dice.nth(trial.into()));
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
