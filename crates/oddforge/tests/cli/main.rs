//! Tests of the built binary, as one program so that it links once.

mod desk;
mod serve;
