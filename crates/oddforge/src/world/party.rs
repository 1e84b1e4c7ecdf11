//! `world party` and `world shop`: the heroes, and what they buy and sell.

use std::path::PathBuf;

use party::PartyAction;
use world::model::{Collection, Hero, fold};
use world::{Edit, Lore, World};

use super::lookup;
use super::store::{self, LockedWorld};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
pub struct Party {
    /// The world. A change is made in place, and the file as it was is kept as FILE.bak
    file: PathBuf,
    #[command(subcommand)]
    change: Option<Change>,
    /// Print the party as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Change {
    /// Add a ready party of four
    Muster {
        #[arg(long, visible_alias = "nivel", default_value_t = 1)]
        level: u32,
    },
    /// Add one hero
    Recruit {
        /// fighter, mage, hermit, rogue, scout, warden, minstrel or occultist
        calling: String,
        /// [default: an invented one]
        #[arg(long, visible_alias = "nome")]
        name: Option<String>,
        #[arg(long, visible_alias = "nivel", default_value_t = 1)]
        level: u32,
    },
    /// Raise a hero by one level
    Promote { hero: String },
    /// Hand an item to another hero
    Give {
        hero: String,
        item: String,
        to: String,
    },
    /// Use up a healing item
    Use { hero: String, item: String },
    /// Set how many coins the party has
    Purse { coins: u32 },
    /// Remove a hero
    Dismiss { hero: String },
}

fn hero<'w>(world: &'w World, asked: &str) -> Result<&'w Hero, Failure> {
    Ok(&world.heroes[lookup::row(world, Collection::Heroes, "hero", asked)?])
}

/// A hero's id, and the place of one of their items.
fn holding(world: &World, owner: &str, asked: &str) -> Result<(String, usize), Failure> {
    let hero = hero(world, owner)?;
    let item = hero
        .items
        .iter()
        .position(|it| fold(&it.name) == fold(asked));
    let item = item.ok_or_else(|| {
        let names: Vec<&str> = hero.items.iter().map(|it| it.name.as_str()).collect();
        Failure::Unusable(format!(
            "{} has no {asked:?}. Name one of: {}.",
            hero.name,
            names.join(", ")
        ))
    })?;
    Ok((hero.id.to_string(), item))
}

fn perform(world: World, locked: LockedWorld, deed: &PartyAction) -> Result<World, Failure> {
    let done = party::act(&world, Lore::built_in(), deed)?;
    let world = locked.change(world, Lore::built_in(), done.edit)?;
    eprintln!("{}", done.told);
    Ok(world)
}

impl Change {
    /// Gives the world as it was saved.
    fn make(self, world: World, locked: LockedWorld) -> Result<World, Failure> {
        let id = |asked: &str| Ok::<_, Failure>(hero(&world, asked)?.id.to_string());
        let deed = match self {
            Self::Muster { level } => PartyAction::AddReadyParty { level },
            Self::Recruit {
                calling,
                name,
                level,
            } => PartyAction::Recruit {
                name: name.unwrap_or_default(),
                calling,
                level,
            },
            Self::Promote { hero } => PartyAction::Promote { hero: id(&hero)? },
            Self::Give { hero, item, to } => {
                let (hero, item) = holding(&world, &hero, &item)?;
                PartyAction::Give {
                    hero,
                    item,
                    to: id(&to)?,
                }
            }
            Self::Use { hero, item } => {
                let (hero, item) = holding(&world, &hero, &item)?;
                PartyAction::Drink { hero, item }
            }
            Self::Purse { coins } => PartyAction::Purse { coins },
            Self::Dismiss { hero } => {
                let (list, id) = (Collection::Heroes, id(&hero)?);
                return locked.change(world, Lore::built_in(), Edit::Delete { list, id });
            }
        };
        perform(world, locked, &deed)
    }
}

