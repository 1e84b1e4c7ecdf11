//! Files as people save them, and writes that never leave half a file.

mod disk;
mod draft;
mod text;

pub use disk::{FileError, read, read_text, swap, write, write_folder};
pub use draft::between_writes;
pub use text::decode;
