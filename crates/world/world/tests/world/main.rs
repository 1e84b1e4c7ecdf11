//! The world crate's tests, as one program so that it links once.

mod articles;
mod backups;
mod catalogue;
mod chance;
mod consequences;
mod content;
mod days;
mod edits;
mod exports;
mod files;
mod generation;
mod geography;
mod ids;
mod journeys;
mod kept_lore;
mod mentions;
mod news;
mod pictures;
mod players;
mod reasons;
mod refusals;
mod reveals;
mod story;
mod templates;
mod worlds;
