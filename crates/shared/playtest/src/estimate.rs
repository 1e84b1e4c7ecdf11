//! Means with their uncertainty, and the rule for calling a difference real.

/// A sample's mean and standard error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub mean: f32,
    pub error: f32,
    pub samples: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Better,
    Worse,
    /// Every difference was exactly zero.
    Same,
    /// There were differences, but within noise.
    Undecided,
}

/// The normal quantile that a difference must pass at each check of an experiment. It leaves 1% in
/// a tail, so four checks call a mechanic with no effect `Better` at most 4% of the time.
const NORMAL_BOUNDARY: f32 = 2.326;

/// The quantile of Student's t that leaves the same tail as `normal_quantile` does in the normal
/// distribution, by the Cornish-Fisher expansion. Zero degrees of freedom count as one.
pub fn student_t(normal_quantile: f32, degrees_of_freedom: u32) -> f32 {
    let (z, freedom) = (normal_quantile, degrees_of_freedom.max(1) as f32);
    let (z3, z5) = (z * z * z, z * z * z * z * z);
    let first = (z3 + z) / (4.0 * freedom);
    let second = (5.0 * z5 + 16.0 * z3 + 3.0 * z) / (96.0 * freedom * freedom);
    let third = (3.0 * z5 * z * z + 19.0 * z5 + 17.0 * z3 - 15.0 * z)
        / (384.0 * freedom * freedom * freedom);
    z + first + second + third
}

impl Estimate {
    pub fn of(values: &[f32]) -> Self {
        let count = values.len().max(1) as f32;
        let mean = values.iter().sum::<f32>() / count;
        let squares: f32 = values.iter().map(|it| (it - mean) * (it - mean)).sum();
        Self {
            mean,
            error: (squares / (count - 1.0).max(1.0) / count).sqrt(),
            samples: values.len() as u32,
        }
    }

    /// How far from zero the mean must be to count as a real difference.
    pub fn margin(&self) -> f32 {
        student_t(NORMAL_BOUNDARY, self.samples.saturating_sub(1)) * self.error
    }

    /// What a sample of paired differences shows.
    pub fn verdict(&self) -> Verdict {
        match self.mean {
            0.0 if self.error == 0.0 => Verdict::Same,
            _ if self.samples < 2 => Verdict::Undecided,
            mean if mean > self.margin() => Verdict::Better,
            mean if mean < -self.margin() => Verdict::Worse,
            _ => Verdict::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_the_sample_deviation_over_root_n() {
        // Squares about the mean of 5 sum to 32, so the error is sqrt(32 / 7 / 8).
        let estimate = Estimate::of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
        assert_eq!(estimate.mean, 5.0);
        assert!((estimate.error - 0.7559).abs() < 1e-4);
    }

    #[test]
    fn the_margin_follows_the_published_t_table() {
        for (samples, quantile) in [(8, 2.998), (16, 2.602), (31, 2.457)] {
            let margin = Estimate {
                mean: 0.0,
                error: 1.0,
                samples,
            }
            .margin();
            assert!((margin - quantile).abs() < 0.005, "{samples}: {margin}");
        }
    }
}
