//! The shapes of land and the climates, and the map's brushes, names and pins.
