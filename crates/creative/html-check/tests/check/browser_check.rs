//! The browser check: which games it passes, and which faults it finds.

use html_check::{Check, Page, PlayChecks, Report, Verdict};

use crate::games::{CATCHER, edited, faults, folder, line_of, play, said, with_browser};

fn report(page: &Page) -> Report {
    play(page).browser.unwrap()
}

#[track_caller]
fn assert_works(page: &Page) {
    assert_passed(play(page));
}

#[track_caller]
fn assert_passed(verdict: Verdict) {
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
#[ignore = "needs Chromium"]
fn a_working_game_passes_every_check_and_is_pictured() {
    let report = report(&Page::new(CATCHER));
    assert_eq!(report.findings, []);
    let all = PlayChecks {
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
        (all, 1.0, Some(1.0))
    );
    let names: Vec<_> = report.screenshots.iter().map(|it| &it.name).collect();
    assert_eq!(names, ["start", "play", "end"]);
    assert!(report.screenshots[0].png.starts_with(b"\x89PNG"));
    assert_ne!(report.screenshots[0].png, report.screenshots[1].png);
}

#[test]
#[ignore = "needs Chromium"]
fn an_exception_after_the_start_is_given_with_its_line() {
    let report = report(&edited(
        "clock++;",
        "if (clock++ === 90) setTimeout(() => bonus++);",
    ));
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
#[ignore = "needs Chromium"]
fn a_blank_canvas_is_caught_beside_a_heading_that_shows() {
    let blank = edited(
        "pen.fillStyle = \"#fc6\";",
        "document.querySelector('h1').textContent = basket.x;",
    );
    let report = report(&blank.revised(&format!(
        "{}<h1>Catcher</h1>",
        blank.html().replace("\nloop();", "onload = loop;")
    )));
    assert_eq!(faults(&report.findings), [(Check::Paint, None)]);
    assert_eq!(report.playability(), Some(0.0));
}

#[test]
#[ignore = "needs Chromium"]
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
    let report = report(&Page::new(restless));
    assert_eq!(faults(&report.findings), [(Check::Input, None)]);
    assert_eq!((report.runtime(), report.playability()), (0.75, Some(0.0)));
}

#[test]
#[ignore = "needs Chromium"]
fn controls_that_are_dead_behind_a_working_start_are_caught() {
    let page = edited("held[event.code] = true;", "held[event.kode] = true;");
    let report = report(&page.revised(&page.html().replace("lives--;", "")));
    assert_eq!(faults(&report.findings), [(Check::Input, None)]);
    assert!(report.checks.starts && !report.checks.steers);
}

#[test]
#[ignore = "needs Chromium"]
fn a_start_screen_that_only_lights_up_is_caught() {
    let page = edited(
        "&& screen !== \"play\") begin();",
        "&& screen === \"menu\") begin();",
    );
    let lit = page.html().replace(
        "\nloop();",
        "onmousemove = (event) => { canvas.title = event.x; }; loop();",
    );
    let report = report(&page.revised(&lit));
    assert_eq!(faults(&report.findings), [(Check::Start, None)]);
    assert!(report.findings[0].message.contains("Press Space to start"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_that_is_over_at_once_is_not_playable() {
    let page = edited("  lives = 5;", "  lives = 0; basket.x++;");
    let report = report(&page);
    assert!(!report.checks.lasts);
    assert_eq!(report.playability(), Some(0.0));
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_that_the_first_key_loses_for_good_is_not_called_blank() {
    let snake = r#"<canvas width=400 height=400></canvas><script>
        const pen = document.querySelector("canvas").getContext("2d");
        let x = 0, isDead = false;
        // It first draws after the first key has come.
        setInterval(() => {
          pen.clearRect(0, 0, 400, 400);
          if (!isDead) pen.fillRect(x, 0, 20, 20);
        }, 200);
        onkeydown = ({ code }) => { isDead ||= code === "Space"; x += 20; };</script>"#;
    let report = report(&Page::new(snake));
    assert_eq!((report.ok(), report.playability()), (true, None));
    assert!(
        report.findings[0]
            .message
            .contains("first input ended the game")
    );
}

#[test]
#[ignore = "needs Chromium"]
fn an_endless_loop_is_stopped_at_its_line_and_the_browser_goes_on() {
    let pages = [
        edited("clock++;", "while (clock >= 0) clock = 1;"),
        Page::new("<h1 onclick='debugger; this.textContent++' style='height: 90vh'>0</h1>"),
    ];
    let [hung, next] =
        with_browser(|browser| pages.map(|page| html_check::examine(&page, Some(browser))));
    let hung = hung.browser.unwrap();
    assert_eq!(faults(&hung.findings), [(Check::Hang, line_of("clock++"))]);
    assert_eq!((hung.runtime(), hung.playability()), (0.0, Some(0.0)));
    assert_passed(next);
}

#[test]
#[ignore = "needs Chromium"]
#[cfg(target_os = "linux")]
fn a_page_that_eats_memory_is_stopped() {
    let glutton = "<script>onclick = () => {}; const kept = [];
        setInterval(() => kept.push(new Uint8Array(2e7).fill(1)), 16);</script>";
    let report = report(&Page::new(glutton));
    assert_eq!(report.findings[0].check, Check::Memory);
}

#[test]
#[ignore = "needs Chromium"]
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
#[ignore = "needs Chromium"]
fn a_game_that_alerts_and_reloads_and_has_its_button_on_the_canvas_works() {
    let html = CATCHER
        .replace("screen = \"over\";", "{ alert('Game over'); location.reload(); }")
        .replace("  lives = 5;", "  lives = 1;")
        .replace("\"Press Space to start\", 150, 200", "\"Play\", 420, 390")
        .replace("if (event.code === \"Space\" && screen !== \"play\") begin();", "")
        .replace("\nloop();", "canvas.onclick = (at) => { if (at.offsetX > 415 && at.offsetX < 460 && at.offsetY > 375) begin(); }; loop();");
    assert_works(&Page::new(&html));
}

#[test]
#[ignore = "needs Chromium"]
fn a_countdown_that_is_never_started_is_caught_beside_a_loop_that_never_ran() {
    let puzzle = r#"<canvas width=600 height=400></canvas><script>
        const pen = document.querySelector("canvas").getContext("2d");
        let moves = 0, seconds = 99;
        function draw() { pen.clearRect(0, 0, 600, 400); pen.fillText(`${moves} ${seconds}`, 9, 20); }
        function countDown() { setInterval(() => { seconds--; draw(); }, 1000); }
        onkeydown = () => { if (++moves === 999) setInterval(draw, 99); draw(); };
        draw();</script>"#;
    let report = report(&Page::new(puzzle));
    assert_eq!(faults(&report.findings), [(Check::Loop, Some(5))]);
    assert_works(&Page::new(&puzzle.replace("=== 999", "=== 1")));
}

#[test]
#[ignore = "needs Chromium"]
fn only_a_fill_that_hides_everything_drops_what_was_drawn() {
    let veiled = r##"<script>
        const probe = document.createElement("canvas").getContext("2d");
        const fade = probe.createLinearGradient(0, 0, 9, 9);
        fade.addColorStop(0, "rgb(0 0 0 / 10%)"); fade.addColorStop(1, "#000");
        const veils = [
          { fillStyle: "#0001" }, { fillStyle: "rgba(0, 0, 0, 0.1)" }, { fillStyle: fade },
          { globalAlpha: 0.1 }, { globalCompositeOperation: "lighter" }, { filter: "opacity(0.1)" },
        ];
        setInterval(() => {
          const veil = veils.pop();
          if (!veil) return;
          if (veils.length === 0) console.error("all were tried");
          probe.reset(); probe.fillStyle = "red"; probe.fillRect(0, 0, 9, 9); probe.fillStyle = "#000";
          Object.assign(probe, veil).fillRect(0, 0, 300, 150);
          if (probe.getImageData(0, 0, 1, 1).data[0] < 99) console.error(JSON.stringify(veil));
        }, 20);</script><canvas"##;
    assert_eq!(said(&edited("<canvas", veiled)), ["all were tried"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_webgl_game_too_heavy_to_draw_whole_is_judged_and_still_pictured_whole() {
    let heavy = r#"<canvas width=640 height=480></canvas><script>
        const gl = document.querySelector("canvas").getContext("webgl"), program = gl.createProgram();
        for (const [kind, text] of [
          [gl.VERTEX_SHADER, "attribute vec4 at; void main() { gl_Position = at; }"],
          [gl.FRAGMENT_SHADER, `precision highp float; uniform float red; void main() {
            float wave = gl_FragCoord.x;
            for (int i = 0; i < 150; i++) wave = sin(wave) + 1.;
            gl_FragColor = vec4(red, step(321., gl_FragCoord.x), step(9., wave), 1); }`],
        ]) {
          const shader = gl.createShader(kind);
          gl.shaderSource(shader, text); gl.compileShader(shader); gl.attachShader(program, shader);
        }
        gl.linkProgram(program); gl.useProgram(program);
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
        gl.enableVertexAttribArray(0); gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
        let red = 0;
        onkeydown = () => { red += 0.04; };
        (function frame() {
          gl.uniform1f(gl.getUniformLocation(program, "red"), red);
          gl.drawArrays(gl.TRIANGLES, 0, 3);
          requestAnimationFrame(frame);
        })();</script>"#;
    let report = report(&Page::new(heavy));
    assert_eq!(report.findings, []);
    let end = std::io::Cursor::new(&report.screenshots[2].png);
    let mut picture = png::Decoder::new(end).read_info().unwrap();
    let bytes = picture.info().bytes_per_pixel();
    let mut red = |skipped, x: usize| {
        (0..skipped).for_each(|_| drop(picture.next_row()));
        picture.next_row().unwrap().unwrap().data()[x * bytes]
    };
    let (corner, middle) = (red(20, 20), red(220, 320));
    assert!(corner > 0 && corner == middle, "{corner} {middle}");
}
