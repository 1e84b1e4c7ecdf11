//! 95% intervals for shares and means.

use std::fmt;

const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Wilson's score interval.
    pub fn of_share(part: usize, whole: usize) -> Self {
        let n = whole.max(1) as f64;
        let value = part as f64 / n;
        let middle = value + Z * Z / (2.0 * n);
        let reach = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        Self {
            value,
            low: ((middle - reach) / scale).max(0.0),
            high: (middle + reach) / scale,
        }
    }

    /// Student's t interval.
    pub fn of_mean(values: &[f64]) -> Self {
        let n = values.len().max(1) as f64;
        let (value, freedom) = (values.iter().sum::<f64>() / n, (n - 1.0).max(1.0));
        let squares: f64 = values.iter().map(|it| (it - value) * (it - value)).sum();
        let quantile = f64::from(playtest::student_t(Z as f32, freedom as u32));
        let reach = quantile * (squares / freedom / n).sqrt();
        Self {
            value,
            low: value - reach,
            high: value + reach,
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{:.2} ({:.2} to {:.2})",
            self.value, self.low, self.high
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_intervals_are_the_textbook_ones() {
        assert_eq!(Interval::of_share(8, 10).to_string(), "0.80 (0.49 to 0.94)");
        // The standard error is 0.7071, and t is 2.776 with four degrees of freedom.
        let mean = Interval::of_mean(&[1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!(mean.to_string(), "3.00 (1.04 to 4.96)");
    }
}
