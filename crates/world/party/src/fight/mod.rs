//! A fight, round by round. The same encounter and the same plans give the same fight.

mod actions;
mod fighter;
mod report;
mod tactics;

use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::{Refusal, World};

pub(crate) use self::fighter::Fighter;
pub use self::fighter::chief_statistics;
pub use self::report::{Line, Report};
use crate::{Encounter, WORDS};

const MAX_FIGHTERS_PER_SIDE: usize = 24;
/// A party that has not won by now withdraws.
const MAX_ROUNDS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "party/")]
pub enum Outcome {
    Won,
    Lost,
    Fled,
}

/// What the players say before a round. A hero with no order acts sensibly.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Plan {
    pub orders: Vec<Order>,
    pub retreat: bool,
}

/// Fighters are numbered as in the report. An order that can no longer be obeyed is dropped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Order {
    pub hero: usize,
    pub act: Act,
    pub target: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "party/")]
pub enum Act {
    Attack,
    Guard,
    /// One of the hero's moves.
    Use(usize),
}

/// Something that happened in a fight: the key of a sentence in the log's words, and the values for
/// that sentence.
#[derive(Clone, Copy, Default)]
struct LogEvent<'w> {
    key: &'static str,
    actor: usize,
    target: usize,
    with: Option<&'w str>,
    /// The description of the power or item, which the log gives when it is first used.
    description: &'w str,
    amount: i32,
    /// The die, what was added, and what it had to reach.
    roll: Option<[i32; 3]>,
}

#[derive(Clone)]
pub struct Fight<'w> {
    /// The world as it was when the fight began. Later changes do not affect any round.
    pub(crate) world: &'w World,
    pub(crate) encounter: &'w Encounter,
    /// The heroes, and then the foes.
    pub(crate) fighters: Vec<Fighter<'w>>,
    heroes: usize,
    initiative: Vec<usize>,
    pub(crate) dice: Dice,
    /// What the party's ward and its blessing add, and the last round of each.
    ward: (i32, usize),
    blessing: (i32, usize),
    rounds: Vec<Vec<LogEvent<'w>>>,
    outcome: Option<Outcome>,
}

impl<'w> Fight<'w> {
    pub fn new(world: &'w World, encounter: &'w Encounter) -> Result<Self, Refusal> {
        let present = world.heroes.iter().filter(|hero| !hero.absent);
        let foes: u64 = encounter.foes.iter().map(|it| u64::from(it.count)).sum();
        match (present.clone().count(), foes) {
            (0, _) => return Err(WORDS.refusal("no_heroes", &[])),
            (_, 0) => return Err(WORDS.refusal("no_foes", &[])),
            (heroes, foes) if foes.max(heroes as u64) > MAX_FIGHTERS_PER_SIDE as u64 => {
                return Err(WORDS.refusal("too_many", &[&MAX_FIGHTERS_PER_SIDE.to_string()]));
            }
            _ => {}
        }
        let mut fighters: Vec<Fighter> = present.map(Fighter::hero).collect();
        let heroes = fighters.len();
        for band in &encounter.foes {
            let monster = world.monsters.get(&band.monster.clone().into());
            let monster = monster.ok_or_else(|| WORDS.refusal("unknown", &[&band.monster]))?;
            let foe = Fighter::monster(monster, band.chief, encounter.weakness)?;
            let kin = encounter
                .foes
                .iter()
                .filter(|it| it.monster == band.monster);
            let are_many = kin.map(|it| it.count).sum::<u32>() > 1;
            for _ in 0..band.count {
                let before = fighters.iter().filter(|it| it.monster == foe.monster);
                let number = before.count() + 1;
                fighters.push(match are_many {
                    true => Fighter {
                        name: format!("{} {number}", foe.name),
                        article: "",
                        ..foe.clone()
                    },
                    false => foe.clone(),
                });
            }
        }
        let fight = Self {
            world,
            encounter,
            fighters,
            heroes,
            initiative: Vec::new(),
            dice: world.dice(),
            ward: (0, 0),
            blessing: (0, 0),
            rounds: Vec::new(),
            outcome: None,
        };
        Ok(fight.with_dice(world.dice().stream("fights").nth(encounter.seed.into())))
    }

