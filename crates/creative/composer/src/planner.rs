//! Decides what the next version keeps, drops and builds on, before anything is composed.

use lineage::{Archive, Entry, Lesson, LineageState, Mechanic, Outcome, Plan, Version};
use rng::Dice;
use rules::Document;

use crate::memory::Role;
use crate::{Method, Trial};

/// More evolved mechanics than this are too many to learn at once.
const MAX_EVOLVED: usize = 3;
const RETRIEVED: usize = 10;
/// How much likelier an entry is to be retrieved if the prompt or a pin asks for it.
const WISHED: f32 = 50.0;

/// A plan that does not yet say what is added, with the material to compose that from.
pub struct Brief<'a> {
    pub plan: Plan,
    /// The kept mechanics that the new one may be wired into.
    pub partners: Vec<String>,
    /// The kept mechanics that were added after version 1.
    pub evolved: Vec<String>,
    /// The archive entries that the kept mechanics took their feats from.
    pub used: Vec<String>,
    /// Whether the new mechanic must be wired into one of `evolved`.
    pub must_wire: bool,
    /// A multiplier of the new mechanic's points, so that they are noticed beside the evolved
    /// mechanics' points.
    pub stakes: f32,
    pub retrieved: Vec<&'a Entry>,
    /// The retrieved entries that the prompt or a pin asked for.
    pub wished: Vec<String>,
}

impl Brief<'_> {
    pub fn is_evolved(&self, name: &str) -> bool {
        self.evolved.iter().any(|it| it == name)
    }
}

/// Plans the children of one version.
pub struct Planner<'a> {
    pub state: &'a LineageState,
    version: &'a Version,
    pub parent: &'a Trial,
    pub archive: &'a Archive,
    pub method: Method,
}

impl<'a> Planner<'a> {
    pub fn new(
        state: &'a LineageState,
        version: &'a Version,
        parent: &'a Trial,
        archive: &'a Archive,
        method: Method,
    ) -> Self {
        Self {
            state,
            version,
            parent,
            archive,
            method,
        }
    }

