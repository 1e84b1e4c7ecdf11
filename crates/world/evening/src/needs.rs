//! What a script needs of its lair and its monster, so that the evening's hook is one that has them.

use world::model::*;
use world::{Lore, World};

use crate::hooks::{lair_of, monster_of, site_of};
use crate::numbers::has_body;
use crate::script::Script;

/// Whether a quest's lair and monster are all that its script's flags ask for.
pub fn is_well_cast(world: &World, lore: &Lore, quest: &Quest) -> bool {
    let Some(script) = lair_of(world, quest).and(Script::of(world, lore, quest)) else {
        return true;
    };
    let monster = monster_of(world, quest);
    let plan = || plans::plan(world, lore, &site_of(world, quest)).ok();
    script.flags.iter().all(|&flag| match flag {
        "grounded" | "level" => plan().is_none_or(|it| lair_is(flag, &it, world.language())),
        _ => monster.and_then(|it| monster_is(flag, it)).unwrap_or(true),
    })
}

fn lair_is(flag: &str, plan: &SitePlan, language: Language) -> bool {
    let way = plans::way_to_den(plan);
    let floor = |&number: &u32| plan.room(number).map(|it| &it.floor);
    match flag {
        "level" => way.iter().all(|it| floor(it) == floor(&way[0])),
        _ => way == plans::way_to_earth(plan, language),
    }
}

/// `None` if `flag` is not about monsters.
pub fn monster_is(flag: &str, monster: &Monster) -> Option<bool> {
    let has = |body| has_body(monster, body);
    Some(match flag {
        "beast" => monster.nature == Nature::Beast,
        "talks" => matches!(monster.nature, Nature::Cunning | Nature::Human),
        "living" => monster.nature != Nature::Uncanny && !has("undead") && !has("made"),
        "compact" => !has("huge"),
        "walks" => !has("flies"),
        _ => return None,
    })
}

/// The flags of [`monster_is`], each of which is also a condition that a line can have.
pub const MONSTER_FLAGS: [&str; 5] = ["beast", "talks", "living", "compact", "walks"];
