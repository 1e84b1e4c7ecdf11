//! Bots for `controls walk`: trips by a level's map, single hops, and the search that joins them.

mod explore;
pub mod hop;
pub mod search;
mod situation;
pub mod travel;
