//! The interpreter: one machine's state, at work on one host.

use super::{Boost, State};
use crate::program::{Action, Arg, Expr, Slot, Target};
use crate::syntax::{Change, Function, Operator};
use crate::{Event, Host, KindSet, Program, TICKS_PER_SECOND, Thing, Value, limits};

/// Picking scans the host's things, so it costs more steps than an action.
const PICK_STEPS: i32 = 8;
const MAX_ARGS: usize = 4;

pub struct Run<'a, H> {
    program: &'a Program,
    state: &'a mut State,
    host: &'a mut H,
    event: Event,
    each: Thing,
    new: Option<Thing>,
    subject: Option<Thing>,
    blocked: bool,
}

impl<'a, H: Host> Run<'a, H> {
    pub(super) fn new(program: &'a Program, state: &'a mut State, host: &'a mut H) -> Self {
        Self {
            program,
            state,
            host,
            event: Event::default(),
            each: Thing::default(),
            new: None,
            subject: None,
            blocked: false,
        }
    }

    pub fn start(&mut self) {
        self.rules(&self.program.on_start);
        self.run_pending();
    }

    pub fn tick(&mut self) {
        self.run_pending();
        for (boost, &global) in self.state.boosts.iter_mut().zip(&self.program.boosts) {
            if boost.ticks_left == 1 {
                let plain = self.host.global(global) / boost.applied;
                self.host.set_global(global, bounded(plain));
            }
            boost.ticks_left = boost.ticks_left.saturating_sub(1);
        }
        for &(meter, loss) in &self.program.drains {
            self.set_meter(meter, self.state.meters[usize::from(meter)] - loss);
        }
        for &(rule, period) in &self.program.on_clock {
            if period == 1 || self.state.tick.is_multiple_of(period) {
                self.rule(rule);
            }
        }
        self.run_pending();
    }

    /// Runs the rules for filled meters, emptied meters and queued events, until none is left. It
    /// always ends: once the tick's steps are spent no rule runs, so nothing more is queued.
    fn run_pending(&mut self) {
        let meters = &self.program.meters;
        loop {
            if let Some(meter) = take_lowest(&mut self.state.filled) {
                self.rules(&meters[meter].on_full);
            } else if let Some(meter) = take_lowest(&mut self.state.emptied) {
                self.rules(&meters[meter].on_empty);
            } else if let Some(event) = self.host.next_event() {
                self.dispatch(&event);
            } else {
                return;
            }
        }
    }

    pub fn dispatch(&mut self, event: &Event) -> bool {
        (self.event, self.blocked) = (*event, false);
        for &index in &self.program.on_event[usize::from(event.id)] {
            let rule = &self.program.rules[usize::from(index)];
            let wanted = |slot: usize| rule.subjects[slot].has(event.things[slot].kind);
            if wanted(0) && wanted(1) && rule.choice == event.choice {
                self.rule(index);
                if self.blocked {
                    return false;
                }
            }
        }
        true
    }

    fn rules(&mut self, rules: &[u8]) {
        rules.iter().for_each(|&rule| self.rule(rule));
    }

    fn spend(&mut self, steps: i32) -> bool {
        self.state.steps_left = self.state.steps_left.saturating_sub(steps);
        self.state.steps_left > 0
    }

    fn rule(&mut self, index: u8) {
        let index = usize::from(index);
        let rule = &self.program.rules[index];
        if self.state.off >> index & 1 == 1 || !self.spend(1) || !self.holds(&rule.condition) {
            return;
        }
        (self.new, self.subject) = (None, None);
        let mut done = false;
        for action in &rule.actions {
            done |= self.act(action).is_some();
        }
        if done {
            self.state.firings[index] = self.state.firings[index].saturating_add(1);
            self.host.fired(index, self.subject);
        }
    }

    fn holds(&mut self, test: &Option<Expr>) -> bool {
        test.as_ref().is_none_or(|test| self.eval(test) == 1.0)
    }

