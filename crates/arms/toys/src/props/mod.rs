//! The workbench and the things on it.

pub mod bench;
pub mod boxes;
pub mod lamp;
pub mod mat_frame;
pub mod spools;
pub mod tool_roll;
pub mod train;
pub mod tray;
