//! Angles through `libm`, since the platform's own sine differs between native and WebAssembly.

use glam::Vec2;

/// The unit vector at `angle` radians from +x towards +y.
pub fn heading(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The inverse of [`heading`], in `-π..=π`.
pub fn angle_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn a_quarter_turn_points_along_y() {
        assert!(heading(FRAC_PI_2).abs_diff_eq(Vec2::Y, 1e-6));
        assert_eq!(angle_of(Vec2::Y), FRAC_PI_2);
    }
}