    /// Does one action. `None` if it was skipped because a thing or a number was missing, or the
    /// steps were spent.
    fn act(&mut self, action: &Action) -> Option<()> {
        if !self.spend(1) {
            return None;
        }
        match action {
            Action::Change(how, slot, value) => self.change(*how, *slot, value),
            Action::Boost {
                index,
                factor,
                seconds,
            } => {
                let (factor, seconds) = (self.number(factor)?, self.number(seconds)?);
                self.boost(usize::from(*index), factor, seconds)
            }
            Action::Block => {
                self.blocked = true;
                Some(())
            }
            Action::Each(kinds, filter, action) => self.for_each(*kinds, filter, action),
            Action::Host(verb, args) => {
                let mut values = [Value::Choice(0); MAX_ARGS];
                let mut subject = None;
                for (value, arg) in values.iter_mut().zip(args) {
                    *value = match arg {
                        Arg::Number(expr) => Value::Number(self.number(expr)?),
                        Arg::Thing(target) => {
                            let thing = self.thing(*target)?;
                            subject.get_or_insert(thing);
                            Value::Thing(thing)
                        }
                        Arg::Kind(kind) => Value::Kind(*kind),
                        Arg::Choice(choice) => Value::Choice(*choice),
                    };
                }
                let made = self.host.act(*verb, &values[..args.len()]);
                self.new = made.or(self.new);
                self.subject = made.or(subject).or(self.subject);
                Some(())
            }
        }
    }

    fn change(&mut self, how: Change, slot: Slot, value: &Expr) -> Option<()> {
        let value = self.number(value)?;
        let apply = |old: f32| {
            bounded(match how {
                Change::Set => value,
                Change::Add => old + value,
                Change::Take => old - value,
                Change::Scale => old * value,
            })
        };
        match slot {
            Slot::Amount => {}
            Slot::Meter(index) => {
                self.set_meter(index, apply(self.state.meters[usize::from(index)]));
            }
            Slot::Global(global) => self
                .host
                .set_global(global, apply(self.host.global(global))),
            Slot::Property(target, property) => {
                let thing = self.thing(target)?;
                let new = apply(self.host.property(thing, property)?);
                self.host.set_property(thing, property, new);
                self.subject = Some(thing);
            }
        }
        Some(())
    }

    fn set_meter(&mut self, index: u8, value: f32) -> f32 {
        let max = self.program.meters[usize::from(index)].max;
        let new = value.clamp(0.0, max);
        let old = std::mem::replace(&mut self.state.meters[usize::from(index)], new);
        self.state.filled |= u32::from(new == max && old < max) << index;
        self.state.emptied |= u32::from(new == 0.0 && old > 0.0) << index;
        new
    }

    /// A boost that is already running is extended, never stacked.
    fn boost(&mut self, index: usize, factor: f32, seconds: f32) -> Option<()> {
        let Boost {
            ticks_left,
            applied,
        } = &mut self.state.boosts[index];
        if *ticks_left == 0 {
            let global = self.program.boosts[index];
            let plain = self.host.global(global);
            self.host.set_global(global, bounded(plain * factor));
            *applied = self.host.global(global) / plain;
            if !applied.is_normal() {
                // A factor of zero, infinity or NaN could not be undone by dividing.
                self.host.set_global(global, plain);
                return None;
            }
        }
        *ticks_left = ((seconds * TICKS_PER_SECOND as f32) as u32).max(1);
        Some(())
    }

    // Kept out of line so that its buffer is not on the stack of every other action.
    #[inline(never)]
    fn for_each(&mut self, kinds: KindSet, filter: &Option<Expr>, action: &Action) -> Option<()> {
        // Gathered first, so that the action may add and remove things.
        let (mut things, mut count) = ([Thing::default(); limits::EACH], 0);
        self.host.each(kinds, |thing| {
            if let Some(place) = things.get_mut(count) {
                *place = thing;
                count += 1;
            }
        });
        let mut done = None;
        for &thing in &things[..count] {
            self.each = thing;
            if self.spend(1) && self.holds(filter) {
                done = self.act(action).or(done);
            }
        }
        done
    }

