//! Files as people save them, and writes that never leave half a file.

mod disk;
mod text;

pub use disk::{FileError, read, read_text, write};
pub use text::decode;
