//! Who the party faces.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::model::*;

/// From this level a quest's monster is met alone, as a chief, even if the quest does not say so.
const CHIEF_FROM: u32 = 5;
/// A monster is sturdy if it has this much health for each level, above the 4 that every monster
/// has.
const STURDY_HEALTH_PER_LEVEL: u32 = 11;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Encounter {
    pub quest: Option<String>,
    pub foes: Vec<FoeGroup>,
    /// Whether the party turns the foes' weakness against them.
    pub weakness: bool,
    /// Together with the world's seed, this decides every throw of the dice.
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "party/")]
pub struct FoeGroup {
    pub monster: String,
    pub count: u32,
    /// A chief has far more health, hits harder, and acts twice in a round.
    pub chief: bool,
}

impl Encounter {
    /// The next fight, against what a quest holds. Its size follows the quest's level and not the
    /// party's, so a quest can be too hard.
    pub fn of(world: &World, quest: Option<&Quest>) -> Self {
        let band = |quest: &Quest| {
            let monster = threat(world, quest)?;
            let level = monster.level.max(1);
            let chief = level >= CHIEF_FROM || quest.alone && monster.nature != Nature::Human;
            let above = quest.level.saturating_sub(level).min(12);
            Some(FoeGroup {
                monster: monster.id.to_string(),
                count: match chief {
                    true => 1 + above / 4,
                    false => 4 + u32::from(level <= 2) - u32::from(is_sturdy(monster)) + above,
                },
                chief,
            })
        };
        Self {
            quest: quest.map(|quest| quest.id.to_string()),
            foes: quest.and_then(band).into_iter().collect(),
            weakness: false,
            seed: world.party.fights.saturating_add(1),
        }
    }

    pub(crate) fn quest_in<'w>(&self, world: &'w World) -> Option<&'w Quest> {
        world.quests.get(&self.quest.clone()?.into())
    }

    pub(crate) fn monsters(&self) -> Vec<MonsterId> {
        let bands = self.foes.iter().filter(|band| band.count > 0);
        bands.map(|band| band.monster.clone().into()).collect()
    }

    /// The digest that identifies this fight once it is recorded, if it begins in the world
    /// `start`.
    pub(crate) fn digest(&self, start: &World) -> String {
        let text = serde_json::to_string(self).expect("an encounter has only text keys");
        let mut digest = rng::Digest::default();
        digest
            .count(start.party.fights)
            .bytes(text.as_bytes())
            .hex()
    }
}

pub(crate) fn threat<'w>(world: &'w World, quest: &Quest) -> Option<&'w Monster> {
    let is_it = |it: &&Monster| !quest.threat.is_empty() && it.name == quest.threat;
    world.monsters.iter().find(is_it)
}

/// A monster's statistics. Any that its record leaves out are average for its level.
pub fn statistics(monster: &Monster) -> Statistics {
    let level = monster.level.clamp(1, 100);
    let given = monster.statistics.clone().unwrap_or_default();
    let or = |given: u32, usual: u32| if given == 0 { usual } else { given };
    Statistics {
        health: or(given.health, 4 + 10 * level),
        defence: or(given.defence, 12 + level / 3),
        attack: or(given.attack, 3 + level / 2),
        speed: or(given.speed, 9),
        damage: match given.damage.trim() {
            "" => format!("{}d8+{}", 1 + level / 3, level.div_ceil(2)),
            dice => dice.into(),
        },
        ..given
    }
}

/// Whether it has more health than is usual at its level.
pub fn is_sturdy(monster: &Monster) -> bool {
    statistics(monster).health.saturating_sub(4) / monster.level.clamp(1, 100)
        >= STURDY_HEALTH_PER_LEVEL
}
