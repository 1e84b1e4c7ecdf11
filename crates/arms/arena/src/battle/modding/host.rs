//! A battle as the rule interpreter sees it: its events and its numbers.

use std::cell::OnceCell;

use rules::{Host, KindSet, Thing, Value};

use super::things::{enemy_thing, event_thing};
use crate::mods::vocabulary::{Global, Kind, Picker, RuleEvent, ThingProperty, Verb};
use crate::{Battle, Enemy, Event, Source};

/// The lowest and the highest value of a multiplier.
const MULTIPLIER_RANGE: (f32, f32) = (0.1, 4.0);
/// Each blast or nova may strike the whole horde, so one run of the rules gets only this many.
const MAX_BLASTS_PER_RUN: u32 = 16;
/// An enemy within this distance of the hero is one of the `crowd`.
const CROWD_RADIUS: f32 = 4.0;

pub struct BattleHost<'a> {
    pub battle: &'a mut Battle,
    /// How many of the tick's events the rules have been given. Verbs add more to the same list.
    events_given: usize,
    /// The `critical` or `ram` event that follows the latest `hit`.
    follow_up: Option<rules::Event>,
    pub blasts_left: u32,
    // Reading a global costs a rule no steps, so the two that need a search are cached for the run.
    crowd: OnceCell<usize>,
    circled: OnceCell<bool>,
}

impl<'a> BattleHost<'a> {
    pub fn new(battle: &'a mut Battle) -> Self {
        Self {
            battle,
            events_given: 0,
            follow_up: None,
            blasts_left: MAX_BLASTS_PER_RUN,
            crowd: OnceCell::new(),
            circled: OnceCell::new(),
        }
    }

    fn translate(&mut self, index: usize) -> Option<rules::Event> {
        let event = |what: RuleEvent, things: &[Thing]| rules::Event::new(what as u16, things);
        Some(match self.battle.events[index] {
            // A mod's own damage is not a hit, or `on hit … do damage …` would feed on itself.
            Event::Hit {
                enemy,
                damage,
                critical,
                source,
                ..
            } if source != Source::Mod && self.battle.hero_events.hears_hits => {
                let enemy = self.battle.horde.find(enemy)?;
                let enemy = [enemy_thing(&self.battle.enemies()[enemy])];
                let hit = |what| event(what, &enemy).with_amount(damage);
                self.follow_up = match source {
                    Source::Dash => Some(hit(RuleEvent::Ram)),
                    _ => critical.then(|| hit(RuleEvent::Critical)),
                };
                hit(RuleEvent::Hit)
            }
            Event::Kill { enemy, .. } => {
                let enemy = &self.battle.enemies()[self.battle.horde.find(enemy)?];
                event(RuleEvent::Kill, &[enemy_thing(enemy)])
            }
            Event::WarningExploded { .. } => {
                event(RuleEvent::Explode, &[event_thing(Kind::Warning, index)])
            }
            Event::Pickup { value } => event(RuleEvent::Collect, &[]).with_amount(value as f32),
            Event::Dash { .. } => event(RuleEvent::Dash, &[]),
            Event::Nova { .. } => event(RuleEvent::Nova, &[]),
            Event::Frenzy => event(RuleEvent::Frenzy, &[]),
            Event::Throw { .. } => event(RuleEvent::Throw, &[]),
            Event::Catch { .. } => event(RuleEvent::Catch, &[]),
            Event::Shot { .. } => event(RuleEvent::Shoot, &[]),
            Event::UpgradePicked { .. } => event(RuleEvent::Upgrade, &[]),
            Event::Surge { .. } => event(RuleEvent::Surge, &[]),
            _ => return None,
        })
    }
}

