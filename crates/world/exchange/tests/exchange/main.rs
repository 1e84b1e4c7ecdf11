//! Tests of imports and exports, as one program so that it links once.

mod azgaar;
mod exports;
mod first_release;
mod foundry;
mod notes;
mod portraits;
mod returning_notes;
mod returning_sheets;
mod secrets;
mod worlds;
