//! A quest that the game master asks for, to fill an evening. Unlike a turn's offer, it may repeat a
//! plot sooner than is usual.

use rng::Dice;

use super::roles::Roles;
use super::state::StoryState;
use crate::lore::Slot;
use crate::model::*;

impl StoryState<'_> {
    /// Offers a quest in `city`, at `lair` or else at no lair. If it can be, its giver and its
    /// opponent have a part in no other.
    pub fn commission(
        mut self,
        city: usize,
        lair: Option<usize>,
        dice: &mut Dice,
    ) -> Option<usize> {
        let (world, index) = (&*self.world, &mut self.city_indexes[city]);
        if let Some(lair) = lair {
            index.lairs = vec![lair];
        }
        let everyone = index.residents.clone();
        let open = world.quests.iter().filter(|it| it.is_open());
        let givers: Vec<&NpcId> = open
            .flat_map(|it| it.giver.iter().chain(&it.opponent))
            .collect();
        let is_free = |id: &NpcId| !givers.contains(&id);
        index.residents.retain(|&row| is_free(&world.npcs[row].id));
        let all_bonds = self.bonds.clone();
        for bonds in &mut self.bonds {
            bonds.retain(|&row| {
                is_free(&world.relations[row].a) && is_free(&world.relations[row].b)
            });
        }
        self.least_used(city, lair.is_some(), dice).or_else(|| {
            (self.city_indexes[city].residents, self.bonds) = (everyone, all_bonds);
            self.least_used(city, lair.is_some(), dice)
        })
    }

    /// Writes the least used quest that fits, of a kind that the city is not offering already.
    fn least_used(&mut self, city: usize, has_lair: bool, dice: &mut Dice) -> Option<usize> {
        let (world, rules, facts) = (&*self.world, &self.lore.quest, self.facts(city));
        let is_here = |it: &&Quest| it.is_open() && it.city == world.cities[city].id;
        let open: Vec<&Quest> = world.quests.iter().filter(is_here).collect();
        let fits = |&index: &usize| {
            let rule = &rules[index];
            rule.weight > 0.0
                && rule.needs.met(&facts)
                && (rule.kind == QuestKind::Lair) == has_lair
                && open.iter().all(|it| it.template != rule.key)
        };
        let events = &self.city_indexes[city].active;
        let fitting = (0..rules.len()).filter(fits);
        let mut offers: Vec<_> = fitting
            .flat_map(|it| self.beginnings(it, city, events))
            .collect();
        dice.shuffle(&mut offers);
        offers.sort_by_key(|offer| {
            let (rule, kind) = (&rules[offer.rule], &rules[offer.rule].kind);
            // A job in another town takes a week or more, which is no work for one evening.
            let is_far = *kind == QuestKind::Escort
                || *kind == QuestKind::Negotiation && rule.objective.slots.has(Slot::Near);
            let is_usual = open.iter().any(|it| it.kind == *kind);
            let answers = offer.cause.is_some() || offer.wanter.is_some();
            (is_far, is_usual, self.quest_uses[offer.rule], !answers)
        });
        let mut offers = offers.into_iter();
        offers.find_map(|offer| self.write_quest(offer, Roles::at(city), dice))
    }
}
