//! Reads a new mechanic as a twist: which of its rules are new, and which could be its answer.

use arcade::Inputs;
use lineage::{Answer, Engine};
use rules::syntax::Rule;
use rules::{Document, Usage};

use crate::play::{Rules, Subject};

/// Events that are the player's own doing, in either host.
pub const DEEDS: [&str; 13] = [
    "press", "lift", "switch", "point", "poke", "draw", "build", "dash", "land", "nova", "stand",
    "ram", "enter",
];
/// Events that come of how the player plays.
const CONSEQUENCES: [&str; 14] = [
    "touch", "leave", "pass", "defeat", "fail", "echo", "hit", "critical", "kill", "hurt",
    "collect", "catch", "explode", "edge",
];
/// Numbers that the controls set.
pub const CONTROLS: [&str; 8] = [
    "held",
    "rest",
    "steer_x",
    "steer_y",
    "pointer_x",
    "pointer_y",
    "moving",
    "dashing",
];
/// Numbers that are measured from where the player is.
const FROM_THE_PLAYER: [&str; 8] = [
    "offset",
    "above",
    "aside",
    "range",
    "clearance",
    "distance",
    "crowd",
    "circled",
];
/// What a mechanic can pay, in either host.
pub const POINTS: [&str; 3] = ["score", "xp", "streak"];

pub struct Twist<'a> {
    pub subject: &'a Subject,
    pub parent: &'a Document,
    /// The index of its mechanic.
    pub mechanic: usize,
    /// The mechanic's rules that the parent lacks.
    pub rules: Rules,
}

impl<'a> Twist<'a> {
    pub fn new(subject: &'a Subject, mechanic: usize, parent: &'a Document) -> Self {
        let is_new = |rule: &Rule| parent.rules().all(|it| it.1 != rule);
        let rules = subject.document.rules().enumerate();
        let own = rules.filter(|(_, it)| it.0 == mechanic && is_new(it.1));
        Self {
            subject,
            parent,
            mechanic,
            rules: own.map(|it| it.0).collect(),
        }
    }

    /// Each of its rules, with that rule's index in the game.
    pub fn each(&self) -> impl Iterator<Item = (usize, &'a Rule)> + use<'a> {
        let (rules, document) = (self.rules, &self.subject.document);
        (document.rules().map(|it| it.1).enumerate()).filter(move |it| rules.has(it.0))
    }

    pub fn usages(&self) -> Vec<Usage<'a>> {
        self.each().map(|it| Usage::of(it.1)).collect()
    }

    /// Whether a noun is a kind that the parent lacks.
    pub fn brings(&self, noun: &str) -> bool {
        self.subject.document.kind(noun).is_some() && self.parent.kind(noun).is_none()
    }

    pub fn has_role(&self, noun: &str, role: &str) -> bool {
        let mut hosted = self.subject.words().kinds.iter();
        noun == role
            || hosted.any(|it| it.name == noun && it.roles.contains(&role))
            || (self.subject.document.kind(noun))
                .is_some_and(|it| it.roles.iter().any(|it| it.text == role))
    }

    pub fn pays_points(&self) -> bool {
        let gains = |it: &Usage| {
            it.changes
                .iter()
                .any(|it| POINTS.contains(&it.1.name) && it.0 != rules::syntax::Change::Take)
        };
        self.usages().iter().any(gains)
    }

    fn is_tuning_rule(&self, rule: &Rule) -> bool {
        rules::is_tuning_rule(&self.subject.document, rule, self.subject.words())
    }

    pub fn is_tuning(&self) -> bool {
        self.each().all(|it| self.is_tuning_rule(it.1))
    }

    /// The levels that the parent lacks. They are all the levels, if it lacks none.
    pub fn levels(&self) -> Vec<u32> {
        let layout = |level: &rules::syntax::Level| {
            Vec::from_iter(
                level
                    .settings
                    .iter()
                    .filter(|it| it.name.text != "solution")
                    .cloned(),
            )
        };
        let old: Vec<_> = self.parent.levels.iter().map(layout).collect();
        let all = (0..).zip(&self.subject.document.levels);
        let new: Vec<_> = all
            .clone()
            .filter(|it| !old.contains(&layout(it.1)))
            .map(|it| it.0)
            .collect();
        match (self.subject.is_puzzle(), new.is_empty()) {
            (true, false) => new,
            (true, true) if all.clone().count() > 0 => all.map(|it| it.0).collect(),
            _ => vec![0],
        }
    }

    /// The inputs that it reads, and no other rule does.
    pub fn own_inputs(&self) -> Inputs {
        match &self.subject.engine {
            Engine::Arcade(design) => design
                .inputs_of(self.rules.0)
                .without(design.inputs_of(!self.rules.0)),
            Engine::Arena(_) => Inputs::default(),
        }
    }

    /// Whether the player has a hand in when a rule fires, or in what it does.
    pub fn is_driven(&self, rule: &Usage) -> bool {
        let is_direct = |rule: &Usage| {
            rule.is_on(&DEEDS)
                || rule.is_on(&CONSEQUENCES)
                || rule.reads_any(&CONTROLS)
                || rule.reads_any(&FROM_THE_PLAYER)
                || rule
                    .reads
                    .iter()
                    .any(|it| it.of.is_some_and(|it| self.has_role(it, "avatar")))
        };
        let document = &self.subject.document;
        let is_moved_by_player = |name: &str| {
            let mut rules = document.rules().map(|it| Usage::of(it.1));
            rules.any(|it| is_direct(&it) && (it.changes_any(&[name]) || it.makes.contains(&name)))
        };
        let is_tool = |name: &str| {
            document
                .settings
                .iter()
                .any(|it| it.name.text == "tool" && it.text(0) == name)
        };
        let named = rule.reads.iter().map(|it| it.of.unwrap_or(it.name));
        is_direct(rule)
            || named
                .chain(rule.subjects.iter().copied())
                .any(|it| is_tool(it) || is_moved_by_player(it))
    }

    /// How the player answers it, and each set of rules that could be that answer. `is_live` says
    /// whether a rule has fired.
    pub fn answers(&self, is_live: impl Fn(usize) -> bool) -> Option<(Answer, Vec<Rules>)> {
        let own = self.own_inputs();
        if let (Engine::Arcade(design), false) = (&self.subject.engine, own.is_empty()) {
            let pressed = self
                .rules
                .each()
                .filter(|it| design.inputs_of(1 << it).overlaps(own));
            return Some((Answer::Press, vec![pressed.collect()]));
        }
        let could_answer = |(index, rule): &(usize, &Rule)| {
            let usage = Usage::of(rule);
            let is_harm = usage.does_any(&["lose", "hurt"]);
            // Switching off a rule that pays the base game's points would always look like a loss.
            let pays_base = usage.changes_any(&POINTS) && !self.subject.evolved.has(*index);
            is_live(*index)
                && self.is_driven(&usage)
                && !is_harm
                && !pays_base
                && !self.is_tuning_rule(rule)
        };
        let singles = self.each().filter(could_answer).map(|it| Rules(1 << it.0));
        let mut sets: Vec<_> = singles.collect();
        if sets.len() > 1 {
            sets.push(Rules(sets.iter().fold(0, |all, it| all | it.0)));
        }
        let answer = match self.subject.habit_for(self.rules) {
            Some(_) => Answer::Press,
            None => Answer::Play,
        };
        (!sets.is_empty()).then_some((answer, sets))
    }
}
