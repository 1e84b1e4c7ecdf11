//! The browser layer.

use inspect::{Check, Page, Play, Report};

use crate::games::{CATCHER, edited, faults, folder, line_of, play};

fn report(page: &Page) -> Option<Report> {
    play(page)?.browser
}

#[track_caller]
fn assert_works(page: &Page) {
    let Some(verdict) = play(page) else { return };
    assert!(
        verdict.ok(),
        "{:#?}",
        verdict.findings().collect::<Vec<_>>()
    );
    let report = verdict.browser.unwrap();
    assert!(
        report.findings.is_empty() && report.checks.steers,
        "{:#?}",
        report.findings
    );
}

#[test]
fn a_working_game_passes_every_check_and_is_pictured() {
    let Some(report) = report(&Page::new(CATCHER)) else {
        return;
    };
    assert_eq!(report.findings, []);
    let all = Play {
        loads: true,
        clean: true,
        paints: true,
        reacts: true,
        starts: true,
        steers: true,
        lasts: true,
        advances: true,
    };
    assert_eq!(
        (report.checks, report.runtime(), report.playability()),
        (all, 1.0, 1.0)
    );
    let names: Vec<_> = report.screenshots.iter().map(|it| it.name).collect();
    assert_eq!(names, ["start", "play", "end"]);
    assert!(report.screenshots[0].png.starts_with(b"\x89PNG"));
    assert_ne!(report.screenshots[0].png, report.screenshots[1].png);
}

#[test]
fn an_exception_after_the_start_is_given_with_its_line() {
    let Some(report) = report(&edited(
        "clock++;",
        "if (clock++ === 90) setTimeout(() => bonus++);",
    )) else {
        return;
    };
    assert_eq!(
        faults(&report.findings),
        [(Check::Error, line_of("clock++"))]
    );
    assert_eq!(
        report.findings[0].message,
        "ReferenceError: bonus is not defined"
    );
    assert_eq!(report.runtime(), 0.75);
}

#[test]
fn a_blank_canvas_is_caught_beside_a_heading_that_shows() {
    let blank = edited(
        "pen.fillStyle = \"#fc6\";",
        "document.querySelector('h1').textContent = basket.x;",
    );
    let Some(report) = report(&blank.revised(&format!(
        "{}<h1>Catcher</h1>",
        blank.html().replace("\nloop();", "onload = loop;")
    ))) else {
        return;
    };
    assert_eq!(faults(&report.findings), [(Check::Paint, None)]);
    assert_eq!(report.playability(), 0.0);
}

#[test]
fn dead_input_is_caught_however_much_moves_by_itself() {
    let restless = r#"<style>@keyframes a { to { left: 99px } } p { position: absolute; left: 0; animation: a 1s infinite }
        button:hover { color: red }</style><p>a</p><button>b</button><canvas></canvas><script>
        const pen = document.querySelector("canvas").getContext("2d"), keys = {};
        onkeydown = (event) => { keys[event.key] = true; };
        setInterval(() => {
          pen.clearRect(0, 0, 300, 150);
          const values = [Math.random(), new Date().getTime(), performance.now(), document.querySelector("p").offsetLeft];
          values.forEach((it, row) => pen.fillText(it, 9, 20 + row * 20));
          if (keys.Left) pen.fillRect(0, 0, 50, 50);
        }, 30);</script>"#;
    let Some(report) = report(&Page::new(restless)) else {
        return;
    };
    assert_eq!(faults(&report.findings), [(Check::Input, None)]);
    assert_eq!((report.runtime(), report.playability()), (0.75, 0.0));
}

#[test]
fn controls_that_are_dead_behind_a_working_start_are_caught() {
    let page = edited("held[event.code] = true;", "held[event.kode] = true;");
    let Some(report) = report(&page.revised(&page.html().replace("lives--;", ""))) else {
        return;
    };
    assert_eq!(faults(&report.findings), [(Check::Input, None)]);
    assert!(report.checks.starts && !report.checks.steers);
}

#[test]
fn a_start_screen_that_only_lights_up_is_caught() {
    let page = edited(
        "&& screen !== \"play\") begin();",
        "&& screen === \"menu\") begin();",
    );
    let lit = page.html().replace(
        "\nloop();",
        "onmousemove = (event) => { canvas.title = event.x; }; loop();",
    );
    let Some(report) = report(&page.revised(&lit)) else {
        return;
    };
    assert_eq!(faults(&report.findings), [(Check::Start, None)]);
    assert!(report.findings[0].message.contains("Press Space to start"));
}

#[test]
fn a_game_that_is_over_at_once_is_not_playable() {
    let page = edited("  lives = 5;", "  lives = 0; basket.x++;");
    let Some(report) = report(&page) else { return };
    assert!(!report.checks.lasts);
    assert_eq!(report.playability(), 0.0);
}

#[test]
fn an_endless_loop_is_stopped_at_its_line_and_the_browser_goes_on() {
    let Some(hung) = report(&edited("clock++;", "while (clock >= 0) clock = 1;")) else {
        return;
    };
    assert_eq!(faults(&hung.findings), [(Check::Hang, line_of("clock++"))]);
    assert_eq!((hung.runtime(), hung.playability()), (0.0, 0.0));
    assert_works(&Page::new(
        "<h1 onclick='debugger; this.textContent++' style='height: 90vh'>0</h1>",
    ));
}

#[test]
#[cfg(target_os = "linux")]
fn a_page_that_eats_memory_is_stopped() {
    let glutton = "<script>onclick = () => {}; const kept = [];
        setInterval(() => kept.push(new Uint8Array(2e7).fill(1)), 16);</script>";
    let Some(report) = report(&Page::new(glutton)) else {
        return;
    };
    assert_eq!(report.findings[0].check, Check::Memory);
}

#[test]
fn a_touch_only_webgl_game_of_modules_and_files_works() {
    let (_root, page) = folder(&[
        ("index.html", "<canvas width=700 height=500></canvas><script type=module src=js/main.js></script>"),
        ("level.json", "{\"size\": 40}"),
        ("js/level.js", "export const level = await (await fetch('level.json')).json();"),
        (
            "js/main.js",
            "import { level } from './level.js';
             const gl = document.querySelector('canvas').getContext('webgl');
             let x = 0;
             addEventListener('touchstart', () => { x += 20; });
             (function frame() {
               gl.disable(gl.SCISSOR_TEST); gl.clearColor(0, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT);
               gl.enable(gl.SCISSOR_TEST); gl.scissor(x, 0, level.size, level.size);
               gl.clearColor(1, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT);
               requestAnimationFrame(frame);
             })();",
        ),
    ]);
    assert_works(&page);
}

#[test]
fn a_game_that_alerts_and_reloads_and_has_its_button_on_the_canvas_works() {
    let html = CATCHER
        .replace("screen = \"over\";", "{ alert('Game over'); location.reload(); }")
        .replace("  lives = 5;", "  lives = 1;")
        .replace("\"Press Space to start\", 150, 200", "\"Play\", 420, 390")
        .replace("if (event.code === \"Space\" && screen !== \"play\") begin();", "")
        .replace("\nloop();", "canvas.onclick = (at) => { if (at.offsetX > 415 && at.offsetX < 460 && at.offsetY > 375) begin(); }; loop();");
    assert_works(&Page::new(&html));
}
