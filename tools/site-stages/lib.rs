//! Empty: a stage does its work in `build.rs`.
