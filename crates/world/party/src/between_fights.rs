//! What the party does between fights. Each action is one edit of the world.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::model::*;
use world::{Edit, Lore, Refusal};

use crate::equipment::EQUIPMENT;
use crate::heroes::{self, MAX_LEVEL};
use crate::market::receipt;
use crate::{WORDS, listed, market, say};

/// A ready party has the first this many callings, which are balanced.
const USUAL_PARTY: usize = 4;
/// A recruit brings this many coins times the square of their level.
const STARTING_COINS: u32 = 15;

/// Heroes and cities are given by id, and items by their place in a hero's list, from 0.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "deed", rename_all = "lowercase")]
#[ts(export, export_to = "party/")]
pub enum PartyAction {
    /// A ready party of four.
    #[serde(rename = "muster")]
    AddReadyParty {
        level: u32,
    },
    /// An empty name is invented.
    Recruit {
        name: String,
        calling: String,
        level: u32,
    },
    Promote {
        hero: String,
    },
    Buy {
        city: String,
        ware: String,
        hero: String,
    },
    Sell {
        city: String,
        hero: String,
        item: usize,
    },
    Give {
        hero: String,
        item: usize,
        to: String,
    },
    /// Uses up a healing item.
    Drink {
        hero: String,
        item: usize,
    },
    Rest {
        city: String,
    },
    Purse {
        coins: u32,
    },
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "party/")]
pub struct ActionResult {
    pub edit: Edit,
    pub told: String,
}

struct Transaction<'w> {
    world: &'w World,
    lore: &'w Lore,
    party: Party,
    changed: Vec<Hero>,
}

pub fn act(world: &World, lore: &Lore, action: &PartyAction) -> Result<ActionResult, Refusal> {
    let mut transaction = Transaction {
        world,
        lore,
        party: world.party.clone(),
        changed: Vec::new(),
    };
    let told = transaction.make(action)?;
    let edit = Edit::Put {
        records: transaction.changed.iter().map(heroes::put).collect(),
        party: Some(transaction.party),
    };
    Ok(ActionResult { edit, told })
}

impl<'w> Transaction<'w> {
    fn make(&mut self, action: &PartyAction) -> Result<String, Refusal> {
        let (world, language) = (self.world, self.world.language());
        match action {
            PartyAction::AddReadyParty { level } => {
                let callings = EQUIPMENT.calling.iter().take(USUAL_PARTY);
                self.enlist(callings.map(|calling| ("", calling.key.as_str())), *level)
            }
            PartyAction::Recruit {
                name,
                calling,
                level,
            } => self.enlist([(name.trim(), calling.as_str())].into_iter(), *level),
            PartyAction::Promote { hero } => {
                let hero = self.hero(hero)?;
                within_levels(hero.level.saturating_add(1))?;
                Ok(heroes::promote(hero, language).join(" "))
            }
            PartyAction::Buy { city, ware, hero } => self.buy(self.city(city)?, ware, hero),
            PartyAction::Sell { city, hero, item } => {
                let offers = market(world, self.lore, self.city(city)?).offers;
                let (name, sold) = self.take(hero, *item)?;
                let row = world.row_of(Collection::Heroes, hero).unwrap_or_default();
                let price = offers[row][*item];
                self.party.coins = self.party.coins.saturating_add(price);
                Ok(say(language, "sold", &[&name, &sold.name, &price]))
            }
            PartyAction::Give { hero, item, to } => {
                let (giver, gift) = self.take(hero, *item)?;
                let taker = self.hero(to)?;
                let told = say(language, "given", &[&giver, &gift.name, &taker.name]);
                taker.items.push(gift);
                Ok(told)
            }
            PartyAction::Drink { hero, item } => {
                let (name, cure) = self.take(hero, *item)?;
                if (&cure.kind, &cure.effect) != (&AssetKind::Consumable, &Working::Heal) {
                    return Err(WORDS.refusal("only_in_fights", &[&cure.name]));
                }
                let hero = self.hero(hero)?;
                let mut dice = world.dice().stream(&name).nth(hero.wounds.into());
                let roll: Roll = cure.dice.parse().unwrap_or_default();
                let healed = hero.wounds.min(roll.throw(&mut dice).max(0) as u32);
                hero.wounds -= healed;
                Ok(say(language, "drunk", &[&name, &cure.name, &healed]))
            }
            PartyAction::Rest { city } => {
                let city = self.city(city)?;
                let price = market(world, self.lore, city).lodging;
                let price = price.ok_or_else(|| WORDS.refusal("no_bed", &[&city.name]))?;
                self.pay(price)?;
                for hero in world.heroes.iter().filter(|hero| !hero.absent) {
                    let hero = self.hero(hero.id.as_ref())?;
                    (hero.wounds, hero.fatigue) = (0, 0);
                }
                Ok(say(language, "rested", &[&city.name, &price]))
            }
            PartyAction::Purse { coins } => {
                self.party.coins = *coins;
                Ok(say(language, "purse", &[coins]))
            }
        }
    }

