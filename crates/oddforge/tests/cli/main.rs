//! Tests of the built binary, as one program so that it links once.

#![allow(clippy::disallowed_methods, reason = "tests set up their own files")]

mod agents;
mod arms;
mod battle;
mod card;
mod check;
mod desk;
mod documents;
mod evolve;
mod files;
mod lan;
mod lineages;
mod manners;
mod models;
mod reveal;
mod serve;
mod studio;
mod toy;
mod world;
mod world_days;
mod world_evening;
mod world_exchange;
mod world_land;
mod world_plans;
mod world_story;
mod world_table;
