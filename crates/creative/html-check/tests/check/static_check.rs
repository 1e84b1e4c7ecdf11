//! The static check: which faults it finds, and on which lines.

use html_check::{Check, Finding, Page};

use crate::games::{CATCHER, edited, faults, folder, line_of};

fn read(page: &Page) -> Vec<Finding> {
    html_check::examine(page, None).text.findings
}

fn script(code: &str) -> Vec<Finding> {
    read(&Page::new(&format!(
        "<canvas></canvas><script>{code}</script>"
    )))
}

#[test]
fn a_working_game_has_no_findings() {
    assert_eq!(read(&Page::new(CATCHER)), []);
    assert_eq!(
        read(&Page::new(
            &CATCHER.replace('\n', "\r\n").replace("script>", "SCRIPT>")
        )),
        []
    );
}

#[test]
fn each_fault_is_found_on_its_line() {
    for (from, to, check, place) in [
        ("clock++;", "clock+++;", Check::Syntax, "clock++"),
        (
            "let clock = 0;",
            "let score = 0;",
            Check::Syntax,
            "let clock",
        ),
        (
            "const SPEED = 5;",
            "import 'data:,';",
            Check::Syntax,
            "const SPEED",
        ),
        ("</script>", "", Check::Syntax, "<script>"),
        ("id=\"view\"", "onclick=\"go(\"", Check::Syntax, "<canvas"),
        (
            "\nloop();",
            "\n// loop();",
            Check::Loop,
            "requestAnimationFrame",
        ),
        (
            "\nloop();",
            "\nif (false) loop();",
            Check::Loop,
            "requestAnimationFrame",
        ),
        (
            "\nloop();",
            "\ndraw(); function go() { loop(); }",
            Check::Loop,
            "requestAnimationFrame",
        ),
        (
            "\nloop();",
            "\nsetTimeout(draw, 9); log('a loop here');",
            Check::Loop,
            "requestAnimationFrame",
        ),
        (
            "canvas.getContext(\"2d\")",
            "canvas",
            Check::Context,
            "<canvas",
        ),
        ("\"2d\"", "\"2D\"", Check::Context, "getContext"),
        (
            "addEventListener(\"key",
            "addEventListener(\"resize",
            Check::Input,
            "<canvas",
        ),
        (
            "<title>",
            "<script src=main.js></script><title>",
            Check::File,
            "<title>",
        ),
        (
            "<title>",
            "<script src=//cdn.invalid/a.js></script><title>",
            Check::Library,
            "<title>",
        ),
        (
            "<title>",
            "<img src=../ship.png><title>",
            Check::File,
            "<title>",
        ),
    ] {
        let findings = read(&edited(from, to));
        assert_eq!(
            faults(&findings),
            [(check, line_of(place))],
            "{to}: {findings:#?}"
        );
        assert!(!findings[0].hint.is_empty());
    }
    assert_eq!(
        faults(&read(&Page::new("<canvas></canvas>"))),
        [(Check::Code, Some(1))]
    );
}

#[test]
fn a_finding_reads_as_one_line_for_a_repair() {
    assert_eq!(
        read(&edited("\nloop();", ""))[0].to_string(),
        "game.html:71: The game loop is never started: `loop` is never called. \
         Hint: Call it once when the page loads, or from the start button."
    );
}

#[test]
fn every_usual_way_to_start_a_loop_is_seen() {
    for start in [
        "window.onload = loop;",
        "addEventListener('load', () => loop());",
        "const game = { go() { loop(); } }; game.go();",
        "const scenes = { a() { loop(); } }; scenes[location.hash]();",
        "class Game { constructor() { this.#go(); } #go() { loop(); } } new Game();",
        "(function boot() { loop(); })();",
        "document.body.innerHTML += `<button onclick=\"loop()\">Go</button>`;",
        "</script><button onclick=loop()>Go</button><script>",
        "</script><script type=module>window['loop']();",
    ] {
        assert_eq!(read(&edited("\nloop();", start)), [], "{start}");
    }
}

