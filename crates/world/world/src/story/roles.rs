//! The records that fill a text's slots.

use crate::lore::{Lore, Noun, Slot, Slots, Text};
use crate::model::*;
use crate::text::nouns::is_feminine;
use crate::text::template::Kind;
use crate::text::{Filler, GeneratedText, SetGenerated};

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
    /// Articles: two gods, the faith of the first, and an ancestry.
    pub god: Option<usize>,
    pub god2: Option<usize>,
    pub faith: Option<usize>,
    pub folk: Option<usize>,
    /// The monster that opposes a quest with no lair.
    pub foes: Option<usize>,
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
        match self.foes {
            Some(row) => Some(&world.monsters[row]),
            None => (world.monsters).get(world.places[self.lair?].monster.as_ref()?),
        }
    }

    /// The slots that these roles can fill.
    pub fn offered(&self, world: &World) -> Slots {
        let is_gendered = |row: &usize| is_feminine(&world.npcs[*row]).is_some();
        let ruler = (self.ruler(world))
            .filter(|it| it.died.is_none() && !it.marks.hidden && is_feminine(it).is_some());
        let is_lead = |it: &Npc| self.npc.is_some_and(|npc| world.npcs[npc].id == it.id);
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
            (Slot::Faction, self.faction.is_some()),
            (Slot::Npc, self.npc.filter(is_gendered).is_some()),
            (Slot::Other, self.other.filter(is_gendered).is_some()),
            (Slot::Heir, self.heir.filter(is_gendered).is_some()),
            (Slot::Ruler, ruler.is_some_and(|it| !is_lead(it))),
            (Slot::Name, !self.name.is_empty()),
            (Slot::Coins, true),
            (Slot::God, self.god.is_some()),
            (Slot::God2, self.god2.is_some()),
            (Slot::Faith, self.faith.is_some()),
            (Slot::Folk, self.folk.is_some()),
        ];
        let offers = offers.into_iter().filter(|offer| offer.1);
        let offers = offers.fold(Slots::default(), |all, it| all | Slots::gendered(it.0));
        match self.npc {
            Some(_) => offers | Slots::of(&[Slot::Npc]),
            None => offers,
        }
    }

    /// Writes a text that has no parts or choices, without capitalising its first letter.
    pub fn phrase(&self, world: &World, lore: &Lore, text: &Text) -> GeneratedText {
        self.generate(world, lore, (text, false))
    }

    pub fn sentence(&self, world: &World, lore: &Lore, text: &Text) -> GeneratedText {
        self.generate(world, lore, (text, true))
    }

    fn generate(&self, world: &World, lore: &Lore, text: (&Text, bool)) -> GeneratedText {
        GeneratedText::new(world, lore, text, |slot| {
            let filler = self.filler(world, lore, slot);
            filler.unwrap_or(Filler::Words(Noun::default()))
        })
    }

    pub(super) fn filler<'a>(
        &'a self,
        world: &World,
        lore: &'a Lore,
        slot: Slot,
    ) -> Option<Filler<'a>> {
        let realm = |city: usize| world.kingdoms.position(&world.cities[city].kingdom);
        let (kind, row) = match slot {
            Slot::Npc if self.npc.is_none() => {
                return Some(Filler::stand_in(lore, world.language()));
            }
            Slot::Npc => (Kind::Npc, self.npc),
            Slot::Other => (Kind::Npc, self.other),
            Slot::Heir => (Kind::Npc, self.heir),
            Slot::Ruler => return titled(world, lore, self.ruler(world)?),
            Slot::City => (Kind::City, Some(self.city)),
            Slot::Near => (Kind::City, self.near),
            Slot::Realm => (Kind::Realm, realm(self.city)),
            Slot::Foe => (Kind::Realm, realm(self.near?)),
            Slot::Good => (Kind::Good, realm(self.city)),
            Slot::Lair => (Kind::Place, self.lair),
            Slot::Place => (Kind::Place, self.place),
            Slot::Monster => (
                Kind::Monster,
                world.monsters.position(&self.monster(world)?.id),
            ),
            Slot::Faction => (Kind::Faction, self.faction),
            Slot::God => (Kind::Article, self.god),
            Slot::God2 => (Kind::Article, self.god2),
            Slot::Faith => (Kind::Faith, self.faith),
            Slot::Folk => (Kind::Article, self.folk),
            Slot::Name => return Some(Filler::Words(Noun::proper(&self.name))),
            Slot::Stranger | Slot::Stranger2 | Slot::Stranger3 => return None,
            Slot::Coins => {
                let level = self.monster(world).map_or(1, |it| it.level.min(20));
                let coins = 20 + 5 * level * (level + 3);
                return Some(Filler::Words(Noun::proper(coins.to_string())));
            }
        };
        Some(Filler::Record(kind, row?))
    }
}

/// A ruler with their title, such as "a rainha Iná" or "Queen Iná". A trade that the game master
/// wrote may not be a title, so such a ruler gets only their name.
fn titled(world: &World, lore: &Lore, ruler: &Npc) -> Option<Filler<'static>> {
    let row = world.npcs.position(&ruler.id)?;
    if !ruler.marks.generated || !ruler.template.is_empty() {
        return Some(Filler::Record(Kind::Npc, row));
    }
    let regime = &world.kingdoms.get(&ruler.kingdom)?.regime;
    let government = lore.government.iter().find(|it| it.key == *regime);
    let titles = government.map(|it| it.title.genders(world.language()));
    let title = match titles.filter(|it| it.contains(&ruler.trade)) {
        Some(titles) => titles.join("|"),
        None => [&*ruler.trade; 2].join("|"),
    };
    Some(Filler::Titled(row, title))
}

/// Gives the character in `row` a trade or a title, in their own gender.
pub fn give_trade(world: &mut World, lore: &Lore, row: usize, trade: &Text) {
    let roles = Roles {
        npc: Some(row),
        ..Roles::default()
    };
    let trade = roles.phrase(world, lore, trade);
    world.npcs[row].set_generated("papel", trade);
}

/// Makes the character in `row` one of the ancestry whose article is in row `people`.
pub fn give_ancestry(world: &mut World, lore: &Lore, row: usize, people: Option<usize>) {
    let Some(article) = people.map(|it| &world.articles[it]) else {
        return;
    };
    let roles = Roles {
        npc: Some(row),
        folk: people,
        ..Roles::default()
    };
    let own = Text::of_slot(Slot::Folk);
    let rule = lore.ancestry_called(&article.name);
    let ancestry = roles.phrase(world, lore, rule.map_or(&own, |it| &it.one));
    world.npcs[row].set_generated("linhagem", ancestry);
}
