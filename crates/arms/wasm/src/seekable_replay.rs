//! A replay being checked and then watched, with bookmarks to seek by.

use arena::{Playback, Replay, ReplayError, TICKS_PER_SECOND};

/// Bookmarks are a second apart, or further where that would make more than this many.
const MAX_BOOKMARKS: u32 = 180;

pub struct SeekableReplay {
    pub playback: Playback,
    bookmarks: Vec<Playback>,
    /// Ticks from one bookmark to the next.
    spacing: u32,
}

impl SeekableReplay {
    pub fn new(replay: &Replay) -> Result<Self, ReplayError> {
        let playback = Playback::new(replay)?;
        let seconds = playback.length().div_ceil(TICKS_PER_SECOND);
        Ok(Self {
            spacing: seconds.div_ceil(MAX_BOOKMARKS).max(1) * TICKS_PER_SECOND,
            bookmarks: Vec::new(),
            playback,
        })
    }

    /// Checks one more tick, and says whether all of it has been found true.
    pub fn check(&mut self) -> Result<bool, ReplayError> {
        if let Some(verdict) = self.playback.verdict() {
            return verdict.map(|()| true);
        }
        if self.playback.battle().tick().is_multiple_of(self.spacing) {
            self.bookmarks.push(self.playback.clone());
        }
        self.playback.step();
        Ok(false)
    }

    pub fn spacing(&self) -> u32 {
        self.spacing
    }

    /// Goes to the nearest bookmark. Nothing is played, so no mod can make this slow.
    pub fn seek(&mut self, tick: u32) {
        let nearest = (tick.saturating_add(self.spacing / 2) / self.spacing) as usize;
        if let Some(bookmark) = self.bookmarks.get(nearest).or(self.bookmarks.last()) {
            self.playback = bookmark.clone();
        }
    }
}
