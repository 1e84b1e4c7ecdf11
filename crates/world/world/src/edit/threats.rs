//! A quest names its monster, so the name has to follow that monster's.

use crate::model::*;

/// The rows of the quests that hold the monster `id`, which they know as `name`. Where another
/// monster bears that name too, only a quest's lair can tell which it means.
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

/// The monster in `row` was called `old`.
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
