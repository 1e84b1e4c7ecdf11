//! The goal, land and boss that a quest gives its battle.

use arena::{Attack, Boss, Goal, Land, Mission};
use world::World;
use world::model::{Biome, Monster, Nature, Quest, QuestKind};

use crate::battle::{MAX_LETTERS, clipped};

/// From this level a boss has all three attacks of its nature.
const THIRD_ATTACK_FROM: u32 = 5;

/// `seen` is the players' view, so a weakness is in it only once they know it.
pub(crate) fn mission(seen: &World, quest: &Quest, foe: Option<(&Monster, bool)>) -> Mission {
    let goal = match quest.kind {
        QuestKind::Escort => Goal::Escort,
        QuestKind::Heist | QuestKind::Mystery => Goal::Fetch,
        QuestKind::Negotiation | QuestKind::Intrigue => Goal::Hold,
        _ if foe.is_some() => Goal::Slay,
        _ => Goal::Hold,
    };
    let giant = foe.filter(|&(_, is_chief)| is_chief || goal == Goal::Slay);
    Mission {
        goal,
        land: land(seen, quest),
        boss: giant.map(|(monster, _)| boss(monster)),
    }
}

fn boss(monster: &Monster) -> Boss {
    use Attack::*;
    let mut attacks = match monster.nature {
        Nature::Cunning => vec![Volley, Snare, Leap],
        Nature::Uncanny => vec![Ring, Snare, Stomp],
        Nature::Human => vec![Volley, Charge, Ring],
        _ => vec![Charge, Leap, Stomp],
    };
    // A sturdy monster leads with the heavy blow, which its nature lists last.
    if party::is_sturdy(monster) {
        attacks.rotate_right(1);
    }
    if monster.level < THIRD_ATTACK_FROM {
        attacks.pop();
    }
    let weakness = clipped(&monster.weakness, MAX_LETTERS[0]);
    Boss {
        attacks,
        weakness: Some(weakness).filter(|it| !it.is_empty()),
    }
}

/// The land at the quest's lair, or else at its city.
fn land(seen: &World, quest: &Quest) -> Land {
    let lair = quest
        .place
        .as_ref()
        .and_then(|id| seen.places.get(id)?.cell);
    let cell = lair.or_else(|| seen.cities.get(&quest.city)?.cell);
    match seen
        .map
        .as_ref()
        .zip(cell)
        .map(|(map, cell)| map.biome(cell))
    {
        Some(Biome::Sea | Biome::Lake) => Land::Shore,
        Some(Biome::Tundra | Biome::Taiga) => Land::Snow,
        Some(Biome::Forest) => Land::Forest,
        Some(Biome::Jungle) => Land::Jungle,
        Some(Biome::Desert | Biome::Savanna) => Land::Desert,
        Some(Biome::Marsh) => Land::Marsh,
        Some(Biome::Hills | Biome::Mountains) => Land::Rock,
        Some(Biome::Grassland) | None => Land::Meadow,
    }
}
