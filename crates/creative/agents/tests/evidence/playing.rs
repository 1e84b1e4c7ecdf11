//! What play in a browser adds: whether a mechanic fires, whether it matters, and the proof.

use std::sync::Mutex;

use agents::evidence::{Claim, Evidence, Intent, rate_in_words, weigh};
use html_check::{Browser, Input, Page, Player, Playtest, Run, Verdict, playtest};
use lineage::{Answer, Outcome};

use crate::children::*;

const PLAYER: &str = include_str!("../../../html-check/tests/games/catcher-player.js");

/// Every fourth fruit is rotten, and ends the game. Holding E knocks any fruit away.
const SPOILING: Edits = &[
    (
        "function update() {",
        "function spoil() {
          for (const fruit of fruits) {
            if (fruit.y === 0 && clock % 160 === 0) fruit.rotten = true;
            if (fruit.y < 365) continue;
            if (held.KeyE) fruit.y = -9999;
            else if (fruit.rotten) lives = 0;
          }
        }
        function update() {",
    ),
    ("  catchFruit();", "  spoil(); catchFruit();"),
];

/// Starting a browser costs more than a small game's check.
static IDLE_BROWSERS: Mutex<Vec<Browser>> = Mutex::new(Vec::new());

fn with_browser<T>(work: impl FnOnce(&mut Browser) -> T) -> T {
    let idle = IDLE_BROWSERS.lock().unwrap().pop();
    let mut browser = idle.unwrap_or_else(|| Browser::launch().unwrap());
    let result = work(&mut browser);
    IDLE_BROWSERS.lock().unwrap().push(browser);
    result
}

fn played(page: &Page, script: Option<&str>, frames: u32) -> Verdict {
    let effort = Playtest {
        players: &Vec::from_iter(script.map(|it| Player::Script(it.into()))),
        ..Playtest::of_frames(frames)
    };
    let verdict = with_browser(|it| playtest(page, Some(it), &effort));
    assert!(verdict.ok() && verdict.browser.is_some());
    verdict
}

fn weighed(parent: &Verdict, child: &Verdict, claims: &[Claim]) -> Evidence {
    with_browser(|it| weigh(Some(parent), child, claims, &[], Some(it)))
}

/// The catcher's player, with one more line.
fn player_that(also: &str) -> String {
    PLAYER.replace("  const off", &format!("{also}; const off"))
}

#[test]
#[ignore = "needs Chromium"]
fn a_twist_that_passes_the_proof_earns_all_of_realization() {
    let parent = played(&Page::new(PARENT), Some(PLAYER), 0);
    let knows = player_that("pad.hold('KeyE', fruits.some((it) => it.rotten && it.y > 320))");
    let child = played(&child(SPOILING), Some(&knows), 0);
    let evidence = weighed(&parent, &child, &[claim(Intent::Add, "spoil")]);
    assert_eq!(
        evidence.mechanics[0].outcome(),
        Some(Outcome::GivesDecision),
        "{evidence:#?}"
    );
    assert_eq!(evidence.proof.unwrap().answer, Some(Answer::Press));
    assert_eq!(evidence.signals.realization, Some(1.0));
    assert!(evidence.signals.structural_change > Some(0.25));
}

