//! What to do with a mutated file of each kind, and what must hold when that is done.

mod campaign;
mod mutation;
mod targets;

pub use campaign::Campaign;
pub use mutation::mutate;
