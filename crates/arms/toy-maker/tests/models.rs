//! A recipe's models, as the game relies on them.

use toy_maker::{Assembly, draft_pieces, finished_pieces, simple_pieces, simplify, triangles};
use toy_recipe::{Kind, Recipe, from_words};
use toys::kit::Joint;

#[test]
fn each_form_moves_as_a_built_in_hero_does_and_the_finished_one_meets_its_budget() {
    use Joint::*;
    let recipe = from_words(Kind::Hero, "a grumpy walrus chef").recipe;
    let (finished, simple) = (
        finished_pieces(&recipe, &simplify),
        simple_pieces(&recipe, &simplify),
    );
    assert!((20_000..=24_000).contains(&triangles(&finished)));
    assert!(triangles(&simple) < 8_000);
    for pieces in [finished, simple, draft_pieces(&recipe)] {
        let joints: Vec<_> = pieces.iter().map(|piece| piece.joint).collect();
        assert_eq!(
            joints,
            [
                None,
                Some(ArmLeft),
                Some(ArmRight),
                Some(FootLeft),
                Some(FootRight)
            ]
        );
    }
}

#[test]
fn no_toy_takes_more_draw_calls_than_a_built_in_one() {
    for (kind, most) in [(Kind::Hero, 8), (Kind::Monster, 8), (Kind::Weapon, 3)] {
        for seed in 0..100 {
            let parts = Assembly::of(&Recipe::random(kind, seed)).toy().parts;
            let batches = parts
                .iter()
                .map(|part| (part.joint.map(|it| it.0), part.material));
            assert!(
                batches.collect::<std::collections::BTreeSet<_>>().len() <= most,
                "{kind:?} {seed}"
            );
        }
    }
}
