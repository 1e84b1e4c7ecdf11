//! `world plan` and `world rooms`.
