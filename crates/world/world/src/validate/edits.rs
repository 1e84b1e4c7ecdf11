//! Rules that only edits must obey. A world that already breaks one still opens, and every other
//! part of it can be edited.

use foldhash::HashMap;

use super::{Check, Fault, FaultKind};
use crate::model::*;

/// The faults that an edit brought about by turning `before` into `world`.
pub(crate) fn faults_of_edit(world: &World, before: &World) -> Vec<Fault> {
    let mut check = Check {
        world,
        faults: Vec::new(),
    };
    for &list in Collection::ALL {
        with_table!(list, [&world], [&before], |now, old| check.labels(now, old));
    }
    check.damage(before);
    check.capitals(before);
    check.faults
}

/// Each record that may have been written to, with its row and what it was.
fn touched<'w, T: Record>(
    now: &'w Table<T>,
    old: &'w Table<T>,
) -> impl Iterator<Item = (usize, &'w T, Option<&'w T>)> {
    let rows = if now.is(old) { 0 } else { now.len() };
    (0..rows)
        .filter(move |&row| !now.shares(old, row))
        .map(move |row| (row, &now[row], old.get(now[row].id())))
}

fn is_blank(text: &str) -> bool {
    let has_no_width = |letter| matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    text.chars()
        .all(|letter| letter.is_whitespace() || has_no_width(letter))
}

impl Check<'_> {
    /// A record is found by its name, title or text. A relation and a route go by their ends.
    fn labels<T: Record>(&mut self, now: &Table<T>, old: &Table<T>) {
        let field = match T::COLLECTION {
            Collection::Relations | Collection::Routes => return,
            Collection::Rumours => "texto",
            list if list.has_names() => "nome",
            _ => "titulo",
        };
        for (row, record, was) in touched(now, old) {
            if is_blank(record.label())
                && !record.marks().generated
                && was.is_none_or(|was| !is_blank(was.label()))
            {
                self.at(
                    T::COLLECTION,
                    row,
                    field,
                    "is blank. Write something there.",
                );
                self.set_last_kind(FaultKind::Blank);
            }
        }
    }

    fn damage(&mut self, before: &World) {
        fn of(monster: &Monster) -> &str {
            monster.statistics.as_ref().map_or("", |it| &it.damage)
        }
        for (row, monster, was) in touched(&self.world.monsters, &before.monsters) {
            if was.map(of) != Some(of(monster)) {
                self.dice(Collection::Monsters, row, "estatisticas.dano", of(monster));
            }
        }
    }

    fn capitals(&mut self, before: &World) {
        let world = self.world;
        let mut capitals: HashMap<&KingdomId, Vec<&City>> = HashMap::default();
        for city in world
            .cities
            .iter()
            .filter(|it| it.kind == CityKind::Capital)
        {
            capitals.entry(&city.kingdom).or_default().push(city);
        }
        for (row, city, was) in touched(&world.cities, &before.cities) {
            let is_seat = |it: &Kingdom| it.capital.as_ref() == Some(&city.id);
            if city.kind != CityKind::Capital
                || was.is_some_and(|was| was.kind == CityKind::Capital)
                || world.kingdoms.get(&city.kingdom).is_none_or(is_seat)
            {
                continue;
            }
            let mut rivals = capitals[&city.kingdom].iter();
            if let Some(rival) = rivals.find(|it| it.id != city.id) {
                let problem = format!(
                    "makes {:?} a capital beside {:?}. Choose the capital on the kingdom instead.",
                    city.name, rival.name
                );
                self.at(Collection::Cities, row, "tipo", problem);
                self.set_last_kind(FaultKind::SecondCapital);
            }
        }
    }
}
