//! Keeps the steps that are still to come true to the world: whoever has died, been jailed or lost
//! a throne is replaced in them. Words that the game master typed never change.

use rng::Dice;

use crate::model::Collection::{Npcs, Quests, Schemes};
use crate::model::*;
use crate::story::state::StoryState;
use crate::story::telling::{Cast, copied};
use crate::text::SetGenerated;
use crate::text::template::{Kind, blanks};

const YOUNGEST_RECRUIT: u32 = 20;

/// Whether a field of a scheme tells of what is still to come.
fn is_to_come(scheme: &Scheme, field: &str) -> bool {
    let mut keys = field.split('_');
    let (Some("passos"), Some(Ok(at))) = (keys.next(), keys.next().map(str::parse::<usize>)) else {
        return matches!(field, "objetivo" | "acordo");
    };
    let Some(step) = scheme.steps.get(at).filter(|it| !it.is_over()) else {
        return false;
    };
    match (keys.next(), keys.next().map(str::parse::<usize>)) {
        (Some("pistas"), Some(Ok(clue))) => step.clues.get(clue).is_some_and(|it| !it.found),
        _ => true,
    }
}

fn replace_in(changes: &mut [Change], from: &NpcId, to: &NpcId) {
    for change in changes {
        if let Change::Death { npc }
        | Change::Jail { npc, .. }
        | Change::Hold { npc, .. }
        | Change::Ruler { heir: npc, .. } = change
            && npc == from
        {
            *npc = to.clone();
        }
    }
}

