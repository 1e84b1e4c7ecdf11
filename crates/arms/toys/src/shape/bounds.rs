//! Boxes that enclose shapes.

use glam::{Affine3A, Vec3};

use super::greater;

/// Stands in for infinity, which would not survive a rotation.
pub const FAR: f32 = 500.0;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Bounds = Bounds {
        min: Vec3::MAX,
        max: Vec3::MIN,
    };

    pub fn about(centre: Vec3, half: Vec3) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let points = points.into_iter().map(|at| Self::about(at, Vec3::ZERO));
        points.fold(Self::EMPTY, Self::with)
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub fn moved(self, motion: Affine3A) -> Self {
        Self::about(
            motion.transform_point3(self.centre()),
            motion.matrix3.abs() * (self.size() / 2.0),
        )
    }

    /// The square of the distance from `point` to the box: zero inside it.
    pub fn gap_squared(self, point: Vec3) -> f32 {
        let gap = |low: f32, high: f32, at: f32| {
            let outside = greater(greater(low - at, at - high), 0.0);
            outside * outside
        };
        let Self { min, max } = self;
        gap(min.x, max.x, point.x) + gap(min.y, max.y, point.y) + gap(min.z, max.z, point.z)
    }
}
