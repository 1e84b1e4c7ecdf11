//! The catalogue and its files, as the game and the build rely on them.

use serde_json::Value;
use toys::{SLOTS, Set, Slot};

fn slot(id: &str) -> &'static Slot {
    SLOTS.iter().find(|slot| slot.id == id).unwrap()
}

fn node_names(set: Set, id: &str) -> Vec<String> {
    let glb = set.model(slot(id));
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let document: Value = serde_json::from_slice(&glb[20..20 + length]).unwrap();
    let nodes = document["nodes"].as_array().unwrap().iter();
    nodes
        .map(|node| node["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn every_hero_weapon_and_enemy_of_the_game_has_a_toy() {
    let table = arena::table();
    let mut wanted: Vec<_> = (table.heroes.iter().map(|row| format!("hero:{}", row.id)))
        .chain(table.weapons.iter().map(|row| format!("weapon:{}", row.id)))
        .chain(table.enemies.iter().map(|row| format!("enemy:{}", row.id)))
        .collect();
    let mut made = SLOTS.map(|slot| slot.id).to_vec();
    made.retain(|id| !id.starts_with("prop:"));
    wanted.sort();
    made.sort();
    assert_eq!(made, wanted);
}

#[test]
fn the_bytes_do_not_depend_on_the_run_or_the_number_of_threads() {
    let on_threads = |count, set: Set| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build()
            .unwrap();
        pool.install(|| set.model(slot("weapon:teapot")))
    };
    for set in Set::ALL {
        assert!(on_threads(1, set) == on_threads(3, set), "{set:?}");
    }
}

#[test]
fn enemies_have_the_same_moving_parts_in_both_sets() {
    for set in Set::ALL {
        let joints = |id| node_names(set, id).split_off(1);
        assert_eq!(
            joints("enemy:red-chomper"),
            ["key", "jaw", "foot-left", "foot-right"]
        );
        assert_eq!(joints("enemy:spring-rabbit"), ["key", "spring"]);
        assert_eq!(
            joints("enemy:crown-bear"),
            ["key", "arm-left", "arm-right", "foot-left", "foot-right"]
        );
    }
}
