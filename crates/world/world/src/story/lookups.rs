//! What a campaign's state says of one lair, person or city, for screens and for other crates.

use crate::model::*;

/// A change of who lives in a lair.
#[derive(Clone, Copy, Debug)]
pub struct Tenancy<'w> {
    /// It says when and why.
    pub event: &'w Event,
    pub was: Option<&'w Monster>,
    pub now: Option<&'w Monster>,
}

/// A clue with the step that it gives away.
#[derive(Clone, Debug)]
pub struct Lead<'w> {
    pub id: ClueId,
    pub scheme: &'w Scheme,
    pub step: &'w SchemeStep,
    pub clue: &'w Clue,
}

/// The step that a scheme will carry out next, if nobody acts.
#[derive(Clone, Copy, Debug)]
pub struct NextMove<'w> {
    pub scheme: &'w Scheme,
    pub step: &'w SchemeStep,
    pub turn: u32,
}

impl Rumour {
    /// Whether it is stale news that the game master has not marked, which a book leaves out.
    pub fn is_old_news(&self) -> bool {
        let marks = &self.marks;
        let is_marked = marks.hidden || !marks.hidden_fields.is_empty() || !marks.notes.is_empty();
        self.stale.is_some()
            && self.event.is_some()
            && marks.can_be_rewritten_by_turns()
            && !is_marked
    }
}

impl World {
    /// Each time that a lair was cleared or taken over, oldest first. Its present occupant is its
    /// `monster`.
    pub fn lair_history(&self, lair: &PlaceId) -> Vec<Tenancy<'_>> {
        let monster = |id: &Option<MonsterId>| self.monsters.get(id.as_ref()?);
        let mut history = Vec::new();
        for event in self.events.iter() {
            for change in &event.effects {
                if let Change::Lair { place, was, now } = change
                    && place == lair
                {
                    let (was, now) = (monster(was), monster(now));
                    history.push(Tenancy { event, was, now });
                }
            }
        }
        history
    }

    /// The event that has put a city under a heel, while it lasts.
    pub fn hold_on(&self, city: &City) -> Option<&Event> {
        let event = self.events.get(city.held_by.as_ref()?)?;
        (event.state == EventState::Active).then_some(event)
    }

    /// The antagonist who has a city under their heel.
    pub fn holder(&self, city: &City) -> Option<&Npc> {
        self.npcs.get(self.hold_on(city)?.npc.as_ref()?)
    }

    /// Whether the world is to be offered antagonists: it has none, and none will come by itself.
    pub fn lacks_antagonists(&self) -> bool {
        !self.cities.is_empty() && !self.schemes.iter().any(super::state::is_live)
    }

    /// The unfinished scheme whose base this place is.
    pub fn scheme_based_at(&self, place: &PlaceId) -> Option<&Scheme> {
        let mut unfinished = self.schemes.iter().filter(|it| !it.is_over());
        unfinished.find(|it| it.base.as_ref() == Some(place))
    }

    /// The row of the scheme whose present step `quest` can foil. That step sets its deadline.
    pub(crate) fn scheme_awaiting(&self, quest: &Quest) -> Option<usize> {
        let row = self.schemes.position(quest.scheme.as_ref()?)?;
        let scheme = &self.schemes[row];
        (scheme.steps[scheme.present()?].quest.as_ref() == Some(&quest.id)).then_some(row)
    }

    /// The clues to every step that is still to come, found or not.
    pub fn leads(&self) -> Vec<Lead<'_>> {
        let mut leads = Vec::new();
        for scheme in self.schemes.iter().filter(|it| !it.is_over()) {
            let steps = scheme.steps.iter().enumerate();
            for (at, step) in steps.filter(|it| !it.1.is_over()) {
                leads.extend(step.clues.iter().enumerate().map(|(number, clue)| Lead {
                    id: ClueId {
                        scheme: scheme.id.clone(),
                        step: at,
                        clue: number,
                    },
                    scheme,
                    step,
                    clue,
                }));
            }
        }
        leads
    }

    /// Those of [`Self::leads`] that can be found at a lair, or at a place in town.
    pub fn leads_at(&self, place: &PlaceId) -> Vec<Lead<'_>> {
        let mut leads = self.leads();
        leads.retain(|it| it.clue.place.as_ref() == Some(place));
        leads
    }

    /// Those of [`Self::leads`] that can be had from a character.
    pub fn leads_from(&self, npc: &NpcId) -> Vec<Lead<'_>> {
        let mut leads = self.leads();
        leads.retain(|it| it.clue.npc.as_ref() == Some(npc));
        leads
    }

    /// What each running scheme does next, soonest first.
    pub fn next_moves(&self) -> Vec<NextMove<'_>> {
        let running = self.schemes.iter().filter(|it| it.is_running());
        let mut moves = Vec::from_iter(running.filter_map(|scheme| {
            let step = &scheme.steps[scheme.present()?];
            let left = step.length().saturating_sub(scheme.clock).max(1);
            let turn = self.turn().saturating_add(left);
            Some(NextMove { scheme, step, turn })
        }));
        moves.sort_by_key(|it| it.turn);
        moves
    }
}
