//! A quest refers to its monster by name. These functions keep that name right when the monster is
//! renamed or deleted.

use crate::lore::Form;
use crate::model::*;
use crate::text::template::{Blank, Kind};

fn template(id: &MonsterId) -> String {
    let blank = Blank {
        form: Form::Bare,
        ..Blank::new(Kind::Monster, id.as_ref())
    };
    blank.to_string()
}

/// The rows of the quests whose threat is the monster `id`, under the name `name`. If another
/// monster has that name too, the quest's lair decides which is meant, or else the template that
/// [`rename`] left.
fn holding(world: &World, id: &MonsterId, name: &str) -> Vec<usize> {
    let is_shared = (world.monsters.iter()).any(|it| it.name == name && it.id != *id);
    let holds = |quest: &Quest| {
        let lair = quest.place.as_ref().and_then(|id| world.places.get(id));
        let is_its_lair = lair.is_some_and(|lair| lair.monster.as_ref() == Some(id));
        let is_noted = quest.marks.templates.get("ameaca") == Some(&*template(id));
        !name.is_empty() && quest.threat == name && (!is_shared || is_its_lair || is_noted)
    };
    let rows = 0..world.quests.len();
    rows.filter(|&row| holds(&world.quests[row])).collect()
}

/// Updates the quests of the monster in `row`, which used to be called `old`.
pub fn rename(world: &mut World, row: usize, old: &str) {
    let monster = world.monsters[row].clone();
    let is_shared =
        (world.monsters.iter()).any(|it| it.name == monster.name && it.id != monster.id);
    for quest in holding(world, &monster.id, old) {
        let quest = &mut world.quests[quest];
        quest.threat = monster.name.clone();
        if is_shared {
            quest.marks.templates.set("ameaca", template(&monster.id));
        }
    }
}

/// Takes a monster that is about to be deleted out of its quests, and gives their rows.
pub fn remove(world: &mut World, row: usize) -> Vec<usize> {
    let quests = holding(world, &world.monsters[row].id, &world.monsters[row].name);
    (quests.iter()).for_each(|&quest| world.quests[quest].threat.clear());
    quests
}
