//! Making heroes, raising their level, and what their equipment adds up to.

use serde::Serialize;
use ts_rs::TS;
use world::model::*;
use world::{Lore, Put, Refusal};

use crate::equipment::{Calling, EQUIPMENT};
use crate::{WORDS, say};

pub const MAX_LEVEL: u32 = 20;

/// The experience that leads from `level` to the next.
pub fn next_level_at(level: u32) -> u32 {
    level.max(1).saturating_mul(100)
}

pub fn calling(asked: &str) -> Result<&'static Calling, Refusal> {
    let is_it = |calling: &&Calling| {
        let mut names = calling.name.iter().chain([&calling.key]);
        names.any(|name| fold(name) == fold(asked))
    };
    EQUIPMENT.calling.iter().find(is_it).ok_or_else(|| {
        let keys: Vec<&str> = EQUIPMENT.calling.iter().map(|it| it.key.as_str()).collect();
        WORDS.refusal("no_calling", &[asked, &keys.join(", ")])
    })
}

pub fn recruit(name: String, calling: &Calling, level: u32, language: Language) -> Hero {
    let kit = calling.kit.iter().map(|key| EQUIPMENT.asset(key, language));
    let mut hero = Hero {
        name,
        calling: calling.name[language as usize].clone(),
        description: calling.text[language as usize].clone(),
        statistics: calling.statistics(0),
        energy: calling.energy(0),
        items: kit.collect(),
        template: calling.key.clone(),
        ..Hero::default()
    };
    (0..level).for_each(|_| drop(promote(&mut hero, language)));
    hero
}

/// The statistics, with a starting kit counted in, and the energy of a usual hero of this level. A
/// calling that we do not know is taken for a fighter's.
pub fn usual_numbers(asked: &str, level: u32) -> (Statistics, u32) {
    let calling = calling(asked).unwrap_or(&EQUIPMENT.calling[0]);
    let hero = recruit(
        String::new(),
        calling,
        level.min(MAX_LEVEL),
        Language::English,
    );
    let (kit, bare) = (equipped(&hero), &hero.statistics);
    let statistics = Statistics {
        defence: kit.defence.max(0) as u32,
        attack: kit.attack.max(0) as u32,
        damage: (kit.weapon).map_or(bare.damage.clone(), |it| {
            format!("{}+{}", it.dice, bare.damage)
        }),
        ..bare.clone()
    };
    (statistics, hero.energy)
}

/// Raises a hero by one level, and returns the sentences that report it. Gains are added to the
/// present values, so the game master's changes stay. A hero with an unknown calling grows as a
/// fighter does, and learns no powers.
pub fn promote(hero: &mut Hero, language: Language) -> Vec<String> {
    let own = calling(&hero.template).or_else(|_| calling(&hero.calling));
    let calling = own.as_ref().copied().unwrap_or(&EQUIPMENT.calling[0]);
    let (from, to) = (hero.level, hero.level + 1);
    let (before, after) = (calling.statistics(from), calling.statistics(to));
    let grow = |value: &mut u32, from: u32, to: u32| *value = value.saturating_add(to - from);
    let now = &mut hero.statistics;
    grow(&mut now.health, before.health, after.health);
    grow(&mut now.defence, before.defence, after.defence);
    grow(&mut now.attack, before.attack, after.attack);
    grow(&mut hero.energy, calling.energy(from), calling.energy(to));
    if now.damage == before.damage {
        now.damage = after.damage;
    }
    hero.level = to;
    let mut told = vec![say(language, "promoted", &[&hero.name, &to])];
    for (key, _) in calling
        .learns
        .iter()
        .filter(|it| own.is_ok() && *it.1 == to)
    {
        let power = EQUIPMENT.asset(key, language);
        if hero.powers.iter().all(|known| known.name != power.name) {
            told.push(say(language, "learns", &[&hero.name, &power.name]));
            hero.powers.push(power);
        }
    }
    told
}

/// How good a weapon, a suit of armour or a charm is among others of its kind.
pub fn quality(asset: &Asset) -> i32 {
    let dice = asset.dice.parse().map_or(0, |roll: Roll| roll.mean());
    dice.saturating_add(asset.bonus)
}

/// A hero uses the best weapon, armour and charm that they carry. Returns its place in their items.
pub fn best(hero: &Hero, kind: &AssetKind) -> Option<usize> {
    let owned = (0..hero.items.len()).rev();
    owned
        .filter(|&item| hero.items[item].kind == *kind)
        .max_by_key(|&item| quality(&hero.items[item]))
}

/// A hero's numbers with their equipment.
pub struct EquippedStats<'a> {
    pub weapon: Option<&'a Asset>,
    pub defence: i32,
    pub attack: i32,
}