#[test]
fn what_cannot_be_seen_is_a_note() {
    let notes = |findings: Vec<Finding>| -> Vec<_> {
        findings
            .iter()
            .map(|it| (it.check, it.is_fault()))
            .collect()
    };
    assert_eq!(notes(script("eval(atob('MQ=='))")), [(Check::Code, false)]);
    let turn_based = "const pen = c.getContext`2d`; onclick = () => pen.fillRect(0, 0, 9, 9);";
    assert_eq!(notes(script(turn_based)), [(Check::Loop, false)]);
    let elements =
        Page::new("<p onclick='this.textContent++'>0</p><script type=text/plain>{</script>");
    assert_eq!(notes(read(&elements)), [(Check::Context, false)]);
    let font = edited(
        "<title>",
        "<link rel=stylesheet href=https://fonts.invalid/a><title>",
    );
    assert_eq!(notes(read(&font)), [(Check::File, false)]);
}

#[test]
fn modules_are_followed_through_the_folder() {
    let (_root, page) = folder(&[
        (
            "index.html",
            r#"<script type=importmap>{"imports": {"kit/": "./lib/"}}</script>
               <script type=module src="src/main.js?v=1"></script>"#,
        ),
        (
            "src/main.js",
            "import 'kit/a.js';\nimport 'three';\nexport * from './gone.js';",
        ),
        ("lib/a.js", "import '../src/main.js'; import './b.js';"),
        ("lib/b.js", "\u{FEFF}// São\r\nlet = = 1;"),
    ]);
    let findings = read(&page);
    let places: Vec<_> = findings
        .iter()
        .map(|it| (it.check, it.file.as_deref().unwrap(), it.line.unwrap()))
        .collect();
    assert_eq!(
        places,
        [
            (Check::Syntax, "lib/b.js", 2),
            (Check::File, "src/main.js", 2),
            (Check::File, "src/main.js", 3)
        ]
    );
}

#[test]
fn no_kind_of_nesting_overflows_the_stack() {
    let nestings = [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("({a:", "})"),
        ("!", ""),
        ("a=", ""),
        ("a+", ""),
        ("a=>", ""),
        ("a?b:", ""),
        ("if(a)", ""),
        ("new ", ""),
        ("`${", "}`"),
        ("f(", ")"),
        ("a.", ""),
        // The quote in the pattern hides the brackets from a count that skips strings.
        ("[/'/,", "]"),
    ];
    for (open, close) in nestings {
        let nested =
            |depth: usize| script(&format!("{}a{}", open.repeat(depth), close.repeat(depth)));
        let is_refused = |findings: Vec<Finding>| {
            findings
                .iter()
                .any(|it| it.message.contains("nested more than"))
        };
        assert!(is_refused(nested(30_000)), "{open}");
        assert!(
            !is_refused(nested(45)) && !is_refused(nested(1000)),
            "{open}"
        );
    }
    for hidden in ["(", "[", "{"] {
        let unclosed = script(&format!("/'/;{}", hidden.repeat(30_000)));
        assert_eq!(faults(&unclosed), [(Check::Syntax, Some(1))]);
    }
    assert!(!script(&format!("/{}a{}/", "(".repeat(4000), ")".repeat(4000))).is_empty());
    assert_eq!(
        read(&edited(
            "<canvas",
            &format!("{}<canvas", "<div>".repeat(100_000))
        )),
        []
    );
}

#[test]
fn a_game_cut_short_anywhere_is_a_fault() {
    for (end, _) in CATCHER
        .char_indices()
        .step_by(7)
        .filter(|(end, _)| *end < CATCHER.len() - 2)
    {
        assert!(
            !html_check::examine(&Page::new(&CATCHER[..end]), None).ok(),
            "{end}"
        );
    }
}