impl StoryState<'_> {
    /// Recasts every unfinished scheme, since one's prisoner may be another's witness.
    pub(in crate::story) fn recast_all(&mut self) {
        let dice = self.world.dice().stream("recasting");
        let mut dice = dice.nth(self.world.events.len() as u64);
        for row in self.live_schemes.clone() {
            let scheme = &self.world.schemes[row];
            if !scheme.is_over() && !scheme.marks.locked {
                self.recast(row, &mut dice);
            }
        }
    }

    pub(super) fn recast(&mut self, row: usize, dice: &mut Dice) {
        self.follow_thrones(row);
        let scheme = &self.world.schemes[row];
        let is_gone = |id: &NpcId| self.world.npcs.get(id).is_some_and(|it| !it.is_at_large());
        if scheme.villain.as_ref().is_some_and(is_gone) && self.take_over(row, dice).is_none() {
            return self.finish(row, SchemeState::Dropped, dice);
        }
        let scheme = &self.world.schemes[row];
        let steps = scheme.steps.iter().filter(|it| !it.is_over());
        let witnesses = steps
            .clone()
            .flat_map(|it| &it.clues)
            .filter(|it| !it.found);
        let parts = (scheme.lieutenants.iter().chain(&scheme.mark))
            .chain(steps.filter_map(|it| it.agent.as_ref()))
            .chain(witnesses.filter_map(|it| it.npc.as_ref()));
        let is_gone = |id: &&NpcId| self.world.npcs.get(id).is_some_and(|it| !it.is_at_large());
        let mut gone: Vec<NpcId> = parts.filter(is_gone).cloned().collect();
        gone.sort();
        gone.dedup();
        for npc in gone {
            self.replace(row, &npc, dice);
        }
    }

    /// Has the scheme speak of whoever rules now.
    fn follow_thrones(&mut self, row: usize) -> Option<()> {
        let (world, scheme) = (&*self.world, &self.world.schemes[row]);
        let titled = (scheme.marks.templates.iter()).filter(|it| it.1.contains("uler "));
        let titled = titled.filter(|it| is_to_come(scheme, it.0));
        let rulers = titled
            .flat_map(|it| blanks(it.1))
            .filter(|it| it.kind == Kind::Ruler);
        let rulers = rulers.filter_map(|it| world.npcs.find(it.id));
        let fallen = &world.npcs[{ rulers }.find(|&it| !self.rules(&world.npcs[it]))?];
        let ruler = world.kingdoms.get(&fallen.kingdom)?.ruler.clone()?;
        self.swap(row, &fallen.id.clone(), &ruler);
        Some(())
    }

    /// A lieutenant goes on with the scheme of an antagonist who is gone.
    fn take_over(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, scheme) = (&*self.world, &self.world.schemes[row]);
        let old = scheme.villain.clone()?;
        let mut lieutenants = scheme
            .lieutenants
            .iter()
            .filter_map(|id| world.npcs.position(id));
        let heir = lieutenants.find(|&it| world.npcs[it].is_at_large())?;
        let cast = Cast::at(self.stage(scheme, 0)?)
            .with("villain", Npcs, Some(heir))
            .with("old", Npcs, world.npcs.position(&old));
        let motive = self.write("part/takeover", &cast, |it| it.say("scheme_takeover"))?;
        let (new, guise) = (
            world.npcs[heir].id.clone(),
            copied(&world.npcs[heir], "papel"),
        );
        self.replace(row, &new, dice);
        self.swap(row, &old, &new);
        let scheme = &mut self.world.schemes[row];
        if !crate::story::telling::is_typed(&copied(scheme, "motivo")) {
            let backstory = copied(scheme, "motivo");
            scheme.set_generated("motivo", crate::story::telling::joined(backstory, motive));
        }
        scheme.set_generated("fachada", guise);
        (scheme.villain, scheme.faction) = (Some(new), None);
        (scheme.marks.revealed_fields).retain(|it| it != "vilao_id" && it != "motivo");
        Some(())
    }

    /// Finds somebody else for what `npc` was still to do.
    fn replace(&mut self, row: usize, npc: &NpcId, dice: &mut Dice) -> Option<()> {
        let scheme = &self.world.schemes[row];
        let steps = || scheme.steps.iter().filter(|it| !it.is_over());
        let acts = steps().any(|it| it.agent.as_ref() == Some(npc));
        let knows = |it: &Clue| !it.found && it.npc.as_ref() == Some(npc);
        let is_needed = acts
            || steps().flat_map(|it| &it.clues).any(knows)
            || (scheme.marks.templates.iter())
                .any(|it| is_to_come(scheme, it.0) && it.1.contains(npc.as_ref()));
        let is_plotter = acts || scheme.mark.as_ref() == Some(npc);
        let city = self.stage(scheme, scheme.present()?)?;
        let witnesses = Vec::from_iter(steps().flat_map(|it| &it.clues).flat_map(|it| &it.npc));
        let suits = |&it: &usize| {
            !is_plotter || self.can_plot(it) && !witnesses.contains(&&self.world.npcs[it].id)
        };
        let people = if is_needed {
            self.people_around(city, dice)
        } else {
            Vec::new()
        };
        let found = people.into_iter().find(suits);
        let recruit = match is_needed && self.is_open_to_news(city) {
            true => found.or_else(|| self.add_newcomer(city, None, YOUNGEST_RECRUIT, dice)),
            false => found,
        };
        let recruit = recruit.map(|it| self.world.npcs[it].id.clone());
        let scheme = &mut self.world.schemes[row];
        scheme.lieutenants.retain(|it| it != npc);
        if scheme.mark.as_ref() == Some(npc) {
            scheme.mark = recruit.clone();
        }
        let recruit = recruit?;
        if acts {
            scheme.lieutenants.push(recruit.clone());
            scheme
                .marks
                .revealed_fields
                .retain(|it| it != "tenente_ids");
        }
        self.swap(row, npc, &recruit);
        Some(())
    }

    /// The game master has given `to` the part of `from`: in one step, or as the antagonist.
    pub fn hand_over(&mut self, row: usize, step: Option<usize>, from: &NpcId, to: &NpcId) {
        self.swap_in(row, step, from, to);
        if step.is_none() {
            self.rename_in((Schemes, row), from, to, |it| it == "motivo");
            let guise = self.world.npcs.get(to).map(|it| copied(it, "papel"));
            let scheme = &mut self.world.schemes[row];
            scheme.set_generated("fachada", guise.unwrap_or_default());
            scheme.faction.take_if(|id| {
                self.world
                    .factions
                    .get(id)
                    .is_some_and(|it| it.leader.as_ref() == Some(from))
            });
        }
    }

    fn swap(&mut self, row: usize, from: &NpcId, to: &NpcId) {
        self.swap_in(row, None, from, to);
    }

    /// Puts `to` in place of `from` in the steps to come, or in `only` that one, and in the quest
    /// that awaits it.
    fn swap_in(&mut self, row: usize, only: Option<usize>, from: &NpcId, to: &NpcId) {
        let is_wanted = |at: usize| only.is_none_or(|it| it == at);
        let scheme = &mut self.world.schemes[row];
        let steps = scheme.steps.iter_mut().enumerate();
        for (_, step) in steps.filter(|it| !it.1.is_over() && is_wanted(it.0)) {
            if step.agent.as_ref() == Some(from) {
                // The step has changed hands, so what players knew of it is out of date.
                (step.agent, step.known) = (Some(to.clone()), false);
                step.clues.iter_mut().for_each(|it| it.found = false);
            }
            for clue in step.clues.iter_mut().filter(|it| !it.found) {
                clue.npc = clue
                    .npc
                    .take()
                    .map(|it| if it == *from { to.clone() } else { it });
            }
            replace_in(&mut step.effects, from, to);
        }
        let scheme = scheme.clone();
        let prefix = only
            .map(|at| Scheme::step_field(at, ""))
            .unwrap_or_default();
        let is_its = |field: &str| field.starts_with(&prefix) && is_to_come(&scheme, field);
        self.rename_in((Schemes, row), from, to, is_its);
        let quest = scheme
            .present()
            .filter(|&at| is_wanted(at))
            .and_then(|at| scheme.steps[at].quest.as_ref());
        let quest = quest.and_then(|id| self.world.quests.position(id));
        let is_free = |&it: &usize| {
            let quest = &self.world.quests[it];
            quest.is_open() && !quest.marks.locked
        };
        if let Some(row) = quest.filter(is_free) {
            self.count_open(row, -1);
            let quest = &mut self.world.quests[row];
            for npc in (quest.giver.iter_mut().chain(&mut quest.opponent)).filter(|it| *it == from)
            {
                *npc = to.clone();
            }
            (quest.choices.iter_mut()).for_each(|it| replace_in(&mut it.effects, from, to));
            self.count_open(row, 1);
            self.rename_in((Quests, row), from, to, |_| true);
        }
    }
}
