//! A fingerprint of simulation state, for comparing runs across builds and platforms.

use glam::Vec2;
use xxhash_rust::xxh64::Xxh64;

/// XXH64 over values in little-endian order. It offers no way to add a `usize`.
#[derive(Clone, Default)]
pub struct Digest(Xxh64);

impl Digest {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(bytes);
        self
    }

    pub fn count(&mut self, value: impl Into<u64>) -> &mut Self {
        self.bytes(&value.into().to_le_bytes())
    }

    pub fn number(&mut self, value: f32) -> &mut Self {
        // `min` and `max` may return either zero, by platform. Adding zero makes both positive.
        self.bytes(&(value + 0.0).to_le_bytes())
    }

    pub fn point(&mut self, value: Vec2) -> &mut Self {
        self.number(value.x).number(value.y)
    }

    /// Sixteen hexadecimal digits.
    pub fn hex(&self) -> String {
        format!("{:016x}", self.0.digest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_digests_to_the_published_xxh64_value() {
        assert_eq!(Digest::default().hex(), "ef46db3751d8e999");
    }

    #[test]
    fn both_zeros_are_one_number() {
        let of = |value| Digest::default().number(value).hex();
        assert_eq!(of(0.0), of(-0.0));
        assert_ne!(of(0.0), of(f32::MIN_POSITIVE));
    }
}
