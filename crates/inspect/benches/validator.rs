//! The validator's two budgets. Run by `cargo xtask bench check`.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use inspect::{Browser, Page, examine};

const GAME: &str = include_str!("../tests/games/catcher.html");
/// What models like to draw: a gradient over the whole window, and things that glow.
const SKY: &str = "const sky = pen.createLinearGradient(0, 0, 0, 740);
  sky.addColorStop(0, '#123'); sky.addColorStop(1, '#636'); pen.fillStyle = sky;";
const STARS: &str = "Object.assign(pen, { shadowColor: 'gold', shadowBlur: 12 });
  for (let star = 0; star < 30; star++) pen.fillRect((star * 97 + clock) % 1000, star * 24, 6, 6);
  pen.shadowBlur = 0;
  pen.font =";
const STATIC_BUDGET_MS: f64 = 5.0;
const BROWSER_BUDGET_MS: f64 = 5000.0;

/// Copies of the test game's script, each in a function of its own, to at least this many bytes.
fn script(bytes: usize) -> String {
    let one = GAME
        .split("script>")
        .nth(1)
        .unwrap_or_default()
        .trim_end_matches("</");
    let copy = |number| format!("function game{number}() {{{one}}}\ngame{number}();\n");
    (0..bytes.div_ceil(one.len())).map(copy).collect()
}

fn median_ms(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn report(what: &str, ms: f64, budget: f64) {
    let verdict = if ms <= budget { "met" } else { "MISSED" };
    println!("{what}: {ms:.1} ms, budget {budget} ms: {verdict}");
}

fn main() -> Result<(), Box<dyn Error>> {
    let read = |bytes| {
        let page = Page::new(&format!(
            "<canvas id=view></canvas><script>{}</script>",
            script(bytes)
        ));
        median_ms(31, || assert!(examine(&page, None).ok()))
    };
    let (usual, large) = (read(100_000), read(1_000_000));
    report("Static check of 100 KB of script", usual, STATIC_BUDGET_MS);
    println!(
        "Ten times the script takes {:.1} times as long",
        large / usual
    );

    let folder = tempfile::tempdir()?;
    let node = |text: &str| -> Result<f64, Box<dyn Error>> {
        let path = folder.path().join("game.js");
        std::fs::write(&path, text)?;
        let passes = || {
            Command::new("node")
                .arg("--check")
                .arg(&path)
                .status()
                .is_ok_and(|it| it.success())
        };
        Ok(median_ms(11, || assert!(passes(), "`node --check` failed")))
    };
    let (full, empty) = (node(&script(100_000))?, node("")?);
    println!(
        "`node --check` of the same script: {full:.1} ms, {:.1} times as long, of which {empty:.1} ms is Node starting",
        full / usual
    );

    let mut browser = Browser::launch()?;
    let painted = GAME
        .replace("480\" height=\"400", "1000\" height=\"740")
        .replace("  pen.fillStyle = \"#123\";", SKY)
        .replace("  pen.font =", STARS);
    for (what, html) in [("plain", GAME), ("richly painted", &painted)] {
        let page = Page::new(html);
        let played = median_ms(5, || {
            let verdict = examine(&page, Some(&mut browser));
            assert!(verdict.browser.is_some_and(|it| it.ok()));
        });
        let what = format!("Browser check of a {what} canvas game, with the browser reused");
        report(&what, played, BROWSER_BUDGET_MS);
    }
    Ok(())
}
