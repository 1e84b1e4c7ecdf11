//! The input of one tick.

/// What players, bots and replays send each tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub main: bool,
    pub switch: bool,
    /// Steering to the right and down, from -127 to 127. In a game with tools, the first number is
    /// the index of the selected tool instead.
    pub steer: [i8; 2],
    /// Where the pointer is held down, in the game's own units.
    pub pointer: Option<[i16; 2]>,
}
