//! The variants of the composer that the study compares.

/// The whole composer, or the composer with one part left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Full,
    /// No lesson steers a later draft.
    NoMemory,
    /// Entries are drawn whether or not they fit. No mechanic is removed, and none is wired into
    /// another.
    NoPlanner,
    /// Drafts are well-typed rules made at random. They are playtested like any others.
    RandomMutation,
}
