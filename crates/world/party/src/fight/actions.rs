//! What blows, powers and items do.

use world::model::{AssetKind, Nature, Working};

use super::Fight;

const GUARD_DEFENCE: i32 = 4;
const RAGE_ATTACK: i32 = 2;
/// How many rounds a ward or a blessing lasts, counting the one in which it begins.
const BOON_LASTS: usize = 3;
const POISON_LASTS: u32 = 3;

/// A d20, what was added to it, and the defence that it had to reach.
type Throw = [i32; 3];

fn lands([die, bonus, defence]: Throw) -> bool {
    die == 20 || die != 1 && die + bonus >= defence
}

impl Fight<'_> {
    fn throw(&mut self, who: usize, target: usize) -> Throw {
        let (actor, foe) = (&self.fighters[who], &self.fighters[target]);
        let rage = if actor.is_raging() { RAGE_ATTACK } else { 0 };
        let guard = if foe.guarding { GUARD_DEFENCE } else { 0 };
        let bonus = actor.attack + rage + self.boon(self.blessing, who);
        let defence = foe.defence + guard + self.boon(self.ward, target);
        [self.dice.between(1..=20) as i32, bonus, defence]
    }

    /// Makes a weapon attack, adding the dice of the move `strike` if there is one. On a 20 the
    /// dice are thrown twice.
    pub(super) fn attack(&mut self, who: usize, target: usize, strike: Option<usize>) {
        let (throw, blessing) = (self.throw(who, target), self.boon(self.blessing, who));
        let (actor, mut damage) = (&self.fighters[who], 0);
        let extra = strike.map(|which| &actor.moves[which].roll);
        for _ in 0..usize::from(lands(throw)) + usize::from(throw[0] == 20) {
            let rolls = actor.damage.iter().chain(extra);
            damage += rolls.map(|roll| roll.throw(&mut self.dice)).sum::<i32>();
        }
        let damage = (damage + blessing).max(1);
        let nature = actor.monster.map(|monster| &monster.nature);
        let key = match (strike.is_some(), lands(throw), throw[0] == 20, nature) {
            (true, false, ..) => "and_missed",
            (true, _, true, _) => "and_critical",
            (true, ..) => "and_hurt",
            (_, false, ..) => "miss",
            (_, _, true, _) => "critical",
            (.., None) => "hit",
            (.., Some(Nature::Cunning)) => "hit_astuta",
            (.., Some(Nature::Uncanny)) => "hit_sobrenatural",
            _ => "hit_fera",
        };
        let weapon = actor.weapon;
        let event = self.add_to_log(key, who, target, damage);
        (event.with, event.roll) = (weapon, Some(throw));
        if lands(throw) {
            self.wound(who, target, damage);
        }
    }

    fn wound(&mut self, who: usize, target: usize, damage: i32) {
        let victim = &mut self.fighters[target];
        let (was_raging, taken) = (victim.is_raging(), damage.min(victim.health));
        victim.health -= taken;
        let key = match (victim.health, victim.is_hero()) {
            (0, true) => Some("and_falls"),
            (0, false) => Some("and_slain"),
            _ => (victim.is_raging() && !was_raging).then_some("and_rages"),
        };
        self.fighters[who].dealt += i64::from(taken);
        if let Some(key) = key {
            self.add_to_log(key, who, target, 0);
        }
    }

    /// Deals spell damage, or half of it on a miss. Returns whether it hit, and the damage.
    fn spell_attack(&mut self, who: usize, target: usize, damage: i32) -> (bool, i32) {
        let throw = self.throw(who, target);
        let (key, damage) = match lands(throw) {
            true => ("and_hurt", damage.max(1)),
            false => ("and_grazed", (damage / 2).max(1)),
        };
        self.add_to_log(key, who, target, damage).roll = Some(throw);
        self.wound(who, target, damage);
        (lands(throw), damage)
    }

    pub(super) fn blast(&mut self, who: usize, damage: i32) {
        let foes = self.standing(!self.fighters[who].is_hero());
        for foe in foes.collect::<Vec<_>>() {
            self.spell_attack(who, foe, damage);
        }
    }

    fn heal(&mut self, who: usize, target: usize, amount: i32) {
        let patient = &mut self.fighters[target];
        let key = if patient.is_up() {
            "and_healed"
        } else {
            "and_raised"
        };
        let gained = amount.max(1).min(patient.max_health - patient.health);
        patient.health += gained;
        if gained > 0 {
            self.add_to_log(key, who, target, gained);
        }
    }

    pub(super) fn use_move(&mut self, who: usize, which: usize, target: usize) {
        let actor = &mut self.fighters[who];
        let (asset, is_item) = (actor.moves[which].asset, actor.moves[which].item.is_some());
        actor.energy -= asset.cost;
        actor.moves[which].spent = is_item;
        let chosen = &actor.moves[which];
        let amount = (chosen.roll.throw(&mut self.dice) + actor.mastery(chosen)).max(1);
        let key = match asset.kind {
            _ if is_item => "uses_item",
            AssetKind::Spell => "casts",
            _ => "uses",
        };
        let event = self.add_to_log(key, who, target, 0);
        (event.with, event.description) = (Some(&*asset.name), &*asset.description);
        let boon = (asset.bonus.clamp(0, 1000), self.rounds() + BOON_LASTS - 1);
        match asset.effect {
            Working::Strike => self.attack(who, target, Some(which)),
            Working::Bolt => drop(self.spell_attack(who, target, amount)),
            Working::Blast => self.blast(who, amount),
            Working::Drain => {
                let (_, dealt) = self.spell_attack(who, target, amount);
                self.heal(who, who, dealt / 2);
            }
            Working::Stun => {
                let (landed, _) = self.spell_attack(who, target, amount);
                let round = self.rounds();
                let foe = &mut self.fighters[target];
                if landed && foe.is_up() && round > foe.wary_until {
                    (foe.stunned, foe.wary_until) = (true, round + 1);
                    self.add_to_log("and_stunned", who, target, 0);
                }
            }
            Working::Poison => {
                self.fighters[target].poison = (amount, POISON_LASTS);
                self.add_to_log("and_poisoned", who, target, 0);
            }
            Working::Heal => self.heal(who, target, amount),
            Working::Mend => {
                for hero in self.side(true).collect::<Vec<_>>() {
                    self.heal(who, hero, amount);
                }
            }
            Working::Ward => {
                self.ward = boon;
                self.add_to_log("and_warded", who, who, boon.0);
            }
            Working::Bless => {
                self.blessing = boon;
                self.add_to_log("and_blessed", who, who, boon.0);
            }
            Working::Other(_) => {}
        }
    }

    pub(super) fn take_poison_damage(&mut self, who: usize) {
        let (damage, left) = self.fighters[who].poison;
        if left > 0 && self.fighters[who].is_up() {
            self.fighters[who].poison.1 -= 1;
            self.add_to_log("festers", who, who, damage);
            self.wound(who, who, damage);
        }
    }
}
