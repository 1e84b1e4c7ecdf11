//! What the crates know as `ts_rs`. Its derived code is a tenth of `world`, and only the tests that
//! write `web/generated/types` call it. So in any other build, `#[derive(TS)]` derives nothing.

#[cfg(not(feature = "default"))]
pub use no_derive::TS;
#[cfg(feature = "default")]
pub use ts_rs::*;
