//! What entries say of the past: the party's deeds, a lair's tenants, and who holds which clue.

use std::collections::HashMap;

use super::{EntryBuilder, FactKind, Span};
use crate::model::*;
use crate::players::Audience;
use crate::story::reputation::{Deed, Standing, combined, welcome_of};
use crate::story::why::signed;

/// Read from the events once, for all the entries of one writer. Each key is a list and an id.
#[derive(Default)]
pub(super) struct Ledger<'w> {
    /// Latest first.
    deeds: HashMap<(Collection, &'w str), Vec<Deed>>,
    /// The events that changed who lives in a lair, oldest first.
    tenancies: HashMap<&'w str, Vec<&'w Event>>,
    clues: HashMap<(Collection, &'w str), Vec<(&'w Scheme, &'w Clue)>>,
}

impl<'w> Ledger<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut ledger = Self::default();
        for event in world.events.iter().rev() {
            for change in &event.effects {
                if let Some((judge, by)) = change.judgement() {
                    let event = event.id.clone();
                    ledger.deeds.entry(judge).or_default().push(Deed { event, by });
                } else if let Change::Lair { place, .. } = change {
                    ledger.tenancies.entry(place.as_ref()).or_default().insert(0, event);
                }
            }
        }
        for lead in world.leads() {
            let npc = lead.clue.npc.iter().map(|it| (Collection::Npcs, it.as_ref()));
            let place = lead.clue.place.iter().map(|it| (Collection::Places, it.as_ref()));
            for source in npc.chain(place) {
                ledger.clues.entry(source).or_default().push((lead.scheme, lead.clue));
            }
        }
        ledger
    }
}

impl<'a> EntryBuilder<'a> {
    fn ledger(&self) -> &'a Ledger<'a> {
        (self.writer.ledger).get_or_init(|| Ledger::of(self.writer.world))
    }

    fn key(&self) -> (Collection, &'a str) {
        (self.list, self.writer.world.record(self.list, self.row).id())
    }

    /// A link to an event, with its date.
    fn dated_link(&self, event: &Event) -> Vec<Span> {
        let date = format!(" ({})", self.writer.world.date_of_turn(event.start));
        Vec::from_iter(self.writer.link(&event.id).into_iter().chain([date.into()]))
    }

    /// What this city or faction thinks of the party, and each deed behind that, however old.
    pub(super) fn opinion(&mut self, reputation: i32, welcome: Option<&City>) {
        let (writer, world) = (self.writer, self.writer.world);
        let deeds = self.ledger().deeds.get(&self.key()).cloned().unwrap_or_default();
        let seated = self.members(Collection::Factions).iter().map(|&it| &world.factions[it]);
        let reputation = welcome.map_or(reputation, |city| combined(city, seated));
        if reputation == 0 && deeds.is_empty() || !self.knows("reputacao") {
            return;
        }
        let word = writer.word(Standing::of(reputation).key());
        let mut lines = vec![vec![format!("{word} ({})", signed(reputation)).into()]];
        let welcome = welcome.map(|it| welcome_of(world, writer.lore, it, reputation, deeds.clone()));
        lines.extend(welcome.map(|it| vec![it.text.into()]));
        self.lines("party_name", FactKind::Plain, lines);
        let line = |deed: &Deed| {
            let link = self.dated_link(world.events.get(&deed.event)?);
            Some([vec![format!("{} ", signed(deed.by)).into()], link].concat())
        };
        let lines = Vec::from_iter(deeds.iter().filter_map(line));
        self.lines("party_deeds", FactKind::Plain, lines);
    }

    pub(super) fn tenancies(&mut self, place: &Place) {
        let events = self.ledger().tenancies.get(place.id.as_ref());
        let events = events.map_or(&[][..], Vec::as_slice);
        let is_cleared = |it: &Change| matches!(it, Change::Lair { now: None, .. });
        if place.monster.is_none() && events.last().is_some_and(|it| it.effects.iter().any(is_cleared)) {
            self.tag(self.writer.word("lair_empty"));
        }
        let lines = Vec::from_iter(events.iter().map(|it| self.dated_link(it)));
        self.lines("lair_history", FactKind::Plain, lines);
    }

    /// The clues that this character or place has still to give.
    pub(super) fn clues(&mut self) {
        let writer = self.writer;
        if writer.view.audience == Audience::GameMaster {
            let clues = self.ledger().clues.get(&self.key()).into_iter().flatten();
            let lines = clues.filter(|it| !it.1.found).filter_map(|(scheme, clue)| {
                Some(vec![writer.link(&scheme.id)?, format!(": {}", clue.text).into()])
            });
            self.lines("has_clues", FactKind::Secret, lines);
        }
    }

    /// The scheme that a quest or an event comes from.
    pub(super) fn part_of(&mut self, scheme: &Option<SchemeId>) {
        let kind = match self.writer.view.audience {
            Audience::GameMaster => FactKind::Secret,
            Audience::Players => FactKind::Plain,
        };
        self.lines("part_of_scheme", kind, self.writer.link(scheme).map(|it| vec![it]));
    }

    /// The clues to the step that `quest` can foil.
    pub(super) fn step_clues(&mut self, quest: &Quest) {
        let scheme = quest.scheme.as_ref().and_then(|id| self.writer.world.schemes.get(id));
        let steps = scheme.into_iter().flat_map(|it| &it.steps);
        let steps = steps.filter(|it| it.quest.as_ref() == Some(&quest.id));
        let clues = steps.flat_map(|it| &it.clues).map(|it| vec![it.text.as_str().into()]);
        self.lines("has_clues", FactKind::Secret, clues);
    }
}
