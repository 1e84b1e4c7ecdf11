//! A hero or a monster, as a fight sees it.

use world::Refusal;
use world::model::*;

use crate::heroes::{armed, bounded};
use crate::{WORDS, encounter};

/// What knowing a foe's weakness takes from its defence and its attack.
const EXPOSED: i32 = 2;
/// What a chief adds to its attack, and to its health for each level.
const CHIEF_ATTACK: i32 = 2;
const CHIEF_HEALTH: i32 = 26;

/// An ability, a spell or a consumable, ready to use.
#[derive(Clone)]
pub struct Move<'w> {
    pub asset: &'w Asset,
    pub roll: Roll,
    /// Its place among the hero's items, if it is used up.
    pub item: Option<usize>,
    pub spent: bool,
}

#[derive(Clone, Default)]
pub struct Fighter<'w> {
    pub name: String,
    /// For a monster that is the only one of its kind here.
    pub article: &'w str,
    pub hero: Option<&'w Hero>,
    pub monster: Option<&'w Monster>,
    pub level: i32,
    pub health: i32,
    pub most: i32,
    pub energy: u32,
    pub defence: i32,
    pub attack: i32,
    pub speed: i32,
    pub damage: [Roll; 2],
    pub weapon: Option<&'w str>,
    pub moves: Vec<Move<'w>>,
    pub chief: bool,
    /// The tricks of a monster's nature, which knowing its weakness takes away.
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
        let armed = armed(hero);
        let roll = |dice: &str| dice.parse::<Roll>().unwrap_or_default();
        let powers = hero.powers.iter().map(|power| (None, power));
        let items = hero.items.iter().enumerate();
        let items = items
            .filter(|(_, item)| item.kind == AssetKind::Consumable)
            .map(|(place, item)| (Some(place), item));
        let moves = powers
            .chain(items)
            .filter(|(_, asset)| !matches!(asset.effect, Working::Other(_)));
        let most = bounded(hero.statistics.health).max(1);
        Self {
            name: hero.name.clone(),
            hero: Some(hero),
            level: bounded(hero.level),
            health: (most - bounded(hero.wounds)).max(1),
            most,
            energy: hero.energy.saturating_sub(hero.fatigue),
            defence: armed.defence,
            attack: armed.attack,
            speed: bounded(hero.statistics.speed),
            damage: [
                roll(armed.weapon.map_or("1d2", |weapon| &weapon.dice)),
                roll(&hero.statistics.damage),
            ],
            weapon: armed.weapon.map(|weapon| weapon.name.as_str()),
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
        let hampered = if exposed { EXPOSED } else { 0 };
        let (most, fury) = match chief {
            true => (health + CHIEF_HEALTH * level, level / 2 + 1),
            false => (health, 0),
        };
        Ok(Self {
            name: monster.name.clone(),
            article: &monster.article,
            monster: Some(monster),
            level,
            health: most,
            most,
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
        self.nature == Nature::Beast && self.health * 2 <= self.most
    }

    pub fn can_use(&self, which: &Move) -> bool {
        !which.spent && which.asset.cost <= self.energy
    }

    pub fn usual_damage(&self) -> i32 {
        self.damage.iter().map(Roll::mean).sum::<i32>().max(1)
    }

    /// What a power adds to its dice for its user's level. An item is the same in any hands.
    pub fn mastery(&self, which: &Move) -> i32 {
        match which.asset.effect {
            _ if which.item.is_some() => 0,
            Working::Strike => 0,
            Working::Bolt | Working::Drain | Working::Heal => self.level,
            _ => self.level / 2,
        }
    }
}
