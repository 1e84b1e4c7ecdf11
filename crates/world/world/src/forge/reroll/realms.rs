//! Rerolls kingdoms, cities, places and factions.

use rng::Dice;

use super::{Reroller, fresh};
use crate::forge::{places, realms};
use crate::geography::sites::Terrain;
use crate::lore::{Facts, Tags};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::land_tags;
use crate::story::telling::joined;
use crate::text::{GeneratedText, SetGenerated};

impl<'a> Reroller<'a> {
    pub(super) fn kingdom(&mut self, row: usize) -> Option<()> {
        let lore = self.story.lore;
        let capital = self.story.world.kingdoms[row].capital.clone();
        let capital = capital.and_then(|id| self.city_row(&id));
        let facts = capital.map_or(Facts::default(), |city| self.story.facts(city));
        let (theme, dice) = (&self.story.theme, Dice::new(self.dice.next_u64()));
        let facts = facts.and(theme.tags);
        let culture = realms::cultures(lore, theme, dice).draw(|c| c.needs.met(&facts));
        let tongue = &self.story.world.kingdoms[row].tongue;
        let people = lore.cultures().find(|it| it.key == *tongue).or(culture);
        let government = realms::governments(lore, theme, Dice::new(self.dice.next_u64()))
            .draw(|it| realms::can_govern(it, people, facts));
        let world = &mut *self.story.world;
        let drawn = realms::kingdom(culture, government, world.language());
        let biome = realms::biome_name(
            lore,
            Some(world.language()),
            realms::main_biomes(world)[row],
        );
        let kingdom = &mut world.kingdoms[row];
        if kingdom.culture.is_empty() {
            (kingdom.culture, kingdom.tongue) = (drawn.culture, drawn.tongue);
        }
        if kingdom.government.is_empty() {
            (kingdom.government, kingdom.regime) = (drawn.government, drawn.regime);
        }
        kingdom.name = self
            .name_generator
            .kingdom(self.name_generator.culture(Some(kingdom)), &mut self.dice);
        let Some(capital) = capital else {
            return Some(());
        };
        if kingdom.biome.is_empty() {
            kingdom.biome = biome;
        }
        let mut line = |lines: &'a [_], field: fn(&Kingdom) -> &String| {
            let (mut deck, mut narrator, story) = (self.deck(lines), self.narrator(), &self.story);
            let is_new = |line: &GeneratedText| {
                (story.world.kingdoms.iter()).all(|other| *field(other) != line.text)
            };
            fresh(
                || {
                    Some(realms::line(
                        story,
                        capital,
                        &mut deck,
                        &mut narrator,
                        false,
                    ))
                },
                is_new,
            )
        };
        let resource = line(&lore.resource, |kingdom| &kingdom.resource)?;
        let conflict = line(&lore.conflict, |kingdom| &kingdom.conflict)?;
        let custom = line(&lore.custom, |kingdom| &kingdom.custom)?;
        let kingdom = &mut self.story.world.kingdoms[row];
        kingdom.set_generated("conflito", conflict);
        kingdom.set_generated("costume", custom);
        if kingdom.resource.is_empty() {
            kingdom.set_generated("recurso", resource);
        }
        Some(())
    }

    pub(super) fn city(&mut self, row: usize) -> Option<()> {
        let lore = self.story.lore;
        self.story.world.cities[row].name =
            self.name_generator.town(self.culture(row), &mut self.dice);
        let [setting, detail] = [&lore.setting, &lore.detail].map(|lines| {
            let (mut deck, mut narrator, story) = (self.deck(lines), self.narrator(), &self.story);
            let is_new = |line: &GeneratedText| {
                story
                    .world
                    .cities
                    .iter()
                    .all(|city| !city.description.contains(&line.text))
            };
            fresh(
                || Some(realms::line(story, row, &mut deck, &mut narrator, true)),
                is_new,
            )
            .unwrap_or_default()
        });
        let [calling, portent] = [&lore.calling, &lore.portent].map(|lines| {
            let (mut deck, mut narrator) = (self.deck(lines), self.narrator());
            realms::capital_line(&self.story, row, &mut deck, &mut narrator)
        });
        let description = [calling, detail, portent].into_iter().fold(setting, joined);
        self.story.world.cities[row].set_generated("descricao", description);
        Some(())
    }

    pub(super) fn place(&mut self, row: usize) -> Option<()> {
        let (lore, old) = (self.story.lore, self.story.world.places[row].clone());
        let city = self.city_row(&old.city)?;
        let roles = self.dedication(city);
        let mut deck = self.deck(if old.cell.is_some() {
            &lore.lair
        } else {
            &lore.place
        });
        let mut narrator = self.narrator();
        let (story, world) = (&self.story, &*self.story.world);
        let land = world.map.as_deref().zip(old.cell);
        let land: Option<Tags> = land.map(|(map, cell)| land_tags(&Terrain::of(map), cell));
        let facts = land.map_or_else(|| story.facts(city), |land| Facts::default().and(land));
        let keeper = old.keeper.as_ref().and_then(|id| world.npcs.position(id));
        let draw = || {
            let rule = deck.draw(|rule| {
                let kept = |npc| {
                    rule.who
                        .as_ref()
                        .is_some_and(|who| who.met(&story.person(npc)))
                };
                rule.needs.met(&facts) && keeper.is_none_or(kept) && rule.outdoors == old.outdoors
            })?;
            let new = places::place(&mut story.passage(&mut narrator, &roles), rule);
            new.filter(|new| old.article.is_empty() || new.article == old.article)
        };
        let is_new = |new: &Place| {
            let mut places = world.places.iter();
            places.all(|it| it.description != new.description && it.name != new.name)
        };
        let new = fresh(draw, is_new)?;
        let place = &mut self.story.world.places[row];
        for field in ["nome", "descricao"] {
            place.set_generated(field, GeneratedText::of(&new, field));
        }
        place.article = new.article;
        Some(())
    }

    pub(super) fn faction(&mut self, row: usize) -> Option<()> {
        let (lore, old) = (self.story.lore, self.story.world.factions[row].clone());
        let city = self.city_row(&old.city)?;
        let (roles, mut deck) = (self.dedication(city), self.deck(&lore.faction));
        let mut narrator = self.narrator();
        let (story, world) = (&self.story, &*self.story.world);
        let facts = story.facts(city);
        let leader = old.leader.as_ref().and_then(|id| world.npcs.position(id));
        let draw = || {
            let rule = deck.draw(|rule| {
                rule.needs.met(&facts) && leader.is_none_or(|npc| rule.who.met(&story.person(npc)))
            })?;
            let new = places::faction(&mut story.passage(&mut narrator, &roles), rule);
            new.filter(|new| old.article.is_empty() || new.article == old.article)
        };
        let is_new = |new: &Faction| {
            let mut factions = world.factions.iter();
            factions.all(|it| it.description != new.description && it.name != new.name)
        };
        let new = fresh(draw, is_new)?;
        let faction = &mut self.story.world.factions[row];
        for field in ["nome", "descricao", "segredo"] {
            faction.set_generated(field, GeneratedText::of(&new, field));
        }
        faction.article = new.article;
        Some(())
    }

    /// The roles for a place or faction of `city` that is named after somebody.
    fn dedication(&mut self, city: usize) -> Roles {
        Roles {
            name: self
                .name_generator
                .legend(self.culture(city), &mut self.dice),
            lair: self.story.city_indexes[city].lairs.last().copied(),
            ..Roles::at(city)
        }
    }
}
