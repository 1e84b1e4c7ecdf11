//! What a mod's verbs do. A mod may come from anyone, so each is bounded.

use rng::Vec2;
use rules::{Thing, Value};

use super::host::BattleHost;
use super::things::{MAX_DISTANCE_OFF_MAT, enemy_kind, enemy_thing, thing};
use crate::battle::combat::Blow;
use crate::mods::vocabulary::{Kind, Verb};
use crate::{Battle, Event, Source, ticks};

const MAX_WARNINGS: usize = 32;
const MAX_BLAST_RADIUS: f32 = 16.0;
const MAX_PUSH_DISTANCE: f32 = 12.0;
const MAX_SHIELD_SECONDS: f32 = 10.0;
/// How far a blast throws an enemy of weight 1.
const BLAST_KNOCKBACK: f32 = 1.5;

fn blow(damage: f32, knockback: f32, from: Vec2) -> Option<Blow> {
    (damage > 0.0).then_some(Blow {
        source: Source::Mod,
        damage,
        knockback,
        from,
    })
}

impl BattleHost<'_> {
    /// Gives the thing that the verb made, if any.
    pub fn run_verb(&mut self, verb: Verb, values: &[Value]) -> Option<Thing> {
        use Value::{Choice, Number};
        let battle = &mut *self.battle;
        match (verb, values) {
            (Verb::Spawn, &[Value::Kind(kind), Value::Thing(at)]) => {
                return battle.spawn_thing(kind, battle.position_of(at)?);
            }
            (Verb::Remove, &[Value::Thing(thing)]) => battle.remove(thing)?,
            (Verb::Damage, &[Value::Thing(thing), Number(damage)]) => {
                let index = battle.living(thing)?;
                battle.strike(index, blow(damage, 0.0, battle.hero.position)?);
            }
            (Verb::Blast, &[Number(damage), Number(radius), Value::Thing(at)]) => {
                let (position, radius) =
                    (battle.position_of(at)?, radius.clamp(0.0, MAX_BLAST_RADIUS));
                let blow = blow(damage, BLAST_KNOCKBACK, position)?;
                self.blasts_left = self.blasts_left.checked_sub(1)?;
                battle.events.push(Event::Blast { position, radius });
                battle.blast(radius, blow);
            }
            (Verb::Push, &[Value::Thing(thing), Number(distance)]) => {
                let index = battle.living(thing)?;
                let enemy = &mut battle.horde.enemies[index];
                let away = (enemy.position - battle.hero.position).normalize_or_zero();
                let push =
                    away * (distance.clamp(-MAX_PUSH_DISTANCE, MAX_PUSH_DISTANCE) / enemy.weight);
                let edge = Vec2::splat(battle.table.arena.limit + MAX_DISTANCE_OFF_MAT);
                enemy.knocked = (enemy.position + push).clamp(-edge, edge) - enemy.position;
            }
            (Verb::Attract, _) => battle.attract_crystals(),
            (Verb::Shield, &[Number(seconds)]) => {
                let shield = ticks(seconds.min(MAX_SHIELD_SECONDS));
                battle.hero.shield_left = battle.hero.shield_left.max(shield);
            }
            (Verb::Refresh, _) => battle.hero.dash_wait = 0,
            (Verb::Reload, &[Choice(0)]) => battle.blades.arm.wait = 0.0,
            (Verb::Reload, _) => battle.shots.arm.wait = 0.0,
            (Verb::Unleash, &[Choice(0)]) => {
                self.blasts_left = self.blasts_left.checked_sub(1)?;
                battle.fire_nova();
            }
            (Verb::Unleash, _) => battle.start_frenzy(),
            _ => {}
        }
        None
    }
}

impl Battle {
    fn living(&self, thing: Thing) -> Option<usize> {
        let index = self.enemy_index(thing)?;
        (self.enemies()[index].hp > 0.0).then_some(index)
    }

    /// Makes an enemy, a crystal or a warning, unless there are already as many as there may be.
    fn spawn_thing(&mut self, kind: u8, position: Vec2) -> Option<Thing> {
        let (crystals, warnings) = (self.crystals.len(), self.warnings().len());
        match Kind::at(kind.into()) {
            Kind::Crystal if crystals < self.table.crystals.cap as usize => {
                self.drop_crystal(position, 1);
                Some(thing(Kind::Crystal, crystals))
            }
            Kind::Warning if warnings < MAX_WARNINGS => {
                self.place_warning(position, self.table.warning.radius);
                Some(thing(Kind::Warning, warnings))
            }
            _ => {
                let kind = enemy_kind(kind).filter(|_| self.room() > 0)?;
                self.spawn_one(kind, position);
                self.enemies().last().map(enemy_thing)
            }
        }
    }

    /// Takes away an enemy, a crystal or a warning, with no reward.
    fn remove(&mut self, thing: Thing) -> Option<()> {
        let index = thing.id as usize;
        self.hero_events.has_removed = true;
        match Kind::at(thing.kind.into()) {
            Kind::Crystal => self.crystals.get_mut(index)?.value = 0,
            Kind::Warning => self.warnings.burning.get_mut(index)?.radius = 0.0,
            _ => {
                let index = self.living(thing)?;
                self.horde.enemies[index].hp = 0.0;
                self.horde.has_dead = true;
            }
        }
        Some(())
    }
}
