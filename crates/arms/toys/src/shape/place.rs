//! Moving, turning and repeating, in the same words for a shape and for a whole toy.

use glam::{Affine3A, Mat3, Vec3, vec3};

/// A point on a surface, with the way that the surface faces there.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec3,
    pub normal: Vec3,
}

impl Spot {
    /// The same point, facing part of the way (0 to 1) round to the front.
    pub fn forward(self, share: f32) -> Spot {
        let normal = self.normal.lerp(Vec3::Z, share).normalize();
        Spot { normal, ..self }
    }
}

/// Angles are in degrees, anticlockwise when the axis points at the viewer.
pub trait Place: Clone {
    fn moved(self, motion: Affine3A) -> Self;

    fn all(pieces: impl IntoIterator<Item = Self>) -> Self;

    fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_translation(vec3(x, y, z)))
    }

    /// Turns about X: a positive angle nods forwards.
    fn pitch(self, degrees: f32) -> Self {
        let (sin, cos) = sin_cos(degrees);
        self.moved(axes(Vec3::X, vec3(0.0, cos, sin), vec3(0.0, -sin, cos)))
    }

    /// Turns about Y: a positive angle takes the front towards +X.
    fn yaw(self, degrees: f32) -> Self {
        let (sin, cos) = sin_cos(degrees);
        self.moved(axes(vec3(cos, 0.0, -sin), Vec3::Y, vec3(sin, 0.0, cos)))
    }

    /// Turns about Z: a positive angle takes the top towards -X.
    fn roll(self, degrees: f32) -> Self {
        let (sin, cos) = sin_cos(degrees);
        self.moved(axes(vec3(cos, sin, 0.0), vec3(-sin, cos, 0.0), Vec3::Z))
    }

    fn scaled(self, by: f32) -> Self {
        self.stretched(by, by, by)
    }

    fn stretched(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_scale(vec3(x, y, z)))
    }

    /// Lays what faced the front on its back, its top pointing away.
    fn face_up(self) -> Self {
        self.pitch(-90.0)
    }

    /// Puts the origin on `spot`, with +Z pointing out of the surface and +Y as upright as it can
    /// be.
    fn on(self, spot: Spot) -> Self {
        let across = Vec3::Y.cross(spot.normal).normalize_or(Vec3::X);
        let turned = axes(across, spot.normal.cross(across), spot.normal);
        self.moved(Affine3A::from_translation(spot.at) * turned)
    }

    /// The reflection in x = 0.
    fn flipped(self) -> Self {
        self.stretched(-1.0, 1.0, 1.0)
    }

    /// This and its reflection.
    fn mirrored(self) -> Self {
        Self::all([self.clone(), self.flipped()])
    }

    /// `count` copies, evenly about Y.
    fn around(self, count: u16) -> Self {
        let step = 360.0 / f32::from(count);
        Self::all((0..count).map(|nth| self.clone().yaw(step * f32::from(nth))))
    }

    /// `count` copies, `step` apart and centred on the original.
    fn row(self, count: u16, [x, y, z]: [f32; 3]) -> Self {
        Self::all((0..count).map(|nth| {
            let steps = f32::from(nth) - f32::from(count - 1) / 2.0;
            self.clone().at(x * steps, y * steps, z * steps)
        }))
    }
}

/// A motion can be built in the same words.
impl Place for Affine3A {
    fn moved(self, motion: Affine3A) -> Self {
        motion * self
    }

    fn all(motions: impl IntoIterator<Item = Self>) -> Self {
        motions.into_iter().fold(Self::IDENTITY, Self::moved)
    }
}

pub fn sin_cos(degrees: f32) -> (f32, f32) {
    libm::sincosf(degrees.to_radians())
}

fn axes(x: Vec3, y: Vec3, z: Vec3) -> Affine3A {
    Affine3A::from_mat3(Mat3::from_cols(x, y, z))
}
