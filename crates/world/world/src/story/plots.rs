//! Remembers which plots a world has used, and when, so that none comes up too often.

use std::collections::{HashMap, HashSet};

use crate::lore::Lore;
use crate::model::*;

/// A plot comes up at most [`USES`] times in any run of this many turns.
const SPAN_TURNS: u32 = 100;
const USES: usize = 2;
/// A world with more cities than this may use each plot more often, in proportion.
const CITIES: usize = 12;

/// A quest's plot is its entry in the lore. An event's is one of its entry's texts.
pub struct PlotLog {
    /// For each of the lore's events the turns on which it began, in order.
    event_starts: Vec<Vec<u32>>,
    /// A quest does not store when it was offered, but that was before its deadline.
    quest_deadlines: Vec<Vec<u32>>,
    kinds: HashMap<QuestKind, u32>,
    /// Each of the lore's quests, with whoever has offered it.
    givers: HashSet<(usize, NpcId)>,
    allowed: usize,
}

fn insert(turns: &mut Vec<u32>, turn: u32) {
    turns.insert(turns.partition_point(|&it| it <= turn), turn);
}

fn is_spent(turns: &[u32], allowed: usize, now: u32) -> bool {
    let oldest = turns.len().checked_sub(allowed).map(|at| turns[at]);
    oldest.is_some_and(|it| now <= it.saturating_add(SPAN_TURNS))
}

impl PlotLog {
    pub fn new(world: &World, lore: &Lore) -> Self {
        Self {
            event_starts: vec![Vec::new(); lore.event.len()],
            quest_deadlines: vec![Vec::new(); lore.quest.len()],
            kinds: HashMap::new(),
            givers: HashSet::new(),
            allowed: USES * world.cities.len().div_ceil(CITIES).max(1),
        }
    }

    pub fn note_event(&mut self, rule: usize, event: &Event) {
        insert(&mut self.event_starts[rule], event.start);
    }

    pub fn note_quest(&mut self, rule: Option<usize>, quest: &Quest) {
        if quest.kind != QuestKind::default() {
            *self.kinds.entry(quest.kind.clone()).or_default() += 1;
        }
        if let Some(rule) = rule {
            insert(&mut self.quest_deadlines[rule], quest.deadline.unwrap_or(0));
            self.givers.extend(quest.giver.clone().map(|it| (rule, it)));
        }
    }

    /// An event's `texts` are used in turn, so all of them are spent together.
    pub fn is_event_spent(&self, rule: usize, texts: usize, now: u32) -> bool {
        is_spent(&self.event_starts[rule], self.allowed * texts, now)
    }

    pub fn is_quest_spent(&self, rule: usize, now: u32) -> bool {
        is_spent(&self.quest_deadlines[rule], self.allowed, now)
    }

    pub fn has_offered(&self, rule: usize, giver: &NpcId) -> bool {
        self.givers.contains(&(rule, giver.clone()))
    }

    /// The kind with the lowest rank is the next that is due. Lairs come five times for every three
    /// of each other kind, which is a quarter of all.
    pub fn rank(&self, kind: &QuestKind) -> u32 {
        let step = if *kind == QuestKind::Lair { 3 } else { 5 };
        step * (1 + self.kinds.get(kind).unwrap_or(&0))
    }

    /// Whether more than a third of the quests are in lairs.
    pub fn has_many_lairs(&self) -> bool {
        3 * self.kinds.get(&QuestKind::Lair).unwrap_or(&0) > self.kinds.values().sum()
    }
}
