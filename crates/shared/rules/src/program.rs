//! Checked rules, with every name resolved to an index.

use crate::KindSet;
use crate::syntax::{Change, Function, Operator};

pub const TICKS_PER_SECOND: u32 = 60;

/// The most that one file may hold, and the most work that one tick may do.
pub mod limits {
    pub const SOURCE_BYTES: usize = 256 * 1024;
    /// The most words and signs in one rule.
    pub const TOKENS: usize = 250;
    /// The most letters in a name.
    pub const NAME: usize = 48;
    /// The most letters in a text.
    pub const TEXT: usize = 300;
    /// The largest magnitude of a number, written or computed.
    pub const NUMBER: f32 = 1e9;
    /// The most kinds, including those that the host declares.
    pub const KINDS: usize = 64;
    pub const METERS: usize = 32;
    pub const MECHANICS: usize = 64;
    pub const RULES: usize = 128;
    pub const BOOSTS: usize = 16;
    /// The most things that one `each` acts on.
    pub const EACH: usize = 1024;
    /// The most events, actions and things looked at in one tick. The rest of the tick's rules are
    /// skipped.
    pub const STEPS: i32 = 20_000;
}

/// Rules that are ready to run, made by [`check`](crate::check). A program never changes, so
/// machines share one.
#[derive(Debug)]
pub struct Program {
    pub(crate) rules: Vec<Rule>,
    pub(crate) meters: Vec<Meter>,
    /// The global that each `boost` multiplies.
    pub(crate) boosts: Vec<u16>,
    /// For each of the host's events, its rules: those that can block come first.
    pub(crate) on_event: Vec<Vec<u8>>,
    pub(crate) on_start: Vec<u8>,
    /// Rules with their period in ticks.
    pub(crate) on_clock: Vec<(u8, u32)>,
    /// Meters with what they lose each tick.
    pub(crate) drains: Vec<(u8, f32)>,
    pub(crate) roles: [KindSet; crate::ROLES.len()],
}

impl Program {
    /// The kinds that have one of [`ROLES`](crate::ROLES).
    pub fn kinds_with(&self, role: &str) -> KindSet {
        let index = crate::ROLES.iter().position(|known| *known == role);
        index.map(|index| self.roles[index]).unwrap_or_default()
    }

    /// The rules of the mechanics whose indices are `chosen`, as one bit for each rule.
    pub fn rules_of(&self, chosen: impl Fn(usize) -> bool) -> u128 {
        let rules = self.rules.iter().enumerate();
        let own = rules.filter(|(_, rule)| chosen(rule.mechanic.into()));
        own.fold(0, |set, (index, _)| set | 1 << index)
    }

    /// For each rule on an event, the kinds that it accepts in each slot. A host need not raise the
    /// event for any other kinds.
    pub fn subjects(&self, event: u16) -> impl Iterator<Item = [KindSet; 2]> {
        let rules = self.on_event[usize::from(event)].iter();
        rules.map(|&rule| self.rules[usize::from(rule)].subjects)
    }
}

#[derive(Debug)]
pub(crate) struct Meter {
    pub max: f32,
    pub start: f32,
    pub kept: bool,
    pub on_full: Vec<u8>,
    pub on_empty: Vec<u8>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub mechanic: u8,
    pub subjects: [KindSet; 2],
    pub choice: u8,
    pub condition: Option<Expr>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    /// One of the event's two things.
    Event(u8),
    Each,
    New,
    Picked(u16, KindSet),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Slot {
    Amount,
    Meter(u8),
    Global(u16),
    Property(Target, u16),
}

/// A test evaluates to 1 or 0. A missing number is NaN, which fails tests and skips actions.
#[derive(Debug)]
pub(crate) enum Expr {
    Number(f32),
    Read(Slot),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Function, Box<[Expr]>),
    Count(KindSet),
    Distance(Target, Target),
}

#[derive(Debug)]
pub(crate) enum Arg {
    Number(Expr),
    Thing(Target),
    Kind(u8),
    Choice(u8),
}

#[derive(Debug)]
pub(crate) enum Action {
    Change(Change, Slot, Expr),
    Boost {
        index: u8,
        factor: Expr,
        seconds: Expr,
    },
    Block,
    Each(KindSet, Option<Expr>, Box<Action>),
    Host(u16, Vec<Arg>),
}
