//! Notes what a mod's rules do, and where, so that a screen can show it. Play never reads this.

use rng::Vec2;
use rules::{Host, KindSet, Thing, Value};
use serde::Serialize;
use ts_rs::TS;

use super::Battle;
use super::modding::Stage;
use crate::Event;
use crate::mods::words::{Global, Kind, Trait, Verb};

/// In one tick. One rule may act on the whole horde, so it leaves room for the others.
const MOST: usize = 96;
const MOST_OF_A_RULE: usize = 48;

/// Something that a mechanic did in the latest tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "arena/")]
pub struct Deed {
    /// Its place in the mod.
    pub mechanic: u8,
    pub act: Act,
    #[ts(as = "[f32; 2]")]
    pub position: Vec2,
    /// What each [`Act`] says, or 0.
    pub size: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "arena/")]
#[non_exhaustive]
pub enum Act {
    /// The size is its radius.
    Blast,
    Damage,
    /// The size is how far from the hero, or towards the hero if it is negative.
    Push,
    /// The size is its seconds.
    Shield,
    /// It kept a blow from the hero.
    Block,
    Attract,
    /// It ended a cooldown.
    Refresh,
    Spawn,
    /// It placed a warning circle. The size is its radius.
    Warn,
    Remove,
    /// It moved a thing, or changed its speed.
    Alter,
    /// The size is the HP gained, or lost if it is negative.
    Heal,
    /// It turned a dial or changed another number of the battle's, or used another verb.
    Stir,
    /// It changed only its own meters, or made a boost last longer.
    Charge,
}

/// The stage, with a record kept of what is done on it.
pub(super) struct Witness<'a> {
    stage: Stage<'a>,
    /// The deeds from here on are those of the rule that is running.
    unsigned: usize,
    stirred: bool,
    healed: f32,
    /// A bit for each rule that has been noted with no deed of its own.
    quiet: u128,
}

impl<'a> Witness<'a> {
    pub fn new(battle: &'a mut Battle) -> Self {
        Self {
            unsigned: battle.deeds.len(),
            stage: Stage::new(battle),
            stirred: false,
            healed: 0.0,
            quiet: 0,
        }
    }

    /// The rule that fired last blocked a blow.
    pub fn blocked(&mut self) {
        let battle = &mut *self.stage.battle;
        if let Some(&last) = battle.deeds.last() {
            battle.deeds.push(Deed {
                act: Act::Block,
                position: battle.hero.position,
                size: 0.0,
                ..last
            });
        }
    }

    fn note(&mut self, act: Act, at: Option<Thing>, size: f32) {
        let count = self.stage.battle.deeds.len();
        if count >= MOST || count - self.unsigned >= MOST_OF_A_RULE {
            return;
        }
        let axis = |axis: Trait| self.stage.property(at?, axis as u16);
        let position = axis(Trait::X).zip(axis(Trait::Y)).map(Vec2::from);
        let battle = &mut *self.stage.battle;
        battle.deeds.push(Deed {
            mechanic: 0,
            act,
            position: position.unwrap_or(battle.hero.position),
            size,
        });
    }
}

impl Host for Witness<'_> {
    fn act(&mut self, verb: u16, values: &[Value]) -> Option<Thing> {
        let told = self.stage.battle.events.len();
        let made = self.stage.act(verb, values);
        let (mut at, mut number) = (None, 0.0);
        for value in values {
            match *value {
                Value::Thing(thing) => at = Some(thing),
                Value::Number(value) => number = value,
                _ => {}
            }
        }
        let battle = &*self.stage.battle;
        let (act, size) = match (Verb::at(verb), battle.events.get(told), made) {
            (_, Some(&Event::Blast { radius, .. }), _) => (Act::Blast, radius),
            (_, _, Some(thing)) if thing.kind == Kind::Warning as u8 => {
                (Act::Warn, battle.table.warning.radius)
            }
            (_, _, Some(_)) => (Act::Spawn, 0.0),
            // The verb was over its limit, or its enemy had gone.
            (Verb::Blast | Verb::Spawn, ..) | (Verb::Damage, None, _) => return None,
            (Verb::Damage, ..) => (Act::Damage, 0.0),
            (Verb::Push, ..) => (Act::Push, number),
            (Verb::Shield, ..) => (Act::Shield, battle.hero.shield_left as f32 * crate::TICK),
            (Verb::Attract, ..) => (Act::Attract, 0.0),
            (Verb::Refresh | Verb::Reload, ..) => (Act::Refresh, 0.0),
            (Verb::Remove, ..) => (Act::Remove, 0.0),
            _ => (Act::Stir, 0.0),
        };
        self.note(act, made.or(at), size);
        made
    }

    fn set_global(&mut self, global: u16, value: f32) {
        let before = self.stage.battle.hero.hp;
        self.stage.set_global(global, value);
        if global == Global::Health as u16 {
            self.healed += self.stage.battle.hero.hp - before;
        } else {
            self.stirred = true;
        }
    }

    fn set_property(&mut self, thing: Thing, property: u16, value: f32) {
        self.stage.set_property(thing, property, value);
        self.note(Act::Alter, Some(thing), 0.0);
    }

    fn fired(&mut self, rule: usize, subject: Option<Thing>) {
        self.stage.fired(rule, subject);
        let (stirred, healed) = (self.stirred, self.healed);
        (self.stirred, self.healed) = (false, 0.0);
        if healed != 0.0 {
            self.note(Act::Heal, None, healed);
        }
        if self.unsigned == self.stage.battle.deeds.len() && self.quiet >> rule & 1 == 0 {
            self.quiet |= 1 << rule;
            self.note(if stirred { Act::Stir } else { Act::Charge }, None, 0.0);
        }
        let Battle { deeds, setup, .. } = &mut *self.stage.battle;
        for deed in &mut deeds[self.unsigned..] {
            let rules = setup.modded.as_ref().map(|it| it.document().rules());
            let owner = rules.and_then(|mut rules| rules.nth(rule));
            deed.mechanic = owner.map_or(0, |(mechanic, _)| mechanic as u8);
        }
        self.unsigned = deeds.len();
    }

    fn next_event(&mut self) -> Option<rules::Event> {
        // What a boost undid as it ran out is no rule's doing.
        (self.stirred, self.healed) = (false, 0.0);
        self.stage.next_event()
    }

    fn each(&self, kinds: KindSet, visit: impl FnMut(Thing)) {
        self.stage.each(kinds, visit);
    }

    fn pick(&self, picker: u16, kinds: KindSet) -> Option<Thing> {
        self.stage.pick(picker, kinds)
    }

    fn global(&self, global: u16) -> f32 {
        self.stage.global(global)
    }

    fn property(&self, thing: Thing, property: u16) -> Option<f32> {
        self.stage.property(thing, property)
    }

    fn distance(&self, from: Thing, to: Thing) -> Option<f32> {
        self.stage.distance(from, to)
    }
}

impl Battle {
    /// What the mod did in the latest step: all of it, unless that was a great deal.
    pub fn deeds(&self) -> &[Deed] {
        &self.deeds
    }

    /// The multipliers that a mod can turn, each with its name in the rules.
    pub fn dials(&self) -> [(&'static str, f32); 5] {
        let dials = &self.dials;
        [
            ("speed", dials.speed),
            ("pace", dials.pace),
            ("power", dials.power),
            ("haste", dials.haste),
            ("magnet", dials.magnet),
        ]
    }
}