    /// The brief for one heat of a search. Every other heat must build on an earlier invention, if
    /// there is one. Every fourth is readier to remove a mechanic, in case the game is too full.
    pub fn brief(&self, heat: u64, lessons: &[Lesson], dice: &mut Dice) -> Brief<'a> {
        let plans = matches!(self.method, Method::Full | Method::NoMemory);
        let remove = self.removals(plans, heat % 4 == 3);
        let kept = (self.version.mechanics.iter()).filter(|it| !remove.contains(&it.name));
        let names = |wanted: &dyn Fn(&Mechanic) -> bool| -> Vec<String> {
            let those = kept.clone().filter(|it| wanted(it));
            those.map(|it| it.name.clone()).collect()
        };
        let evolved = names(&|it| plans && it.since > 1);
        let feats = kept.clone().filter_map(|it| it.drawn_from.get(1));
        let retrieved = self.retrieve(plans, lessons, dice);
        let wished = retrieved.iter().filter(|it| self.is_wished(it));
        Brief {
            partners: names(&|it| plans && self.parent.fires(&it.name)),
            used: feats.filter(|_| plans).cloned().collect(),
            stakes: if plans { self.stakes() } else { 1.0 },
            must_wire: !evolved.is_empty() && heat.is_multiple_of(2),
            evolved,
            wished: wished.map(|it| it.name().into()).collect(),
            retrieved,
            plan: Plan {
                preserve: names(&|_| true),
                remove,
                ..Plan::default()
            },
        }
    }

    /// Halfway between 1 and the factor by which scores have grown since version 1, and at most 2.
    /// It is 1 for a mod, whose result is a streak that no feat adds to.
    fn stakes(&self) -> f32 {
        let progress = |version: &Version| {
            let play = version.judgement.play.as_ref();
            (play.filter(|it| it.battles.is_none())).map_or(1.0, |it| it.planner)
        };
        let growth = progress(self.version) / progress(&self.state.versions[0]).max(1.0);
        ((1.0 + growth) / 2.0).clamp(1.0, 2.0)
    }

    fn origin(&self, mechanic: &Mechanic) -> &Version {
        &self.state.versions[mechanic.since as usize - 1]
    }

    /// The mechanics that are wired into this one, and those wired into them.
    fn dependants(&self, name: &str) -> Vec<&str> {
        let mut found: Vec<&str> = Vec::new();
        for mechanic in &self.version.mechanics {
            let mut partners = self.origin(mechanic).plan.recombine.iter();
            if partners.any(|it| it == name || found.contains(&it.as_str())) {
                found.push(&mechanic.name);
            }
        }
        found
    }

    /// The mechanics to remove: each banned one, with all that depends on it. If there is none, one
    /// evolved mechanic that nothing depends on goes, if it is unproven or is the oldest of too
    /// many. A pinned mechanic is never removed.
    fn removals(&self, plans: bool, makes_room: bool) -> Vec<String> {
        let (taste, mechanics) = (&self.state.taste, &self.version.mechanics);
        let is_pinned = |name: &str| taste.pinned.iter().any(|it| it == name);
        let mut removed: Vec<&str> = Vec::new();
        for banned in mechanics.iter().filter(|it| self.is_banned(it)) {
            let family = [vec![banned.name.as_str()], self.dependants(&banned.name)].concat();
            if !family.iter().any(|it| is_pinned(it)) {
                removed.extend(family);
            }
        }
        if removed.is_empty() && plans {
            let evolved = mechanics.iter().filter(|it| it.since > 1);
            let is_crowded = evolved.clone().count() >= MAX_EVOLVED - usize::from(makes_room);
            let is_spare =
                |it: &&Mechanic| !is_pinned(&it.name) && self.dependants(&it.name).is_empty();
            let mut spare = evolved.filter(is_spare);
            let weak = spare.clone().find(|it| self.is_weak(it));
            let dropped = weak.or_else(|| spare.next().filter(|_| is_crowded));
            removed.extend(dropped.map(|it| it.name.as_str()));
        }
        let names = mechanics.iter().map(|it| it.name.clone());
        names.filter(|it| removed.contains(&it.as_str())).collect()
    }

    /// Whether a mechanic no longer fires, or was composed and never proven. A designer's own
    /// mechanic needs no proof.
    fn is_weak(&self, mechanic: &Mechanic) -> bool {
        let is_composed = !mechanic.drawn_from.is_empty();
        (is_composed && self.origin(mechanic).outcome() != Outcome::GivesDecision)
            || !self.parent.fires(&mechanic.name)
    }

    fn is_banned(&self, mechanic: &Mechanic) -> bool {
        let mut names = mechanic.drawn_from.iter().skip(1).chain([&mechanic.name]);
        names.any(|it| self.state.taste.banned.contains(it))
    }

    fn is_wished(&self, entry: &Entry) -> bool {
        let LineageState { taste, wishes, .. } = self.state;
        taste.pinned.iter().any(|it| it == entry.name())
            || wishes.iter().any(|word| entry.answers_to(word))
    }

    /// Banned entries, and those that gave a banned mechanic its feat.
    fn excluded(&self) -> Vec<&str> {
        let banned = &self.state.taste.banned;
        let mechanics = self.state.versions.iter().flat_map(|it| &it.mechanics);
        let feats = mechanics.filter(|it| banned.contains(&it.name));
        let feats = feats.filter_map(|it| it.drawn_from.get(1));
        feats.chain(banned).map(String::as_str).collect()
    }

    /// Draws entries by weighted lot. An entry's fit is checked only once it is drawn, since an
    /// archive can be large.
    fn retrieve(&self, plans: bool, lessons: &[Lesson], dice: &mut Dice) -> Vec<&'a Entry> {
        let excluded = self.excluded();
        let entries = self.archive.entries_for(self.parent.design.host());
        let allowed = entries.iter().filter(|it| !excluded.contains(&it.name()));
        let ticket = |entry: &'a Entry| {
            let wish = if self.is_wished(entry) { WISHED } else { 1.0 };
            let favour = |role: Role| role.favour(lessons, entry.name());
            (
                dice.unit() / (wish * favour(Role::Feat).max(favour(Role::Effect) / 2.0)),
                entry,
            )
        };
        let mut queue: Vec<_> = allowed.map(ticket).collect();
        queue.sort_by(|a, b| a.0.total_cmp(&b.0));
        let entries = queue.into_iter().map(|it| it.1);
        let fitting = entries.filter(|it| !plans || it.fits(&self.parent.design));
        fitting.take(RETRIEVED).collect()
    }
}

/// The plan that a designer's edit amounts to. A mechanic whose rules were edited is preserved.
pub fn plan_of_edit(child: &Document, parent: &Document) -> Plan {
    let names = |of: &Document, other: &Document, shared: bool| -> Vec<String> {
        let names = of.mechanics.iter().map(|it| it.name.text.clone());
        (names.filter(|it| other.mechanic(it).is_some() == shared)).collect()
    };
    let mut plan = Plan {
        preserve: names(child, parent, true),
        add: names(child, parent, false),
        remove: names(parent, child, false),
        recombine: Vec::new(),
    };
    let meters_of = |name: &String| -> Vec<String> {
        let rules = child.mechanic(name).into_iter().flat_map(|it| &it.rules);
        let named = rules.flat_map(|it| it.mentions());
        named.filter(|it| child.meter(it).is_some()).collect()
    };
    let touched: Vec<_> = plan.add.iter().flat_map(meters_of).collect();
    let shares = |name: &&String| meters_of(name).iter().any(|it| touched.contains(it));
    plan.recombine = plan.preserve.iter().filter(shares).cloned().collect();
    plan
}