    fn thing(&mut self, target: Target) -> Option<Thing> {
        match target {
            Target::Event(slot) => Some(self.event.things[usize::from(slot)]),
            Target::Each => Some(self.each),
            Target::New => self.new,
            Target::Picked(picker, kinds) => {
                if !self.spend(PICK_STEPS) {
                    return None;
                }
                self.host.pick(picker, kinds)
            }
        }
    }

    fn number(&mut self, expr: &Expr) -> Option<f32> {
        let value = self.eval(expr);
        value.is_finite().then(|| bounded(value))
    }

    #[inline]
    fn eval(&mut self, expr: &Expr) -> f32 {
        match *expr {
            Expr::Number(value) => value,
            Expr::Read(Slot::Meter(meter)) => self.state.meters[usize::from(meter)],
            Expr::Read(Slot::Global(global)) => self.host.global(global),
            _ => self.compute(expr).unwrap_or(f32::NAN),
        }
    }

    fn compute(&mut self, expr: &Expr) -> Option<f32> {
        Some(match expr {
            Expr::Number(_) | Expr::Read(Slot::Meter(_) | Slot::Global(_)) => self.eval(expr),
            Expr::Read(Slot::Amount) => self.event.amount,
            Expr::Read(Slot::Property(target, property)) => {
                let thing = self.thing(*target)?;
                self.host.property(thing, *property)?
            }
            Expr::Not(inner) => 1.0 - self.eval(inner),
            Expr::Binary(operator, sides) => {
                let left = self.eval(&sides[0]);
                match operator {
                    Operator::And if left == 0.0 => 0.0,
                    Operator::Or if left == 1.0 => 1.0,
                    _ => operate(*operator, left, self.eval(&sides[1])),
                }
            }
            Expr::Call(function, args) => {
                let (first, second) = (self.number(args.first()?)?, args.get(1));
                match function {
                    Function::Abs => first.abs(),
                    Function::Floor => first.floor(),
                    Function::Chance => self.state.dice.chance(first).into(),
                    Function::Min => first.min(self.number(second?)?),
                    Function::Max => first.max(self.number(second?)?),
                    Function::Random => {
                        let end = self.number(second?)?;
                        self.state.dice.within(first..end)
                    }
                }
            }
            Expr::Count(kinds) => {
                if !self.spend(PICK_STEPS) {
                    return None;
                }
                let mut count = 0;
                self.host.each(*kinds, |_| count += 1);
                count as f32
            }
            Expr::Distance(from, to) => {
                let (from, to) = (self.thing(*from)?, self.thing(*to)?);
                self.host.distance(from, to)?
            }
        })
    }
}

fn operate(operator: Operator, left: f32, right: f32) -> f32 {
    match operator {
        Operator::And | Operator::Or => right,
        Operator::Less => (left < right).into(),
        Operator::AtMost => (left <= right).into(),
        Operator::Equal => (left == right).into(),
        // Unlike `!=`, false when either side is missing.
        Operator::Unequal => ((left - right).abs() > 0.0).into(),
        Operator::AtLeast => (left >= right).into(),
        Operator::Greater => (left > right).into(),
        Operator::Plus => left + right,
        Operator::Minus => left - right,
        Operator::Times => left * right,
        Operator::Over => left / right,
    }
}

/// Adding zero turns a negative zero, whose sign can differ by platform, into a positive one.
fn bounded(value: f32) -> f32 {
    value.clamp(-limits::NUMBER, limits::NUMBER) + 0.0
}

fn take_lowest(bits: &mut u32) -> Option<usize> {
    (*bits != 0).then(|| {
        let index = bits.trailing_zeros();
        *bits &= *bits - 1;
        index as usize
    })
}
