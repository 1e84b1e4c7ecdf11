//! The shipped content, and how a prompt finds it.

use arcade::{Design, WORDS};
use dice::Dice;
use evolve::{Archive, Effort, Trial, choose_base};

use crate::FLYER;

#[test]
fn every_rule_of_every_shipped_mechanic_fires_in_a_playable_flyer() {
    let archive = Archive::shipped();
    assert!(archive.entries().len() >= 12);
    for entry in archive.entries() {
        let mut game = rules::parse(FLYER, &WORDS).unwrap();
        game.adopt(entry.fragment.clone(), &WORDS);
        let effort = Effort {
            episodes: 6,
            ticks: 2400,
            pairs: 0,
        };
        let trial = Trial::run(Design::new(game).unwrap(), &Dice::new(1), effort);
        let fired = trial.fired(entry.name());
        assert!(
            !fired.is_empty() && !fired.contains(&false),
            "{}: {fired:?}",
            entry.name()
        );
        assert!(
            trial.playability() >= 0.6,
            "{}: {:?}",
            entry.name(),
            trial.skill
        );
    }
}

#[test]
fn a_prompt_finds_its_base_in_either_language_or_lists_the_games() {
    for prompt in ["flappy bird", "FLAPPY-BIRD!", "um pássaro que voa", "birds"] {
        assert_eq!(choose_base(prompt).unwrap().source, FLYER, "{prompt}");
    }
    assert_eq!(choose_base("a bird with comets").unwrap().rest, ["comets"]);
    let refusal = choose_base("chess").err().unwrap().to_string();
    assert!(refusal.contains("Mothlight"), "{refusal}");
}
