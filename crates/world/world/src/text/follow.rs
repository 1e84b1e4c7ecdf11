//! After an edit, brings every text into line with the records that it is about.

use super::regenerate::Regenerator;
use super::typed;
use super::{articles, doubts};
use crate::lore::Lore;
use crate::model::any::AnyRecord;
use crate::model::*;

/// Other sentences quote these fields, so they are settled first.
fn is_quoted(field: &str) -> bool {
    matches!(field, "nome" | "titulo" | "recurso")
}

/// Updates the texts of `world`, which is `before` with one of the game master's edits applied.
pub fn follow(before: &World, world: &mut World, lore: &Lore) {
    let edited = world.changed_since(before);
    let mut regenerator = Regenerator::new(before, lore);
    for &(list, row, old) in &edited {
        articles::follow(before, world, lore, (list, row, old));
        let old = before.record(list, old);
        // A record that was rerolled has new templates, made for its new links.
        if world.record(list, row).marks().templates == old.marks().templates {
            regenerator.follow_links(world, (list, row), old);
        }
        carry_over(old, world, (list, row));
    }
    for quoted in [true, false] {
        let wanted = |field: &str| is_quoted(field) == quoted;
        // A place may be named after a city, a quest after the place and an event after the quest.
        let lists = [Collection::Places, Collection::Factions];
        let rest = Collection::ALL.iter().filter(|it| !lists.contains(it));
        regenerator.note_changes(world);
        for &list in lists.iter().chain(rest) {
            if regenerator.regenerate(world, list, wanted) && quoted {
                regenerator.note_changes(world);
            }
        }
        typed::carry_names(before, world, lore, quoted, wanted);
    }
    doubts::raise(before, world, lore, &edited);
}

/// Keeps the template and the doubts of each text that the edit left as it was, even if it moved.
fn carry_over(old: &dyn AnyRecord, world: &mut World, (list, row): (Collection, usize)) {
    let new = world.record(list, row);
    let (was, mut marks) = (old.marks(), new.marks().clone());
    marks.templates = Templates::default();
    new.fields(&mut |field, text| {
        let own = new.marks().templates.get(field);
        let mut kept = None;
        old.fields(&mut |old_field, old_text| {
            let template = was.templates.get(old_field);
            // Once a record is the game master's, only templates tell the lore's lines from theirs.
            let is_lore = was.generated && !marks.generated && !matches!(field, "nome" | "ameaca");
            if old_text == text && (kept.is_none() || old_field == field) {
                kept = template.or(is_lore.then_some(text));
            }
        });
        let fresh = own.filter(|_| own != was.templates.get(field));
        let template = fresh.or(kept).unwrap_or_default();
        marks.templates.set(field, template.into());
    });
    marks.doubts.retain(|doubt| match doubt.field.as_str() {
        PLAYERS_TEXT => was.players_text == new.marks().players_text,
        typed::NOTES => was.notes == new.marks().notes,
        field => old.field(field) == new.field(field),
    });
    if marks != *new.marks() {
        *world.record_mut(list, row).marks_mut() = marks;
    }
}
