//! When what was ticked off happened, and how the next evening recalls it.

use world::markup::Escaped;
use world::model::*;
use world::{Edit, Editor, World};

use crate::{at_level, forged, lore, prepare};

/// A world in which an evening was ticked off in these steps, and the ids of its hooks.
fn after_ticks(steps: &[&[&str]]) -> (Editor, Vec<QuestId>) {
    let mut editor = forged(2);
    let hooks = prepare(&mut editor, &at_level(3)).evening.quests;
    for (done, keys) in (1..).zip(steps) {
        let keys = Vec::from_iter(keys.iter().map(|it| it.to_string()));
        let edit = evening::played(&editor.next_world(), lore(), &keys, done == steps.len());
        editor.apply(lore(), edit.unwrap()).unwrap();
    }
    (editor, hooks)
}

fn ending<'w>(world: &'w World, quest: &QuestId) -> &'w Event {
    let mut events = world.events.iter();
    events.find(|it| it.quest.as_ref() == Some(quest)).unwrap()
}

#[test]
fn a_hook_ends_on_a_day_when_the_party_is_where_it_is_played() {
    let arrival = after_ticks(&[&["journey"]]).0.world().day();
    assert!(arrival > 0);
    let at_once: [&[&str]; 1] = [&["return", "A-failed", "B1"]];
    let in_two: [&[&str]; 2] = [&["journey"], &["B1", "return", "A1"]];
    for (steps, is_b_last) in [(&at_once[..], false), (&in_two[..], true)] {
        let (editor, hooks) = after_ticks(steps);
        let world = editor.world();
        assert!(world.day() > arrival);
        let days = [arrival, if is_b_last { world.day() } else { 0 }];
        for (hook, day) in hooks.iter().zip(days) {
            let date = world.date_of_event(ending(world, hook));
            assert_eq!(date, world.date_of_day(day.into()), "{steps:?}");
        }
    }
}

#[test]
fn the_next_printed_pack_tells_how_each_hook_ended_weeks_later() {
    let (mut editor, hooks) = after_ticks(&[&["A1", "B1", "C1", "return"]]);
    editor.apply(lore(), Edit::Advance { turns: 10 }).unwrap();
    prepare(&mut editor, &at_level(3));
    let world = editor.world();
    let (page, recap) = (
        evening::print(world, lore(), false),
        world.recap_in_parts(lore()),
    );
    let page = page.unwrap().replace('\u{A0}', " ");
    assert_eq!(recap.deeds.len(), hooks.len());
    for deed in recap.deeds {
        assert!(page.contains(&Escaped(&deed).to_string()), "{deed}");
    }
}

#[test]
fn the_next_evening_is_not_in_the_lair_that_the_party_has_just_seen() {
    let mut editor = forged(5117);
    let first = prepare(&mut editor, &at_level(3)).site;
    let keys = ["A1", "room1", "return"].map(String::from);
    let edit = evening::played(&editor.next_world(), lore(), &keys, true);
    editor.apply(lore(), edit.unwrap()).unwrap();
    let lair = editor.world().places.get(&first.id.clone().into());
    assert!(lair.unwrap().monster.is_some());
    assert_ne!(prepare(&mut editor, &at_level(3)).site, first);
}
