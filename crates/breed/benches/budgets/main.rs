//! Measures evolution against its budgets. An argument picks a part: `ticks`, `threads`, or a base.

mod flyer;

use std::time::Instant;

use breed::{Archive, Lineage, Outcome, Steering, Version};

const TICKS_BUDGET: f64 = 3e6;
const THREADS_BUDGET: f64 = 1.7;
/// Each base's prompt, and the seconds allowed for four generations on two cores.
const LINEAGES: [(&str, f64); 6] = [
    ("flappy", 60.0),
    ("fireboy", 180.0),
    ("glass", 180.0),
    ("defence", 180.0),
    ("breakout", 180.0),
    ("shooter", 180.0),
];

fn verdict(within: bool) -> &'static str {
    if within { "met" } else { "MISSED" }
}

/// The versions, and the seconds that they took.
fn grow(prompt: &str, generations: usize, threads: usize) -> (Vec<Version>, f64) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let (archive, start) = (Archive::shipped(), Instant::now());
    let base = Steering::for_prompt(prompt, &archive).expect("it names a base");
    let versions = pool.expect("threads can be started").install(|| {
        let mut lineage = Lineage::begin("bench", base.design, 1, archive, Vec::new());
        let mut versions = vec![lineage.latest().clone()];
        versions.extend((1..generations).map_while(|_| lineage.grow(&|_| {}).cloned()));
        versions
    });
    (versions, start.elapsed().as_secs_f64())
}

fn main() {
    let only = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let wanted = |part: &str| only.as_ref().is_none_or(|it| it == part);
    if wanted("ticks") {
        let [ruled, coded] = flyer::ticks_a_second();
        println!(
            "The flyer: {:.1} million ticks a second, 1/{:.0} of one coded directly. Budget 3, {}",
            ruled / 1e6,
            coded / ruled,
            verdict(ruled >= TICKS_BUDGET)
        );
    }
    if wanted("threads") {
        let [(alone, slow), (paired, quick)] = [1, 2].map(|threads| grow("flappy", 3, threads));
        assert!(alone == paired, "the number of threads changed a result");
        let gain = slow / quick;
        println!(
            "Two threads: {gain:.2} times one, with the same result. Budget {THREADS_BUDGET}, {}",
            verdict(gain >= THREADS_BUDGET)
        );
    }
    for (prompt, budget) in LINEAGES.into_iter().filter(|it| wanted(it.0)) {
        let (versions, seconds) = grow(prompt, 4, 2);
        let evidence = versions
            .iter()
            .filter_map(|it| it.judgement.evidence.last());
        let decisions = evidence.filter(|it| it.outcome == Outcome::GivesDecision);
        println!(
            "{prompt}: {} versions, {} new mechanics with a decision, {seconds:.0} s. Budget {budget} s, {}",
            versions.len(),
            decisions.count(),
            verdict(seconds <= budget && versions.len() == 4)
        );
    }
}
