//! The libraries that a game loads from a CDN.

/// Fetches libraries from the user's npm registry.
pub struct Libraries;
