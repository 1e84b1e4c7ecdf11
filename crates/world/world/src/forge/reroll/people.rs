//! Rerolls characters, their relations, and monsters.

use super::{Reroller, TRIES, fresh};
use crate::forge::{people, relations};
use crate::geography::sites::Terrain;
use crate::lore::Slot;
use crate::model::*;
use crate::story::roles::{Roles, give_ancestry, give_trade};
use crate::story::state::land_tags;
use crate::text::nouns::is_feminine;
use crate::text::{GeneratedText, SetGenerated};

impl Reroller<'_> {
    pub(super) fn npc(&mut self, row: usize) -> Option<()> {
        let lore = self.story.lore;
        let mut npc = self.story.world.npcs[row].clone();
        let city = self.city_row(&npc.city)?;
        let feminine = is_feminine(&npc).unwrap_or_else(|| self.dice.chance(0.5));
        if npc.gender == Gender::default() {
            npc.gender = if feminine {
                Gender::Female
            } else {
                Gender::Male
            };
        }
        let mut new_trade = None;
        if npc.trade.is_empty() {
            let facts = self.story.facts(city);
            let suits = |ages: [u32; 2]| npc.age == 0 || (ages[0]..=ages[1]).contains(&npc.age);
            let (mut deck, bans) = (self.deck(&lore.trade), &self.story.theme.bans);
            let trade =
                deck.draw(|t| t.needs.met(&facts) && suits(t.ages) && bans.spare(&t.name))?;
            new_trade = Some(&trade.name);
            npc.template = trade.key.clone();
            self.story.trades[row] = trade.tags;
            if npc.age == 0 {
                npc.age = self.dice.between(trade.ages[0]..=trade.ages[1]);
            }
        }
        let is_kin = |&tie: &usize| self.story.world.relations[tie].kind == RelationKind::Kinship;
        let has_kin = self.story.bonds[row].iter().any(is_kin);
        let family = npc
            .name
            .rsplit_once(' ')
            .filter(|_| has_kin)
            .map(|name| name.1);
        let (world, theme) = (&*self.story.world, &self.story.theme);
        let kingdom = Roles::at(city).kingdom(world);
        let unsaid = kingdom.filter(|_| npc.ancestry.is_empty());
        let people = unsaid.and_then(|it| theme.draw_people(world, it, &mut self.dice));
        let ancestry = people.map_or(&npc.ancestry, |row| &world.articles[row].name);
        let culture = self.name_generator.culture_of(kingdom, ancestry);
        npc.name = (self.name_generator).person(culture, feminine, family, &mut self.dice);
        self.story.world.npcs[row] = npc;
        give_ancestry(self.story.world, lore, row, people);
        new_trade
            .into_iter()
            .for_each(|trade| give_trade(self.story.world, lore, row, trade));

        let mut draw = |_| people::fresh_personality(&self.story, city, row, &mut self.dice);
        let draws: Vec<[GeneratedText; 5]> = (0..TRIES).map(&mut draw).collect();
        let npcs = &mut self.story.world.npcs;
        for (n, field) in people::PERSONALITY_FIELDS.into_iter().enumerate() {
            let is_new =
                |line: &GeneratedText| npcs.iter().all(|npc| npc.field(field) != Some(&line.text));
            let mut lines = draws.iter().map(|draw| draw[n].clone());
            let line = fresh(|| lines.next(), is_new).unwrap_or_default();
            npcs[row].set_generated(field, line);
        }
        Some(())
    }

    /// Rerolls a relation. Kin stay kin, and nobody else becomes kin, since their names and
    /// personalities were written to match.
    pub(super) fn relation(&mut self, row: usize) -> Option<()> {
        let mut deck = self.deck(&self.story.lore.relation);
        let (story, world) = (&self.story, &*self.story.world);
        let old = &world.relations[row];
        let (a, b) = (world.npcs.position(&old.a)?, world.npcs.position(&old.b)?);
        let (first, second) = (&world.npcs[a], &world.npcs[b]);
        let roles = Roles {
            npc: Some(a),
            other: Some(b),
            near: world.cities.position(&second.city),
            ..Roles::at(world.cities.position(&first.city)?)
        };
        let known = [(Slot::Npc, first), (Slot::Other, second)]
            .map(|(slot, npc)| (slot, is_feminine(npc).is_some()));
        let same_family = first.name.rsplit(' ').next() == second.name.rsplit(' ').next();
        let rule = deck.draw(|rule| {
            !rule.turned
                && story.theme.bans.spare(&rule.text)
                && rule.apart == (first.city != second.city)
                && (rule.kind == RelationKind::Kinship) == (old.kind == RelationKind::Kinship)
                && (same_family || !rule.same_family)
                && known
                    .iter()
                    .all(|&(slot, known)| known || !rule.text.slots.agrees_with(slot))
                && relations::suits(story, rule, a, b)
                && roles.sentence(world, story.lore, &rule.text).text != old.description
        })?;
        let description = roles.sentence(world, story.lore, &rule.text);
        let relation = &mut self.story.world.relations[row];
        relation.kind = rule.kind.clone();
        relation.set_generated("descricao", description);
        relation.intensity = self.dice.between(1..=5) as i32;
        Some(())
    }

    pub(super) fn monster(&mut self, row: usize) -> Option<()> {
        let lore = self.story.lore;
        let mut deck = self.deck(&lore.monster);
        let world = &mut *self.story.world;
        let old = world.monsters[row].clone();
        let lair = world
            .places
            .iter()
            .find(|place| place.monster.as_ref() == Some(&old.id));
        let land = world.map.as_deref().zip(lair.and_then(|lair| lair.cell));
        let land = land.map(|(map, cell)| land_tags(&Terrain::of(map), cell));
        let species = deck.draw(|species| {
            let new = species.monster(lore, world, false);
            land.is_none_or(|land| species.habitat.meets(land))
                && species.is_spared_by(&self.story.theme.bans)
                && (old.nature == new.nature
                    || old.nature == Nature::default() && new.nature != Nature::Human)
                && (old.level == 0 || old.level.abs_diff(new.level) <= 4)
                && agrees((&old.article, &old.name), (&new.article, &new.name))
                && world.monsters.iter().all(|known| known.name != new.name)
        })?;
        world.monsters[row] = Monster {
            id: old.id,
            marks: old.marks,
            extra: old.extra,
            ..species.monster(lore, world, false)
        };
        Some(())
    }
}

/// Whether sentences that agreed with one name would still agree with another.
fn agrees((article, name): (&str, &str), (new_article, new_name): (&str, &str)) -> bool {
    let opens = |name: &str| fold(name).starts_with(['a', 'e', 'i', 'o', 'u']);
    article.is_empty()
        || article == new_article && (article != "the" || opens(name) == opens(new_name))
}
