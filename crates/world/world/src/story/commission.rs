//! A quest that the game master asks for, to fill an evening. Unlike a turn's offer, it may repeat a
//! plot sooner than is usual.

use rng::Dice;

use super::roles::Roles;
use super::state::StoryState;
use crate::model::*;

impl StoryState<'_> {
    /// Offers a quest in `city`, at `lair` or else at no lair. It is the least used that fits, of a
    /// kind that the city is not offering already.
    pub fn commission(
        mut self,
        city: usize,
        lair: Option<usize>,
        dice: &mut Dice,
    ) -> Option<usize> {
        let (world, rules, facts) = (&*self.world, &self.lore.quest, self.facts(city));
        let is_here = |it: &&Quest| it.is_open() && it.city == world.cities[city].id;
        let open: Vec<&Quest> = world.quests.iter().filter(is_here).collect();
        let fits = |&index: &usize| {
            let rule = &rules[index];
            rule.weight > 0.0
                && rule.needs.met(&facts)
                && (rule.kind == QuestKind::Lair) == lair.is_some()
                && open.iter().all(|it| it.template != rule.key)
        };
        let events = &self.city_indexes[city].active;
        let fitting = (0..rules.len()).filter(fits);
        let mut offers: Vec<_> = fitting
            .flat_map(|it| self.beginnings(it, city, events))
            .collect();
        dice.shuffle(&mut offers);
        offers.sort_by_key(|offer| {
            let is_offered = open.iter().any(|it| it.kind == rules[offer.rule].kind);
            let answers = offer.cause.is_some() || offer.wanter.is_some();
            (self.quest_uses[offer.rule], is_offered, !answers)
        });
        if let Some(lair) = lair {
            self.city_indexes[city].lairs = vec![lair];
        }
        let mut offers = offers.into_iter();
        offers.find_map(|offer| self.write_quest(offer, Roles::at(city), dice))
    }
}
