//! Factions pursue their aims, feud with their enemies, help their allies and answer the party.

use rng::Dice;

use super::roles::Roles;
use super::state::StoryState;
use super::telling::Cast;
use crate::lore::MoveRule;
use crate::model::*;
use crate::text::SetGenerated;

/// The chance, for each faction and turn, that it makes a move.
const MOVE_CHANCE: f32 = 0.03;
/// A faction acts on its opinion of the party once that is this strong.
const STRONG_OPINION: i32 = 12;

impl<'a> StoryState<'a> {
    /// Gives an aim, an enemy and an ally to each generated faction that has none.
    pub fn give_aims(&mut self) {
        for row in 0..self.world.factions.len() {
            let faction = &self.world.factions[row];
            if faction.aim.is_empty() && faction.marks.can_be_rewritten_by_turns() {
                self.take_sides(row);
                self.take_aim(row);
            }
        }
    }

    /// Factions that are near in the list are near on the map, so sides are taken among those.
    fn take_sides(&mut self, row: usize) {
        let count = self.world.factions.len();
        let enemy = Some(row ^ 1)
            .filter(|&it| it < count)
            .or(row.checked_sub(1));
        let ally = Some(row ^ 2).filter(|&it| it < count && Some(it) != enemy);
        for (other, is_ally) in [(enemy, false), (ally, true)] {
            let factions = &mut self.world.factions;
            let Some(other) = other.filter(|&it| !factions[it].marks.hidden) else {
                continue;
            };
            for (own, theirs) in [(row, other), (other, row)] {
                let (id, faction) = (factions[theirs].id.clone(), &factions[own]);
                let is_new = !faction.allies.contains(&id) && !faction.enemies.contains(&id);
                match is_new && faction.marks.can_be_rewritten_by_turns() {
                    true if is_ally => factions[own].allies.push(id),
                    true => factions[own].enemies.push(id),
                    false => {}
                }
            }
        }
    }

    /// Gives a faction the lore's next aim. Neighbours in the list begin with different ones.
    fn take_aim(&mut self, row: usize) -> Option<()> {
        let (aims, faction) = (&self.lore.aim, &self.world.factions[row]);
        let first = self.world.dice().stream("aims").below(1 << 16) as usize + row;
        let last = aims.iter().position(|it| it.key == faction.aim_key);
        let aim = &aims[last.map_or(first, |it| it + 1).checked_rem(aims.len())?];
        let cast = Cast::of(self.roles_of(row)?);
        let text = self.write("aim/text", &cast, |it| it.phrase(&aim.text))?;
        let faction = &mut self.world.factions[row];
        faction.set_generated("objetivo", text);
        faction.marks.revealed_fields.retain(|it| it != "objetivo");
        (faction.aim_key, faction.progress) = (aim.key.clone(), 0);
        Some(())
    }

    fn roles_of(&self, faction: usize) -> Option<Roles> {
        let city = self
            .world
            .cities
            .position(&self.world.factions[faction].city)?;
        Some(Roles {
            faction: Some(faction),
            ..Roles::at(city)
        })
    }

    /// Gives each faction its chance to act.
    pub fn move_factions(&mut self, dice: &mut Dice) {
        for row in 0..self.world.factions.len() {
            if dice.chance(MOVE_CHANCE) {
                self.move_faction(row, dice);
            }
        }
    }

    fn move_faction(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, lore) = (&*self.world, self.lore);
        let (faction, mut roles) = (&world.factions[row], self.roles_of(row)?);
        if faction.marks.locked || faction.marks.hidden || !self.is_open_to_news(roles.city) {
            return None;
        }
        let aim = lore.aim.iter().find(|it| it.key == faction.aim_key);
        let aim = aim.filter(|_| faction.marks.can_be_rewritten_by_turns());
        let next = aim.and_then(|it| it.moves.get(faction.progress as usize));
        let mut one_of = |ids: &[FactionId]| {
            let other = world.factions.position(dice.pick(ids)?)?;
            (other != row && !world.factions[other].marks.hidden).then_some(other)
        };
        let (enemy, ally) = (one_of(&faction.enemies), one_of(&faction.allies));
        let in_turn = |list: &str, rules: &'a [MoveRule], rival| {
            let key = format!("faction/{list}");
            let first = world.dice().stream(&key).below(1 << 16) + self.uses(&key);
            let rule = &rules[(first as usize).checked_rem(rules.len())?];
            Some((key, rule, rival))
        };
        let opinion = match faction.reputation {
            STRONG_OPINION.. => in_turn("gift", &lore.gift, None),
            regard if regard <= -STRONG_OPINION => in_turn("spite", &lore.spite, None),
            _ => None,
        };
        let own = next.map(|it| {
            (
                format!("aim/{}/{}", faction.aim_key, faction.progress),
                it,
                None,
            )
        });
        let moves = [
            (own, 3.0),
            (
                enemy.and_then(|it| in_turn("feud", &lore.feud, Some(it))),
                2.0,
            ),
            (
                ally.and_then(|it| in_turn("pact", &lore.pact, Some(it))),
                1.0,
            ),
            (opinion, 1.5),
        ];
        let weight = |it: &(Option<_>, f32)| it.1 * f32::from(it.0.is_some());
        let (key, rule, rival) = dice.pick_weighted(&moves, weight)?.0.clone()?;
        roles.near = rival.and_then(|it| world.cities.position(&world.factions[it].city));
        let mut changes = self.planned(&rule.effects, &roles);
        changes.push(Change::Reputation {
            city: faction.city.clone(),
            by: rule.reputation.into(),
        });
        let city = roles.city;
        let cast = Cast::of(roles).with("rival", Collection::Factions, rival);
        let texts = [&rule.title, &rule.text];
        let event = self.event_from_texts(&key, rule.kind.clone(), texts, &cast)?;
        if !self.can_happen(&changes) {
            return None;
        }
        self.record(event, city, changes, dice);
        if key.starts_with("aim/") {
            self.world.factions[row].progress += 1;
            if self.world.factions[row].progress as usize >= aim?.moves.len() {
                self.take_aim(row);
            }
        }
        Some(())
    }
}
