//! Whole games on the engine: the flyer, a stroke puzzle, and the verbs behind other genres.

use arcade::{Arcade, Design, Input};
use playtest::{Bot, Game, Lab, Planner, Status};
use rng::Dice;

const FLYER: &str = include_str!("../../../../content/games/flyer.rules");
const POUR: &str = include_str!("games/pour.rules");
const HUMAN: Bot = Bot::Planner(Planner::HUMAN);

fn start(source: &str, seed: u64) -> Arcade {
    Arcade::new(&Design::read(source).unwrap(), seed)
}

fn sketch(body: &str) -> Arcade {
    start(
        &format!("rules 1 for arcade\ngame \"Sketch\"\n{body}\nend"),
        1,
    )
}

fn run(game: &mut Arcade, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| game.step(input));
}

fn places(game: &Arcade, kind: u8) -> Vec<[f32; 2]> {
    let bodies = game.bodies().filter(|it| it.kind == kind);
    bodies.map(|it| it.position.round().to_array()).collect()
}

#[test]
fn the_flyer_rewards_skill_and_is_not_endless_for_a_person() {
    let design = Design::read(FLYER).unwrap();
    let start = |seed| Arcade::new(&design, seed);
    let lab = Lab {
        start: &start,
        player: Planner::HUMAN,
        dice: Dice::new(1),
        ticks: 7200,
        seeds: 8,
    };
    let episodes = lab.episodes(HUMAN);
    let skill = lab.skill(&episodes);
    assert!(
        skill.planner.mean > 30.0 && skill.baseline.1.mean < 2.0,
        "{skill:?}"
    );
    assert!(episodes.iter().any(|it| it.game.lives() < 3.0), "{skill:?}");
}

#[test]
fn an_untouched_moth_loses_its_three_lives_on_the_same_course() {
    let mut game = start(FLYER, 5);
    let course = places(&game, 1);
    // 307 units to fall at 1500 a second squared take 0.64 s.
    run(&mut game, Input::default(), 38);
    assert_eq!((game.lives(), places(&game, 1)), (2.0, course));
    run(&mut game, Input::default(), 76);
    assert_eq!((game.status(), game.score()), (Status::Lost, 0.0));
}

#[test]
fn a_seed_and_its_inputs_decide_the_digest() {
    let episode = HUMAN.play(start(FLYER, 7), 900, 1);
    let replayed = |seed| {
        let mut game = start(FLYER, seed).watched();
        episode.inputs.iter().for_each(|&input| game.step(input));
        game.digest()
    };
    assert_eq!(replayed(7), episode.game.digest());
    assert_ne!(replayed(8), episode.game.digest());
}

#[test]
fn the_same_planner_solves_a_stroke_puzzle_that_idling_loses() {
    assert_eq!(
        Bot::Idle.play(start(POUR, 1), 600, 1).game.status(),
        Status::Lost
    );
    let wins =
        (0..4).filter(|&seed| HUMAN.play(start(POUR, 1), 600, seed).game.status() == Status::Won);
    assert!(wins.count() >= 3);
}

#[test]
fn a_parked_body_and_a_replay_ghost_reach_the_next_attempt() {
    let mut game = sketch(
        "size 400 400\ngravity 900\nlives 2\ncontrols steer
         kind hero is avatar\nweight 1\nbounces 0\nkind ground is wall\nsolid
         kind statue is ally\nkind ghost is ally
         level \"One\"\ntile \"#\" is ground\nrow \"....\"\nrow \"####\"\nplace hero at 50 90
         mechanic walk\non tick do set hero.vx to steer_x * 60
         mechanic relay\non start do record hero, spawn ghost at hero, replay new
         on switch do spawn statue at hero, keep new, lose",
    );
    run(
        &mut game,
        Input {
            steer: [127, 0],
            ..Input::default()
        },
        60,
    );
    run(
        &mut game,
        Input {
            switch: true,
            ..Input::default()
        },
        31,
    );
    assert_eq!(
        [0, 2, 3].map(|kind| places(&game, kind)[0]),
        [[50.0, 90.0], [110.0, 90.0], [79.0, 90.0]]
    );
}

#[test]
fn a_stroke_stores_drops_and_releases_them_under_turned_gravity() {
    let vessel = "mechanic vessel\non touch drop line do store drop in line
        on press do turn gravity by -90, each line: release line\nend";
    let mut game = start(&POUR.replace("\nend", &format!("\n{vessel}")), 1);
    for x in [60, 120] {
        game.step(Input {
            pointer: Some([x, 100]),
            ..Input::default()
        });
    }
    run(&mut game, Input::default(), 260);
    assert!(places(&game, 1).is_empty());
    run(
        &mut game,
        Input {
            main: true,
            ..Input::default()
        },
        10,
    );
    let drops = places(&game, 1);
    // Of the twenty, the two let out onto the stroke itself are caught again.
    assert!(
        drops.len() == 18 && drops.iter().all(|[x, y]| *x > 100.0 && *y == 100.0),
        "{drops:?}"
    );
}

