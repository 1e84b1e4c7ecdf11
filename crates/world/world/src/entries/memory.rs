//! What entries say of the past: the party's deeds, a lair's tenants, and who holds which clue.

use std::collections::HashMap;

use super::{EntryBuilder, FactKind, Span};
use crate::model::*;
use crate::players::Audience;
use crate::story::reputation::{Deed, Standing, combined, share_of, welcome_of};
use crate::story::why::signed;

type Row = (Collection, usize);

/// Read from the events once, for all the entries of one writer.
#[derive(Default)]
pub(super) struct Ledger {
    /// Latest first.
    deeds: HashMap<Row, Vec<Deed>>,
    /// The rows of the events that changed who lives in a lair, oldest first.
    tenancies: HashMap<usize, Vec<usize>>,
    /// The clues that are still to be found, each with its scheme.
    clues: HashMap<Row, Vec<(SchemeId, String)>>,
}

impl Ledger {
    fn of(world: &World) -> Self {
        let mut ledger = Self::default();
        let row_of = |list, id: &str| Some((list, world.row_of(list, id)?));
        for (row, event) in world.events.iter().enumerate().rev() {
            for change in &event.effects {
                if let Some(((list, id), by)) = change.judgement()
                    && let Some(judge) = row_of(list, id)
                {
                    let event = event.id.clone();
                    ledger
                        .deeds
                        .entry(judge)
                        .or_default()
                        .push(Deed { event, by });
                } else if let Change::Lair { place, .. } = change
                    && let Some(lair) = world.places.position(place)
                {
                    ledger.tenancies.entry(lair).or_default().insert(0, row);
                }
            }
        }
        for lead in world.leads().into_iter().filter(|it| !it.clue.found) {
            lead.clue.links("", &mut |_, list, id| {
                if let Some(source) = row_of(list, id) {
                    let clue = (lead.scheme.id.clone(), lead.clue.text.clone());
                    ledger.clues.entry(source).or_default().push(clue);
                }
            });
        }
        ledger
    }
}

impl<'a> EntryBuilder<'a> {
    fn ledger(&self) -> &'a Ledger {
        (self.writer.ledger).get_or_init(|| Ledger::of(self.writer.world))
    }

    fn key(&self) -> Row {
        (self.list, self.row)
    }

    /// A link to an event, with its date.
    fn dated_link(&self, event: &Event) -> Vec<Span> {
        let date = self.writer.world.date_of_event(event);
        let date = match event.days_into_turn {
            0 => format!(" ({})", self.writer.phrase("week_of", &[&date])),
            _ => format!(" ({date})"),
        };
        Vec::from_iter(self.writer.link(&event.id).into_iter().chain([date.into()]))
    }

    /// What this city or faction thinks of the party, and each deed and faction behind that.
    pub(super) fn opinion(&mut self, reputation: i32, welcome: Option<&City>) {
        let (writer, world) = (self.writer, self.writer.world);
        let deeds = self
            .ledger()
            .deeds
            .get(&self.key())
            .cloned()
            .unwrap_or_default();
        let seated = self
            .members(Collection::Factions)
            .iter()
            .map(|&it| &world.factions[it]);
        let reputation = welcome.map_or(reputation, |city| combined(city, seated.clone()));
        if reputation == 0 && deeds.is_empty() || !self.knows("reputacao") {
            return;
        }
        let word = writer.word(Standing::of(reputation).key());
        let mut lines = vec![vec![format!("{word} ({})", signed(reputation)).into()]];
        let greeting = |it| welcome_of(world, writer.lore, it, reputation, deeds.clone()).text;
        lines.extend(welcome.map(|it| vec![greeting(it).into()]));
        self.lines("party_name", FactKind::Plain, lines);
        let line = |deed: &Deed| {
            let link = self.dated_link(world.events.get(&deed.event)?);
            Some([vec![format!("{} ", signed(deed.by)).into()], link].concat())
        };
        let share = |faction: &Faction| {
            let by = Some(share_of(faction)).filter(|&it| it != 0 && welcome.is_some())?;
            Some(vec![
                format!("{} ", signed(by)).into(),
                writer.link(&faction.id)?,
            ])
        };
        let lines = Vec::from_iter(
            deeds
                .iter()
                .filter_map(line)
                .chain(seated.filter_map(share)),
        );
        self.lines("party_deeds", FactKind::Plain, lines);
    }

    pub(super) fn tenancies(&mut self, place: &Place) {
        let rows = self.ledger().tenancies.get(&self.row).into_iter().flatten();
        let events = Vec::from_iter(rows.map(|&row| &self.writer.world.events[row]));
        let is_cleared = |it: &Change| matches!(it, Change::Lair { now: None, .. });
        if place.monster.is_none()
            && events
                .last()
                .is_some_and(|it| it.effects.iter().any(is_cleared))
        {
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
            let lines = clues.filter_map(|(scheme, clue)| {
                Some(vec![writer.link(scheme)?, format!(": {clue}").into()])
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
        self.lines(
            "part_of_scheme",
            kind,
            self.writer.link(scheme).map(|it| vec![it]),
        );
    }

    /// The clues to the step that `quest` can foil.
    pub(super) fn step_clues(&mut self, quest: &Quest) {
        let scheme = quest
            .scheme
            .as_ref()
            .and_then(|id| self.writer.world.schemes.get(id));
        let steps = scheme.into_iter().flat_map(|it| &it.steps);
        let steps = steps.filter(|it| it.quest.as_ref() == Some(&quest.id));
        let clues = steps
            .flat_map(|it| &it.clues)
            .map(|it| vec![it.text.as_str().into()]);
        self.lines("has_clues", FactKind::Secret, clues);
    }
}
