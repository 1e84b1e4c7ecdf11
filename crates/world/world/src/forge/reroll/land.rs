//! Rerolls kingdoms, cities, places and factions.

use super::{Roller, fresh};
use crate::forge::realms;
use crate::geography::sites::Terrain;
use crate::lore::{Facts, Tags, Text};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::stage::{Stage, land_tags};
use crate::text::{Tell, Told};

impl<'a> Roller<'a> {
    pub(super) fn kingdom(&mut self, row: usize) -> Option<()> {
        let lore = self.stage.lore;
        let capital = self.stage.world.kingdoms[row].capital.clone();
        let capital = capital.and_then(|id| self.city_row(&id));
        let facts = capital.map_or(Facts::default(), |city| self.stage.facts(city));
        let culture = self.deck(&lore.culture).draw(|c| c.needs.met(&facts));
        let government = self.deck(&lore.government).draw(|g| g.needs.met(&facts));
        let world = &mut *self.stage.world;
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
            .namer
            .kingdom(self.namer.culture(Some(kingdom)), &mut self.dice);
        let Some(capital) = capital else {
            return Some(());
        };
        if kingdom.biome.is_empty() {
            kingdom.biome = biome;
        }
        let mut line = |lines: &'a [_], field: fn(&Kingdom) -> &String| {
            let (mut deck, stage) = (self.deck(lines), &self.stage);
            let is_new =
                |line: &Told| (stage.world.kingdoms.iter()).all(|other| *field(other) != line.text);
            fresh(
                || Some(realms::line(stage, capital, &mut deck, Roles::phrase)),
                is_new,
            )
        };
        let resource = line(&lore.resource, |kingdom| &kingdom.resource)?;
        let conflict = line(&lore.conflict, |kingdom| &kingdom.conflict)?;
        let custom = line(&lore.custom, |kingdom| &kingdom.custom)?;
        let kingdom = &mut self.stage.world.kingdoms[row];
        kingdom.tell("conflito", conflict);
        kingdom.tell("costume", custom);
        if kingdom.resource.is_empty() {
            kingdom.tell("recurso", resource);
        }
        Some(())
    }

    pub(super) fn city(&mut self, row: usize) -> Option<()> {
        let lore = self.stage.lore;
        self.stage.world.cities[row].name = self.namer.town(self.culture(row), &mut self.dice);
        let [setting, detail] = [&lore.setting, &lore.detail].map(|lines| {
            let (mut deck, stage) = (self.deck(lines), &self.stage);
            let is_new = |line: &Told| {
                stage
                    .world
                    .cities
                    .iter()
                    .all(|city| !city.description.contains(&line.text))
            };
            fresh(
                || Some(realms::line(stage, row, &mut deck, Roles::sentence)),
                is_new,
            )
            .unwrap_or_default()
        });
        self.stage.world.cities[row].tell("descricao", setting.then(detail));
        Some(())
    }

    pub(super) fn place(&mut self, row: usize) -> Option<()> {
        let (lore, old) = (self.stage.lore, self.stage.world.places[row].clone());
        let city = self.city_row(&old.city)?;
        let roles = self.dedication(city);
        let mut deck = self.deck(if old.cell.is_some() {
            &lore.lair
        } else {
            &lore.place
        });
        let (stage, world) = (&self.stage, &*self.stage.world);
        let land = world.map.as_deref().zip(old.cell);
        let land: Option<Tags> = land.map(|(map, cell)| land_tags(&Terrain::of(map), cell));
        let facts = land.map_or_else(|| stage.facts(city), |land| Facts::default().and(land));
        let keeper = old.keeper.as_ref().and_then(|id| world.npcs.position(id));
        let draw = || {
            let rule = deck.draw(|rule| {
                let kept = |npc| {
                    rule.who
                        .as_ref()
                        .is_some_and(|who| who.met(&stage.person(npc)))
                };
                rule.needs.met(&facts)
                    && keeper.is_none_or(kept)
                    && can_name(stage, &roles, &old.article, [&rule.name, &rule.text])
            })?;
            Some((
                roles.phrase(world, lore, &rule.name),
                roles.sentence(world, lore, &rule.text),
            ))
        };
        let (name, text) = fresh(draw, |new| {
            world
                .places
                .iter()
                .all(|place| place.description != new.1.text)
        })?;
        let (article, name) = name.split_article();
        let place = &mut self.stage.world.places[row];
        place.article = article;
        place.tell("nome", name);
        place.tell("descricao", text);
        Some(())
    }

    pub(super) fn faction(&mut self, row: usize) -> Option<()> {
        let (lore, old) = (self.stage.lore, self.stage.world.factions[row].clone());
        let city = self.city_row(&old.city)?;
        let (roles, mut deck) = (self.dedication(city), self.deck(&lore.faction));
        let (stage, world) = (&self.stage, &*self.stage.world);
        let facts = stage.facts(city);
        let leader = old.leader.as_ref().and_then(|id| world.npcs.position(id));
        let draw = || {
            deck.draw(|rule| {
                rule.needs.met(&facts)
                    && leader.is_none_or(|npc| rule.who.met(&stage.person(npc)))
                    && can_name(
                        stage,
                        &roles,
                        &old.article,
                        [&rule.name, &rule.text, &rule.secret],
                    )
            })
        };
        let say = |text| roles.sentence(world, lore, text);
        let rule = fresh(draw, |rule| {
            world
                .factions
                .iter()
                .all(|known| known.description != say(&rule.text).text)
        })?;
        let (article, name) = roles.phrase(world, lore, &rule.name).split_article();
        let (description, secret) = (say(&rule.text), say(&rule.secret));
        let faction = &mut self.stage.world.factions[row];
        faction.article = article;
        faction.tell("nome", name);
        faction.tell("descricao", description);
        faction.tell("segredo", secret);
        Some(())
    }

    /// The roles for a place or faction of `city` that is named after somebody.
    fn dedication(&mut self, city: usize) -> Roles {
        Roles {
            name: self.namer.legend(self.culture(city), &mut self.dice),
            lair: self.stage.locals[city].lairs.last().copied(),
            ..Roles::at(city)
        }
    }
}

/// Whether `roles` fill all of `texts`, the first of which is a name that takes `article`.
fn can_name<const N: usize>(
    stage: &Stage,
    roles: &Roles,
    article: &str,
    texts: [&Text; N],
) -> bool {
    let offered = roles.offered(stage.world);
    texts.iter().all(|text| text.slots.within(offered))
        && (article.is_empty()
            || roles
                .phrase(stage.world, stage.lore, texts[0])
                .split_article()
                .0
                == article)
}
