//! How much play a trial may use.

/// The length of a paired episode, which starts just before the mechanic acts.
pub const SCENE_TICKS: u32 = 600;

/// How much play a judgement may use.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub episodes: u32,
    /// The usual length of an episode.
    pub ticks: u32,
    /// The most pairs in one experiment.
    pub pairs: u32,
}

impl Effort {
    /// Enough to see whether a draft's rules fire.
    pub const SCREEN: Self = Self {
        episodes: 2,
        ticks: 1200,
        pairs: 0,
    };
    pub const SEARCH: Self = Self {
        episodes: 6,
        ticks: 1200,
        pairs: 16,
    };
    pub const CONFIRM: Self = Self {
        pairs: 32,
        ..Self::SEARCH
    };
    pub const FINAL: Self = Self {
        episodes: 12,
        ticks: 1800,
        pairs: 64,
    };
}
