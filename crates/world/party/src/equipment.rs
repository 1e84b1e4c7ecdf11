//! The heroes' callings, and the wares for sale, from `content/party/equipment.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use world::Language;
use world::model::{Asset, AssetKind, Statistics, Working};

pub static EQUIPMENT: LazyLock<Equipment> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../content/party/arsenal.toml"))
        .unwrap_or_else(|error| panic!("the party's equipment: {error}"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equipment {
    pub calling: Vec<Calling>,
    pub ware: Vec<Ware>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    pub key: String,
    pub name: [String; 2],
    pub text: [String; 2],
    health: [u32; 2],
    energy: [u32; 2],
    defence: u32,
    attack: u32,
    /// Whether its weapon damage grows quickly with its level. A caster's spells grow instead.
    #[serde(default)]
    pub martial: bool,
    speed: Option<u32>,
    pub kit: Vec<String>,
    /// The level at which it gains each power.
    pub learns: BTreeMap<String, u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ware {
    pub key: String,
    pub kind: AssetKind,
    pub tier: u32,
    pub price: u32,
    name: [String; 2],
    text: [String; 2],
    effect: Working,
    dice: String,
    bonus: i32,
    cost: u32,
}

impl Equipment {
    pub fn asset(&self, key: &str, language: Language) -> Asset {
        let ware = self.ware.iter().find(|ware| ware.key == key);
        ware.expect("a calling names only wares").asset(language)
    }
}

impl Ware {
    pub fn asset(&self, language: Language) -> Asset {
        Asset {
            name: self.name[language as usize].clone(),
            kind: self.kind.clone(),
            effect: self.effect.clone(),
            dice: self.dice.clone(),
            bonus: self.bonus,
            cost: self.cost,
            price: self.price,
            description: self.text[language as usize].clone(),
            ..Asset::default()
        }
    }
}

impl Calling {
    pub fn statistics(&self, level: u32) -> Statistics {
        let (dice, more) = match self.martial {
            true => (level / 3, 1 + level / 2),
            false => (level / 6, level / 2),
        };
        Statistics {
            health: self.health[0] + self.health[1] * level,
            defence: self.defence + level / 3,
            attack: self.attack + level / 2,
            damage: match dice {
                0 => more.to_string(),
                _ => format!("{dice}d6+{more}"),
            },
            speed: self.speed.unwrap_or(9),
            ..Statistics::default()
        }
    }

    pub fn energy(&self, level: u32) -> u32 {
        self.energy[0] + self.energy[1] * level
    }
}
