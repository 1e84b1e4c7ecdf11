//! Tests of the built binary, as one program so that it links once.

mod arms;
mod desk;
mod evolve;
mod lan;
mod models;
mod serve;
mod world;
