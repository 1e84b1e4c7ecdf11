//! Tests of the built binary, as one program so that it links once.

mod agents;
mod arms;
mod check;
mod desk;
mod evolve;
mod lan;
mod models;
mod serve;
mod shelf;
mod studio;
mod world;
mod world_table;
