//! The open world's schemes, recap and chronicle.
