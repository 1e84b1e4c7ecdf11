//! The search: how far it gets with no help, and what it says when it gets nowhere.

use html_check::{Check, Page, Playtest, Report, Severity, playtest};

use crate::games::{CATCHER, faults, with_browser};

const FLYER: &str = include_str!("../games/skill/parent.html");

fn searched(html: &str, frames: u32) -> Report {
    let effort = Playtest::of_frames(frames);
    let verdict = with_browser(|it| playtest(&Page::new(html), Some(it), &effort));
    assert_eq!((verdict.text.ok(), verdict.unchecked), (true, None));
    verdict.browser.unwrap()
}

/// The catcher, which starts only from a click within this rectangle of its canvas.
fn starting_at(button: &str, drawing: &str) -> String {
    let click = format!(
        "canvas.onclick = ({{ offsetX: x, offsetY: y }}) => {{ if ({button}) begin(); }}; loop();"
    );
    let title = format!("{{ pen.fillText('Start', 20, 30); {drawing} return; }}");
    (CATCHER.replace("event.code === \"Space\" &&", "false &&"))
        .replace(
            "return pen.fillText(\"Press Space to start\", 150, 200);",
            &title,
        )
        .replace("\nloop();", &click)
}

#[test]
#[ignore = "needs Chromium"]
fn an_error_on_the_first_point_of_a_flyer_is_found_and_its_replay_shows_it() {
    let html = include_str!("../games/skill/throws-on-first-point.html");
    let report = searched(html, 100_000);
    assert_eq!(faults(&report.findings), [(Check::Error, Some(92))]);
    assert_eq!(report.screenshots[3].name, "fault");
    let replay = report.findings[0].replay.as_ref().unwrap();
    let [whole, all_but_the_last_frame] = [replay.frames, replay.frames - 1]
        .map(|it| with_browser(|browser| browser.replay(&Page::new(html), &replay.until(it))));
    assert_eq!(
        whole.unwrap().faults[0].message,
        "ReferenceError: pointsPerGate is not defined"
    );
    assert_eq!(all_but_the_last_frame.unwrap().faults, []);
}

#[test]
#[ignore = "needs Chromium"]
fn an_error_behind_story_pages_is_found_in_the_same_way_each_time() {
    let [first, second] = [(); 2].map(|()| searched(include_str!("../games/story.html"), 30_000));
    assert_eq!(
        first.findings[0].message,
        "ReferenceError: spawnLamps is not defined"
    );
    assert_eq!(
        (first.findings, first.reach),
        (second.findings, second.reach)
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_flyer_whose_gaps_are_narrower_than_its_bird_is_gated_and_says_what_never_ran() {
    let narrow = FLYER.replace("Math.max(125, 170 - score * 1.5)", "20");
    let report = searched(
        &narrow
            .replace("score += 1;", "score += 1; cheer();")
            .replace("function press", "function cheer() {}\nfunction press"),
        25_000,
    );
    assert_eq!((report.ok(), report.playability()), (true, Some(0.0)));
    assert!(report.findings[0].message.starts_with("Nobody advanced"));
    let reach = report.reach.unwrap();
    assert_eq!(
        (reach.score, reach.not_reached),
        (Some(0.0), vec!["cheer (line 97)".into()])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_start_button_that_is_only_a_small_picture_is_found() {
    let drawing = "pen.beginPath(); pen.lineTo(440, 60); pen.lineTo(450, 66); pen.lineTo(440, 72); pen.fill();";
    let html = starting_at("x > 440 && x < 450 && y > 60 && y < 72", drawing);
    let report = searched(&html, 40_000);
    assert_eq!((report.playability(), report.findings), (Some(1.0), vec![]));
    assert!(report.reach.unwrap().score > Some(0.0));
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_that_is_steered_by_form_controls_passes() {
    let lander = r#"<link rel=stylesheet href=gone.css><canvas width=300 height=200></canvas><select><option>off<option>burn</select><script>
        const pen = document.querySelector("canvas").getContext("2d");
        let height = 0;
        // The check must not depend on these names, nor mind a style sheet that is not there.
        var Text = {}, scrollY = "far"; class Map {} class Set {} const Event = 0;
        setInterval(() => {
          if (document.querySelector("select").value === "burn") height++;
          pen.clearRect(0, 0, 300, 200);
          pen.fillText(`Score ${height}`, 9, 20);
        }, 50);</script>"#;
    let report = searched(lander, 10_000);
    assert_eq!((report.playability(), report.ok()), (Some(1.0), true));
}

#[test]
#[ignore = "needs Chromium"]
fn a_way_in_that_is_not_found_is_a_note_and_leaves_playability_unknown() {
    let report = searched(&starting_at("x === 3 && y === 397", ""), 5_000);
    let told: Vec<_> = report
        .findings
        .iter()
        .map(|it| (it.severity, it.check))
        .collect();
    assert_eq!(told, [(Severity::Note, Check::Start)]);
    assert_eq!((report.runtime(), report.playability()), (1.0, None));
}
