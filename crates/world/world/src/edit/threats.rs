//! A quest refers to its monster by name. These functions keep that name right when the monster is
//! renamed or deleted.

use crate::model::*;

/// The rows of the quests whose threat is the monster `id`, under the name `name`. If another
/// monster has that name too, the quest's lair decides which is meant.
fn holding(world: &World, id: &MonsterId, name: &str) -> Vec<usize> {
    let is_shared = (world.monsters.iter()).any(|it| it.name == name && it.id != *id);
    let holds = |quest: &Quest| {
        let lair = quest.place.as_ref().and_then(|id| world.places.get(id));
        let is_its_lair = lair.is_some_and(|lair| lair.monster.as_ref() == Some(id));
        !name.is_empty() && quest.threat == name && (!is_shared || is_its_lair)
    };
    let rows = 0..world.quests.len();
    rows.filter(|&row| holds(&world.quests[row])).collect()
}

/// Updates the quests of the monster in `row`, which used to be called `old`.
pub fn rename(world: &mut World, row: usize, old: &str) {
    let monster = world.monsters[row].clone();
    for quest in holding(world, &monster.id, old) {
        world.quests[quest].threat = monster.name.clone();
    }
}

/// Takes a monster that is about to be deleted out of its quests, and gives their rows.
pub fn remove(world: &mut World, row: usize) -> Vec<usize> {
    let quests = holding(world, &world.monsters[row].id, &world.monsters[row].name);
    (quests.iter()).for_each(|&quest| world.quests[quest].threat.clear());
    quests
}
