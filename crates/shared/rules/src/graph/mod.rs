//! The canonical rule graph: what causes what, without names, looks, constants or order.

mod flow;

use std::collections::BTreeSet;

use flow::{Flow, Resource};

use crate::Vocabulary;
use crate::syntax::{Action, Document, Expr, Rule, Trigger};

/// A set of edges, each written out so that two documents' edges can be compared:
///
/// - from a rule's event to each of its effects, and from each number that it reads to them;
/// - from one rule's event to another's effects, where the first feeds the second through a
///   meter, a property, a kind of thing or a `block`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Graph(BTreeSet<String>);

impl Graph {
    /// The graph of the rules for which `live` holds, by rule index.
    pub fn of(document: &Document, words: &Vocabulary, live: impl Fn(usize) -> bool) -> Self {
        Self::around(document, words, live, |_| true)
    }

    /// Only the edges with an end in a mechanic for which `chosen` holds, by mechanic index.
    pub fn around(
        document: &Document,
        words: &Vocabulary,
        live: impl Fn(usize) -> bool,
        chosen: impl Fn(usize) -> bool,
    ) -> Self {
        let rules = document.rules().enumerate();
        let mut flows: Vec<_> = rules
            .filter(|&(index, (_, rule))| live(index) && !sets_constants(document, rule))
            .map(|(_, (mechanic, rule))| (chosen(mechanic), Flow::of(rule, document, words)))
            .collect();
        drop_unused_meters(&mut flows);
        let mut edges = BTreeSet::new();
        for (index, (chosen, from)) in flows.iter().enumerate() {
            for effect in from.effects.iter().filter(|_| *chosen) {
                edges.insert(format!("on {} -> {}", from.event, effect.label));
                for read in from
                    .reads
                    .iter()
                    .filter(|it| Some(*it) != effect.writes.as_ref())
                {
                    edges.insert(format!("if {} -> {}", read.label(), effect.label));
                }
            }
            for (other, (also_chosen, to)) in flows.iter().enumerate() {
                if other == index || !(*chosen || *also_chosen) {
                    continue;
                }
                let written = from.effects.iter().filter_map(|it| it.writes.as_ref());
                for medium in written.filter(|it| to.depends_on(it)) {
                    for effect in to
                        .effects
                        .iter()
                        .filter(|it| it.writes.as_ref() != Some(medium))
                    {
                        let (event, medium) = (&from.event, medium.label());
                        edges.insert(format!("on {event} -> {medium} -> {}", effect.label));
                    }
                }
            }
        }
        Self(edges)
    }

    pub fn edges(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn has(&self, edge: &str) -> bool {
        self.0.contains(edge)
    }

    /// How many of its edges `other` lacks.
    pub fn beyond(&self, other: &Self) -> usize {
        self.0.difference(&other.0).count()
    }

    /// How many edges must be added or removed to turn one into the other.
    pub fn distance(&self, other: &Self) -> usize {
        self.beyond(other) + other.beyond(self)
    }
}

/// Drops changes to meters that affect nothing but other such meters, since they do not change the
/// game.
fn drop_unused_meters(flows: &mut [(bool, Flow)]) {
    let mut useful: Vec<Resource> = Vec::new();
    let matters = |effect: &flow::Effect, useful: &[Resource]| match &effect.writes {
        Some(meter @ Resource::Meter(_)) => useful.contains(meter),
        _ => true,
    };
    loop {
        let known = useful.len();
        for (_, flow) in flows.iter() {
            if flow.effects.iter().any(|effect| matters(effect, &useful)) {
                for source in flow.reads.iter().chain(&flow.triggered_by) {
                    if !useful.contains(source) {
                        useful.push(source.clone());
                    }
                }
            }
        }
        if useful.len() == known {
            break;
        }
    }
    for (_, flow) in flows {
        flow.effects.retain(|effect| matters(effect, &useful));
    }
}

/// Whether a rule only sets the host's numbers to fixed values at the start, which is the same as
/// changing a constant.
fn sets_constants(document: &Document, rule: &Rule) -> bool {
    rule.trigger == Trigger::Start && only_adjusts(document, rule)
}

fn only_adjusts(document: &Document, rule: &Rule) -> bool {
    fn fixed(value: &Expr, own: &crate::syntax::Slot) -> bool {
        match value {
            Expr::Number(_) => true,
            Expr::Read(slot) => slot == own,
            Expr::Negate(inner) => fixed(inner, own),
            Expr::Binary(_, left, right) => fixed(left, own) && fixed(right, own),
            _ => false,
        }
    }
    rule.condition.is_none()
        && rule.actions.iter().all(|action| match action {
            Action::Change { slot, value, .. } => {
                (slot.thing.is_some() || document.meter(&slot.name.text).is_none())
                    && fixed(value, slot)
            }
            _ => false,
        })
}
