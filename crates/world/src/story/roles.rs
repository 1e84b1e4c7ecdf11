//! The records that fill a text's slots, and the nouns by which the text names them.

use crate::lore::{Lore, Noun, Slot, Slots, Text, capitalised, split_article};
use crate::model::*;

/// Rows in the world's tables.
#[derive(Clone, Default)]
pub struct Roles {
    pub city: usize,
    pub npc: Option<usize>,
    pub other: Option<usize>,
    pub relation: Option<usize>,
    pub heir: Option<usize>,
    pub near: Option<usize>,
    pub lair: Option<usize>,
    pub place: Option<usize>,
    pub faction: Option<usize>,
    /// A newly invented word.
    pub name: String,
}

impl Roles {
    pub fn at(city: usize) -> Self {
        Self {
            city,
            ..Self::default()
        }
    }

    pub fn kingdom<'w>(&self, world: &'w World) -> Option<&'w Kingdom> {
        world.kingdoms.get(&world.cities[self.city].kingdom)
    }

    pub fn foe<'w>(&self, world: &'w World) -> Option<&'w Kingdom> {
        world.kingdoms.get(&world.cities[self.near?].kingdom)
    }

    pub fn ruler<'w>(&self, world: &'w World) -> Option<&'w Npc> {
        world.npcs.get(self.kingdom(world)?.ruler.as_ref()?)
    }

    pub fn monster<'w>(&self, world: &'w World) -> Option<&'w Monster> {
        world
            .monsters
            .get(world.places[self.lair?].monster.as_ref()?)
    }

    /// The slots that these roles can fill.
    pub fn offered(&self, world: &World) -> Slots {
        let is_gendered = |row: &usize| is_feminine(&world.npcs[*row]).is_some();
        let ruler = self.ruler(world).map(|ruler| &ruler.id);
        let offers = [
            (Slot::City, true),
            (Slot::Realm, true),
            (
                Slot::Good,
                self.kingdom(world)
                    .is_some_and(|realm| !realm.resource.is_empty()),
            ),
            (Slot::Lair, self.lair.is_some()),
            (Slot::Monster, self.monster(world).is_some()),
            (Slot::Near, self.near.is_some()),
            (
                Slot::Foe,
                self.foe(world)
                    .is_some_and(|foe| foe.id != world.cities[self.city].kingdom),
            ),
            (Slot::Place, self.place.is_some()),
            (Slot::Npc, self.npc.is_some()),
            (Slot::Other, self.other.filter(is_gendered).is_some()),
            (
                Slot::Ruler,
                self.npc
                    .zip(ruler)
                    .is_some_and(|(npc, ruler)| world.npcs[npc].id != *ruler),
            ),
            (Slot::Name, !self.name.is_empty()),
        ];
        let offers = offers.into_iter().filter(|offer| offer.1);
        offers.fold(Slots::default(), |all, offer| all | Slots::of(&[offer.0]))
    }

    pub fn phrase(&self, world: &World, lore: &Lore, text: &Text) -> String {
        text.fill(world.language(), |slot| {
            self.noun(world, lore, slot).unwrap_or_default()
        })
    }

    pub fn sentence(&self, world: &World, lore: &Lore, text: &Text) -> String {
        capitalised(&self.phrase(world, lore, text))
    }

    fn noun<'w>(&'w self, world: &'w World, lore: &'w Lore, slot: Slot) -> Option<Noun<'w>> {
        let word = |key| split_article(lore.word(world.language(), key));
        // A name of unknown gender borrows one from a noun before it: "a criatura Caranguejo-Sino".
        let thing = |article: &str, name: &'w str, kind| match (article, word(kind)) {
            ("", (article, kind)) => Noun::with_article(article, format!("{kind} {name}")),
            _ => Noun::with_article(article, name),
        };
        let place = |row: usize| {
            thing(
                &world.places[row].article,
                &world.places[row].name,
                "unknown_place",
            )
        };
        Some(match slot {
            Slot::Npc => match (self.npc, word("stand_in")) {
                (Some(row), _) => person(&world.npcs[row]),
                (None, (article, trade)) => Noun {
                    feminine: true,
                    ..Noun::with_article(article, trade)
                },
            },
            Slot::Other => person(&world.npcs[self.other?]),
            Slot::Heir => person(&world.npcs[self.heir?]),
            Slot::Ruler => titled(self.ruler(world)?, world.language()),
            Slot::City => Noun::proper(&world.cities[self.city].name),
            Slot::Near => Noun::proper(&world.cities[self.near?].name),
            Slot::Realm => Noun::proper(&self.kingdom(world)?.name),
            Slot::Foe => Noun::proper(&self.foe(world)?.name),
            Slot::Good => Noun::proper(&self.kingdom(world)?.resource),
            Slot::Name => Noun::proper(&self.name),
            Slot::Lair => place(self.lair?),
            Slot::Place => place(self.place?),
            Slot::Monster => self
                .monster(world)
                .map(|m| thing(&m.article, &m.name, "unknown_monster"))?,
            Slot::Faction => {
                let faction = &world.factions[self.faction?];
                thing(&faction.article, &faction.name, "unknown_faction")
            }
            Slot::Coins => {
                let level = self
                    .monster(world)
                    .map_or(1, |monster| monster.level.min(20));
                Noun::proper((20 + 5 * level * (level + 3)).to_string())
            }
        })
    }
}

fn person(npc: &Npc) -> Noun<'_> {
    Noun {
        feminine: is_feminine(npc) == Some(true),
        ..Noun::proper(&npc.name)
    }
}

/// "a rainha Iná", "Queen Iná". A trade that the game master wrote may be no title.
fn titled(ruler: &Npc, language: Language) -> Noun<'_> {
    if !ruler.marks.generated || !ruler.template.is_empty() {
        return person(ruler);
    }
    let text = format!("{} {}", ruler.trade, ruler.name).into();
    Noun {
        text,
        article: language == Language::Portuguese,
        ..person(ruler)
    }
}

/// The stated gender, or the one that a Portuguese trade shows beyond doubt.
pub fn is_feminine(npc: &Npc) -> Option<bool> {
    let trade = npc.trade.split(' ').next().unwrap_or("");
    let ends = |endings: &[&str]| endings.iter().any(|ending| trade.ends_with(ending));
    match &npc.gender {
        Gender::Female => Some(true),
        Gender::Male => Some(false),
        Gender::Other(word) if !word.is_empty() => None,
        _ if ends(&["eira", "dora", "ária"]) => Some(true),
        _ if ends(&["eiro", "dor", "ário"]) => Some(false),
        _ => None,
    }
}
