//! Decides what the next version keeps, drops and builds on, before anything is composed.

use lineage::{Archive, Entry, LineageState, Mechanic, Outcome, Part, Plan, Ruleset, Version};
use rules::Document;

use crate::Trial;
use crate::judge::base_of;

/// A version keeps at most this many composed twists beside its new one, so that it has one idea.
const MAX_KEPT: usize = 1;

/// A twist that has been in this many versions is the first to go, so that a long lineage moves on.
const MAX_AGE: usize = 3;

/// A kept twist that the new one may be wired into.
#[derive(Clone, Copy)]
pub struct Partner<'a> {
    pub name: &'a str,
    pub answer: &'a Part,
    pub cost: Option<&'a Part>,
}

/// A plan that does not yet say what is added, with what that must fit.
pub struct Brief<'a> {
    pub plan: Plan,
    /// The parent, less what the plan removes.
    pub kept: Ruleset,
    /// The game that the lineage began with, as the parent has it.
    pub base: Document,
    pub partners: Vec<Partner<'a>>,
    /// The archive entries that may not be drawn on.
    pub excluded: Vec<String>,
    state: &'a LineageState,
}

impl Brief<'_> {
    /// Whether the prompt or a pin asks for an entry.
    pub fn is_wished(&self, entry: &Entry) -> bool {
        let LineageState { taste, wishes, .. } = self.state;
        taste.pinned.iter().any(|it| it == entry.name())
            || wishes.iter().any(|word| entry.answers_to(word))
    }
}

/// Plans the children of one version.
pub struct Planner<'a> {
    pub state: &'a LineageState,
    pub version: &'a Version,
    pub parent: &'a Trial,
    pub archive: &'a Archive,
}

impl<'a> Planner<'a> {
    /// `starts_afresh` removes every composed twist that is not pinned, for when none can be built on.
    pub fn brief(&self, starts_afresh: bool) -> Option<Brief<'a>> {
        let remove = self.removals(if starts_afresh { 0 } else { MAX_KEPT });
        let kept = (self.version.mechanics.iter()).filter(|it| !remove.contains(&it.name));
        let part = |mechanic: &Mechanic, slot: usize| {
            self.archive.parts().find(mechanic.drawn_from.get(slot)?)
        };
        let partners = kept.clone().filter_map(|it| {
            Some(Partner {
                name: &it.name,
                answer: part(it, 2)?,
                cost: part(it, 3),
            })
        });
        // A kept twist's pressure and answer are in the game already.
        let in_use = kept
            .clone()
            .flat_map(|it| it.drawn_from.iter().skip(1).take(2));
        let banned = &self.state.taste.banned;
        let mechanics = self.state.versions.iter().flat_map(|it| &it.mechanics);
        let of_banned = mechanics
            .filter(|it| banned.contains(&it.name))
            .flat_map(|it| it.drawn_from.iter().skip(1).take(2));
        let mut document = self.parent.design().document.clone();
        (self
            .version
            .mechanics
            .iter()
            .filter(|it| remove.contains(&it.name)))
        .for_each(|it| self.take_out(it, &mut document));
        Some(Brief {
            base: base_of(self.version, &document),
            kept: self.parent.design().host().check(document).ok()?,
            partners: partners.collect(),
            excluded: banned
                .iter()
                .chain(of_banned)
                .chain(in_use)
                .cloned()
                .collect(),
            plan: Plan {
                preserve: kept.map(|it| it.name.clone()).collect(),
                remove,
                ..Plan::default()
            },
            state: self.state,
        })
    }

    fn origin(&self, mechanic: &Mechanic) -> &'a Version {
        &self.state.versions[mechanic.since as usize - 1]
    }

    /// In how many versions a mechanic has been, from its own down to the parent.
    fn age(&self, mechanic: &Mechanic) -> usize {
        let ancestors = std::iter::successors(Some(self.version), |it| {
            self.state.find(it.parent.as_ref()?)
        });
        ancestors
            .take_while(|it| it.number >= mechanic.since)
            .count()
    }

    /// Removes a mechanic. If it was composed, the levels and tools that came with it go too.
    fn take_out(&self, mechanic: &Mechanic, game: &mut Document) {
        let origin = self.origin(mechanic);
        let read =
            |version: &Version| rules::parse(&version.source, self.parent.design().words()).ok();
        let before = origin
            .parent
            .as_ref()
            .and_then(|it| read(self.state.find(it)?));
        if let (Some(before), Some(after), false) =
            (before, read(origin), mechanic.drawn_from.is_empty())
        {
            let has_level =
                |game: &Document, title: &str| game.levels.iter().any(|it| it.title == title);
            game.levels
                .retain(|it| has_level(&before, &it.title) || !has_level(&after, &it.title));
            game.settings.retain(|it| {
                it.name.text != "tool"
                    || before.settings.contains(it)
                    || !after.settings.contains(it)
            });
        }
        if let Some(index) = game
            .mechanics
            .iter()
            .position(|it| it.name.text == mechanic.name)
        {
            game.remove(index);
        }
    }

    /// A mechanic, and all that cannot work without it. One that only shares its meter can.
    fn with_dependants(&self, mechanic: &'a Mechanic) -> Vec<&'a str> {
        let mut found = vec![mechanic.name.as_str()];
        for other in self
            .version
            .mechanics
            .iter()
            .filter(|it| it.drawn_from.first().is_none_or(|it| it != "Join"))
        {
            if other.since > 1
                && self
                    .origin(other)
                    .plan
                    .recombine
                    .iter()
                    .any(|it| found.contains(&it.as_str()))
            {
                found.push(&other.name);
            }
        }
        found
    }

    /// The mechanics to remove: whatever a ban takes, each composed one that is not proven or no
    /// longer fires, and then composed ones until `most` are left: first any that has had its day, then the
    /// oldest that nothing depends on. A pin saves a mechanic
    /// from all but a ban.
    fn removals(&self, most: usize) -> Vec<String> {
        let (taste, mechanics) = (&self.state.taste, &self.version.mechanics);
        let mut removed = self.state.removed_by_bans(self.version);
        let composed = || mechanics.iter().filter(|it| !it.drawn_from.is_empty());
        let is_weak = |it: &Mechanic| {
            self.origin(it).outcome() != Outcome::GivesDecision || !self.parent.fires(&it.name)
        };
        let mut candidates: Vec<_> = composed().map(|it| (it, is_weak(it))).collect();
        candidates.sort_by_key(|&(it, is_weak)| {
            (
                !is_weak,
                self.age(it) < MAX_AGE,
                self.with_dependants(it).len() > 1,
            )
        });
        for (mechanic, is_weak) in candidates {
            let is_crowded = composed()
                .filter(|it| !removed.contains(&it.name.as_str()))
                .count()
                > most;
            let going = self.with_dependants(mechanic);
            if (is_weak || is_crowded)
                && !going
                    .iter()
                    .any(|name| taste.pinned.iter().any(|it| it == name))
            {
                removed.extend(going);
            }
        }
        let names = mechanics.iter().map(|it| it.name.clone());
        names.filter(|it| removed.contains(&it.as_str())).collect()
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
