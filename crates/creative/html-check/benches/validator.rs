//! The validator's budgets. Run by `cargo xtask bench check`.

#![allow(clippy::disallowed_methods, reason = "it writes only scratch files")]

use std::error::Error;
use std::process::Command;

use bench::{Row, median};
use html_check::{Browser, Page, Playtest, examine, playtest};

const GAME: &str = include_str!("../tests/games/catcher.html");
const FLYER: &str = include_str!("../tests/games/skill/route-writing.html");
/// What models like to draw: a gradient over the whole window, and things that glow.
const SKY: &str = "const sky = pen.createLinearGradient(0, 0, 0, 740);
  sky.addColorStop(0, '#123'); sky.addColorStop(1, '#636'); pen.fillStyle = sky;";
const STARS: &str = "Object.assign(pen, { shadowColor: 'gold', shadowBlur: 12 });
  for (let star = 0; star < 30; star++) pen.fillRect((star * 97 + clock) % 1000, star * 24, 6, 6);
  pen.shadowBlur = 0;
  pen.font =";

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

fn main() -> Result<(), Box<dyn Error>> {
    let read = |bytes| {
        let page = Page::new(&format!(
            "<canvas id=view></canvas><script>{}</script>",
            script(bytes)
        ));
        1000.0 * median(31, || assert!(examine(&page, None).ok()))
    };
    let (usual, large) = (read(100_000), read(1_000_000));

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
        Ok(1000.0 * median(11, || assert!(passes(), "`node --check` failed")))
    };
    let (full, empty) = (node(&script(100_000))?, node("")?);
    Row::at_most(5.0, "ms", "The static check of 100 KB of script", usual)
        .beside(format!(
            "`node --check`: {full:.0} ms, of which {empty:.0} is Node starting. \
             Ten times the script: {:.1} times",
            large / usual
        ))
        .report();

    let mut browser = Browser::launch()?;
    let painted = GAME
        .replace("480\" height=\"400", "1000\" height=\"740")
        .replace("  pen.fillStyle = \"#123\";", SKY)
        .replace("  pen.font =", STARS);
    for (what, html) in [("plain", GAME), ("richly painted", &painted)] {
        let page = Page::new(html);
        let played = median(5, || {
            let verdict = examine(&page, Some(&mut browser));
            assert!(verdict.browser.is_some_and(|it| it.ok()));
        });
        let what = format!("The quick check of a {what} canvas game");
        Row::at_most(5.0, "s", &what, played).report();
    }
    for (what, html) in [("richly painted catcher", &*painted), ("flyer", FLYER)] {
        let before = browser.processor_time()?;
        let verdict = playtest(&Page::new(html), Some(&mut browser), &Playtest::FULL);
        let spent = (browser.processor_time()? - before).as_secs_f64();
        let reach = verdict
            .browser
            .and_then(|it| it.reach)
            .ok_or("it was not played")?;
        let what = format!("Chromium's processor time for the whole check of a {what}");
        Row::at_most(30.0, "s", &what, spent)
            .beside(reach.to_string())
            .report();
    }
    Ok(())
}
