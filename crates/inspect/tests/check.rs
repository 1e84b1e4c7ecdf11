//! A small working game passes, and each way of breaking it is caught.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::time::Duration;

use inspect::{Browser, BrowserError, Report};

/// A square that jitters at random and by the clock, and moves right on Space.
const GAME: &str = r#"<!doctype html><canvas></canvas><script>
const pen = document.querySelector("canvas").getContext("2d");
let x = Number(localStorage.x ?? 0);
addEventListener("keydown", (event) => { if (event.code === "Space") localStorage.x = x += 40; });
function loop() {
  pen.clearRect(0, 0, 300, 150);
  pen.fillRect(x + Math.random() * 20, Date.now() % 100, 30, 30);
  requestAnimationFrame(loop);
}
loop();
</script>"#;

fn browser() -> Option<Browser> {
    match Browser::launch() {
        Err(why @ (BrowserError::Missing | BrowserError::Unsupported)) => {
            eprintln!("skipped: {why}");
            None
        }
        browser => Some(browser.unwrap()),
    }
}

fn edited(from: &str, to: &str) -> String {
    assert!(GAME.contains(from));
    GAME.replace(from, to)
}

#[test]
fn each_fault_fails_its_own_check() {
    let Some(mut browser) = browser() else { return };
    let mut check = |html: &str| browser.check(html).unwrap();
    let sound = Report {
        loads: true,
        paints: true,
        reacts: true,
        errors: vec![],
    };
    assert_eq!(check(GAME), sound);
    assert_eq!(sound.share(), 1.0);
    assert_eq!(check(&edited("loop();", "alert('Ready?'); loop();")), sound);

    let deaf = check(&edited("keydown", "nothing"));
    assert_eq!(
        deaf,
        Report {
            reacts: false,
            ..sound.clone()
        }
    );
    assert_eq!(deaf.findings(), ["Keys and clicks change nothing."]);
    assert_eq!(deaf.share(), 0.75);

    assert!(!check(&edited("pen.fillRect", "pen.clearRect")).paints);
    let late = check(&edited(
        "function loop() {",
        "function loop() { if (x > 50) lives--;",
    ));
    assert_eq!(late.errors, ["ReferenceError: lives is not defined"]);

    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let image = format!(
        "<img src='http://{}/a.png'><canvas>",
        server.local_addr().unwrap()
    );
    assert!(check(&edited("<canvas>", &image)).errors[0].contains("Failed to load"));
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn an_endless_loop_is_stopped_and_the_browser_goes_on() {
    let Some(browser) = browser() else { return };
    let mut browser = browser.with_patience(Duration::from_secs(6));
    let hung = browser.check(&edited("x += 40;", "0; for (;;);")).unwrap();
    assert_eq!(hung.findings(), ["The page hung, and was stopped."]);
    assert_eq!(hung.share(), 0.0);
    let mut browser = browser.with_patience(Duration::from_secs(60));
    assert_eq!(browser.check(GAME).unwrap().share(), 1.0);
}
