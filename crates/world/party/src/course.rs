//! Fights as a page keeps them between rounds. Each holds the sides that it began with, so playing
//! it again gives the same rounds whatever has become of the world.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::{Edit, Lore, Refusal, World};

use crate::{Band, Encounter, Fight, Plan, Report, WORDS};

/// Version 1 was one bare [`Course`], without `start` or `usual`.
const VERSION: u32 = 2;
/// So many fights that are on record are kept, in case their recording is undone.
const RECORDED_KEPT: usize = 8;

/// All that a fight is.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(export, export_to = "party/")]
pub struct Course {
    pub encounter: Encounter,
    pub plans: Vec<Plan>,
    /// After the plans, it is played on with no orders.
    pub to_the_end: bool,
    /// The text of both sides as they stood before the first round.
    #[serde(default)]
    pub start: String,
    /// What the quest held when the foes were lined up.
    #[serde(default)]
    pub usual: Option<Vec<Band>>,
}

/// The fights for one quest, or for none, oldest first.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Kept {
    pub version: u32,
    pub fights: Vec<Course>,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Resumed {
    /// Brought up to date, to be stored in place of what was read.
    pub kept: Kept,
    /// The place of the fight to show, which is the oldest that is not on record.
    pub current: usize,
    /// None while a side is empty or unfit to fight.
    pub report: Option<Report>,
    /// A hero or a foe has been changed since the first round.
    pub is_outdated: bool,
}

impl Kept {
    /// Text that holds no fight gives none.
    pub fn read(text: &str) -> Self {
        let fights = match serde_json::from_str::<Self>(text) {
            Ok(kept) => kept.fights,
            Err(_) => serde_json::from_str::<Course>(text).into_iter().collect(),
        };
        Self {
            version: VERSION,
            fights,
        }
    }

    /// `quest` is empty for a fight that belongs to none.
    pub fn resume(mut self, now: &World, quest: &str, lore: &Lore) -> Resumed {
        let current = self.advance(now, quest);
        let course = &self.fights[current];
        let start = course.start().unwrap_or_default();
        let sides = course.sides(now);
        Resumed {
            report: course.play(&start).ok().map(|it| it.report(now, lore)),
            is_outdated: sides.heroes != start.heroes || sides.monsters != start.monsters,
            current,
            kept: self,
        }
    }

    /// The edit that records the fight at the place `current`.
    pub fn record(&self, current: usize, now: &World, lore: &Lore) -> Result<Edit, Refusal> {
        let unfinished = || WORDS.refusal("unfinished", &[]);
        let course = self.fights.get(current).ok_or_else(unfinished)?;
        let start = course.start().ok_or_else(unfinished)?;
        course.play(&start)?.record(now, lore)
    }

    /// Passes over the fights that are on record, and returns the place of the next.
    fn advance(&mut self, now: &World, quest: &str) -> usize {
        let usual = Encounter::of(now, now.quests.get(&quest.to_owned().into()));
        let recorded = self.fights.iter().take_while(|it| it.is_recorded(now));
        let recorded = recorded.count();
        self.fights.drain(..recorded.saturating_sub(RECORDED_KEPT));
        let current = recorded.min(RECORDED_KEPT);
        if current == self.fights.len() {
            self.fights.push(Course {
                encounter: usual.clone(),
                ..Course::default()
            });
        }
        self.fights[current].follow(now, usual);
        current
    }
}

impl Course {
    fn start(&self) -> Option<World> {
        World::from_excerpt(&self.start).ok()
    }

    fn sides(&self, now: &World) -> World {
        now.sides(self.encounter.quest_in(now), &self.encounter.monsters())
    }

    fn is_recorded(&self, now: &World) -> bool {
        let is_known = |start| now.party.recorded.contains(&self.encounter.digest(&start));
        !self.plans.is_empty() && self.start().is_some_and(is_known)
    }

    /// Until its first round a fight follows the world, and from then on it does not.
    fn follow(&mut self, now: &World, usual: Encounter) {
        if !self.plans.is_empty() && self.start().is_some() {
            return;
        }
        // Plans that came without their sides are played by those of today, if there are any.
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
