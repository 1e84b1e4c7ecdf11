//! Kingdoms fall out, go to war and make peace.

use rng::Dice;

use super::roles::Roles;
use super::state::StoryState;
use crate::lore::{Effect, Narrator};
use crate::model::*;
use crate::text::SetGenerated;

/// The politics that a premise asked for hold for this long, unless a scheme upsets them.
const PREMISE_TURNS: u32 = 52;

impl StoryState<'_> {
    /// What one of the effects on a stance would do between the kingdom of `roles` and their foe.
    pub(super) fn plan_stance(&self, effect: Effect, roles: &Roles) -> Option<Vec<Change>> {
        let (own, foe) = (roles.kingdom(self.world)?, roles.foe(self.world)?);
        let now = own.stance_to(&foe.id);
        let stance = match (effect, now) {
            (Effect::Stance(stance), _) => stance,
            (_, Stance::War) => Stance::Rivals,
            (_, Stance::Rivals) => Stance::Neutral,
            _ => now,
        };
        let change = Change::Stance {
            kingdom: own.id.clone(),
            other: foe.id.clone(),
            stance,
        };
        Some(Vec::from_iter((stance != now).then_some(change)))
    }

    /// Whether an ordinary event may tell of `change`. Kingdoms that the game master has given no
    /// stance can still quarrel, though nothing is put on record.
    pub(super) fn may_tell_of(&self, change: &Change) -> Option<bool> {
        let Change::Stance {
            kingdom,
            other,
            stance,
        } = change
        else {
            return self.allows(change);
        };
        let world = &*self.world;
        let is_asked_for =
            world.premise.politics != Politics::Mixed && world.turn() < PREMISE_TURNS;
        let is_blank = world.kingdoms.get(kingdom)?.stance_to(other) == Stance::Neutral;
        Some(self.allows(change)? && !is_asked_for || is_blank && *stance != Stance::Allies)
    }

    pub(super) fn take_stance(&mut self, pair: [&KingdomId; 2], stance: Stance, dice: &mut Dice) {
        self.world.set_stance(pair[0], pair[1], stance);
        for (own, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            self.renew_conflict(own, other, dice);
            for row in self.active.clone() {
                let event = &self.world.events[row];
                let far = event
                    .other_city
                    .as_ref()
                    .and_then(|id| self.world.cities.get(id));
                let rule = self
                    .event_rule(&event.template)
                    .map(|it| &self.lore.event[it]);
                let is_fighting = rule.is_some_and(|it| {
                    it.needs.asks("realms_war")
                        || it.effects.0.contains(&Effect::Stance(Stance::War))
                });
                if is_fighting
                    && stance != Stance::War
                    && event.kingdom.as_ref() == Some(own)
                    && far.is_some_and(|it| it.kingdom == *other)
                {
                    self.cut_short(&event.id.clone());
                }
            }
        }
    }

    /// Gives a kingdom another conflict, if its own spoke of how it stood with `other`.
    fn renew_conflict(
        &mut self,
        own: &KingdomId,
        other: &KingdomId,
        dice: &mut Dice,
    ) -> Option<()> {
        let kingdom = self.world.kingdoms.get(own)?;
        let template = kingdom.marks.templates.get("conflito");
        template.filter(|it| it.contains(other.as_ref()))?;
        let capital = self.world.cities.position(kingdom.capital.as_ref()?)?;
        let dice = Dice::new(dice.next_u64());
        let mut narrator = Narrator::new(self.lore.parts(), dice.stream("parts"));
        let mut deck = self.theme.lines(&self.lore.conflict, 2, dice);
        let conflict = crate::forge::realms::line(self, capital, &mut deck, &mut narrator, false);
        (self.world.kingdoms.get_mut(own)?).set_generated("conflito", conflict);
        Some(())
    }

    /// The neighbours of a city that are in other kingdoms.
    pub fn foreign_neighbours(&self, city: usize) -> impl Iterator<Item = usize> {
        let cities = &self.world.cities;
        let neighbours = self.city_indexes[city].routes.iter().map(|it| it.1);
        neighbours.filter(move |&it| cities[it].kingdom != cities[city].kingdom)
    }
}
