//! What players may see of a scheme, and how they learn more.

use super::knowledge::Known;
use super::learn;
use crate::lore::Lore;
use crate::model::Collection::{Factions, Npcs, Places, Schemes};
use crate::model::*;
use crate::text::template::blanks;

/// Leaves in a known scheme only what players have learnt. An unknown step or clue is left blank, so
/// that the rest keep the keys of their templates until [`prune`].
pub(super) fn amend(scheme: &mut Scheme) {
    if !scheme.is_over() {
        scheme.state = SchemeState::Active;
    }
    for step in &mut scheme.steps {
        *step = if step.known {
            allowed(step)
        } else {
            SchemeStep::default()
        };
    }
}

fn allowed(whole: &SchemeStep) -> SchemeStep {
    let clue = |clue: &Clue| match clue.found {
        true => Clue {
            text: clue.text.clone(),
            npc: clue.npc.clone(),
            place: clue.place.clone(),
            found: true,
            ..Clue::default()
        },
        false => Clue::default(),
    };
    let once = |state: StepState, text: &String| match whole.state == state {
        true => text.clone(),
        false => String::new(),
    };
    SchemeStep {
        known: true,
        plan: whole.plan.clone(),
        city: whole.city.clone(),
        state: whole.state.clone(),
        clues: whole.clues.iter().map(clue).collect(),
        title: once(StepState::Done, &whole.title),
        result: once(StepState::Done, &whole.result),
        deed: once(StepState::Foiled, &whole.deed),
        quest: whole.quest.clone(),
        events: whole.events.clone(),
        ..SchemeStep::default()
    }
}

/// Takes out the blanks that [`amend`] left, which would tell how much there is still to learn.
/// A title from the lore would give the goal away, so it waits for that.
pub(super) fn prune(seen: &mut World, whole: &World) {
    for row in 0..seen.schemes.len() {
        let scheme = whole.schemes.get(&seen.schemes[row].id);
        if scheme.is_some_and(|it| !it.template.is_empty() && !it.marks.shows(Schemes, "objetivo"))
        {
            let title = Lore::built_in().word(whole.language(), "scheme_unnamed");
            seen.schemes[row].title = title.into();
        }
        let steps = &mut seen.schemes[row].steps;
        steps.retain(|step| step.known);
        (steps.iter_mut()).for_each(|step| step.clues.retain(|clue| clue.found));
    }
}

/// Whether players know that `event` comes from its scheme: from a step that they know, or from an
/// ending that everyone saw.
pub(super) fn is_traced(known: &Known, event: &Event) -> bool {
    let id = event
        .scheme
        .as_ref()
        .filter(|&id| known.shows(Schemes, id, "passos"));
    let Some(scheme) = id.and_then(|id| known.world.schemes.get(id)) else {
        return false;
    };
    match scheme.steps.iter().find(|it| it.events.contains(&event.id)) {
        Some(step) => step.known,
        None => scheme.end.is_some_and(|end| event.start >= end),
    }
}

/// Reveals whatever a field of a scheme names. Naming its antagonist or its base gives those away.
fn named_in(world: &mut World, row: usize, field: &str) {
    let scheme = &world.schemes[row];
    let template = scheme.marks.templates.get(field).unwrap_or_default();
    let named = blanks(template).filter(|it| !it.only_agrees());
    let named = named.filter_map(|it| Some((it.kind.list(), world.row_of(it.kind.list(), it.id)?)));
    for (list, other) in named.collect::<Vec<_>>() {
        learn::record(world, list, other);
        let (scheme, id) = (&world.schemes[row], Some(world.record(list, other).id()));
        match list {
            Npcs if scheme.villain.as_ref().map(AsRef::as_ref) == id => {
                secret(world, row, "vilao_id")
            }
            Places if scheme.base.as_ref().map(AsRef::as_ref) == id => {
                secret(world, row, "base_id")
            }
            _ => {}
        }
    }
}

/// Reveals one of a scheme's guarded fields, with the records that it leads to.
pub fn secret(world: &mut World, row: usize, key: &str) {
    let was_known = world.schemes[row].marks.shows(Schemes, key);
    learn::field(world, Schemes, row, key);
    if !was_known {
        // The order in which a sentence names things differs between languages.
        world.schemes[row].marks.revealed_fields.sort();
    }
    let scheme = &world.schemes[row];
    if was_known || !scheme.marks.shows(Schemes, key) {
        return;
    }
    let mut linked = Vec::new();
    scheme.links("", &mut |field, list, id| {
        if field == key || key == "vilao_id" && list == Factions {
            linked.extend(world.row_of(list, id).map(|row| (list, row)));
        }
    });
    (linked.into_iter()).for_each(|(list, row)| learn::record(world, list, row));
    named_in(world, row, key);
}

/// Reveals the plan of a step, and so that there is a scheme.
pub fn step(world: &mut World, row: usize, at: usize) {
    if !world.is_hidden(Schemes, row) {
        learn::record(world, Schemes, row);
        world.schemes[row].steps[at].known = true;
        named_in(world, row, &Scheme::step_field(at, "plano"));
    }
}

/// Reveals a clue, where it was had, and the step that it gives away.
pub fn clue(world: &mut World, row: usize, at: usize, number: usize) {
    if world.is_hidden(Schemes, row) {
        return;
    }
    step(world, row, at);
    let clue = &mut world.schemes[row].steps[at].clues[number];
    clue.found = true;
    let (clue, mut sources) = (clue.clone(), Vec::new());
    clue.links("", &mut |_, list, id| {
        sources.extend(world.row_of(list, id).map(|row| (list, row)))
    });
    (sources.into_iter()).for_each(|(list, row)| learn::record(world, list, row));
    named_in(world, row, &Scheme::clue_field(at, number));
}

/// Reveals who leads a scheme, and from where.
pub fn leader(world: &mut World, row: usize) {
    secret(world, row, "vilao_id");
    secret(world, row, "base_id");
}

/// Reveals what the end of a scheme makes plain: who led it, and what for.
pub fn ending(world: &mut World, row: usize) {
    let scheme = &world.schemes[row];
    let last = scheme
        .steps
        .iter()
        .rposition(|it| it.state != StepState::Dropped);
    let is_lost = scheme.state == SchemeState::Lost;
    last.into_iter().for_each(|at| step(world, row, at));
    secret(world, row, "vilao_id");
    secret(world, row, "objetivo");
    if is_lost {
        secret(world, row, "motivo");
    }
}

/// The scheme whose finale `quest` is, as a row. Such a quest names the antagonist.
pub fn finale_of(world: &World, quest: &Quest) -> Option<usize> {
    let row = world.schemes.position(quest.scheme.as_ref()?)?;
    (world.schemes[row].steps.last()?.quest.as_ref() == Some(&quest.id)).then_some(row)
}