    fn enlist<'n>(
        &mut self,
        recruits: impl Iterator<Item = (&'n str, &'n str)>,
        level: u32,
    ) -> Result<String, Refusal> {
        within_levels(level)?;
        let (world, language) = (self.world, self.world.language());
        let mut dice = world.dice().stream("heroes").nth(world.heroes.len() as u64);
        let mut names = Vec::new();
        for (name, calling) in recruits {
            let name = match name {
                "" => self.unused_name(&mut dice),
                name => name.into(),
            };
            let hero = heroes::recruit(name, heroes::calling(calling)?, level, language);
            names.push(format!("{} ({})", hero.name, hero.calling));
            self.party.coins = self
                .party
                .coins
                .saturating_add(STARTING_COINS * level * level);
            self.changed.push(hero);
        }
        Ok(say(language, "joined", &[&listed(language, &names)]))
    }

    /// Invents a one-word name, since the log repeats it in every line. It tries for an initial
    /// that no other hero has.
    fn unused_name(&self, dice: &mut rng::Dice) -> String {
        let mut name = String::new();
        for _ in 0..12 {
            name = world::invent_name(self.world, self.lore, dice);
            name.truncate(name.find(' ').unwrap_or(name.len()));
            let mut others = self.world.heroes.iter().chain(&self.changed);
            if others.all(|hero| hero.name.chars().next() != name.chars().next()) {
                break;
            }
        }
        name
    }

    fn buy(&mut self, city: &City, key: &str, hero: &str) -> Result<String, Refusal> {
        let (world, language) = (self.world, self.world.language());
        let stalls = market(world, self.lore, city).stalls;
        let mut wares = stalls.iter().flat_map(|stall| &stall.wares);
        let stock =
            wares.find(|it| it.left > 0 && (it.key == key || fold(&it.held.name) == fold(key)));
        let stock = stock.ok_or_else(|| WORDS.refusal("not_stocked", &[&city.name, key]))?;
        self.pay(stock.price)?;
        let this_week = format!("{} ", world.turn());
        self.party.purchases.retain(|it| it.starts_with(&this_week));
        self.party.purchases.push(receipt(world, city, &stock.key));
        let (asset, hero) = (EQUIPMENT.asset(&stock.key, language), self.hero(hero)?);
        let told = say(language, "bought", &[&hero.name, &asset.name, &stock.price]);
        if asset.kind != AssetKind::Spell {
            hero.items.push(asset);
        } else if hero.powers.iter().any(|known| known.name == asset.name) {
            return Err(WORDS.refusal("known", &[&hero.name, &asset.name]));
        } else {
            hero.powers.push(asset);
        }
        Ok(told)
    }

    fn pay(&mut self, price: u32) -> Result<(), Refusal> {
        let coins = self.party.coins;
        let short = || WORDS.refusal("too_dear", &[&price.to_string(), &coins.to_string()]);
        self.party.coins = coins.checked_sub(price).ok_or_else(short)?;
        Ok(())
    }

    /// Returns the hero's name, and the item.
    fn take(&mut self, hero: &str, item: usize) -> Result<(String, Asset), Refusal> {
        let hero = self.hero(hero)?;
        match item < hero.items.len() {
            true => Ok((hero.name.clone(), hero.items.remove(item))),
            false => Err(WORDS.refusal("no_item", &[&hero.name])),
        }
    }

    fn hero(&mut self, id: &str) -> Result<&mut Hero, Refusal> {
        if let Some(known) = self.changed.iter().position(|it| it.id.as_ref() == id) {
            return Ok(&mut self.changed[known]);
        }
        let hero = self.world.heroes.get(&id.to_owned().into());
        let hero = hero.ok_or_else(|| WORDS.refusal("unknown", &[id]))?;
        Ok(self.changed.push_mut(hero.clone()))
    }

    fn city(&self, id: &str) -> Result<&'w City, Refusal> {
        match self.world.cities.get(&id.to_owned().into()) {
            Some(city) if city.ruined => Err(WORDS.refusal("no_market", &[&city.name])),
            city => city.ok_or_else(|| WORDS.refusal("unknown", &[id])),
        }
    }
}

fn within_levels(level: u32) -> Result<(), Refusal> {
    match level {
        1..=MAX_LEVEL => Ok(()),
        _ => Err(WORDS.refusal("no_level", &[&MAX_LEVEL.to_string()])),
    }
}
