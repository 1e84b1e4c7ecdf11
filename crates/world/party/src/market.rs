//! A city's shops this week. What they stock and what they ask follow from how the city is doing,
//! and from what it thinks of the party.

use serde::Serialize;
use ts_rs::TS;
use world::model::*;
use world::{Lore, Standing, price_percent};

use crate::equipment::{EQUIPMENT, Ware};
use crate::heroes::ItemSummary;
use crate::say;

const RIOT_FROM: i32 = 65;
const UNSAFE_BELOW: i32 = 35;
const HUNGRY_BELOW: i32 = 35;
const RICH_FROM: i32 = 65;
const POOR_BELOW: i32 = 30;
/// Coins for one hero's bed and board.
const BED_PRICE: u32 = 2;

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Market {
    pub city: String,
    /// Why prices and shelves are as they are.
    pub reasons: Vec<String>,
    pub stalls: Vec<Stall>,
    /// What the shops would pay for each item of each hero. Empty in a ruin.
    pub offers: Vec<Vec<u32>>,
    /// A night's rest for the whole party, if there is a bed to be had.
    pub lodging: Option<u32>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "party/")]
pub struct Stall {
    /// The key of its name in words.toml.
    #[serde(skip)]
    pub key: &'static str,
    pub name: String,
    pub wares: Vec<Stock>,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct Stock {
    pub key: String,
    pub held: ItemSummary,
    pub price: u32,
    /// The price in a city where prices are normal.
    pub usual: u32,
    pub left: u32,
}

/// How a purchase is noted in the party's record.
pub fn receipt(world: &World, city: &City, ware: &str) -> String {
    format!("{} {ware} {}", world.turn(), city.id)
}

fn priced(usual: u32, percent: i32) -> u32 {
    let price = (u64::from(usual) * percent.max(0) as u64 + 50) / 100;
    price.clamp(u64::from(usual.min(1)), u32::MAX.into()) as u32
}

pub fn market(world: &World, lore: &Lore, city: &City) -> Market {
    use AssetKind::*;
    let (language, now) = (world.language(), &city.now);
    let mut market = Market {
        city: city.name.clone(),
        reasons: Vec::new(),
        stalls: Vec::new(),
        offers: Vec::new(),
        lodging: None,
    };
    let mut because = |holds: bool, key: &str, value: i32| {
        let reason = holds.then(|| say(language, key, &[&value]));
        market.reasons.extend(reason);
        i32::from(holds)
    };
    if because(city.ruined, "market_ruined", 0) == 1 {
        return market;
    }
    because((now.prices - 100).abs() >= 5, "market_dear", now.prices);
    let reputation = world.reputation_in(city);
    let (standing, regard) = (Standing::of(reputation), price_percent(reputation));
    because(regard < 100, "market_liked", 100 - regard);
    because(regard > 100, "market_disliked", regard - 100);
    let honoured = because(standing == Standing::Honoured, "market_honoured", 0);
    let is_hated = because(standing == Standing::Hated, "market_hated", 0) == 1;
    let rich = because(now.prosperity >= RICH_FROM, "market_rich", now.prosperity);
    let poor = because(now.prosperity < POOR_BELOW, "market_poor", now.prosperity);
    let riot = because(now.unrest >= RIOT_FROM, "market_riot", now.unrest) == 1;
    let arms = 100
        + 30 * because(
            now.safety < UNSAFE_BELOW && !riot,
            "market_unsafe",
            now.safety,
        );
    let cures = 100 + 50 * because(now.food < HUNGRY_BELOW, "market_hungry", now.food);
    let size = [1_000, 5_000, 14_000]
        .iter()
        .filter(|&&it| city.population >= it);
    let tier = (1 + size.count() as i32 + rich + honoured - poor).max(1) as u32;

    let dice = world.dice().stream("markets").stream(city.id.as_ref());
    let stock = |ware: &Ware, markup: i32| {
        let mut dice = dice.stream(&ware.key).nth(world.turn().into());
        let finest = if ware.tier == tier { 0.15 } else { 0.0 };
        let staple = ware.key == "salve";
        let is_in = dice.chance(0.3 + now.prosperity as f32 / 200.0 + finest) || staple;
        let stocked = if ware.kind == Consumable { 2 + tier } else { 1 };
        let receipt = receipt(world, city, &ware.key);
        let sold = world.party.purchases.iter().filter(|it| **it == receipt);
        (is_in && (1..=tier).contains(&ware.tier)).then(|| Stock {
            key: ware.key.clone(),
            held: ItemSummary::of(&ware.asset(language), lore, language),
            price: priced(ware.price, now.prices * markup * regard / 10_000),
            usual: ware.price,
            left: dice
                .between(1..=stocked)
                .saturating_sub(sold.count() as u32),
        })
    };
    let stalls: [(&str, &[AssetKind], i32, bool); 3] = [
        ("stall_smith", &[Weapon, Armour], arms, !riot),
        ("stall_apothecary", &[Consumable], cures, true),
        ("stall_curios", &[Spell, Charm], 100, !riot),
    ];
    for (key, kinds, markup, is_open) in stalls {
        let wares = EQUIPMENT
            .ware
            .iter()
            .filter(|ware| kinds.contains(&ware.kind));
        let wares: Vec<Stock> = wares.filter_map(|ware| stock(ware, markup)).collect();
        if is_open && !wares.is_empty() {
            let name = say(language, key, &[]);
            market.stalls.push(Stall { key, name, wares });
        }
    }
    // Treasure sells best where people are rich. The rest fetches half of what it would cost.
    let offer = |item: &Asset| match item.kind {
        Treasure => priced(item.price, 70 + now.prosperity * 6 / 10),
        _ => priced(item.price, now.prices / 2),
    };
    let offers = |hero: &Hero| hero.items.iter().map(offer).collect();
    market.offers = world.heroes.iter().map(offers).collect();
    let guests = world.heroes.iter().filter(|hero| !hero.absent).count() as u32;
    let lodging = priced(BED_PRICE * guests, now.prices * cures * regard / 10_000);
    market.lodging = (!is_hated).then_some(if honoured == 1 { 0 } else { lodging });
    market
}
