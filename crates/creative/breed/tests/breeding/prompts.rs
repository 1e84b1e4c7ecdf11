//! How a prompt finds its base game, dresses it and steers it.

use arcade::{Design, WORDS};
use breed::{Archive, Steering, choose_base};
use rules::Graph;

use crate::{BASES, BREAKER, DEFENCE, FLYER, GLASS, PLATFORMER, SHOOTER};

fn steered(prompt: &str) -> Steering {
    Steering::for_prompt(prompt, &Archive::shipped()).unwrap()
}

#[test]
fn a_prompt_finds_its_base_by_name_or_description_in_either_language() {
    for (base, prompts) in [
        (
            FLYER,
            "Flappy Bird|FLAPPY-BIRD!|um pássaro que voa|um pa\u{301}ssaro|birds|a cat|flapping|gliding|hovering",
        ),
        (
            PLATFORMER,
            "Fireboy and Watergirl|fogo e água|two friends jumping|Cinder and Dew",
        ),
        (
            GLASS,
            "Happy Glass|desenhar linhas para encher o copo|pour water into a cup",
        ),
        (
            DEFENCE,
            "Plants vs. Zombies|plantas contra zumbis|defend the garden|pearls",
        ),
        (
            BREAKER,
            "Breakout|quebrar tijolos com uma bola|smashing bricks",
        ),
        (
            SHOOTER,
            "space invaders|um jogo de nave|a cat dodging rain|um gato desviando da chuva",
        ),
    ] {
        for prompt in prompts.split('|') {
            assert!(choose_base(prompt).unwrap().source == base, "{prompt}");
        }
    }
}

#[test]
fn a_prompt_that_matches_nothing_gets_the_list_and_the_other_ways_in() {
    for prompt in ["chess", "", "the game of", "将棋"] {
        let refusal = choose_base(prompt).err().unwrap().to_string();
        for base in BASES.map(|it| Design::read(it).unwrap()) {
            assert!(refusal.contains(&base.document.title), "{refusal}");
        }
        assert!(refusal.contains("--model") && refusal.contains("--from"));
    }
}

#[test]
fn an_idea_dresses_its_base_and_says_what_became_of_each_word() {
    let steering = steered("a blue cat dodging rain at night, with frost and taxes");
    assert_eq!(
        steering.to_string(),
        "Starting from Starhop: Cat & Rain. Chosen by: dodging. \
         Names and colours from: blue, cat, rain, night. Steering by: frost. Ignoring: taxes."
    );
    let game = &steering.design.document;
    let source = rules::print(game, &WORDS);
    for line in [
        "kind cat is avatar\n  look cat sky",
        "kind big_raindrop is",
        "sky night",
    ] {
        assert!(source.contains(line), "{source}");
    }
    let hint = rules::describe(game, game.mechanic("shooting").unwrap(), &WORDS);
    assert_eq!(hint, "Shoot a raindrop to score.");
}

#[test]
fn portuguese_words_steer_too_and_only_toward_what_fits() {
    let steering = steered("um dragão vermelho que voa entre cometas e pérolas");
    assert_eq!(steering.design.document.title, "Mothlight: Dragão");
    assert_eq!(steering.design.kinds[0].colour, "coral");
    assert_eq!(steering.wishes, ["cometas"]);
    assert_eq!(
        steered("Plants vs. Zombies").design.document.title,
        "Reef Watch"
    );
}

#[test]
fn every_costume_can_be_worn_and_changes_no_rule() {
    let table = include_str!("../../../../../content/evolve/costumes.txt");
    let lines = table.lines().filter(|it| !it.starts_with('#'));
    let words = lines.map(|it| it.rsplit(' ').next().unwrap().to_owned());
    let (archive, bases) = (
        Archive::shipped(),
        BASES.map(|it| Design::read(it).unwrap()),
    );
    let graph = |game: &Design| Graph::of(&game.document, &WORDS, |_| true);
    for word in words {
        let dressed = bases.iter().map(|base| {
            let design = Steering::of(base.clone(), std::slice::from_ref(&word), &archive).design;
            let read = Design::read(&rules::print(&design.document, &WORDS)).unwrap();
            assert_eq!(graph(&read), graph(base), "{word}");
            read.document != base.document
        });
        assert!(dressed.filter(|&it| it).count() >= 2, "{word}");
    }
}
