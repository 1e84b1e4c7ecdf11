//! Growing lineages.

use arcade::{Arcade, Design};
use breed::{Archive, Lineage, Outcome, Version};
use playtest::{Bot, Game, Planner};

use crate::FLYER;

fn grow(seed: u64, generations: usize) -> Vec<Version> {
    let base = Design::read(FLYER).unwrap();
    let mut lineage = Lineage::begin("test", base, seed, Archive::shipped(), Vec::new());
    let mut versions = vec![lineage.latest().clone()];
    while versions.len() < generations {
        versions.push(lineage.grow(&|_| {}).unwrap().clone());
    }
    versions
}

#[test]
fn versions_two_to_four_each_add_a_mechanic_that_fires_in_play() {
    let versions = grow(1, 4);
    for pair in versions.windows(2) {
        let [parent, child] = [0, 1].map(|index| Design::read(&pair[index].source).unwrap());
        let (version, added) = (&pair[1], child.document.mechanics.len() - 1);
        let mechanic = &child.document.mechanics[added];
        assert_eq!(version.plan.add, [mechanic.name.text.as_str()]);
        assert!(
            parent
                .document
                .mechanics
                .iter()
                .all(|it| it.rules != mechanic.rules)
        );
        // Played here from the stored text, not taken from the lineage's own evidence.
        let run = Bot::Planner(Planner::HUMAN).play(Arcade::new(&child, 99), 3600, 99);
        assert!(run.game.fired(added) > 0, "{}", version.source);
        assert_eq!(version.judgement.score.gates.playability, 1.0);
        assert!(version.judgement.evidence[0].outcome >= Outcome::ChangesResults);
        assert!(version.judgement.score.signals.novelty > Some(0.0));
    }
    assert!(versions.iter().any(|it| !it.plan.recombine.is_empty()));

    let alone = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    assert_eq!(alone.install(|| grow(1, 2)), versions[..2]);
}
