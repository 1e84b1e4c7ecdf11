//! Records what a mod's rules do, and where, for a screen to show. The simulation never reads it.

use rng::Vec2;
use rules::{Host, KindSet, Thing, Value};
use serde::Serialize;
use ts_rs::TS;

use super::host::BattleHost;
use crate::mods::vocabulary::{Global, Kind, ThingProperty, Verb};
use crate::{Battle, Event};

const MAX_EFFECTS_PER_TICK: usize = 96;
/// One rule may act on the whole horde, and must leave room for the effects of the others.
const MAX_EFFECTS_PER_RULE: usize = 48;

/// Something that a mechanic did in the latest tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "arena/")]
pub struct ModEffect {
    /// The mechanic's index in the mod.
    pub mechanic: u8,
    pub kind: EffectKind,
    #[ts(as = "[f32; 2]")]
    pub position: Vec2,
    /// A radius, a distance, seconds or HP, as its [`EffectKind`] says. Otherwise 0.
    pub size: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "arena/")]
#[non_exhaustive]
pub enum EffectKind {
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
    ChangeProperty,
    /// The size is the HP gained, or lost if it is negative.
    Heal,
    /// It changed a multiplier or another number of the battle, or used a verb not listed here.
    Other,
    /// It changed only its own meters, or made a boost last longer.
    Meter,
}

/// Wraps the [`BattleHost`], and records each effect that a rule has through it.
pub(in crate::battle) struct EffectRecorder<'a> {
    host: BattleHost<'a>,
    /// The index of the running rule's first effect. Its mechanic is filled in when the rule ends.
    rule_start: usize,
    /// What the running rule made last, and the index of the effect that shows it.
    made: Option<(Thing, usize)>,
    changed_global: bool,
    healed: f32,
    /// A bit for each rule that fired with no visible effect. Such a rule is recorded only once.
    silent_rules: u128,
}

impl<'a> EffectRecorder<'a> {
    pub fn new(battle: &'a mut Battle) -> Self {
        Self {
            rule_start: battle.mod_effects.len(),
            host: BattleHost::new(battle),
            made: None,
            changed_global: false,
            healed: 0.0,
            silent_rules: 0,
        }
    }

    /// Records that the rule which fired last blocked a blow.
    pub fn record_block(&mut self) {
        let battle = &mut *self.host.battle;
        if let Some(&last) = battle.mod_effects.last() {
            battle.mod_effects.push(ModEffect {
                kind: EffectKind::Block,
                position: battle.hero.position,
                size: 0.0,
                ..last
            });
        }
    }

    fn record(&mut self, kind: EffectKind, at: Option<Thing>, size: f32) {
        let count = self.host.battle.mod_effects.len();
        if count >= MAX_EFFECTS_PER_TICK || count - self.rule_start >= MAX_EFFECTS_PER_RULE {
            return;
        }
        let axis = |axis: ThingProperty| self.host.property(at?, axis as u16);
        let position = axis(ThingProperty::X)
            .zip(axis(ThingProperty::Y))
            .map(Vec2::from);
        let battle = &mut *self.host.battle;
        battle.mod_effects.push(ModEffect {
            mechanic: 0,
            kind,
            position: position.unwrap_or(battle.hero.position),
            size,
        });
    }
}

