//! Fights as the app saves them between rounds. Each holds the sides that it began with, so playing
//! it again gives the same rounds whatever has changed in the world.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::{Edit, Lore, Refusal, World};

use crate::{Encounter, Fight, FoeGroup, Plan, Report, WORDS};

/// Version 1 was a single [`SavedFight`], without `start` or `usual`.
const VERSION: u32 = 2;
/// This many recorded fights are kept, in case their recording is undone.
const MAX_RECORDED_FIGHTS: usize = 8;

/// Everything that is needed to play one fight again.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(export, export_to = "party/")]
pub struct SavedFight {
    pub encounter: Encounter,
    pub plans: Vec<Plan>,
    /// Whether the fight is played to its end, with no orders, after the plans run out.
    pub to_the_end: bool,
    /// The JSON of both sides as they stood before the first round.
    #[serde(default)]
    pub start: String,
    /// The quest's own foes at the time that the line-up was made.
    #[serde(default)]
    pub usual: Option<Vec<FoeGroup>>,
}

/// The fights for one quest, or for none, oldest first.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export, export_to = "party/")]
pub struct SavedFights {
    pub version: u32,
    pub fights: Vec<SavedFight>,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct ResumedFight {
    /// The updated fights, to be stored in place of those that were read.
    pub kept: SavedFights,
    /// The index of the fight to show, which is the oldest that is not recorded.
    pub current: usize,
    /// None while a side is empty or unfit to fight.
    pub report: Option<Report>,
    /// A hero or a foe has been changed since the first round.
    pub is_outdated: bool,
}

impl SavedFights {
    /// Reads saved fights of either version. Text that cannot be read gives no fights.
    pub fn read(text: &str) -> Self {
        let fights = match serde_json::from_str::<Self>(text) {
            Ok(kept) => kept.fights,
            Err(_) => serde_json::from_str::<SavedFight>(text)
                .into_iter()
                .collect(),
        };
        Self {
            version: VERSION,
            fights,
        }
    }

    /// Plays the current fight up to its latest round. `quest` is empty for a fight that belongs to
    /// no quest.
    pub fn resume(mut self, now: &World, quest: &str, lore: &Lore) -> ResumedFight {
        let current = self.advance(now, quest);
        let saved_fight = &self.fights[current];
        let start = saved_fight.start().unwrap_or_default();
        let sides = saved_fight.sides(now);
        ResumedFight {
            report: saved_fight.play(&start).ok().map(|it| it.report(now, lore)),
            is_outdated: sides.heroes != start.heroes || sides.monsters != start.monsters,
            current,
            kept: self,
        }
    }

    /// The edit that records the fight at the index `current`.
    pub fn record(&self, current: usize, now: &World, lore: &Lore) -> Result<Edit, Refusal> {
        let unfinished = || WORDS.refusal("unfinished", &[]);
        let saved_fight = self.fights.get(current).ok_or_else(unfinished)?;
        let start = saved_fight.start().ok_or_else(unfinished)?;
        saved_fight.play(&start)?.record(now, lore)
    }

    /// Skips the fights that are recorded, and returns the index of the next. A new one is added if
    /// there is none.
    fn advance(&mut self, now: &World, quest: &str) -> usize {
        let usual = Encounter::of(now, now.quests.get(&quest.to_owned().into()));
        let recorded = self.fights.iter().take_while(|it| it.is_recorded(now));
        let recorded = recorded.count();
        self.fights
            .drain(..recorded.saturating_sub(MAX_RECORDED_FIGHTS));
        let current = recorded.min(MAX_RECORDED_FIGHTS);
        if current == self.fights.len() {
            self.fights.push(SavedFight {
                encounter: usual.clone(),
                ..SavedFight::default()
            });
        }
        self.fights[current].follow(now, usual);
        current
    }
}

impl SavedFight {
    fn start(&self) -> Option<World> {
        World::from_json_unchecked(&self.start).ok()
    }

    fn sides(&self, now: &World) -> World {
        now.sides(self.encounter.quest_in(now), &self.encounter.monsters())
    }

    fn is_recorded(&self, now: &World) -> bool {
        let is_known = |start| now.party.recorded.contains(&self.encounter.digest(&start));
        !self.plans.is_empty() && self.start().is_some_and(is_known)
    }

    /// Updates a fight that has not begun to match the world. After its first round, a fight keeps
    /// its sides.
    fn follow(&mut self, now: &World, usual: Encounter) {
        if !self.plans.is_empty() && self.start().is_some() {
            return;
        }
        // Plans of version 1 have no saved sides, so they are played with today's, if those can
        // fight.
        if self.plans.is_empty() || Fight::new(now, &self.encounter).is_err() {
            (self.plans, self.to_the_end) = (Vec::new(), false);
            let foes = &mut self.encounter.foes;
            if let Some(former) = self.usual.take().filter(|it| *it != usual.foes) {
                let held = || former.iter().chain(&usual.foes);
                foes.retain(|band| held().all(|it| it.monster != band.monster));
                foes.splice(..0, usual.foes.clone());
            }
            foes.retain(|band| now.monsters.get(&band.monster.clone().into()).is_some());
        }
        self.usual = Some(usual.foes);
        self.start = serde_json::to_string(&self.sides(now)).expect("a world has only text keys");
    }

    fn play<'w>(&'w self, start: &'w World) -> Result<Fight<'w>, Refusal> {
        let mut fight = Fight::new(start, &self.encounter)?;
        for plan in &self.plans {
            fight.play(plan);
        }
        if self.to_the_end {
            fight.finish();
        }
        Ok(fight)
    }
}
