//! Decides what the next version keeps, drops and builds on, before anything is composed.

use rng::Dice;
use rules::Document;
use rules::syntax::{Rule, Trigger};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::memory::Part;
use crate::{Archive, Entry, Lesson, Mechanic, Method, Notebook, Outcome, Tryout, Version};

/// More evolved mechanics than this are too many to learn at once.
const MOST_EVOLVED: usize = 3;
const RETRIEVED: usize = 10;
/// How much likelier an entry is to be retrieved if the prompt or a pin asks for it.
const WISHED: f32 = 50.0;

/// The contract for one version, as names of mechanics.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Plan {
    pub preserve: Vec<String>,
    pub add: Vec<String>,
    pub remove: Vec<String>,
    /// Mechanics of the parent that the new one is wired into.
    pub recombine: Vec<String>,
}

impl Plan {
    /// Whether something that it adds shares an event, a kind or a meter with this mechanic.
    pub(crate) fn is_wired_into(&self, partner: &str, game: &Document) -> bool {
        let rules = |name: &str| game.mechanic(name).into_iter().flat_map(|it| &it.rules);
        let are_wired = |ours: &Rule, theirs: &Rule| {
            let is_own = |it: &String| game.meter(it).is_some() || game.kind(it).is_some();
            let is_clock = matches!(
                ours.trigger,
                Trigger::Start | Trigger::Tick | Trigger::Every(_)
            );
            let mut shared = ours.mentions().into_iter().filter(is_own);
            (ours.trigger == theirs.trigger && !is_clock)
                || shared.any(|it| theirs.mentions().contains(&it))
        };
        let mut added = self.add.iter().flat_map(|it| rules(it));
        added.any(|ours| rules(partner).any(|theirs| are_wired(ours, theirs)))
    }
}

/// A plan whose addition is still to be found, and what to compose it from.
pub struct Brief<'a> {
    pub plan: Plan,
    /// The kept mechanics that the new one may be wired into.
    pub partners: Vec<String>,
    /// Those of them that are no part of the base game.
    pub evolved: Vec<String>,
    /// The entries that gave those their feats.
    pub used: Vec<String>,
    /// Whether the new one must be wired into one of those.
    pub must_wire: bool,
    /// How many times the usual points it should pay, to be noticed beside those.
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
    pub notebook: &'a Notebook,
    version: &'a Version,
    pub parent: &'a Tryout,
    pub archive: &'a Archive,
    pub method: Method,
}

impl<'a> Planner<'a> {
    pub fn new(
        notebook: &'a Notebook,
        version: &'a Version,
        parent: &'a Tryout,
        archive: &'a Archive,
        method: Method,
    ) -> Self {
        Self {
            notebook,
            version,
            parent,
            archive,
            method,
        }
    }

    /// Every other heat of a search insists on building on an earlier invention, if there is one.
    /// Every fourth suspects that the game is too full, and makes room.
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

    /// Halfway to the growth of the score since version 1. A mod's result is a streak, which no
    /// feat pays into.
    fn stakes(&self) -> f32 {
        let progress = |version: &Version| {
            let play = version.judgement.play.as_ref();
            (play.filter(|it| it.battles.is_none())).map_or(1.0, |it| it.planner)
        };
        let growth = progress(self.version) / progress(&self.notebook.versions[0]).max(1.0);
        ((1.0 + growth) / 2.0).clamp(1.0, 2.0)
    }

    fn origin(&self, mechanic: &Mechanic) -> &Version {
        &self.notebook.versions[mechanic.since as usize - 1]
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

    /// What is banned, with all that depends on it. Or else an evolved mechanic that nothing
    /// depends on: one that was not proven, or the oldest of too many. A pin outweighs both.
    fn removals(&self, plans: bool, makes_room: bool) -> Vec<String> {
        let (taste, mechanics) = (&self.notebook.taste, &self.version.mechanics);
        let is_pinned = |name: &str| taste.pinned.iter().any(|it| it == name);
        let mut doomed: Vec<&str> = Vec::new();
        for banned in mechanics.iter().filter(|it| self.is_banned(it)) {
            let family = [vec![banned.name.as_str()], self.dependants(&banned.name)].concat();
            if !family.iter().any(|it| is_pinned(it)) {
                doomed.extend(family);
            }
        }
        if doomed.is_empty() && plans {
            let evolved = mechanics.iter().filter(|it| it.since > 1);
            let is_crowded = evolved.clone().count() >= MOST_EVOLVED - usize::from(makes_room);
            let is_spare =
                |it: &&Mechanic| !is_pinned(&it.name) && self.dependants(&it.name).is_empty();
            let mut spare = evolved.filter(is_spare);
            let weak = spare.clone().find(|it| self.is_weak(it));
            let dropped = weak.or_else(|| spare.next().filter(|_| is_crowded));
            doomed.extend(dropped.map(|it| it.name.as_str()));
        }
        let names = mechanics.iter().map(|it| it.name.clone());
        names.filter(|it| doomed.contains(&it.as_str())).collect()
    }

    /// A designer's own mechanic stays for as long as it fires, whatever the bots make of it.
    fn is_weak(&self, mechanic: &Mechanic) -> bool {
        let is_composed = !mechanic.drawn_from.is_empty();
        (is_composed && self.origin(mechanic).outcome() != Outcome::GivesDecision)
            || !self.parent.fires(&mechanic.name)
    }

    fn is_banned(&self, mechanic: &Mechanic) -> bool {
        let mut names = mechanic.drawn_from.iter().skip(1).chain([&mechanic.name]);
        names.any(|it| self.notebook.taste.banned.contains(it))
    }

    fn is_wished(&self, entry: &Entry) -> bool {
        let Notebook { taste, wishes, .. } = self.notebook;
        taste.pinned.iter().any(|it| it == entry.name())
            || wishes.iter().any(|word| entry.answers_to(word))
    }

    /// Banned entries, and those that gave a banned mechanic its feat.
    fn shunned(&self) -> Vec<&str> {
        let banned = &self.notebook.taste.banned;
        let mechanics = self.notebook.versions.iter().flat_map(|it| &it.mechanics);
        let feats = mechanics.filter(|it| banned.contains(&it.name));
        let feats = feats.filter_map(|it| it.drawn_from.get(1));
        feats.chain(banned).map(String::as_str).collect()
    }

    /// By lot. An entry's fit is checked only when it is drawn, since an archive can be large.
    fn retrieve(&self, plans: bool, lessons: &[Lesson], dice: &mut Dice) -> Vec<&'a Entry> {
        let shunned = self.shunned();
        let entries = self.archive.entries_for(self.parent.design.host());
        let allowed = entries.iter().filter(|it| !shunned.contains(&it.name()));
        let ticket = |entry: &'a Entry| {
            let wish = if self.is_wished(entry) { WISHED } else { 1.0 };
            let favour = |part: Part| part.favour(lessons, entry.name());
            (
                dice.unit() / (wish * favour(Part::Feat).max(favour(Part::Effect) / 2.0)),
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
