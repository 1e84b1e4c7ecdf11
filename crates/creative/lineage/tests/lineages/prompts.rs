//! How a prompt finds its base game, dresses it and steers it.

use arcade::{Design, WORDS};
use lineage::prompt::{PromptReading, choose_base, interpret};
use lineage::{Archive, Host};
use rules::Graph;

use crate::{BASES, BREAKER, DEFENCE, FLYER, GLASS, PLATFORMER, SHOOTER};

fn read_prompt(prompt: &str) -> PromptReading {
    interpret(prompt, None).unwrap()
}

#[test]
fn a_prompt_finds_its_base_by_name_or_description_in_either_language() {
    let archive = Archive::shipped();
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
            assert!(
                choose_base(prompt, &archive).unwrap().source == base,
                "{prompt}"
            );
        }
    }
}

#[test]
fn a_prompt_that_matches_nothing_gets_the_list_and_the_other_ways_in() {
    let archive = Archive::shipped();
    for prompt in ["chess", "", "the game of", "将棋"] {
        let refusal = choose_base(prompt, &archive).err().unwrap().to_string();
        for base in BASES.map(|it| Design::read(it).unwrap()) {
            assert!(refusal.contains(&base.document.title), "{refusal}");
        }
        assert!(refusal.contains("--model") && refusal.contains("--from"));
    }
}

#[test]
fn an_idea_dresses_its_base_and_says_what_became_of_each_word() {
    let reading = read_prompt("a blue cat dodging rain at night, with frost and taxes");
    assert_eq!(
        reading.to_string(),
        "Starting from Starhop: Cat & Rain. Chosen by: dodging. \
         Names and colours from: blue, cat, rain, night. Steering by: frost. Ignoring: taxes."
    );
    let game = &reading.design.document;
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
    let reading = read_prompt("um dragão vermelho que voa entre cometas e pérolas");
    assert_eq!(reading.design.document.title, "Mothlight: Dragão");
    let design = Design::read(&reading.design.print()).unwrap();
    assert_eq!(design.kinds[0].colour, "coral");
    assert_eq!(reading.wishes, ["cometas"]);
    assert_eq!(
        read_prompt("Plants vs. Zombies").design.document.title,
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
            let design =
                PromptReading::of(base.clone().into(), std::slice::from_ref(&word), &archive)
                    .design;
            let read = Design::read(&rules::print(&design.document, &WORDS)).unwrap();
            assert_eq!(graph(&read), graph(base), "{word}");
            read.document != base.document
        });
        assert!(dressed.filter(|&it| it).count() >= 2, "{word}");
    }
}

#[test]
fn a_prompt_leads_to_the_arena_only_if_it_opens_with_its_name_or_names_no_other_game() {
    for (prompt, title) in [
        ("odd arms", "ODD ARMS"),
        ("ODD-ARMS with a flappy dash", "ODD ARMS"),
        ("evolve oddarms", "ODD ARMS"),
        ("flappy bird with odd arms", "Mothlight"),
    ] {
        let found = interpret(prompt, None).unwrap().design;
        assert!(found.document.title.starts_with(title), "{prompt}");
    }
    assert_eq!(read_prompt("odd arms").design.host(), Host::Arena);
    assert_eq!(Host::of("<!-- A top-down arena -->"), Host::Arcade);
}
