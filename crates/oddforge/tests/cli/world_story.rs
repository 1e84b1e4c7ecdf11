//! `world schemes`, `world recap` and `world chronicle`.
