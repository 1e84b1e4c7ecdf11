//! Runs a scheme's clock: the sign of each step, its pressure, how it ends, and the scheme's end.

use rng::Dice;

use super::step_text;
use crate::model::*;
use crate::players::schemes as learn;
use crate::story::state::{StoryState, is_live};
use crate::story::telling::{self, Cast, copied};

/// How much longer the next step takes after one is foiled.
const SETBACK_TURNS: u32 = 2;
/// How long a victorious antagonist holds a city, if nobody frees it.
const HOLD_TURNS: u32 = 52;
/// How long after a scheme ends another takes its place.
const SUCCESSION_TURNS: std::ops::RangeInclusive<u32> = 4..=8;
/// An antagonist strikes back at most this many times.
const MOST_REPRISALS: usize = 2;

/// How many turns a step is prepared in secret before its sign shows.
pub fn lead_time(step: &SchemeStep) -> u32 {
    step.length().div_ceil(3)
}

impl StoryState<'_> {
    /// Plays one turn of every scheme.
    pub fn run_schemes(&mut self, dice: &mut Dice) {
        self.loosen_holds(dice);
        for row in self.live_schemes.clone() {
            self.run_scheme(row, dice);
            self.set_deadline(row);
        }
        (self.live_schemes).retain(|&row| is_live(&self.world.schemes[row]));
    }

    fn run_scheme(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (scheme, turn) = (&self.world.schemes[row], self.world.turn());
        if scheme.is_over() && !scheme.marks.locked && scheme.succession? <= turn {
            self.call_to_account(row, dice);
            self.succeed(row, dice);
        }
        if !self.world.schemes[row].is_running() {
            return None;
        }
        self.recast(row, dice);
        self.world.schemes[row].present()?;
        self.show_omen(row, dice);
        let scheme = &self.world.schemes[row];
        let at = scheme.present()?;
        let (city, quest) = (self.stage(scheme, at)?, self.quest_of(scheme, at));
        if self.world.cities[city].marks.locked {
            return None;
        }
        // The game master may have closed the quest in its form.
        match quest.map(|it| &self.world.quests[it].state) {
            Some(QuestState::Done) => return self.foil_by_word(row, dice),
            Some(QuestState::Failed) => return self.carry_out(row, dice),
            _ => {}
        }
        if scheme.grudge {
            self.world.schemes[row].grudge = false;
            self.strike_back(row, dice);
        }
        let scheme = &mut self.world.schemes[row];
        scheme.clock = (scheme.clock.saturating_add(1)).min(scheme.steps[at].length());
        let (clock, step) = (scheme.clock, &scheme.steps[at]);
        let (is_open, is_due) = (step.state == StepState::Open, clock == step.length());
        let is_showing = clock >= lead_time(step);
        // Like any quest, that of a step waits for a party that has taken it.
        let waits = quest.map(|it| &self.world.quests[it]);
        let waits = waits.is_some_and(|it| it.state == QuestState::Taken || it.marks.locked);
        match () {
            _ if is_due && !waits => self.carry_out(row, dice),
            _ if is_open => self.press(row, at, dice),
            _ if is_showing => self.show_sign(row, at, dice),
            _ => None,
        }
    }

    fn quest_of(&self, scheme: &Scheme, step: usize) -> Option<usize> {
        (self.world.quests).position(scheme.steps[step].quest.as_ref()?)
    }

    /// Keeps the deadline of the present step's quest on the turn when the step will happen.
    pub fn set_deadline(&mut self, row: usize) -> Option<()> {
        let scheme = &self.world.schemes[row];
        let at = scheme.present()?;
        let quest = self.quest_of(scheme, at)?;
        let left = scheme.steps[at]
            .length()
            .saturating_sub(scheme.clock)
            .max(1);
        let deadline = Some(self.world.turn().saturating_add(left));
        let record = &self.world.quests[quest];
        if record.is_open() && !record.marks.locked && record.deadline != deadline {
            self.world.quests[quest].deadline = deadline;
        }
        Some(())
    }

    /// Records an event of a step. Its cause is the scheme's latest event.
    pub(super) fn record_for(
        &mut self,
        (row, at): (usize, usize),
        mut event: Event,
        city: usize,
        changes: Vec<Change>,
        dice: &mut Dice,
    ) -> usize {
        let scheme = &self.world.schemes[row];
        let earlier = scheme.steps[..=at].iter().flat_map(|it| &it.events);
        event.causes.extend(earlier.last().cloned());
        event.scheme = Some(scheme.id.clone());
        let event = self.record(event, city, changes, dice);
        let id = self.world.events[event].id.clone();
        self.world.schemes[row].steps[at].events.push(id);
        event
    }

    fn kind_of(&self, row: usize) -> EventKind {
        match &self.world.schemes[row].kind {
            kind if *kind == EventKind::default() => EventKind::Threat,
            kind => kind.clone(),
        }
    }

    /// Lets the step be noticed, and offers the quest that can foil it.
    pub(super) fn show_sign(&mut self, row: usize, at: usize, dice: &mut Dice) -> Option<()> {
        self.world.schemes[row].steps[at].state = StepState::Open;
        let scheme = &self.world.schemes[row];
        let (step, city) = (&scheme.steps[at], self.stage(scheme, at)?);
        if !step.sign.is_empty() && !self.world.cities[city].ruined {
            let title = match step.sign_title.is_empty() {
                true => self.write("part/sign", &Cast::at(city), |it| it.say("scheme_sign"))?,
                false => step_text(scheme, at, "sinal_titulo"),
            };
            let text = step_text(scheme, at, "sinal");
            let mut event = telling::event("step/sign", self.kind_of(row), title, text);
            event.duration = step.length().saturating_sub(scheme.clock).max(1);
            self.record_for((row, at), event, city, step.pressure.clone(), dice);
        }
        self.withdraw_errands(row, at, dice);
        self.offer_step(row, at, dice)
    }

    /// Withdraws the other quests of a mark whom this step is aimed at, who has no time for them now.
    fn withdraw_errands(&mut self, row: usize, at: usize, dice: &mut Dice) -> Option<()> {
        let (world, scheme) = (&*self.world, &self.world.schemes[row]);
        let mark = world.npcs.get(scheme.mark.as_ref()?)?;
        let is_aimed = scheme.steps[at].plan.contains(&*mark.name);
        let mut errands = self.open.clone();
        errands.retain(|&it| is_aimed && world.quests[it].giver == scheme.mark);
        for quest in errands {
            self.lapse(quest, dice);
        }
        Some(())
    }

    /// Worsens by a point the first gauge that the step's sign moved.
    fn press(&mut self, row: usize, at: usize, dice: &mut Dice) -> Option<()> {
        let id = self.world.schemes[row].steps[at].events.first()?.clone();
        let sign = self.world.events.get(&id)?;
        let &Change::Stat { ref city, stat, by } = sign.effects.first()? else {
            return None;
        };
        if sign.state != EventState::Active || sign.marks.locked || stat == Stat::Population {
            return None;
        }
        let (city, by) = (city.clone(), by.signum());
        self.make(Change::Stat { city, stat, by }, &id, dice)?;
        if let Change::Stat { by: so_far, .. } =
            self.world.events.get_mut(&id)?.effects.first_mut()?
        {
            *so_far = so_far.saturating_add(by);
        }
        Some(())
    }

    /// Closes the present step in `state`, with its sign and its quest.
    fn close_step(&mut self, row: usize, at: usize, state: StepState) {
        let quest = self.quest_of(&self.world.schemes[row], at);
        let is_closable = |&it: &usize| {
            let quest = &self.world.quests[it];
            quest.is_open() && !quest.marks.locked
        };
        if let Some(quest) = quest.filter(is_closable) {
            self.close_quest(quest, QuestState::Expired);
        }
        let scheme = &mut self.world.schemes[row];
        (scheme.steps[at].state, scheme.clock) = (state, 0);
        if let Some(sign) = scheme.steps[at].events.first().cloned() {
            self.cut_short(&sign);
        }
    }

    /// The present step happens, unless a lock or the course of events has made it impossible.
    pub fn carry_out(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let at = self.world.schemes[row].present()?;
        self.close_step(row, at, StepState::Done);
        let scheme = &self.world.schemes[row];
        let (step, city) = (&scheme.steps[at], self.stage(scheme, at)?);
        let (effects, is_finale) = (step.effects.clone(), scheme.is_finale(at));
        if !self.can_happen(&effects) || self.world.cities[city].ruined {
            self.world.schemes[row].steps[at].state = StepState::Dropped;
            return is_finale.then(|| self.finish(row, SchemeState::Dropped, dice));
        }
        // A step that shows nothing still goes on the game master's timeline.
        let is_seen = !step.result.is_empty() || !step.title.is_empty();
        let title = match step.title.is_empty() {
            false => step_text(scheme, at, "titulo"),
            true if is_seen => {
                self.write("part/sign", &Cast::at(city), |it| it.say("scheme_sign"))?
            }
            true => copied(scheme, "titulo"),
        };
        let text = step_text(scheme, at, if is_seen { "resultado" } else { "plano" });
        let mut event = telling::event("step/done", self.kind_of(row), title, text);
        event.marks.hidden = !is_seen;
        for change in &effects {
            if let Change::Hold { npc, .. } = change {
                (event.npc, event.duration) = (Some(npc.clone()), HOLD_TURNS);
            }
        }
        let event = self.record_for((row, at), event, city, effects, dice);
        let npcs = &self.world.npcs;
        let is_dead = |id: &mut NpcId| npcs.get(id).is_some_and(|it| it.died.is_some());
        self.world.schemes[row].mark.take_if(is_dead);
        if is_finale {
            self.finish(row, SchemeState::Won, dice);
            if is_seen {
                self.publish_victory(row);
            }
            self.offer_uprising(row, event, dice);
        }
        Some(())
    }

    /// Lets players know who has won. A turn changes no mark of a locked or written record.
    fn publish_victory(&mut self, row: usize) {
        let before = self.world.clone();
        learn::ending(self.world, row);
        for (list, row, old) in self.world.changed_since(&before) {
            let marks = before.record(list, old).marks();
            if list != Collection::Schemes && !marks.can_be_rewritten_by_turns() {
                *self.world.record_mut(list, row).marks_mut() = marks.clone();
            }
        }
    }

    /// Ends the present step as the party's quest did. `deed` is the row of that quest's event.
    pub fn end_step(
        &mut self,
        row: usize,
        ending: &StepEnding,
        deed: usize,
        dice: &mut Dice,
    ) -> Option<()> {
        let at = self.world.schemes[row].present()?;
        let id = self.world.events[deed].id.clone();
        let events = &mut self.world.schemes[row].steps[at].events;
        events.extend((!events.contains(&id)).then_some(id));
        match ending {
            StepEnding::Allowed | StepEnding::Other(_) => return self.carry_out(row, dice),
            StepEnding::Exposed => {
                learn::step(self.world, row, at);
                learn::leader(self.world, row);
                return self.carry_out(row, dice);
            }
            StepEnding::Foiled | StepEnding::Trailed | StepEnding::Settled => {}
        }
        learn::step(self.world, row, at);
        self.close_step(row, at, StepState::Foiled);
        let scheme = &mut self.world.schemes[row];
        if scheme.is_finale(at) || *ending == StepEnding::Settled {
            self.finish(row, SchemeState::Lost, dice);
            learn::ending(self.world, row);
            return Some(());
        }
        let next = &mut scheme.steps[at + 1];
        next.turns = next.length().saturating_add(SETBACK_TURNS);
        let events = self.world.schemes[row]
            .steps
            .iter()
            .flat_map(|it| &it.events);
        let events = events.filter_map(|id| self.world.events.get(id));
        let reprisals = events
            .filter(|it| it.template.starts_with("reprisal/"))
            .count();
        self.world.schemes[row].grudge =
            *ending == StepEnding::Foiled && reprisals < MOST_REPRISALS;
        self.recast(row, dice);
        if *ending == StepEnding::Trailed {
            learn::step(self.world, row, at + 1);
        }
        Some(())
    }

    /// The party has foiled the present step, in a way that its quest did not foresee.
    pub fn foil_by_word(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let scheme = &self.world.schemes[row];
        let at = scheme.present()?;
        let cast = Cast::at(self.stage(scheme, at)?);
        let mut event = self.event_from_part("scheme_foiled", EventKind::Social, &cast)?;
        let foiled = step_text(scheme, at, "se_frustrado");
        if !foiled.text.is_empty() {
            crate::text::SetGenerated::set_generated(&mut event, "descricao", foiled);
        }
        self.record_triumph((row, at), event, StepEnding::Foiled, dice)
    }

    /// The party has stopped the antagonist before the finale.
    pub fn defeat(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let scheme = &self.world.schemes[row];
        let Some(at) = scheme.present() else {
            self.finish(row, SchemeState::Lost, dice);
            return Some(());
        };
        let cast = self.company(scheme, None, self.stage(scheme, at)?);
        let cast = cast.flag("named", scheme.villain.is_some());
        let event = self.event_from_part("scheme_defeat", EventKind::Social, &cast)?;
        self.record_triumph((row, at), event, StepEnding::Settled, dice)
    }

    fn record_triumph(
        &mut self,
        (row, at): (usize, usize),
        event: Event,
        ending: StepEnding,
        dice: &mut Dice,
    ) -> Option<()> {
        let scheme = &self.world.schemes[row];
        let city = self.stage(scheme, at)?;
        let is_the_end = scheme.is_finale(at) || ending == StepEnding::Settled;
        let changes = self.relief(scheme, at, is_the_end);
        let quest = self.quest_of(scheme, at);
        let quest = quest.filter(|&it| self.world.quests[it].is_open());
        if let Some(quest) = quest.filter(|&it| !self.world.quests[it].marks.locked) {
            self.close_quest(quest, QuestState::Done);
        }
        let deed = self.record_for((row, at), event, city, changes, dice);
        self.end_step(row, &ending, deed, dice)
    }

    /// Ends a scheme, with whatever of it was still to come.
    pub(super) fn finish(&mut self, row: usize, state: SchemeState, dice: &mut Dice) {
        while let Some(at) = self.world.schemes[row].present() {
            self.close_step(row, at, StepState::Dropped);
        }
        let (turn, scheme) = (self.world.turn(), &mut self.world.schemes[row]);
        (scheme.state, scheme.end, scheme.grudge) = (state, Some(turn), false);
        scheme.succession = Some(turn + dice.between(SUCCESSION_TURNS));
        let id = Some(scheme.id.clone());
        let mut errands = self.open.clone();
        errands.retain(|&it| self.world.quests[it].scheme == id);
        for quest in errands {
            self.lapse(quest, dice);
        }
    }
}
