//! Settles whether one way of playing beats another, with as few paired episodes as will do.

use std::ops::Range;

use crate::{Estimate, Verdict};

/// Fewer pairs never settle a contest, since eight wins in eight are the least that luck seldom gives.
pub const FEWEST_PAIRS: u32 = 8;

/// Plays pairs in rounds that double, from [`FEWEST_PAIRS`] up to `most`. `play` gives the
/// difference in progress for each pair in a range. It stops at a verdict, or as soon as the
/// lead is too small for more pairs to confirm.
pub fn contest<E>(
    most: u32,
    mut play: impl FnMut(Range<u32>) -> Result<Vec<f32>, E>,
) -> Result<Estimate, E> {
    let mut differences = Vec::new();
    loop {
        let done = differences.len() as u32;
        let goal = (2 * done).max(FEWEST_PAIRS).min(most);
        differences.extend(play(done..goal)?);
        let so_far = Estimate::of(&differences);
        let is_hopeless = so_far.mean < so_far.error * done as f32 / goal.max(1) as f32;
        if goal == most || so_far.verdict() != Verdict::Undecided || is_hopeless {
            return Ok(so_far);
        }
    }
}
