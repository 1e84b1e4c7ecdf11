//! Games that load libraries and modules: checked as they are, and made into one file.

use html_check::code::Code;
use html_check::{Check, Finding, Page, examine};

use crate::games::{faults, folder, play, said};
use crate::registry::{ENGINE, Registry, integrity};

const GAME: &str = include_str!("../games/cdn-game.html");
const ADDRESS: &str = "https://cdn.jsdelivr.net/npm/phaser@3.90.0/dist/phaser.min.js";

fn loading(address: &str) -> Page {
    Page::new(&GAME.replace(ADDRESS, address))
}

fn read(page: &Page) -> Vec<Finding> {
    examine(page, None).faults().cloned().collect()
}

#[test]
fn each_cdns_address_is_served_from_one_download_and_then_offline() {
    let registry = Registry::start();
    let pages = [
        ADDRESS,
        "https://cdn.jsdelivr.net/npm/phaser",
        "https://unpkg.com/phaser@3/dist/phaser.js",
        "//cdnjs.cloudflare.com/ajax/libs/phaser/3.90.0/phaser.min.js",
    ]
    .map(loading);
    for page in &pages {
        assert_eq!(read(&registry.online(page.clone())), []);
    }
    let requests = registry.requests.lock().unwrap().clone();
    let downloads: Vec<_> = requests.iter().filter(|it| it.ends_with("tgz")).collect();
    assert_eq!(downloads, ["/phaser-3.90.0.tgz"]);

    let unseen_range = loading("https://unpkg.com/phaser@^3.1/dist/phaser.js");
    assert_eq!(read(&registry.offline(unseen_range)), []);
    for page in pages {
        assert_eq!(read(&registry.offline(page.clone())), []);
        assert_eq!(read(&registry.online(page)), []);
    }
    assert_eq!(*registry.requests.lock().unwrap(), requests);
}

#[test]
fn a_library_that_cannot_be_had_is_the_only_finding() {
    let registry = Registry::start();
    let online = |address| registry.online(loading(address));
    for (page, cause) in [
        (
            registry.offline(Page::new(GAME)),
            "without phaser@3.90.0: it is not in the cache",
        ),
        (
            online("https://unpkg.com/phaser@3.80.0"),
            "does not match the package's hash",
        ),
        (
            registry.offline(loading("https://unpkg.com/phaser@3.80.0")),
            "not in the cache",
        ),
        (online("https://unpkg.com/phaser@9"), "no such version"),
        (online("https://unpkg.com/fazer"), "no such package"),
        // Unlike the other two, unpkg minifies nothing.
        (
            online("https://unpkg.com/phaser/dist/phaser.min.js"),
            "3.90.0 has no file dist/phaser.min.js",
        ),
        (
            online("https://engine.invalid/phaser.js"),
            "not an npm package's address",
        ),
    ] {
        let findings = examine(&page, None).text.findings;
        assert_eq!(
            (faults(&findings), findings.len()),
            (vec![(Check::Library, Some(2))], 1)
        );
        assert!(findings[0].message.contains(cause), "{}", findings[0]);
    }
}

#[test]
fn a_game_cannot_have_the_registry_asked_for_packages_without_end() {
    let registry = Registry::start();
    let styles = (0..60).map(|it| format!("<link rel=stylesheet href=//unpkg.com/a{it}@1.0.0>"));
    let page = registry.online(Page::new(&styles.collect::<String>()));
    page.with_libraries_inside().unwrap();
    assert_eq!(registry.requests.lock().unwrap().len(), 50);
}

#[test]
fn a_wrong_hash_in_a_tag_is_the_games_fault() {
    let registry = Registry::start();
    let hashed = |bytes: &[u8]| {
        let address = "https://unpkg.com/phaser@3.90.0/dist/phaser.js";
        let page = loading(&format!("{address}\" integrity=\"{}", integrity(bytes)));
        faults(&read(&registry.online(page)))
    };
    assert_eq!(hashed(ENGINE.as_bytes()), []);
    assert_eq!(hashed(b"other"), [(Check::File, Some(2))]);
}

