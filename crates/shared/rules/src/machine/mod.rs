//! Runs a program over a host, within a fixed amount of work for each tick.

mod run;

use std::sync::Arc;

use rng::{Dice, Digest};
use run::Run;

use crate::{Event, Host, Program, limits};

/// A program and its state. Cloning copies under a kilobyte, and running allocates nothing.
#[derive(Clone, Debug)]
pub struct Machine {
    program: Arc<Program>,
    state: State,
}

#[derive(Clone, Debug)]
struct State {
    /// The rules have their own random stream, so that they never change the host's.
    dice: Dice,
    /// Ticks since this attempt began.
    tick: u32,
    started: bool,
    /// The rules that are switched off, as one bit for each index.
    off: u128,
    meters: [f32; limits::METERS],
    /// A bit for each meter that has filled, or emptied, and whose rules have yet to run.
    filled: u32,
    emptied: u32,
    boosts: [Boost; limits::BOOSTS],
    firings: [u32; limits::RULES],
    steps_left: i32,
    overruns: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Boost {
    ticks_left: u32,
    /// What the global was really multiplied by, after the host's clamping.
    applied: f32,
}

impl Machine {
    pub fn new(program: Arc<Program>, dice: Dice) -> Self {
        let mut meters = [0.0; limits::METERS];
        for (value, meter) in meters.iter_mut().zip(&program.meters) {
            *value = meter.start;
        }
        let state = State {
            dice,
            tick: 0,
            started: false,
            off: 0,
            meters,
            filled: 0,
            emptied: 0,
            boosts: Default::default(),
            firings: [0; limits::RULES],
            steps_left: limits::STEPS,
            overruns: 0,
        };
        Self { program, state }
    }

    fn run<'a, H: Host>(&'a mut self, host: &'a mut H) -> Run<'a, H> {
        Run::new(&self.program, &mut self.state, host)
    }

    /// Runs the `start` rules, if they have not run in this attempt. [`tick`](Self::tick) does so
    /// too; call this to have their work in place before the first frame.
    pub fn start(&mut self, host: &mut impl Host) {
        if !std::mem::replace(&mut self.state.started, true) {
            self.run(host).start();
        }
    }

    /// Runs one tick: the host's queued events, then the clock's rules, then all that follows.
    pub fn tick(&mut self, host: &mut impl Host) {
        self.start(host);
        self.state.tick += 1;
        self.run(host).tick();
        self.state.overruns += u32::from(self.state.steps_left <= 0);
        self.state.steps_left = limits::STEPS;
    }

    /// Runs the rules for one event now. Returns false if one of them blocked it.
    pub fn fire(&mut self, event: Event, host: &mut impl Host) -> bool {
        self.run(host).dispatch(&event)
    }

    /// Begins a new attempt: meters that are not `kept` go back to their start, and `start` will
    /// run again. Boosts are forgotten, so the host resets its own globals.
    pub fn restart(&mut self) {
        let state = &mut self.state;
        for (value, meter) in state.meters.iter_mut().zip(&self.program.meters) {
            if !meter.kept {
                *value = meter.start;
            }
        }
        (state.tick, state.started, state.filled, state.emptied) = (0, false, 0, 0);
        state.boosts = Default::default();
    }

    /// Puts even the `kept` meters back to their start.
    pub fn forget(&mut self) {
        for (value, meter) in self.state.meters.iter_mut().zip(&self.program.meters) {
            *value = meter.start;
        }
    }

    /// Whether any rule is on this event.
    pub fn listens(&self, event: u16) -> bool {
        !self.program.on_event[usize::from(event)].is_empty()
    }

    /// Replaces the stream behind `random` and `chance`.
    pub fn reseed(&mut self, dice: Dice) {
        self.state.dice = dice;
    }

    /// From now on the mechanic's rules do not run. What they have already done stays.
    pub fn switch_off(&mut self, mechanic: usize) {
        self.state.off |= self.program.rules_of(|it| it == mechanic);
    }

    /// [`switch_off`](Self::switch_off) for single rules, given as one bit for each index.
    pub fn switch_off_rules(&mut self, rules: u128) {
        self.state.off |= rules;
    }

    /// The rules that are switched off, as one bit for each index.
    pub fn rules_off(&self) -> u128 {
        self.state.off
    }

    /// The meters' values, in the order declared.
    pub fn meters(&self) -> &[f32] {
        &self.state.meters[..self.program.meters.len()]
    }

    /// The ticks that each `boost` has left, in the order written.
    pub fn boosts(&self) -> impl Iterator<Item = u32> {
        let written = &self.state.boosts[..self.program.boosts.len()];
        written.iter().map(|boost| boost.ticks_left)
    }

    /// The sum of the meters, each times its [worth](crate::meter_worths). A bot can add this to its
    /// outlook, to value a meter whose use is beyond its horizon.
    pub fn holdings(&self, worths: &[f32]) -> f32 {
        let meters = self.meters().iter().zip(worths);
        meters.map(|(value, worth)| value * worth).sum()
    }

    /// How often each rule has fired: its test held and one of its actions was done.
    pub fn firings(&self) -> &[u32] {
        &self.state.firings[..self.program.rules.len()]
    }

    /// Resets the counts of firings to zero.
    pub fn forget_firings(&mut self) {
        self.state.firings.fill(0);
    }

    /// The firings of all of a mechanic's rules.
    pub fn fired(&self, mechanic: usize) -> u32 {
        let rules = self.program.rules.iter().zip(self.firings());
        let own = rules.filter(|(rule, _)| usize::from(rule.mechanic) == mechanic);
        own.fold(0, |sum, (_, &count)| sum.saturating_add(count))
    }

    /// The firings of a mechanic that a player would count: those of its rules that are not on the
    /// clock, unless all of them are.
    pub fn fired_visibly(&self, mechanic: usize) -> u32 {
        let own = self.program.rules_of(|it| it == mechanic);
        let clocked = self.program.on_clock.iter();
        let evented = clocked.fold(own, |rules, &(index, _)| rules & !(1 << index));
        let counted = if evented == 0 { own } else { evented };
        let firings = self.firings().iter().enumerate();
        (firings.filter(|it| counted >> it.0 & 1 == 1)).fold(0, |sum, it| sum.saturating_add(*it.1))
    }

    /// How many ticks ran out of [`limits::STEPS`], as when rules trigger each other for ever.
    pub fn overruns(&self) -> u32 {
        self.state.overruns
    }

    pub fn digest(&self, digest: &mut Digest) {
        for &value in self.meters() {
            digest.number(value);
        }
        for &count in self.firings() {
            digest.count(count);
        }
    }
}
