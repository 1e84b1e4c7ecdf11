//! The language, tried on a small host.

mod comparing;
mod pond;
mod reading;
mod running;