    /// The same sides before their first round, with other dice and a new initiative order.
    pub(crate) fn with_dice(mut self, mut dice: Dice) -> Self {
        let mut order: Vec<usize> = (0..self.fighters.len()).collect();
        let quickness = |who: &usize| dice.between(1..=20) as i32 + self.fighters[*who].speed / 3;
        let throws: Vec<i32> = order.iter().map(quickness).collect();
        order.sort_by_key(|&who| -throws[who]);
        (self.initiative, self.dice) = (order, dice);
        self
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn rounds(&self) -> usize {
        self.rounds.len()
    }

    /// Plays one round. It does nothing once the fight is over.
    pub fn play(&mut self, plan: &Plan) {
        if self.outcome.is_some() {
            return;
        }
        self.rounds.push(Vec::new());
        if plan.retreat || self.rounds() > MAX_ROUNDS {
            return self.retreat();
        }
        // A guard is up for the whole round, however slow the hero.
        for (who, fighter) in self.fighters.iter_mut().enumerate() {
            let guards = |order: &Order| order.hero == who && order.act == Act::Guard;
            fighter.guarding = fighter.is_hero() && plan.orders.iter().any(guards);
        }
        for turn in 0..self.initiative.len() {
            let who = self.initiative[turn];
            self.take_poison_damage(who);
            for action in 0..1 + usize::from(self.fighters[who].chief) {
                if self.is_decided() || !self.fighters[who].is_up() {
                    break;
                }
                if std::mem::take(&mut self.fighters[who].stunned) {
                    self.add_to_log("dazed", who, who, 0);
                } else if self.fighters[who].is_hero() {
                    self.hero_acts(who, plan.orders.iter().find(|order| order.hero == who));
                } else {
                    self.monster_acts(who, action);
                }
            }
            if self.is_decided() {
                return;
            }
        }
    }

    /// Plays on to the end, with no orders.
    pub fn finish(&mut self) {
        while self.outcome.is_none() {
            self.play(&Plan::default());
        }
    }

    /// The party retreats, and each foe gets one last attack.
    fn retreat(&mut self) {
        self.add_to_log("retreat", 0, 0, 0);
        for foe in self.standing(false).collect::<Vec<_>>() {
            let heroes: Vec<usize> = self.standing(true).collect();
            if let Some(&hero) = self.dice.pick(&heroes) {
                self.attack(foe, hero, None);
            }
        }
        if !self.is_decided() {
            self.outcome = Some(Outcome::Fled);
        }
    }

    fn is_decided(&mut self) -> bool {
        if self.standing(true).next().is_none() {
            self.outcome = Some(Outcome::Lost);
        } else if self.standing(false).next().is_none() {
            self.outcome = Some(Outcome::Won);
        }
        self.outcome.is_some()
    }

    fn side(&self, heroes: bool) -> impl Iterator<Item = usize> + Clone {
        match heroes {
            true => 0..self.heroes,
            false => self.heroes..self.fighters.len(),
        }
    }

    fn standing(&self, heroes: bool) -> impl Iterator<Item = usize> + Clone {
        self.side(heroes).filter(|&who| self.fighters[who].is_up())
    }

    fn boon(&self, (bonus, until): (i32, usize), who: usize) -> i32 {
        let holds = self.fighters[who].is_hero() && self.rounds() <= until;
        if holds { bonus } else { 0 }
    }

    fn add_to_log(
        &mut self,
        key: &'static str,
        actor: usize,
        target: usize,
        amount: i32,
    ) -> &mut LogEvent<'w> {
        let round = self.rounds.last_mut().expect("a round has begun");
        round.push_mut(LogEvent {
            key,
            actor,
            target,
            amount,
            ..LogEvent::default()
        })
    }
}
