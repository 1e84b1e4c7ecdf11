//! What must hold of every plan, over many seeds. `cargo xtask long` asks for 1,000.

use plans::PlanChange;
use world::model::PlanKind::*;

use crate::*;

#[test]
fn every_plan_can_be_played_read_and_shown_to_players() {
    let seeds = std::env::var("ODDFORGE_PLAN_SEEDS").map_or(14, |it| it.parse().unwrap());
    let mut faults = Vec::new();
    // Each of the others once showed a fault.
    for seed in (0..seeds).chain(
        [131, 195, 523, 687, 793, 825]
            .into_iter()
            .filter(|&it| it >= seeds),
    ) {
        let mut world = forged(seed);
        let (all, row) = (lairs(&world), seed as usize % world.cities.len());
        // One lair as it comes, and one in each shape by turns, since wrecks are rare.
        let [first, second] = [0, 1].map(|it| &all[(seed as usize + it) % all.len()]);
        let kind = Some([Mine, Crypt, Cave, Tower, Temple, Manor, Wreck][seed as usize % 7]);
        world = changed(&world, second, PlanChange::Redraw { kind });
        let town = city(&world, row);
        let checks = [
            (first, lairs::check(&world, first)),
            (second, lairs::check(&world, second)),
            (&town, towns::check(&world, row)),
            (first, labels::check(&world, first)),
            (second, labels::check(&world, second)),
            (&town, labels::check(&world, &town)),
            (second, players::check(&world, second)),
        ];
        for (record, check) in checks {
            faults.extend(
                check
                    .err()
                    .map(|it| format!("seed {seed}, {}: {it}", record.id)),
            );
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

/// Ends a check with this fault unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($fault:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)*));
        }
    };
}
pub(crate) use ensure;
