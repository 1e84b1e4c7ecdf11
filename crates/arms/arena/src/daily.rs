//! The seed that everyone plays on one UTC date.

use rng::Dice;

const SECONDS_A_DAY: u64 = 86_400;
/// Keeps a seed short enough to type, and exact as a JSON number.
const SEEDS: u32 = 1_000_000_000;

/// The seed of the UTC date in which this many seconds since 1970 fall.
pub fn daily_seed(unix_seconds: u64) -> u64 {
    let day = Dice::new(unix_seconds / SECONDS_A_DAY);
    day.stream("daily").below(SEEDS).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 2026-12-25 00:00 UTC.
    const MIDNIGHT: u64 = 1_798_156_800;

    /// Releases must agree on a date's seed, so this one is frozen.
    #[test]
    fn a_seed_lasts_from_midnight_to_midnight() {
        let seeds = [-1, 0, 86_399, 86_400].map(|at| daily_seed(MIDNIGHT.strict_add_signed(at)));
        assert_eq!([seeds[1], seeds[2]], [777_389_172; 2]);
        assert!(seeds[0] != seeds[1] && seeds[3] != seeds[1]);
    }
}
