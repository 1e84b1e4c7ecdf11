//! What becomes of an antagonist who has won: a hold on a city ends, and a ruin is answered for.

use rng::Dice;

use super::casting::key_of;
use super::step_text;
use crate::lore::SchemeRule;
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::StoryState;
use crate::story::telling::{Cast, is_typed, joined};
use crate::text::{GeneratedText, SetGenerated};

const YOUNGEST_RULER: u32 = 21;

impl StoryState<'_> {
    /// The lore's entry for a scheme, unless the game master has written another victory for it.
    pub(super) fn rule_of_victory(&self, scheme: &Scheme) -> Option<&SchemeRule> {
        let victory = step_text(scheme, scheme.steps.len().checked_sub(1)?, "resultado");
        let rule = self
            .lore
            .scheme
            .iter()
            .find(|it| key_of(it) == scheme.template);
        rule.filter(|_| !is_typed(&victory))
    }

    /// Has the survivors find a victor who holds no city, having ruined it.
    pub(super) fn call_to_account(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, scheme) = (&*self.world, &self.world.schemes[row]);
        let is_ruin = |it: &Change| matches!(it, Change::Ruin { ruined: true, .. });
        if scheme.state != SchemeState::Won || !scheme.steps.last()?.effects.iter().any(is_ruin) {
            return None;
        }
        let ruin = self.stage(scheme, scheme.steps.len() - 1)?;
        let is_open = |&row: &usize| {
            let city = &world.cities[row];
            self.is_open_to_news(row) && city.marks.is_public() && world.holder(city).is_none()
        };
        let refuge = self.cities_around(ruin).skip(1).find(is_open)?;
        let npc = scheme.villain.clone()?;
        let is_killed = dice.chance(0.3);
        let fate = match is_killed {
            true => Change::Death { npc },
            false => Change::Jail { npc, jailed: true },
        };
        let mut cast = self.company(scheme, None, refuge).flag("dead", is_killed);
        cast.roles.near = Some(ruin);
        let event = self.event_from_part("victor_ends", EventKind::Social, &cast);
        let is_at_large = world.npcs.get(scheme.villain.as_ref()?)?.is_at_large();
        let mut event = event.filter(|_| is_at_large && self.allows(&fate) == Some(true))?;
        event
            .causes
            .extend(scheme.steps.last()?.events.last().cloned());
        event.scheme = Some(scheme.id.clone());
        self.record(event, refuge, vec![fate], dice);
        Some(())
    }

    /// Frees each city whose antagonist has run out of time, or is gone.
    pub(super) fn loosen_holds(&mut self, dice: &mut Dice) {
        for row in self.holds.clone() {
            self.loosen(row, dice);
        }
        (self.holds).retain(|&row| self.world.events[row].state == EventState::Active);
    }

    fn loosen(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, hold) = (&*self.world, &self.world.events[row]);
        let city = self.city_of(row)?;
        let tyrant = hold.npc.as_ref().and_then(|id| world.npcs.position(id));
        let tyrant = tyrant.filter(|&it| world.npcs[it].is_at_large());
        let is_held = world.cities[city].held_by.as_ref() == Some(&hold.id);
        let lasts = hold.state == EventState::Active && tyrant.is_some();
        if !is_held || lasts || world.cities[city].marks.locked {
            return None;
        }
        let changes = self.liberation(city, tyrant);
        let heir = changes.iter().find_map(|it| match it {
            Change::Ruler { heir, .. } => world.npcs.position(heir),
            _ => None,
        });
        let is_jailed = changes.iter().any(|it| matches!(it, Change::Jail { .. }));
        let stays = tyrant.is_some() && !is_jailed;
        let cast = Cast::of(Roles::at(city))
            .with("villain", Collection::Npcs, tyrant)
            .with("heir", Collection::Npcs, heir)
            .flag("crowned", heir.is_some())
            .flag("jailed", is_jailed)
            .flag("stays", stays);
        let mut event = self.event_from_part("hold_ends", EventKind::Political, &cast)?;
        let scheme = hold.scheme.as_ref().and_then(|id| world.schemes.get(id));
        if let Some(rule) = scheme.and_then(|it| self.rule_of_victory(it))
            && !stays
            && let Some(freed) = self.write(&key_of(rule), &cast, |it| it.sentence(&rule.freed))
        {
            let text = joined(GeneratedText::of(&event, "descricao"), freed);
            event.set_generated("descricao", text);
        }
        (event.causes, event.scheme) = (vec![hold.id.clone()], hold.scheme.clone());
        self.record(event, city, changes, dice);
        Some(())
    }

    /// What frees a city. Its tyrant loses any throne, and is jailed, unless they are protected.
    pub(super) fn liberation(&self, city: usize, tyrant: Option<usize>) -> Vec<Change> {
        let city = self.world.cities[city].id.clone();
        let jail = tyrant.map(|row| Change::Jail {
            npc: self.world.npcs[row].id.clone(),
            jailed: true,
        });
        let fall = tyrant.and_then(|it| self.restoration(it));
        let jail = jail.filter(|it| fall.is_some() || self.allows(it) == Some(true));
        let changes = [Some(Change::Free { city }), fall, jail];
        changes.into_iter().flatten().collect()
    }

    /// Gives a usurper's throne back to whoever had it last, or else to somebody of the capital.
    fn restoration(&self, tyrant: usize) -> Option<Change> {
        let (world, tyrant) = (&*self.world, &self.world.npcs[tyrant]);
        let kingdom = world
            .kingdoms
            .get(&tyrant.kingdom)
            .filter(|_| self.rules(tyrant))?;
        let capital = world.cities.position(kingdom.capital.as_ref()?)?;
        let change = |row: usize| Change::Ruler {
            kingdom: kingdom.id.clone(),
            heir: world.npcs[row].id.clone(),
        };
        let fit = self.city_indexes[capital]
            .residents
            .iter()
            .copied()
            .filter(|&row| {
                let npc = &world.npcs[row];
                npc.age >= YOUNGEST_RULER
                    && npc.marks.is_public()
                    && !self.is_engaged(row)
                    && !self.is_notorious(row)
                    && self.allows(&change(row)) == Some(true)
            });
        let crownings = world.events.iter().rev().flat_map(|it| &it.effects);
        let crownings = Vec::from_iter(crownings.filter(|it| matches!(it, Change::Ruler { .. })));
        let claim = |&row: &usize| {
            let since = crownings.iter().position(|&it| *it == change(row));
            (
                !self.has_ruled(&world.npcs[row]),
                since.unwrap_or(usize::MAX),
            )
        };
        fit.min_by_key(claim).map(change)
    }
}
