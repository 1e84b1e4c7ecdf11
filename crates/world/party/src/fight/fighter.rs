//! A hero or a monster, as a fight sees it.

use world::Refusal;
use world::model::*;

use crate::heroes::{bounded, equipped};
use crate::{WORDS, encounter};

/// What knowing a foe's weakness takes from its defence and its attack.
const WEAKNESS_PENALTY: i32 = 2;
/// What a chief adds to its attack, and to its health for each level.
const CHIEF_ATTACK: i32 = 2;
const CHIEF_HEALTH: i32 = 26;

/// An ability, a spell or a consumable, ready to use.
#[derive(Clone)]
pub struct Move<'w> {
    pub asset: &'w Asset,
    pub roll: Roll,
    /// The move's index among the hero's items, if using it spends the item.
    pub item: Option<usize>,
    pub spent: bool,
}

#[derive(Clone, Default)]
pub struct Fighter<'w> {
    pub name: String,
    /// The article before a monster's name, if it is the only one of its kind in the fight.
    pub article: &'w str,
    pub hero: Option<&'w Hero>,
    pub monster: Option<&'w Monster>,
    pub level: i32,
    pub health: i32,
    pub max_health: i32,
    pub energy: u32,
    pub defence: i32,
    pub attack: i32,
    pub speed: i32,
    pub damage: [Roll; 2],
    pub weapon: Option<&'w str>,
    pub moves: Vec<Move<'w>>,
    pub chief: bool,
    /// A monster's nature, which gives it a special behaviour. Knowing its weakness removes it.
    pub nature: Nature,
    pub fled: bool,
    pub guarding: bool,
    pub stunned: bool,
    /// The round until which it cannot be stunned again.
    pub wary_until: usize,
    /// Damage in each round, and rounds to go.
    pub poison: (i32, u32),
    pub dealt: i64,
}

impl<'w> Fighter<'w> {
    pub fn hero(hero: &'w Hero) -> Self {
        let equipped = equipped(hero);
        let roll = |dice: &str| dice.parse::<Roll>().unwrap_or_default();
        let powers = hero.powers.iter().map(|power| (None, power));
        let items = hero.items.iter().enumerate();
        let items = items
            .filter(|(_, item)| item.kind == AssetKind::Consumable)
            .map(|(place, item)| (Some(place), item));
        let moves = powers
            .chain(items)
            .filter(|(_, asset)| !matches!(asset.effect, Working::Other(_)));
        let max_health = bounded(hero.statistics.health).max(1);
        Self {
            name: hero.name.clone(),
            hero: Some(hero),
            level: bounded(hero.level),
            health: (max_health - bounded(hero.wounds)).max(1),
            max_health,
            energy: hero.energy.saturating_sub(hero.fatigue),
            defence: equipped.defence,
            attack: equipped.attack,
            speed: bounded(hero.statistics.speed),
            damage: [
                roll(equipped.weapon.map_or("1d2", |weapon| &weapon.dice)),
                roll(&hero.statistics.damage),
            ],
            weapon: equipped.weapon.map(|weapon| weapon.name.as_str()),
            moves: moves
                .map(|(item, asset)| Move {
                    asset,
                    roll: roll(&asset.dice),
                    item,
                    spent: false,
                })
                .collect(),
            ..Self::default()
        }
    }

    pub fn monster(monster: &'w Monster, chief: bool, exposed: bool) -> Result<Self, Refusal> {
        let (statistics, level) = (
            encounter::statistics(monster),
            bounded(monster.level).max(1),
        );
        let not_dice = |()| WORDS.refusal("not_dice", &[&monster.name, &statistics.damage]);
        let health = bounded(statistics.health);
        let hampered = if exposed { WEAKNESS_PENALTY } else { 0 };
        let (max_health, fury) = match chief {
            true => (health + CHIEF_HEALTH * level, fury(level)),
            false => (health, 0),
        };
        Ok(Self {
            name: monster.name.clone(),
            article: &monster.article,
            monster: Some(monster),
            level,
            health: max_health,
            max_health,
            defence: bounded(statistics.defence) - hampered,
            attack: bounded(statistics.attack) - hampered + if chief { CHIEF_ATTACK } else { 0 },
            speed: bounded(statistics.speed),
            damage: [
                statistics.damage.parse().map_err(not_dice)?,
                fury.to_string().parse().unwrap_or_default(),
            ],
            chief,
            nature: Some(monster.nature.clone())
                .filter(|_| !exposed)
                .unwrap_or_default(),
            ..Self::default()
        })
    }

    pub fn is_hero(&self) -> bool {
        self.hero.is_some()
    }

    pub fn is_up(&self) -> bool {
        self.health > 0 && !self.fled
    }

    pub fn is_raging(&self) -> bool {
        self.nature == Nature::Beast && self.health * 2 <= self.max_health
    }

    pub fn can_use(&self, which: &Move) -> bool {
        !which.spent && which.asset.cost <= self.energy
    }

    pub fn usual_damage(&self) -> i32 {
        self.damage.iter().map(Roll::mean).sum::<i32>().max(1)
    }

    /// The bonus that a power gets from its user's level. An item gets none.
    pub fn mastery(&self, which: &Move) -> i32 {
        match which.asset.effect {
            _ if which.item.is_some() => 0,
            Working::Strike => 0,
            Working::Bolt | Working::Drain | Working::Heal => self.level,
            _ => self.level / 2,
        }
    }
}

/// A monster's statistics as a chief.
pub fn chief_statistics(monster: &Monster) -> Statistics {
    let (usual, level) = (
        encounter::statistics(monster),
        bounded(monster.level).max(1),
    );
    Statistics {
        health: (bounded(usual.health) + CHIEF_HEALTH * level) as u32,
        attack: (bounded(usual.attack) + CHIEF_ATTACK) as u32,
        damage: format!("{}+{}", usual.damage, fury(level)),
        ..usual
    }
}

/// What a chief adds to its damage.
fn fury(level: i32) -> i32 {
    level / 2 + 1
}
