//! Tests of imports and exports, as one program so that it links once.

mod archives;
mod articles;
mod azgaar;
mod exports;
mod faults;
mod first_release;
mod foundry;
mod notes;
mod portraits;
mod returning_notes;
mod returning_sheets;
mod secrets;
mod vaults;
mod worlds;
