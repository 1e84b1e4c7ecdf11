//! Skill from outside: scripts, and recorded runs.

use html_check::{Episode, Page, Player, Playtest, Run, Scoreboard, playtest};

use crate::games::{CATCHER, with_browser};

const PLAYER: &str = include_str!("../games/catcher-player.js");
const FROZEN_RUN: &str = include_str!("../fixtures/run-v1.json");

#[test]
#[ignore = "needs Chromium"]
fn a_run_of_the_first_format_delivers_each_kind_of_input_on_its_frame() {
    let run = Run::read(FROZEN_RUN).unwrap();
    assert_eq!(run.to_json(), FROZEN_RUN.trim());
    let page = Page::new(include_str!("../games/every-input.html"));
    let replayed = with_browser(|it| it.replay(&page, &run)).unwrap();
    // The page's own count of frames is 1 when it has loaded.
    assert_eq!(
        replayed.faults[0].message,
        "console.error: 743 | 800 | 2:a/65 | 3:a/65 again | 4:KeyA | 5:drag 0 | 6:drag 1 | \
         7:CANVAS 30,40 | 8:75 | 11:finger 160"
    );
}

#[test]
fn a_run_that_cannot_be_played_is_refused_by_its_cause() {
    for (from, to, cause) in [
        ("\"run\":1", "\"run\":2", "format 2"),
        ("\"frames\":30", "\"frames\":999999", "over an hour"),
        ("\"frames\":30", "\"frames\":20", "after its last frame"),
        ("[800,600]", "[0,600]", "window"),
        ("key_up", "kick", "unknown variant `kick`"),
    ] {
        let error = Run::read(&FROZEN_RUN.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_pages_own_player_gets_far_and_one_that_cheats_or_throws_gains_nothing() {
    let page = format!("{CATCHER}<script type=\"text/oddforge-player\">{PLAYER}</script>");
    let given = [
        "function play(pad) { score = 999; }",
        "function play(pad) {\n  pad.tap('space');\n}",
    ];
    let effort = Playtest {
        players: &given.map(|it| Player::Script(it.into())),
        ..Playtest::QUICK
    };
    let verdict = with_browser(|it| playtest(&Page::new(&page), Some(it), &effort));
    assert!(verdict.ok() && !verdict.page().html().contains("pad"));
    let report = verdict.browser.unwrap();
    let scores = report.reach.unwrap().player_scores;
    assert!(
        scores[0] > Some(40.0) && scores[1..] == [None, None],
        "{scores:?}"
    );
    let notes: Vec<_> = report
        .findings
        .iter()
        .map(|it| it.message.as_str())
        .collect();
    assert!(
        matches!(notes[..], [note] if note.contains("\"space\" is not a key's code") && note.ends_with("line 2.")),
        "{notes:?}"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_script_can_play_from_the_shapes_and_texts_alone() {
    let script = r#"function play(pad) {
        if (pad.texts.some((it) => it.includes("start"))) return pad.click(0.5, 0.5), pad.tap("Space");
        const basket = pad.shapes.find((it) => it.width === 0.25);
        const fruit = pad.shapes.find((it) => it.width < 0.1);
        pad.hold("ArrowLeft", fruit?.x < basket?.x - 0.04);
        pad.hold("ArrowRight", fruit?.x > basket?.x + 0.04);
    }"#;
    let (page, frames) = (Page::new(CATCHER), 900);
    let episode = Episode {
        frames,
        ..Episode::default()
    };
    let recorded = with_browser(|it| it.record(&page, script, &episode)).unwrap();
    assert_eq!(recorded.error, None);
    let replayed = with_browser(|it| it.replay(&page, &recorded.run)).unwrap();
    let score = Some("score".into());
    assert!(
        replayed.progress(&Scoreboard {
            score,
            ..Scoreboard::default()
        }) > 16.0
    );
}
