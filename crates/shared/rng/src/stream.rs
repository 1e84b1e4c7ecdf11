//! A random stream that can be split into named, independent children.

use std::ops::{Range, RangeInclusive};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use xxhash_rust::xxh64::xxh64;

/// A PCG32 (XSH RR 64/32) stream.
///
/// The sampling methods are written here because stored seeds and replays depend on their exact
/// results, which `rand` does not promise to keep between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    seed: u64,
    generator: Pcg32,
}

/// The stream selector of PCG's reference demo, so that a test can compare our output with the
/// demo's published output.
const SEQUENCE: u64 = 54;

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            generator: Pcg32::new(seed, SEQUENCE),
        }
    }

    /// The child stream with this name. It does not depend on how many numbers this stream has
    /// given.
    pub fn stream(&self, name: &str) -> Self {
        Self::new(xxh64(name.as_bytes(), self.seed))
    }

    /// The child stream with this number, as for an entity or a turn. Like
    /// [`stream`](Self::stream), it does not depend on how many numbers this stream has given.
    pub fn nth(&self, index: u64) -> Self {
        // 0xFF is in no UTF-8 text, so a numbered child is never also a named one.
        let mut key = [0xFF; 9];
        key[1..].copy_from_slice(&index.to_le_bytes());
        Self::new(xxh64(&key, self.seed))
    }

    pub fn next_u32(&mut self) -> u32 {
        self.generator.next_u32()
    }

    pub fn next_u64(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// Uniform in `0..bound`, biased by at most `bound / 2^32`. A bound of 0 gives 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// Uniform over a range that includes both ends. An empty range gives its start.
    pub fn between(&mut self, range: RangeInclusive<u32>) -> u32 {
        let (low, high) = range.into_inner();
        let span = u64::from(high.saturating_sub(low)) + 1;
        low + ((u64::from(self.next_u32()) * span) >> 32) as u32
    }

    /// Uniform in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Picks in proportion to `weight`. `None` when no weight is positive.
    pub fn pick_weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> f32,
    ) -> Option<&'a T> {
        let candidates = || {
            items
                .iter()
                .map(|item| (item, weight(item)))
                .filter(|c| c.1 > 0.0)
        };
        let mut left = self.unit() * candidates().map(|(_, share)| share).sum::<f32>();
        let mut chosen = None;
        for (item, share) in candidates() {
            chosen = Some(item);
            left -= share;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_pcg32_output() {
        let mut dice = Dice::new(42);
        assert_eq!(
            [(); 3].map(|()| dice.next_u32()),
            [0xa15c02b7, 0x7b47f409, 0xba1d3330]
        );
    }

    #[test]
    fn children_ignore_how_much_of_the_parent_was_used() {
        let fresh = Dice::new(7);
        let mut used = fresh.clone();
        used.next_u64();
        assert_eq!(fresh.stream("land"), used.stream("land"));
        assert_eq!(fresh.nth(3), used.nth(3));
        assert_ne!(fresh.stream("land"), fresh.stream("people"));
        assert_ne!(fresh.nth(3), fresh.nth(4));
    }

    #[test]
    fn between_reaches_both_ends_evenly() {
        let mut dice = Dice::new(1);
        let mut counts = [0; 7];
        for _ in 0..6000 {
            counts[dice.between(1..=6) as usize] += 1;
        }
        assert_eq!(counts[0], 0);
        assert!(
            counts[1..].iter().all(|count| (900..1100).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn weighted_picks_follow_their_weights_and_skip_zero() {
        let mut dice = Dice::new(2);
        let mut counts = [0; 4];
        for _ in 0..4000 {
            counts[*dice.pick_weighted(&[0, 1, 3], |&n| n as f32).unwrap()] += 1;
        }
        assert_eq!(counts[0], 0);
        assert!((900..1100).contains(&counts[1]), "{counts:?}");
        assert_eq!(dice.pick_weighted(&[1, 2], |_| 0.0), None);
    }

    #[test]
    fn shuffling_reaches_every_order() {
        let mut dice = Dice::new(3);
        let orders: std::collections::BTreeSet<_> = (0..100)
            .map(|_| {
                let mut items = [1, 2, 3];
                dice.shuffle(&mut items);
                items
            })
            .collect();
        assert_eq!(orders.len(), 6);
    }
}
