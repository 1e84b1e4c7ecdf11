//! A battle as the rule interpreter sees it: its events and its numbers.

use std::cell::OnceCell;

use rules::{Host, KindSet, Thing, Value};

use super::things::{enemy_thing, event_thing};
use crate::mods::words::{Global, Happening, Kind, Picker, Trait, Verb};
use crate::{Battle, Enemy, Event, Source};

/// The least and the most that a dial can be turned to.
const DIAL: (f32, f32) = (0.1, 4.0);
/// Each blast or nova may strike the whole horde, so one run of the rules gets only this many.
const BLASTS: u32 = 16;
/// An enemy within this distance of the hero is one of the `crowd`.
const CLOSE_BY: f32 = 4.0;

pub struct Stage<'a> {
    pub battle: &'a mut Battle,
    /// How many of the tick's events the rules have been told. Verbs add more to the same list.
    told: usize,
    /// What is left to tell of the latest hit: that it was a critical, or a dash's.
    also: Option<rules::Event>,
    pub blasts_left: u32,
    // Reading a number costs a rule no steps, so those that take a search are found once a run.
    crowd: OnceCell<usize>,
    circled: OnceCell<bool>,
}

impl<'a> Stage<'a> {
    pub fn new(battle: &'a mut Battle) -> Self {
        Self {
            battle,
            told: 0,
            also: None,
            blasts_left: BLASTS,
            crowd: OnceCell::new(),
            circled: OnceCell::new(),
        }
    }

    fn translate(&mut self, index: usize) -> Option<rules::Event> {
        let event = |what: Happening, things: &[Thing]| rules::Event::new(what as u16, things);
        Some(match self.battle.events[index] {
            // A mod's own damage is not a hit, or `on hit … do damage …` would feed on itself.
            Event::Hit {
                enemy,
                damage,
                critical,
                source,
                ..
            } if source != Source::Mod && self.battle.lookout.hears_hits => {
                let enemy = self.battle.horde.find(enemy)?;
                let enemy = [enemy_thing(&self.battle.enemies()[enemy])];
                let hit = |what| event(what, &enemy).with_amount(damage);
                self.also = match source {
                    Source::Dash => Some(hit(Happening::Ram)),
                    _ => critical.then(|| hit(Happening::Critical)),
                };
                hit(Happening::Hit)
            }
            Event::Kill { enemy, .. } => {
                let enemy = &self.battle.enemies()[self.battle.horde.find(enemy)?];
                event(Happening::Kill, &[enemy_thing(enemy)])
            }
            Event::WarningExploded { .. } => {
                event(Happening::Explode, &[event_thing(Kind::Warning, index)])
            }
            Event::Pickup { value } => event(Happening::Collect, &[]).with_amount(value as f32),
            Event::Dash { .. } => event(Happening::Dash, &[]),
            Event::Nova { .. } => event(Happening::Nova, &[]),
            Event::Frenzy => event(Happening::Frenzy, &[]),
            Event::Throw { .. } => event(Happening::Throw, &[]),
            Event::Catch { .. } => event(Happening::Catch, &[]),
            Event::Shot { .. } => event(Happening::Shoot, &[]),
            Event::UpgradePicked { .. } => event(Happening::Upgrade, &[]),
            Event::Surge { .. } => event(Happening::Surge, &[]),
            _ => return None,
        })
    }
}

impl Host for Stage<'_> {
    fn next_event(&mut self) -> Option<rules::Event> {
        let mut next = self.also.take();
        while next.is_none() && self.told < self.battle.events.len() {
            next = self.translate(self.told);
            self.told += 1;
        }
        next.or_else(|| self.battle.lookout.next_event())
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
        let (hero, dials) = (&battle.hero, &battle.dials);
        match Global::at(global) {
            Global::Speed => dials.speed,
            Global::Pace => dials.pace,
            Global::Power => dials.power,
            Global::Haste => dials.haste,
            Global::Magnet => dials.magnet,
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
            Global::Xp => battle.growth.gathered as f32,
            Global::Crowd => *self.crowd.get_or_init(|| {
                let is_close = |it: &&Enemy| {
                    it.hp > 0.0
                        && it.position.distance_squared(hero.position) <= CLOSE_BY * CLOSE_BY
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
        let (dial, count) = (value.clamp(DIAL.0, DIAL.1), value.round() as u32);
        match Global::at(global) {
            Global::Speed => battle.dials.speed = dial,
            Global::Pace => battle.dials.pace = dial,
            Global::Power => battle.dials.power = dial,
            Global::Haste => battle.dials.haste = dial,
            Global::Magnet => battle.dials.magnet = dial,
            Global::Health => battle.hero.hp = value.clamp(0.0, battle.hero.max_hp),
            Global::Energy => match count.checked_sub(battle.hero.energy) {
                Some(gain) => battle.charge_nova(gain),
                None => battle.hero.energy = count,
            },
            Global::Streak => battle.score.streak = count,
            Global::Xp => battle.gain_xp(count.saturating_sub(battle.growth.gathered)),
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
        match Trait::at(property) {
            Trait::X => Some(position.x),
            Trait::Y => Some(position.y),
            Trait::Distance => Some(position.distance(hero.position)),
            Trait::Hp => hp,
            Trait::Speed => speed,
        }
    }

    fn set_property(&mut self, thing: Thing, property: u16, value: f32) {
        let Some(position) = self.battle.position_of(thing) else {
            return;
        };
        let to = match Trait::at(property) {
            Trait::X => position.with_x(value),
            Trait::Y => position.with_y(value),
            _ => return self.battle.set_speed(thing, value),
        };
        self.battle.move_thing(thing, to);
    }

    fn distance(&self, from: Thing, to: Thing) -> Option<f32> {
        let [from, to] = [from, to].map(|thing| self.battle.position_of(thing));
        Some(from?.distance(to?))
    }

    fn act(&mut self, verb: u16, values: &[Value]) -> Option<Thing> {
        self.obey(Verb::at(verb), values)
    }
}