#[test]
fn a_librarys_code_is_not_the_games_and_what_it_calls_is_live() {
    let script = "function draw() { move(); }\nfunction move() {}\nfunction unused() {}";
    let library = format!("/*{}*/ not JavaScript", " ".repeat(20_000));
    let html = format!("<script src=lib/p5.min.js></script><script>{script}</script>");
    let (_root, page) = folder(&[("index.html", &html), ("lib/p5.min.js", &library)]);
    for page in [Page::new(&page.bundled()), page] {
        assert_eq!(read(&page), []);
        let code = Code::read(&page);
        assert!(code.is_whole() && code.sources().eq([script]));
        let live = code.nodes().filter(|it| it.is_live());
        assert!(live.filter_map(|it| it.name()).eq(["draw", "move"]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_on_a_cdns_library_is_played_with_it() {
    let registry = Registry::start();
    let unjudged = play(&registry.offline(Page::new(GAME)));
    assert!(unjudged.browser.is_none() && unjudged.findings().count() == 1);

    // The hash is that of a minified file, which only the CDN has.
    let tag = format!(
        "{}\" crossorigin integrity=\"{}",
        ADDRESS.replace("https", "http"),
        integrity(b"")
    );
    let verdict = play(&registry.online(loading(&tag)));
    assert_eq!(faults(verdict.findings()), []);
    assert!(verdict.browser.unwrap().checks.reacts);
}

#[test]
#[ignore = "needs Chromium"]
fn an_error_inside_a_library_is_placed_at_the_games_call() {
    let html = "<script src=phaser.js></script>\n<script>\nPhaser.fail();</script>";
    let engine = format!("{ENGINE}{}", " ".repeat(20_000));
    let (_root, page) = folder(&[("index.html", html), ("phaser.js", &engine)]);
    let verdict = play(&page);
    let error = verdict
        .findings()
        .find(|it| it.check == Check::Error)
        .unwrap();
    assert_eq!(
        (error.file.as_deref(), error.line),
        (Some("index.html"), Some(3))
    );
}

#[test]
#[ignore = "needs Chromium"]
fn modules_load_from_a_cdn_and_from_inside_the_page() {
    let registry = Registry::start();
    let page = Page::new(
        r#"<script type=importmap>{"imports": {"kit": "https://unpkg.com/phaser@4",
            "extras/": "https://esm.run/phaser@3/extras/"}}</script>
        <script src="https://cdn.jsdelivr.net/npm/phaser"></script>
        <script type=module>import { version } from "kit"; import { sum } from "extras/sum.js";
        import * as old from "https://cdn.jsdelivr.net/npm/phaser@3/+esm";
        console.error(version, old.version, sum, typeof Phaser); setTimeout(() => {}, 1e6);</script>"#,
    );
    let page = registry.online(page);
    let expected = ["4.0.0 3.90.0 3 object"];
    assert_eq!(said(&page), expected);
    assert_eq!(
        said(&Page::new(&page.with_libraries_inside().unwrap())),
        expected
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_bundle_of_modules_does_what_its_folder_does() {
    let main = "import tick, { count as ticks } from './parts/all.js'
        import * as all from './parts/all.js';
        import level from './level.json' with { type: 'json' };
        import { engine } from 'engine';
        const count = 'main', { name = 0 } = { name: 'kept' };
        function shadowed() { const count_2 = 0; return ticks + count_2; }
        tick(); all.clock.tick();
        const art = await (await fetch(`art/${level.art}.svg`)).text();
        console.error(JSON.stringify({ count, name }), shadowed(), all.count, art, engine, all.title)";
    let (_root, page) = folder(&[
        (
            "index.html",
            r#"<script type=importmap>{"imports": {"engine": "./node_modules/engine/a.js"}}</script>
            <title>Page</title><script type=module src="main.js"></script>
            <script>setTimeout(() => {}, 1e6)</script>"#,
        ),
        ("main.js", main),
        (
            "parts/all.js",
            "export * from './clock.js'; export * as clock from './clock.js';
            import { tick } from './clock.js'; export default (() => tick())\nexport const title = document.title",
        ),
        (
            "parts/clock.js",
            "import './all.js'; export let count = 0; const document = 1, name = 2;
            export function tick() { ({ count } = { count: count + document }); }",
        ),
        ("level.json", r#"{"art": "moon"}"#),
        ("art/moon.svg", "<svg/>"),
        ("node_modules/engine/a.js", "export * from './b.js';"),
        ("node_modules/engine/b.js", "export const engine = 'on';"),
    ]);
    let (bundle, expected) = (
        page.bundled(),
        [r#"{"count":"main","name":"kept"} 2 2 <svg/> on Page"#],
    );
    assert_eq!(said(&page), expected);
    assert_eq!(said(&Page::new(&bundle)), expected, "{bundle}");
    assert!(bundle.contains("function shadowed()") && !bundle.contains("engine = 'on'"));
}
