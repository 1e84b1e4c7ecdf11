//! Tests of imports and exports, as one program so that it links once.

mod azgaar;
mod exports;
mod notes;
mod worlds;
