//! Carries a new name to wherever the old one was used.

use crate::model::*;

/// The name goes into the generator's sentences and the record's own, into the quests of a monster,
/// and into the `[[links]]` of notes. It goes into the game master's other words too, where it has
/// its capitals and is no part of another name.
pub fn rename(world: &mut World, list: Collection, id: &str, before: &str, after: &str) {
    if list == Collection::Monsters && world.monsters.iter().all(|monster| monster.name != before) {
        replace_threat(world, before, after);
    }
    // While something else bears the old name, nobody can tell which one a sentence means.
    let ambiguous = Collection::ALL
        .iter()
        .filter(|list| list.has_names())
        .any(|list| {
            with_table!(*list, [&world], |table| table
                .iter()
                .any(|record| record.label() == before))
        });
    if ambiguous || after.trim().is_empty() {
        return;
    }
    relink(world, before, after);
    if list.has_names() {
        let renaming = Renaming::new([before], after);
        let threats: Vec<String> = world
            .quests
            .iter()
            .map(|quest| quest.threat.clone())
            .collect();
        let exact = Renaming::exact(before, after);
        let is_distinct = !after.contains(before) && !is_within_a_name(world, before, &exact);
        // A name that holds the old one must not be replaced within itself.
        let own = Some((list, id)).filter(|_| !fold(after).contains(&fold(before)));
        for &list in Collection::ALL
            .iter()
            .filter(|&&list| list != Collection::Monsters)
        {
            with_table!(list, [&mut world], |table| renaming.apply(
                table,
                |record| {
                    record.marks.generated && !record.marks.locked
                        || own == Some((list, record.id.as_ref()))
                }
            ));
        }
        for &list in Collection::ALL.iter().filter(|_| is_distinct) {
            with_table!(list, [&mut world], |table| {
                exact.apply(table, |record| {
                    !record.marks.generated && !record.marks.locked
                });
                for row in 0..table.len() {
                    if !table[row].marks.notes.is_empty() && table[row].marks.notes.mentions(&exact)
                    {
                        table[row].marks.notes.rename(&exact);
                    }
                }
            });
        }
        for (row, threat) in threats.into_iter().enumerate() {
            if world.quests[row].threat != threat {
                world.quests[row].threat = threat;
            }
        }
    }
}

fn is_within_a_name(world: &World, name: &str, exact: &Renaming) -> bool {
    let lists = Collection::ALL.iter().filter(|list| list.has_names());
    let mut labels = lists
        .flat_map(|&list| (0..world.count(list)).map(move |row| world.record(list, row).label()));
    labels.any(|label| label.contains(name) && label.to_owned().mentions(exact))
}

pub fn replace_threat(world: &mut World, name: &str, with: &str) -> Vec<usize> {
    let rows: Vec<usize> = (0..world.quests.len())
        .filter(|&row| !name.is_empty() && world.quests[row].threat == name)
        .collect();
    rows.iter()
        .for_each(|&row| world.quests[row].threat = with.into());
    rows
}

fn relink(world: &mut World, before: &str, after: &str) {
    let before = fold(before);
    let relinked = |text: &str| {
        let links: Vec<_> = bracketed(text)
            .filter(|name| fold(&text[name.clone()]) == before)
            .collect();
        (!links.is_empty()).then(|| {
            let mut text = text.to_owned();
            links
                .into_iter()
                .rev()
                .for_each(|name| text.replace_range(name, after));
            text
        })
    };
    for &list in Collection::ALL {
        with_table!(list, [&mut world], |table| for row in 0..table.len() {
            if let Some(notes) = relinked(&table[row].marks.notes) {
                table[row].marks.notes = notes;
            }
        });
    }
    for row in 0..world.notes.len() {
        if let Some(text) = relinked(&world.notes[row].text) {
            world.notes[row].text = text;
        }
    }
}
