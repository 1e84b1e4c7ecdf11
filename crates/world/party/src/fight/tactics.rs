//! What a fighter does when nobody tells it.

use world::model::{Nature, Working};

use super::fighter::Move;
use super::{Act, Fight, Order};

/// How often a blow is reckoned to land, and how much of a spell, which does half on a miss.
const BLOW: f32 = 0.62;
const SPELL: f32 = 0.8;
/// An uncanny foe wails once in so many rounds.
const WAIL_EVERY: usize = 3;

/// How the fight stands, worked out once for all of a hero's choices.
struct Survey {
    /// The weakest foe.
    target: usize,
    /// The damage of a round of the party's blows.
    blows: f32,
    /// For how many rounds a boon would count.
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
            Act::Guard => drop(self.tell("guards", who, who, 0)),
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
            i64::from(self.fighters[who].health) * 100 / i64::from(self.fighters[who].most)
        };
        self.side(true).min_by_key(share).unwrap_or_default()
    }

    fn blows(&self, heroes: bool) -> f32 {
        let each = self.standing(heroes).map(|who| &self.fighters[who]);
        each.map(|it| it.usual_damage() as f32 * (1.0 + f32::from(it.chief)))
            .sum()
    }

    fn survey(&self) -> Survey {
        let left = self
            .standing(false)
            .map(|it| self.fighters[it].health as f32);
        let blows = self.blows(true);
        Survey {
            target: self.weakest(false),
            blows,
            lasting: (left.sum::<f32>() / blows).min(3.0),
        }
    }

    /// Every choice is weighed in points of damage dealt or spared, less what it costs.
    fn best_act(&self, who: usize) -> Act {
        let (hero, survey) = (&self.fighters[who], self.survey());
        let foe = &self.fighters[survey.target];
        let mut best = (
            hero.usual_damage().min(foe.health) as f32 * BLOW,
            Act::Attack,
        );
        let hurt =
            |who: usize| 1.0 - self.fighters[who].health as f32 / self.fighters[who].most as f32;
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
            let worth = self.worth(who, it, &survey) * thrift - 0.5 * it.asset.cost as f32;
            if worth > best.0 {
                best = (worth, Act::Use(which));
            }
        }
        best.1
    }

    fn worth(&self, who: usize, it: &Move, survey: &Survey) -> f32 {
        let (hero, foe) = (&self.fighters[who], &self.fighters[survey.target]);
        let amount = (it.roll.mean() + hero.mastery(it)).max(1);
        let on = |other: usize| amount.min(self.fighters[other].health) as f32 * SPELL;
        let mended = |other: usize| {
            let patient = &self.fighters[other];
            let gained = amount.min(patient.most - patient.health) as f32;
            match patient.health * 5 / patient.most {
                _ if !patient.is_up() => gained + 2.0 * patient.usual_damage() as f32,
                0 | 1 => gained * 1.2,
                _ => gained * 0.4,
            }
        };
        let Survey { blows, lasting, .. } = *survey;
        let (single, bonus) = (on(survey.target), it.asset.bonus as f32);
        match it.asset.effect {
            Working::Strike => (hero.usual_damage() + amount).min(foe.health) as f32 * BLOW,
            Working::Bolt => single,
            Working::Drain => single * if hero.health < hero.most { 1.3 } else { 1.0 },
            Working::Blast => self.standing(false).map(on).sum(),
            Working::Stun if self.rounds() > foe.wary_until && foe.health > 2 * amount => {
                single + foe.usual_damage() as f32 * BLOW * BLOW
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
                (blows / 20.0 + heroes * BLOW) * bonus * lasting * 0.7
            }
            _ => 0.0,
        }
    }

    /// A beast goes for anyone, and rages when hurt. A cunning foe picks on the weak, and runs
    /// when all is lost. An uncanny one sometimes strikes the whole party.
    pub(super) fn monster_acts(&mut self, who: usize, action: usize) {
        let (foe, heroes) = (&self.fighters[who], self.standing(true).collect::<Vec<_>>());
        let is_last = self.standing(false).count() == 1;
        let is_its_hour = action == 0 && (self.rounds() + who).is_multiple_of(WAIL_EVERY);
        let is_wily = foe.monster.is_some_and(|it| it.nature == Nature::Cunning);
        match foe.nature {
            _ if is_wily && is_last && !foe.chief && foe.health * 2 < foe.most => {
                self.fighters[who].fled = true;
                self.tell("bolts", who, who, 0);
            }
            Nature::Uncanny if is_its_hour => {
                let damage = foe.damage[0].throw(&mut self.dice) / if foe.chief { 2 } else { 3 };
                self.tell("wails", who, who, 0);
                self.blast(who, damage);
            }
            _ => {
                let is_sly = foe.nature == Nature::Cunning && self.dice.chance(0.5);
                // The sturdiest heroes stand in front.
                let exposure = |&hero: &usize| self.fighters[hero].most as f32;
                let target = match is_sly {
                    true => Some(self.weakest(true)),
                    false => self.dice.pick_weighted(&heroes, exposure).copied(),
                };
                self.attack(who, target.unwrap_or_default(), None);
            }
        }
    }
}
