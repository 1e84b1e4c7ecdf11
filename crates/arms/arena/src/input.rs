//! What a player, a bot or a replay sends for one tick.

use rng::Vec2;

const FULL_TILT: f32 = 127.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The stick, with ±127 at full tilt. A diagonal is no faster than a straight line.
    pub x: i8,
    pub y: i8,
    /// Dashes if the dash is ready. It may be held.
    pub dash: bool,
    /// Fires the nova if it is charged. It may be held.
    pub nova: bool,
    /// Takes card 1, 2 or 3; any other value takes none. Send it for one tick only, or it takes
    /// from the next queued offer too.
    pub pick: u8,
}

impl Input {
    /// No buttons, and the stick at `tilt`, whose length is cut to 1.
    pub fn steer(tilt: Vec2) -> Self {
        let axes = tilt.clamp_length_max(1.0) * FULL_TILT;
        Self {
            x: axes.x.round() as i8,
            y: axes.y.round() as i8,
            ..Self::default()
        }
    }

    pub(crate) fn tilt(self) -> Vec2 {
        (Vec2::new(self.x.into(), self.y.into()) / FULL_TILT).clamp_length_max(1.0)
    }
}
