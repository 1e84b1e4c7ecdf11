//! Experience, levels, and the upgrade cards that queue up while play goes on.

use rng::Dice;

use super::Battle;
use super::orbit::Orbiters;
use crate::{Card, Event, Slot, WeaponId, table};

const CARDS_OFFERED: usize = 3;

#[derive(Clone)]
pub(super) struct Levelling {
    pub dice: Dice,
    /// All the XP of the battle.
    pub gathered: u32,
    level: u32,
    xp: u32,
    need: u32,
    /// Levels whose card has not been picked.
    unspent: u32,
    offer: Vec<Card>,
}

impl Levelling {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            gathered: 0,
            level: 1,
            xp: 0,
            need: table().levels.first_need,
            unspent: 0,
            offer: Vec::new(),
        }
    }
}

impl Battle {
    /// The hero's level, from 1.
    pub fn level(&self) -> u32 {
        self.levelling.level
    }

    /// XP gathered towards the next level.
    pub fn xp(&self) -> u32 {
        self.levelling.xp
    }

    /// The XP that the next level takes.
    pub fn need(&self) -> u32 {
        self.levelling.need
    }

    /// The three cards on offer, or none.
    pub fn cards(&self) -> &[Card] {
        &self.levelling.offer
    }

    /// How many more offers wait behind the one that is shown.
    pub fn queued(&self) -> u32 {
        self.levelling.unspent.saturating_sub(1)
    }

    pub(super) fn gain_xp(&mut self, xp: u32) {
        let (levelling, levels) = (&mut self.levelling, &self.table.levels);
        levelling.gathered = levelling.gathered.saturating_add(xp);
        levelling.xp = levelling.xp.saturating_add(xp);
        while levelling.xp >= levelling.need {
            levelling.xp -= levelling.need;
            levelling.need =
                (levelling.need as f32 * levels.need_scale + levels.need_step + 0.5) as u32;
            levelling.level += 1;
            levelling.unspent += 1;
            let level = levelling.level;
            self.events.push(Event::LevelUp { level });
        }
        self.deal_cards();
    }

    fn deal_cards(&mut self) {
        let levelling = &mut self.levelling;
        if levelling.unspent == 0 || !levelling.offer.is_empty() {
            return;
        }
        if self.orbit.is_none() {
            let weapons = WeaponId::in_slot(Slot::Orbit);
            (levelling.offer).extend(weapons.map(|weapon| Card::Orbit { weapon }));
        } else {
            levelling.offer.extend([
                Card::OrbitOverload,
                Card::AnotherRound,
                Card::FullBlast,
                Card::LiveALittle,
            ]);
        }
        // Cards are left out at random and the rest keep their order, which makes them quick to
        // read.
        while levelling.offer.len() > CARDS_OFFERED {
            let left_out = levelling.dice.below(levelling.offer.len() as u32);
            levelling.offer.remove(left_out as usize);
        }
    }

    pub(super) fn pick_card(&mut self, number: u8) {
        let index = usize::from(number.wrapping_sub(1));
        let Some(&card) = self.levelling.offer.get(index) else {
            return;
        };
        self.levelling.offer.clear();
        self.levelling.unspent -= 1;
        self.apply(card);
        self.hero.heal(self.table.levels.heal_per_pick);
        self.events.push(Event::UpgradePicked { card });
        self.deal_cards();
    }

    pub(super) fn apply(&mut self, card: Card) {
        let upgrades = &self.table.upgrades;
        match card {
            Card::Orbit { weapon } => self.orbit = Some(Orbiters::new(weapon)),
            Card::OrbitOverload => {
                if let Some(Orbiters { arm, .. }) = &mut self.orbit {
                    let gain = &upgrades.orbit_overload;
                    arm.level += 1;
                    arm.count = (arm.count + gain.count).min(gain.max_count);
                    arm.blow.damage *= gain.damage;
                }
            }
            Card::AnotherRound => {
                let (blades, gain) = (&mut self.blades, &upgrades.another_round);
                blades.arm.level += 1;
                blades.arm.blow.damage *= gain.damage;
                blades.throw.speed *= gain.speed;
                blades.throw.range *= gain.range;
            }
            Card::FullBlast => {
                let (arm, gain) = (&mut self.shots.arm, &upgrades.full_blast);
                arm.level += 1;
                arm.count = (arm.count + gain.count).min(arm.weapon.row().count + gain.max_extra);
                arm.blow.damage *= gain.damage;
                self.shots.fire.interval /= gain.speed;
            }
            Card::LiveALittle => {
                let gain = &upgrades.live_a_little;
                self.hero.speed *= gain.speed;
                self.hero.max_hp += gain.hp;
                self.hero.heal(gain.hp);
            }
        }
    }
}