impl Host for BattleHost<'_> {
    fn next_event(&mut self) -> Option<rules::Event> {
        let mut next = self.follow_up.take();
        while next.is_none() && self.events_given < self.battle.events.len() {
            next = self.translate(self.events_given);
            self.events_given += 1;
        }
        next.or_else(|| self.battle.hero_events.next_event())
    }

    fn each(&self, kinds: KindSet, mut visit: impl FnMut(Thing)) {
        self.battle.things(kinds, |thing, _| visit(thing));
    }

    fn pick(&self, picker: u16, kinds: KindSet) -> Option<Thing> {
        let sign = match Picker::at(picker) {
            Picker::Nearest => 1.0,
            Picker::Farthest => -1.0,
        };
        let mut best = (f32::INFINITY, None);
        self.battle.things(kinds, |thing, position| {
            let rank = sign * position.distance_squared(self.battle.hero.position);
            if rank < best.0 {
                best = (rank, Some(thing));
            }
        });
        best.1
    }

    fn global(&self, global: u16) -> f32 {
        let battle = &*self.battle;
        let (hero, multipliers) = (&battle.hero, &battle.multipliers);
        match Global::at(global) {
            Global::Speed => multipliers.speed,
            Global::Pace => multipliers.pace,
            Global::Power => multipliers.power,
            Global::Haste => multipliers.haste,
            Global::Magnet => multipliers.magnet,
            Global::Health => hero.hp,
            Global::Energy => hero.energy as f32,
            Global::Streak => battle.streak() as f32,
            Global::Score => battle.defeated() as f32,
            Global::Rank => battle.level() as f32,
            Global::Wave => battle.wave() as f32,
            Global::Time => battle.seconds(),
            Global::Moving => (hero.position != hero.previous).into(),
            Global::Dashing => hero.dashing().into(),
            Global::Frenzied => (battle.frenzy() > 0.0).into(),
            Global::Xp => battle.levelling.gathered as f32,
            Global::Crowd => *self.crowd.get_or_init(|| {
                let is_close = |it: &&Enemy| {
                    it.hp > 0.0
                        && it.position.distance_squared(hero.position)
                            <= CROWD_RADIUS * CROWD_RADIUS
                };
                battle.enemies().iter().filter(is_close).count()
            }) as f32,
            Global::Circled => f32::from(*self.circled.get_or_init(|| {
                (battle.warnings().iter()).any(|it| it.position.distance(hero.position) < it.radius)
            })),
        }
    }

    fn set_global(&mut self, global: u16, value: f32) {
        let battle = &mut *self.battle;
        let (multiplier, count) = (
            value.clamp(MULTIPLIER_RANGE.0, MULTIPLIER_RANGE.1),
            value.round() as u32,
        );
        match Global::at(global) {
            Global::Speed => battle.multipliers.speed = multiplier,
            Global::Pace => battle.multipliers.pace = multiplier,
            Global::Power => battle.multipliers.power = multiplier,
            Global::Haste => battle.multipliers.haste = multiplier,
            Global::Magnet => battle.multipliers.magnet = multiplier,
            Global::Health => {
                let hp = value.clamp(0.0, battle.hero.max_hp);
                battle.stretch.harm += (battle.hero.hp - hp).max(0.0);
                battle.hero.hp = hp;
            }
            Global::Energy => match count.checked_sub(battle.hero.energy) {
                Some(gain) => battle.charge_nova(gain),
                None => battle.hero.energy = count,
            },
            Global::Streak => battle.score.streak = count,
            Global::Xp => battle.gain_xp(count.saturating_sub(battle.levelling.gathered)),
            _ => {}
        }
    }

    fn property(&self, thing: Thing, property: u16) -> Option<f32> {
        let (battle, hero) = (&*self.battle, &self.battle.hero);
        let position = battle.position_of(thing)?;
        let (hp, speed) = match battle.enemy_index(thing).map(|at| &battle.enemies()[at]) {
            Some(enemy) => (Some(enemy.hp.max(0.0)), Some(enemy.speed)),
            None if thing.kind == Kind::Hero as u8 => (Some(hero.hp), Some(hero.speed)),
            None => (None, None),
        };
        match ThingProperty::at(property) {
            ThingProperty::X => Some(position.x),
            ThingProperty::Y => Some(position.y),
            ThingProperty::Distance => Some(position.distance(hero.position)),
            ThingProperty::Hp => hp,
            ThingProperty::Speed => speed,
        }
    }

    fn set_property(&mut self, thing: Thing, property: u16, value: f32) {
        let Some(position) = self.battle.position_of(thing) else {
            return;
        };
        let to = match ThingProperty::at(property) {
            ThingProperty::X => position.with_x(value),
            ThingProperty::Y => position.with_y(value),
            _ => return self.battle.set_speed(thing, value),
        };
        self.battle.move_thing(thing, to);
    }

    fn distance(&self, from: Thing, to: Thing) -> Option<f32> {
        let [from, to] = [from, to].map(|thing| self.battle.position_of(thing));
        Some(from?.distance(to?))
    }

    fn act(&mut self, verb: u16, values: &[Value]) -> Option<Thing> {
        self.run_verb(Verb::at(verb), values)
    }
}
