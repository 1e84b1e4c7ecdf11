//! The battle that a quest gives. It is drawn from what players would know once they had fought
//! it, so it can hold no secret.

use arena::{EnemyKind, Foe, link};
use party::Encounter;
use world::model::{Monster, Quest};
use world::{Audience, Refusal, World};

use crate::WORDS;
use crate::look::look;
use crate::mission::mission;

/// The level for a quest whose own is hidden or was never given.
const DEFAULT_LEVEL: u32 = 5;
/// The most letters in a name, and in the stakes. The arena has room for no more.
pub(crate) const MAX_LETTERS: [usize; 2] = [120, 400];
/// A monster of at least this speed, in metres a round, is fast. A person walks 9.
const FAST_SPEED: u32 = 12;

/// The battle for the open quest with this id.
pub fn battle_for(world: &World, id: &str) -> Result<arena::Quest, Refusal> {
    battle_if(world, id, Quest::is_open)
}

pub(crate) fn battle_if(
    world: &World,
    id: &str,
    can_fight: fn(&Quest) -> bool,
) -> Result<arena::Quest, Refusal> {
    let id = id.to_owned().into();
    let whole = world.quests.get(&id);
    let whole = whole.ok_or_else(|| WORDS.refusal("unknown", &[id.as_ref()]))?;
    if !can_fight(whole) {
        return Err(WORDS.refusal("ended", &[&whole.title]));
    }
    let view = world.with_fight_revealed(&id).view(Audience::Players);
    let seen = view.world();
    let quest = seen.quests.get(&id);
    let quest = quest.ok_or_else(|| WORDS.refusal("secret", &[&whole.title]))?;
    let stakes = match quest.reward.trim().trim_end_matches('.') {
        "" => quest.objective.clone(),
        reward => WORDS.phrase(seen.language(), "stakes", &[&quest.objective, reward]),
    };
    let met = monster_met(seen, quest);
    Ok(arena::Quest {
        world: clipped(&seen.metadata.name, MAX_LETTERS[0]),
        id: id.to_string(),
        name: clipped(&quest.title, MAX_LETTERS[0]),
        stakes: clipped(&stakes, MAX_LETTERS[1]),
        level: Some(quest.level)
            .filter(|&it| it > 0)
            .unwrap_or(DEFAULT_LEVEL),
        foe: met.map(|(monster, chief)| Foe {
            name: clipped(&monster.name, MAX_LETTERS[0]),
            toy: toy(monster),
            chief,
            look: look(monster).map(|recipe| recipe.code()),
        }),
        mission: Some(mission(seen, quest, met)),
    })
}

/// What follows the `#` in the arena's address: to fight the quest or, once it is fought, to watch.
pub fn fragment(world: &World, id: &str) -> Result<String, Refusal> {
    let quest = world.quests.get(&id.to_owned().into());
    if let Some(ended) = quest.filter(|quest| !quest.is_open()) {
        let events = world.events.iter();
        let own = events.filter(|event| event.quest.as_ref() == Some(&ended.id));
        if let Some(battle) = own.filter_map(|event| event.battle.as_ref()).next_back() {
            return Ok(format!("watch={}", battle.replay));
        }
    }
    let text = serde_json::to_string(&battle_for(world, id)?).expect("a quest has only text keys");
    Ok(format!("quest={}", link::pack(&text)))
}

/// The quest's monster, and whether it is met as a chief.
fn monster_met<'w>(seen: &'w World, quest: &Quest) -> Option<(&'w Monster, bool)> {
    let band = Encounter::of(seen, Some(quest)).foes.pop()?;
    Some((seen.monsters.get(&band.monster.into())?, band.chief))
}

fn toy(monster: &Monster) -> EnemyKind {
    let id = if party::statistics(monster).speed >= FAST_SPEED {
        "spring-rabbit"
    } else if party::is_sturdy(monster) {
        "crown-bear"
    } else {
        "red-chomper"
    };
    EnemyKind::named(id).expect("the brief's enemies are in the table")
}

/// One line of at most `most` letters, without the brackets of the game master's links.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    let text = text.replace("[[", "").replace("]]", "");
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.chars().count() > most {
        true => line.chars().take(most - 1).chain(['…']).collect(),
        false => line,
    }
}
