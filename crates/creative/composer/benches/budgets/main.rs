//! Measures evolution against its budgets. An argument picks a part: `ticks`, `threads` or a base.
//! With `mods`, it tells how the shipped mods change play instead.

mod flyer;
mod mods;

use std::ops::ControlFlow;
use std::time::Instant;

use bench::Row;
use composer::Composer;
use lineage::progress::Event;
use lineage::{Archive, Host, NewLineage, Outcome, Pace, Version, page, run};

/// Each base's prompt, and the seconds allowed for four generations on two cores.
const LINEAGES: [(&str, f64); 7] = [
    ("flappy", 120.0),
    ("fireboy", 300.0),
    ("glass", 300.0),
    ("defence", 300.0),
    ("breakout", 300.0),
    ("shooter", 300.0),
    ("odd-arms", 600.0),
];

/// The versions, and the seconds that they took.
fn grow(prompt: &str, generations: u32, threads: usize) -> (Vec<Version>, f64) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let (archive, start) = (Archive::shipped(), Instant::now());
    let request = NewLineage {
        prompt: prompt.into(),
        source: None,
        seed: "1".into(),
        generations,
        pace: Pace::Full,
        choosing: false,
    };
    let (mut lineage, _) = request.for_composer().expect("it names a base");
    lineage.rename("bench");
    lineage.state.wishes.clear();
    pool.expect("threads can be started").install(|| {
        let (composer, watch) = (&mut Composer::new(&archive), |_, _: Event| {
            ControlFlow::Continue(())
        });
        while run::advance(&mut lineage, &archive, composer, &watch)
            .expect("nothing cancels it")
            .is_some()
        {}
    });
    (lineage.state.versions, start.elapsed().as_secs_f64())
}

fn main() {
    let only = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let wanted = |part: &str| only.as_ref().is_none_or(|it| it == part);
    let mut grown = Vec::new();
    if wanted("ticks") {
        let [ruled, coded] = flyer::ticks_a_second();
        let what = "The flyer's ticks a second, on one core";
        Row::at_least(3.0, "million", what, ruled / 1e6)
            .beside(format!("Coded directly: {:.0} million", coded / 1e6))
            .report();
    }
    if wanted("threads") {
        let [(alone, slow), (paired, quick)] = [1, 2].map(|threads| grow("flappy", 3, threads));
        assert!(alone == paired, "the number of threads changed a result");
        Row::at_least(1.7, "times", "Two threads against one", slow / quick)
            .beside(format!("One: {slow:.1} s, with the same result"))
            .report();
    }
    if only.as_deref() == Some("mods") {
        mods::report();
    }
    for (prompt, budget) in LINEAGES.into_iter().filter(|it| wanted(it.0)) {
        let (versions, seconds) = grow(prompt, 4, 2);
        assert_eq!(versions.len(), 4, "{prompt} stopped early");
        let evidence = versions
            .iter()
            .filter_map(|it| it.judgement.evidence.last());
        let decisions = evidence.filter(|it| it.outcome == Outcome::GivesDecision);
        let what = format!("Four generations of \"{prompt}\"");
        Row::at_most(budget, "s", &what, seconds)
            .beside(format!("{} of 3 gave a decision", decisions.count()))
            .report();
        grown.extend(versions);
    }
    let sizes = grown.iter().filter_map(page_size);
    if let Some(largest) = sizes.max() {
        Row::at_most(
            500.0,
            "KB",
            "The largest of their pages",
            largest as f64 / 1e3,
        )
        .report();
    }
}

/// `None` until the site has been built.
fn page_size(version: &Version) -> Option<usize> {
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../web/generated/site/studio"
    );
    let name = page::template_name(Host::of(&version.source));
    let template = std::fs::read_to_string(format!("{folder}/{name}")).ok()?;
    Some(page::write(&template, version).ok()?.len())
}