impl Party {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let world = match self.change {
            None => store::open(&self.file, lore)?,
            Some(change) => {
                let (world, locked) = store::open_locked(&self.file, lore)?;
                change.make(world, locked)?
            }
        };
        let roster = party::roster(&world, lore);
        if self.json {
            return output::json(&roster);
        }
        if roster.heroes.is_empty() {
            return say(
                "There are no heroes yet. Add four with `oddforge world party FILE muster`.",
            );
        }
        for hero in &roster.heroes {
            let [health, energy, experience] =
                [hero.health, hero.energy, hero.experience].map(|[has, of]| format!("{has}/{of}"));
            say(format_args!(
                "{} ({}): {}, level {} ({experience}){}\n  health {health}, energy {energy}, defence {}, attack {:+}, damage {}",
                hero.name,
                hero.id,
                hero.calling,
                hero.level,
                if hero.absent { ", absent" } else { "" },
                hero.defence,
                hero.attack,
                hero.damage
            ))?;
            for held in hero.powers.iter().chain(&hero.items) {
                say(format_args!(
                    "  {} {}: {}",
                    if held.in_use { '*' } else { '-' },
                    held.name,
                    held.summary
                ))?;
            }
        }
        say(format_args!("Purse: {} coins", roster.coins))
    }
}

#[derive(clap::Args)]
pub struct Shop {
    /// The world. A change is made in place, and the file as it was is kept as FILE.bak
    file: PathBuf,
    /// A city's name or id
    city: String,
    /// Buy a ware, by its name
    #[arg(
        long,
        visible_alias = "comprar",
        value_name = "WARE",
        requires = "hero",
        group = "deed"
    )]
    buy: Option<String>,
    /// Sell one of the hero's items
    #[arg(
        long,
        visible_alias = "vender",
        value_name = "ITEM",
        requires = "hero",
        group = "deed"
    )]
    sell: Option<String>,
    /// Pay for a night's rest, which restores health and energy
    #[arg(long, visible_alias = "descansar", group = "deed")]
    rest: bool,
    /// Who buys or sells
    #[arg(long, visible_alias = "heroi", requires = "deed")]
    hero: Option<String>,
    /// Print the shops as JSON
    #[arg(long)]
    json: bool,
}

impl Shop {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let will_change = self.buy.is_some() || self.sell.is_some() || self.rest;
        let (mut world, locked) = store::open_locked_if(will_change, &self.file, lore)?;
        let row = lookup::row(&world, Collection::Cities, "city", &self.city)?;
        let (city, who) = (
            world.cities[row].id.to_string(),
            self.hero.unwrap_or_default(),
        );
        let deed = match (self.buy, self.sell) {
            (Some(ware), _) => Some(PartyAction::Buy {
                city,
                ware,
                hero: hero(&world, &who)?.id.to_string(),
            }),
            (_, Some(item)) => {
                let (hero, item) = holding(&world, &who, &item)?;
                Some(PartyAction::Sell { city, hero, item })
            }
            _ => self.rest.then_some(PartyAction::Rest { city }),
        };
        if let Some((deed, locked)) = deed.as_ref().zip(locked) {
            world = perform(world, locked, deed)?;
        }
        let market = party::market(&world, lore, &world.cities[row]);
        if self.json {
            return output::json(&market);
        }
        if deed.is_none() {
            say(format_args!("{}, {}", market.city, world.dateline()))?;
            market.reasons.iter().try_for_each(say)?;
            for stall in &market.stalls {
                say(format_args!("\n{}", stall.name))?;
                for it in stall.wares.iter().filter(|it| it.left > 0) {
                    let many = if it.left > 1 {
                        format!(" ×{}", it.left)
                    } else {
                        String::new()
                    };
                    say(format_args!(
                        "{:>6}  {}{many}: {}",
                        it.price, it.held.name, it.held.summary
                    ))?;
                }
            }
            if let Some(price) = market.lodging {
                say(format_args!("\nA night's rest: {price} coins"))?;
            }
        }
        say(format_args!("Purse: {} coins", world.party.coins))
    }
}
