//! Counts the work of playing a page in frames of a light game. Every count is the same from one
//! check to the next, as a time would not be.

#[derive(Clone, Copy, Debug, Default)]
pub struct Weight {
    pub frames: u64,
    pub webgl_frames: u64,
    pub pages: u64,
    pub webgl_pages: u64,
    /// Pictures, sounds and other files that the game waited for.
    pub loads: u64,
    /// Round trips to the page.
    pub trips: u64,
    /// Calls to a 2D canvas that the harness had to look at.
    pub drawing_calls: u64,
    /// Elements and texts that were looked at.
    pub nodes: u64,
    /// How often a function or block ran, in the game and its libraries.
    pub blocks_run: u64,
    /// Ranges in V8's reports of coverage.
    pub ranges: u64,
}

impl Weight {
    /// The factors were fitted to the processor time of a dozen games.
    pub fn in_frames(&self) -> u64 {
        self.frames / 3
            + self.webgl_frames
            + (self.pages + self.webgl_pages) * 1400
            + self.loads * 120
            + self.trips * 15
            + self.drawing_calls / 50
            + self.nodes
            + self.blocks_run / 900
            + self.ranges / 2
    }
}