pub fn equipped(hero: &Hero) -> EquippedStats<'_> {
    let heroes_after_fight = |kind| best(hero, &kind).map(|item| &hero.items[item]);
    let bonus = |kind| heroes_after_fight(kind).map_or(0, |asset| asset.bonus.clamp(-1000, 1000));
    let charm = bonus(AssetKind::Charm);
    EquippedStats {
        weapon: heroes_after_fight(AssetKind::Weapon),
        defence: bounded(hero.statistics.defence) + bonus(AssetKind::Armour) + charm,
        attack: bounded(hero.statistics.attack) + bonus(AssetKind::Weapon) + charm,
    }
}

/// Keeps any number that a file may hold far from overflowing in a fight.
pub fn bounded(number: u32) -> i32 {
    number.min(1_000_000) as i32
}

/// The edit that stores all of `hero` but the game master's marks.
pub fn put(hero: &Hero) -> Put {
    let mut fields = match serde_json::to_value(hero) {
        Ok(serde_json::Value::Object(fields)) => fields,
        _ => Extra::new(),
    };
    fields.remove("mestre");
    // These are left out of a record when they are zero, and an edit must still say so.
    fields.insert("ferimentos".into(), hero.wounds.into());
    fields.insert("cansaco".into(), hero.fatigue.into());
    Put {
        list: Collection::Heroes,
        id: hero.id.to_string(),
        fields,
    }
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Roster {
    pub coins: u32,
    pub heroes: Vec<Member>,
    /// The key, name and description of each.
    pub callings: Vec<[String; 3]>,
}

/// A hero's sheet, equipment included.
#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Member {
    pub id: String,
    pub name: String,
    pub calling: String,
    pub portrait: Option<String>,
    pub absent: bool,
    pub level: u32,
    /// Experience, health and energy are each `[current, maximum]`.
    pub experience: [u32; 2],
    pub health: [u32; 2],
    pub energy: [u32; 2],
    pub defence: i32,
    pub attack: i32,
    pub damage: String,
    pub powers: Vec<ItemSummary>,
    pub items: Vec<ItemSummary>,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct ItemSummary {
    pub name: String,
    pub summary: String,
    pub description: String,
    pub in_use: bool,
    /// Whether it is a healing item, which can be used between fights.
    pub heals: bool,
}

impl ItemSummary {
    pub(crate) fn of(asset: &Asset, lore: &Lore, language: Language) -> Self {
        Self {
            name: asset.name.clone(),
            summary: match asset.kind {
                AssetKind::Treasure => say(language, "worth", &[&asset.price]),
                _ => asset.summary(lore, language),
            },
            description: asset.description.clone(),
            in_use: false,
            heals: asset.kind == AssetKind::Consumable && asset.effect == Working::Heal,
        }
    }
}

pub fn roster(world: &World, lore: &Lore) -> Roster {
    let language = world.language();
    let member = |hero: &Hero| {
        let (equipped, held) = (equipped(hero), |asset| {
            ItemSummary::of(asset, lore, language)
        });
        let mut items: Vec<ItemSummary> = hero.items.iter().map(held).collect();
        for kind in [AssetKind::Weapon, AssetKind::Armour, AssetKind::Charm] {
            if let Some(item) = best(hero, &kind) {
                items[item].in_use = true;
            }
        }
        let dice = [
            equipped.weapon.map_or("", |it| &it.dice),
            &hero.statistics.damage,
        ];
        let dice: Vec<&str> = dice
            .into_iter()
            .filter(|it| !["", "0"].contains(it))
            .collect();
        let left = |whole: u32, lost| [whole.saturating_sub(lost), whole];
        Member {
            id: hero.id.to_string(),
            name: hero.name.clone(),
            calling: hero.calling.clone(),
            portrait: hero.marks.portrait.clone().map(Into::into),
            absent: hero.absent,
            level: hero.level,
            experience: [hero.experience, next_level_at(hero.level)],
            health: left(hero.statistics.health, hero.wounds),
            energy: left(hero.energy, hero.fatigue),
            defence: equipped.defence,
            attack: equipped.attack,
            damage: dice.join("+"),
            powers: hero.powers.iter().map(held).collect(),
            items,
        }
    };
    let told = |calling: &Calling| {
        let [name, text] = [&calling.name, &calling.text].map(|it| it[language as usize].clone());
        [calling.key.clone(), name, text]
    };
    Roster {
        coins: world.party.coins,
        heroes: world.heroes.iter().map(member).collect(),
        callings: EQUIPMENT.calling.iter().map(told).collect(),
    }
}