#[test]
fn a_wall_that_blocks_friendly_shots_stores_their_energy() {
    let mut game = sketch(
        "controls point\nkind sprout is ally\nkind pea is shot\nmoves 300 0
         kind prism is wall\nbox 20 40\nkind beam is shot\nkind slug is hazard
         level \"Lane\"\nplace sprout at 20 100\nplace slug at 300 100
         mechanic lane\non every 0.5 do spawn pea at sprout\non point do place prism x pointer_x y pointer_y
         on touch beam slug do convert slug into sprout, swap beam with sprout, attach beam to slug
         mechanic refract\non touch pea prism do remove pea, add 1 to prism.charge
         on touch pea prism if prism.charge >= 3 do spawn beam at prism, push new toward slug by 600",
    );
    game.step(Input {
        pointer: Some([120, 100]),
        ..Input::default()
    });
    run(&mut game, Input::default(), 100);
    assert_eq!(places(&game, 4).len(), 1);
    run(&mut game, Input::default(), 30);
    assert_eq!((places(&game, 4).len(), places(&game, 0).len()), (0, 2));
}

#[test]
fn unbounded_spawning_stops_at_the_cap() {
    let mut game = sketch(
        "kind mite is hazard\nmechanic swarm\non start do place mite x 9 y 9
         on spawn mite do spawn mite at mite, spawn mite at mite",
    );
    run(&mut game, Input::default(), 5);
    assert_eq!(game.bodies().count(), 400);
}

/// `web/tests/evolve/engine.test.ts` plays the same file with the same inputs in WebAssembly, and
/// expects the same digest.
#[test]
fn a_run_has_the_digest_that_webassembly_must_match() {
    let source = include_str!("games/portable.rules");
    let mut game = start(source, 2026);
    for tick in 0..1200i16 {
        let pointer = (tick % 100 < 20).then_some([tick % 100 * 15, 200 + tick / 4]);
        game.step(Input {
            main: tick % 33 == 0,
            pointer,
            ..Input::default()
        });
    }
    assert!(game.machine().firings().iter().all(|&count| count > 0));
    assert!(
        source.contains(&format!("# digest {}", game.digest())),
        "{}",
        game.digest()
    );
}

#[test]
fn a_box_pressed_against_a_wall_of_tiles_falls_past_every_seam() {
    let rows = "row \"..#\"\n".repeat(8);
    let mut game = sketch(&format!(
        "size 100 400\ngrid 30 30\ngravity 200\nkind hero is avatar\nbox 16 24\nweight 1\nbounces 0
         kind stone is wall\nsolid\nlevel \"Shaft\"\ntile \"#\" is stone\n{rows}row \"###\"
         place hero at 30 20\nmechanic lean\non tick do set hero.vx to 300"
    ));
    run(&mut game, Input::default(), 120);
    assert_eq!(places(&game, 0), [[52.0, 228.0]]);
}

#[test]
fn a_tool_needs_its_price_and_a_free_plot_and_a_tap_on_a_thing_builds_nothing() {
    let mut game = sketch(
        "controls point\ngrid 60 60\nplots 60 300\nink 100\ntool hut costs 40\nkind hut is ally
         kind coin is pickup\nlevel \"Field\"\nplace coin at 200 200
         mechanic thrift\non poke coin do remove coin, add 5 to ink",
    );
    for pointer in [
        [70, 70],
        [110, 110],
        [70, 10],
        [210, 205],
        [10, 290],
        [300, 100],
    ] {
        let pointer = Some(pointer);
        game.step(Input {
            pointer,
            ..Input::default()
        });
        game.step(Input::default());
    }
    assert_eq!(
        (places(&game, 0), game.ink()),
        (vec![[90.0, 90.0], [30.0, 270.0]], 25.0)
    );
}

#[test]
fn a_thing_is_defeated_once_and_a_hurt_lets_play_go_on_until_the_last_life() {
    let mut game = sketch(
        "lives 2\nkind crab is hazard\nhealth 3\nlevel \"Sand\"\nplace crab at 50 50
         mechanic fight\non every 1 do hit crab by 2, hit crab by 2, hit crab by 2, hurt
         on defeat crab do add 1 to score",
    );
    run(&mut game, Input::default(), 61);
    assert_eq!(
        (game.score(), game.lives(), game.bodies().count()),
        (1.0, 1.0, 0)
    );
    run(&mut game, Input::default(), 60);
    assert_eq!(game.status(), Status::Lost);
}

#[test]
fn a_lost_attempt_at_a_puzzle_costs_its_points_and_no_life() {
    let mut game = sketch(
        "puzzle\nlevel \"One\"\nlevel \"Two\"
         mechanic m\non every 1 do add 1 to score\non press do win\non switch do lose",
    );
    for (main, switch, score) in [(true, false, 1.0), (false, true, 1.0)] {
        run(&mut game, Input::default(), 70);
        game.step(Input {
            main,
            switch,
            ..Input::default()
        });
        assert_eq!((game.score(), game.lives(), game.level()), (score, 1.0, 1));
    }
}

#[test]
fn a_solution_reads_in_any_case_and_a_damaged_one_says_what_to_do() {
    let read = |steps: &str| {
        Design::read(&format!(
            "rules 1 for arcade\ngame \"G\"\nlevel \"L\"\nsolution \"{steps}\"\nend"
        ))
    };
    let inputs: Vec<_> = read("2 1MX-127p3,4").unwrap().solution(0).collect();
    let held = Input {
        main: true,
        switch: false,
        steer: [-127, 0],
        pointer: Some([3, 4]),
    };
    assert_eq!(inputs, [Input::default(), Input::default(), held]);
    for steps in ["m", "1x999", "1é", "1p3", "-1", "1m2", "18001"] {
        let error = read(steps).unwrap_err();
        assert!(
            error.at.line == 4 && error.to_string().contains("Delete"),
            "{steps}: {error}"
        );
    }
}
