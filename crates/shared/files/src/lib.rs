//! Files as people save them, and the one safe way to write them. `docs/files.md` has the rules.
//!
//! A file that a user changes again and again is a [`Document`]. What is made from something else
//! is written through [`Receipts`]. `clippy.toml` bans every other way.

#![allow(clippy::disallowed_methods, reason = "this crate is the way to write")]

mod digest;
mod disk;
mod document;
mod draft;
mod export;
mod lasting;
mod lock;
mod paths;
mod receipt;
mod text;
mod writing;
mod zip;

pub use disk::{FileError, make_folder, overwrite, read, read_text, remove_empty_folder};
pub use document::Document;
pub use export::Sharing;
pub use lasting::keep_beside;
pub use lock::stop_between_writes;
pub use receipt::Receipts;
pub use text::decode;
pub use zip::zip;