#[test]
#[ignore = "needs Chromium"]
fn a_better_player_a_bonus_or_code_that_does_nothing_buys_no_proof() {
    // It starts the game, and then stands still.
    let parent = played(
        &Page::new(PARENT),
        Some("function play(pad) { pad.tap('Space'); }"),
        0,
    );
    let pulls = player_that("pad.hold('KeyE', clock % 200 < 60)");
    let weighed = |edits: Edits| {
        let child = played(&child(edits), Some(&pulls), 0);
        weighed(&parent, &child, &[claim(Intent::Add, "magnet")])
    };

    let repels = weighed(&[WORKING, &[(" * 3;", " * -3;")]].concat());
    assert_eq!(repels.mechanics[0].outcome(), Some(Outcome::ChangesResults));
    assert!(
        !repels.proof.as_ref().unwrap().knowing_matters(),
        "{repels:#?}"
    );
    assert_eq!(repels.signals.realization, Some(0.5));

    let pull = "for (const fruit of fruits) fruit.x += Math.sign(basket.x + 60 - fruit.x) * 3;";
    let bonus = weighed(&[WORKING, &[(pull, "score += 1;")]].concat());
    assert!(
        bonus.mechanics[0].to_string().contains("only pays points"),
        "{bonus:#?}"
    );
    let signals = bonus.signals;
    assert_eq!(
        [
            signals.realization,
            signals.structural_change,
            signals.novelty
        ],
        [Some(0.0); 3]
    );

    let out_of_reach = weighed(&[
        MAGNET,
        ("  steer();", "  steer(); if (score > 1e9) magnet();"),
    ]);
    let (proof, signals) = (&out_of_reach.mechanics[0], out_of_reach.signals);
    let unreached = out_of_reach.notes.last().unwrap();
    assert!(
        unreached.contains("cannot credit: 6, in magnet, update,"),
        "{unreached}"
    );
    assert_eq!((proof.ran, proof.outcome()), (Some(false), None));
    assert_eq!(
        [
            signals.realization,
            signals.structural_change,
            signals.cosmetic
        ],
        [None; 3]
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_flyers_skill_mechanic_fires_and_matters_and_its_empty_shell_earns_nothing() {
    let flaps = "function play(pad) {
        const gate = gates.find((it) => it.x + GATE_W > BIRD_X - R);
        if (mode !== 'play' || (bird.y > (gate?.y ?? 280) + 35 && bird.vy > 0)) pad.tap('Space');
    }";
    macro_rules! flyer {
        ($name:literal) => {
            &Page::new(include_str!(concat!(
                "../../../html-check/tests/games/skill/",
                $name
            )))
        };
    }
    let parent = played(flyer!("parent.html"), None, 1);
    let route = weighed(
        &parent,
        &played(flyer!("route-writing.html"), Some(flaps), 0),
        &[],
    );
    assert_eq!(
        route.mechanics[0].outcome(),
        Some(Outcome::ChangesResults),
        "{route:#?}"
    );
    assert!(route.signals.structural_change > Some(0.0));

    let emptied = weighed(
        &parent,
        &played(flyer!("emptied.html"), Some(flaps), 0),
        &[],
    );
    assert_eq!(emptied.signals.structural_change, Some(0.0), "{emptied:#?}");
    assert_eq!(emptied.score(None).reward, 0.0, "{emptied:#?}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_rate_counts_the_times_that_a_mechanic_begins_to_act() {
    let rules =
        "function tire() { if (held.KeyE) basket.width -= 0.01; if (clock === 9) lives += 99; }
        function settle() { lives = Math.max(lives, clock % 120 === 0 ? lives + 1 : 0); }
        function drift() { basket.x += 0.01; }
        function update() { tire(); settle(); drift();";
    // Ten seconds, in which E is held three times, and `settle` changes something five times.
    let mut run = Run::new(0);
    let hold = |code: &str, at| {
        [
            (at, Input::KeyDown(code.into())),
            (at + 60, Input::KeyUp(code.into())),
        ]
    };
    run.frames = 600;
    run.inputs = [
        hold("Space", 0),
        hold("KeyE", 100),
        hold("KeyE", 200),
        hold("KeyE", 300),
    ]
    .concat();
    let effort = Playtest {
        players: &[Player::Recorded(run)],
        ..Playtest::QUICK
    };
    let claims = ["tire", "settle", "drift"].map(|it| Claim {
        is_twist: false,
        ..claim(Intent::Add, it)
    });
    let evidence = with_browser(|browser| {
        let game = playtest(
            &child(&[("function update() {", rules)]),
            Some(browser),
            &effort,
        );
        weigh(None, &game, &claims, &[], Some(browser))
    });
    let rates = evidence.mechanics.iter().map(|it| it.fired_per_minute);
    assert_eq!(
        rates
            .map(|it| rate_in_words(it.unwrap()))
            .collect::<String>(),
        " Its rules fire 18 times a minute. Its rules fire 30 times a minute. Its rules act all the time."
    );
}
