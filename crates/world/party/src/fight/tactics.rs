//! Chooses the actions of monsters, and of heroes who have no orders.

use world::model::{Nature, Working};

use super::fighter::Move;
use super::{Act, Fight, Order};

/// The expected share of its damage that a weapon attack deals, and that a spell deals. A spell
/// does half on a miss.
const WEAPON_YIELD: f32 = 0.62;
const SPELL_YIELD: f32 = 0.8;
/// An uncanny foe wails once in so many rounds.
const WAIL_EVERY: usize = 3;

/// The state of the fight, computed once for all of a hero's choices.
struct Situation {
    /// The weakest foe.
    target: usize,
    /// The damage of a round of the party's blows.
    blows: f32,
    /// For how many rounds a ward or a blessing would be useful.
    lasting: f32,
}

impl Fight<'_> {
    pub(super) fn hero_acts(&mut self, who: usize, order: Option<&Order>) {
        let hero = &self.fighters[who];
        let is_possible = |order: &&Order| match order.act {
            Act::Use(which) => hero.moves.get(which).is_some_and(|it| hero.can_use(it)),
            _ => true,
        };
        let order = order.filter(is_possible);
        let act = order.map_or_else(|| self.best_act(who), |order| order.act);
        let heals = matches!(act, Act::Use(it) if hero.moves[it].asset.effect == Working::Heal);
        let suits = |&target: &usize| match self.fighters.get(target) {
            Some(other) if heals => other.is_hero(),
            Some(other) => !other.is_hero() && other.is_up(),
            None => false,
        };
        let target = order.and_then(|order| order.target).filter(suits);
        let target = target.unwrap_or_else(|| match heals {
            true => self.most_hurt(),
            false => self.weakest(false),
        });
        match act {
            Act::Attack => self.attack(who, target, None),
            Act::Guard => drop(self.add_to_log("guards", who, who, 0)),
            Act::Use(which) => self.use_move(who, which, target),
        }
    }

    fn weakest(&self, heroes: bool) -> usize {
        let standing = self.standing(heroes);
        let weakest = standing.min_by_key(|&who| self.fighters[who].health);
        weakest.unwrap_or_default()
    }

    fn most_hurt(&self) -> usize {
        let share = |&who: &usize| {
            i64::from(self.fighters[who].health) * 100 / i64::from(self.fighters[who].max_health)
        };
        self.side(true).min_by_key(share).unwrap_or_default()
    }

    fn blows(&self, heroes: bool) -> f32 {
        let each = self.standing(heroes).map(|who| &self.fighters[who]);
        each.map(|it| it.usual_damage() as f32 * (1.0 + f32::from(it.chief)))
            .sum()
    }

    fn situation(&self) -> Situation {
        let left = self
            .standing(false)
            .map(|it| self.fighters[it].health as f32);
        let blows = self.blows(true);
        Situation {
            target: self.weakest(false),
            blows,
            lasting: (left.sum::<f32>() / blows).min(3.0),
        }
    }

    /// Every choice is weighed in points of damage dealt or spared, less what it costs.
    fn best_act(&self, who: usize) -> Act {
        let (hero, situation) = (&self.fighters[who], self.situation());
        let foe = &self.fighters[situation.target];
        let mut best = (
            hero.usual_damage().min(foe.health) as f32 * WEAPON_YIELD,
            Act::Attack,
        );
        let hurt = |who: usize| {
            1.0 - self.fighters[who].health as f32 / self.fighters[who].max_health as f32
        };
        let danger = self.side(true).map(hurt).sum::<f32>() / self.side(true).count() as f32;
        for (which, it) in hero
            .moves
            .iter()
            .enumerate()
            .filter(|it| hero.can_use(it.1))
        {
            // An item is gone for good, so it is kept until things go badly.
            let thrift = if it.item.is_some() {
                1.6 * danger + 0.2
            } else {
                1.0
            };
            let worth = self.worth(who, it, &situation) * thrift - 0.5 * it.asset.cost as f32;
            if worth > best.0 {
                best = (worth, Act::Use(which));
            }
        }
        best.1
    }

    fn worth(&self, who: usize, it: &Move, situation: &Situation) -> f32 {
        let (hero, foe) = (&self.fighters[who], &self.fighters[situation.target]);
        let amount = (it.roll.mean() + hero.mastery(it)).max(1);
        let on = |other: usize| amount.min(self.fighters[other].health) as f32 * SPELL_YIELD;
        let mended = |other: usize| {
            let patient = &self.fighters[other];
            let gained = amount.min(patient.max_health - patient.health) as f32;
            match patient.health * 5 / patient.max_health {
                _ if !patient.is_up() => gained + 2.0 * patient.usual_damage() as f32,
                0 | 1 => gained * 1.2,
                _ => gained * 0.4,
            }
        };
        let Situation { blows, lasting, .. } = *situation;
        let (single, bonus) = (on(situation.target), it.asset.bonus as f32);
        match it.asset.effect {
            Working::Strike => (hero.usual_damage() + amount).min(foe.health) as f32 * WEAPON_YIELD,
            Working::Bolt => single,
            Working::Drain => {
                single
                    * if hero.health < hero.max_health {
                        1.3
                    } else {
                        1.0
                    }
            }
            Working::Blast => self.standing(false).map(on).sum(),
            Working::Stun if self.rounds() > foe.wary_until && foe.health > 2 * amount => {
                single + foe.usual_damage() as f32 * WEAPON_YIELD * WEAPON_YIELD
            }
            Working::Poison if foe.poison.1 == 0 => {
                amount as f32 * (foe.health as f32 / blows).min(3.0)
            }
            Working::Heal => mended(self.most_hurt()),
            Working::Mend => self.side(true).map(mended).sum(),
            Working::Ward if self.boon(self.ward, who) == 0 => {
                self.blows(false) * bonus / 20.0 * lasting
            }
            Working::Bless if self.boon(self.blessing, who) == 0 => {
                let heroes = self.standing(true).count() as f32;
                (blows / 20.0 + heroes * WEAPON_YIELD) * bonus * lasting * 0.7
            }
            _ => 0.0,
        }
    }

    /// A beast goes for anyone, and rages when hurt. A cunning foe picks on the weak, and runs
    /// when all is lost. An uncanny one sometimes strikes the whole party.
    pub(super) fn monster_acts(&mut self, who: usize, action: usize) {
        let (foe, heroes) = (&self.fighters[who], self.standing(true).collect::<Vec<_>>());
        let is_last = self.standing(false).count() == 1;
        let is_wail_round = action == 0 && (self.rounds() + who).is_multiple_of(WAIL_EVERY);
        let is_cunning = foe.monster.is_some_and(|it| it.nature == Nature::Cunning);
        match foe.nature {
            _ if is_cunning && is_last && !foe.chief && foe.health * 2 < foe.max_health => {
                self.fighters[who].fled = true;
                self.add_to_log("bolts", who, who, 0);
            }
            Nature::Uncanny if is_wail_round => {
                let damage = foe.damage[0].throw(&mut self.dice) / if foe.chief { 2 } else { 3 };
                self.add_to_log("wails", who, who, 0);
                self.blast(who, damage);
            }
            _ => {
                let is_sly = foe.nature == Nature::Cunning && self.dice.chance(0.5);
                // The sturdiest heroes stand in front.
                let exposure = |&hero: &usize| self.fighters[hero].max_health as f32;
                let target = match is_sly {
                    true => Some(self.weakest(true)),
                    false => self.dice.pick_weighted(&heroes, exposure).copied(),
                };
                self.attack(who, target.unwrap_or_default(), None);
            }
        }
    }
}
