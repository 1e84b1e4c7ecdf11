//! WorldForge's evening of play.
