//! Schemes, and what the world remembers.