impl Host for EffectRecorder<'_> {
    fn act(&mut self, verb: u16, values: &[Value]) -> Option<Thing> {
        let events_before = self.host.battle.events.len();
        let made = self.host.act(verb, values);
        let (mut at, mut number) = (None, 0.0);
        for value in values {
            match *value {
                Value::Thing(thing) => at = Some(thing),
                Value::Number(value) => number = value,
                _ => {}
            }
        }
        let battle = &*self.host.battle;
        let (kind, size) = match (Verb::at(verb), battle.events.get(events_before), made) {
            (_, Some(&Event::Blast { radius, .. }), _) => (EffectKind::Blast, radius),
            (_, _, Some(thing)) if thing.kind == Kind::Warning as u8 => {
                (EffectKind::Warn, battle.table.warning.radius)
            }
            (_, _, Some(_)) => (EffectKind::Spawn, 0.0),
            // The verb was over its limit, or its enemy had gone.
            (Verb::Blast | Verb::Spawn, ..) | (Verb::Damage, None, _) => return None,
            (Verb::Damage, ..) => (EffectKind::Damage, 0.0),
            (Verb::Push, ..) => (EffectKind::Push, number),
            (Verb::Shield, ..) => (
                EffectKind::Shield,
                battle.hero.shield_left as f32 * crate::TICK,
            ),
            (Verb::Attract, ..) => (EffectKind::Attract, 0.0),
            (Verb::Refresh | Verb::Reload, ..) => (EffectKind::Refresh, 0.0),
            (Verb::Remove, ..) => (EffectKind::Remove, 0.0),
            _ => (EffectKind::Other, 0.0),
        };
        if let Some(thing) = made {
            self.made = Some((thing, battle.mod_effects.len()));
        }
        self.record(kind, made.or(at), size);
        made
    }

    fn set_global(&mut self, global: u16, value: f32) {
        let before = self.host.battle.hero.hp;
        self.host.set_global(global, value);
        if global == Global::Health as u16 {
            self.healed += self.host.battle.hero.hp - before;
        } else {
            self.changed_global = true;
        }
    }

    fn set_property(&mut self, thing: Thing, property: u16, value: f32) {
        self.host.set_property(thing, property, value);
        let battle = &mut *self.host.battle;
        match self.made.filter(|it| it.0 == thing) {
            // A thing is shown to appear where its rule leaves it.
            Some((_, index)) => {
                let position = battle.position_of(thing);
                if let Some((position, effect)) = position.zip(battle.mod_effects.get_mut(index)) {
                    effect.position = position;
                }
            }
            None => self.record(EffectKind::ChangeProperty, Some(thing), 0.0),
        }
    }

    fn fired(&mut self, rule: usize, subject: Option<Thing>) {
        self.host.fired(rule, subject);
        self.made = None;
        let (changed_global, healed) = (self.changed_global, self.healed);
        (self.changed_global, self.healed) = (false, 0.0);
        if healed != 0.0 {
            self.record(EffectKind::Heal, None, healed);
        }
        if self.rule_start == self.host.battle.mod_effects.len()
            && self.silent_rules >> rule & 1 == 0
        {
            self.silent_rules |= 1 << rule;
            let kind = if changed_global {
                EffectKind::Other
            } else {
                EffectKind::Meter
            };
            self.record(kind, None, 0.0);
        }
        let Battle {
            mod_effects, setup, ..
        } = &mut *self.host.battle;
        for effect in &mut mod_effects[self.rule_start..] {
            let rules = setup.modded.as_ref().map(|it| it.document().rules());
            let owner = rules.and_then(|mut rules| rules.nth(rule));
            effect.mechanic = owner.map_or(0, |(mechanic, _)| mechanic as u8);
        }
        self.rule_start = mod_effects.len();
    }

    fn next_event(&mut self) -> Option<rules::Event> {
        // A boost that runs out changes a global too, but that is not an effect of the next rule.
        (self.changed_global, self.healed) = (false, 0.0);
        self.host.next_event()
    }

    fn each(&self, kinds: KindSet, visit: impl FnMut(Thing)) {
        self.host.each(kinds, visit);
    }

    fn pick(&self, picker: u16, kinds: KindSet) -> Option<Thing> {
        self.host.pick(picker, kinds)
    }

    fn global(&self, global: u16) -> f32 {
        self.host.global(global)
    }

    fn property(&self, thing: Thing, property: u16) -> Option<f32> {
        self.host.property(thing, property)
    }

    fn distance(&self, from: Thing, to: Thing) -> Option<f32> {
        self.host.distance(from, to)
    }
}

impl Battle {
    /// What the mod did in the latest step, up to a limit on the number of effects.
    pub fn mod_effects(&self) -> &[ModEffect] {
        &self.mod_effects
    }

    /// The multipliers that a mod can change, each with its name in the rules.
    pub fn multipliers(&self) -> [(&'static str, f32); 5] {
        let multipliers = &self.multipliers;
        [
            ("speed", multipliers.speed),
            ("pace", multipliers.pace),
            ("power", multipliers.power),
            ("haste", multipliers.haste),
            ("magnet", multipliers.magnet),
        ]
    }
}
