//! For benchmarks: timing, and the rows that `cargo xtask bench` gathers into one table.

mod row;

use std::hint::black_box;
use std::time::Instant;

pub use row::Row;

/// The binary's, so that a benchmark measures what users run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The seconds that each of `runs` runs took, least first.
fn times<T>(runs: usize, mut work: impl FnMut() -> T) -> Vec<f64> {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// In seconds. Other work on the machine only ever adds time.
pub fn least<T>(runs: usize, work: impl FnMut() -> T) -> f64 {
    times(runs, work)[0]
}

/// In seconds.
pub fn median<T>(runs: usize, work: impl FnMut() -> T) -> f64 {
    times(runs, work)[runs / 2]
}
