//! A world for other tools. Each is written from a view, so a players' export never meets a secret.

mod book;
mod cells;
mod foundry;
mod html;
mod obsidian;
mod sheets;

use std::io::Write;

use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use world::almanac::Almanac;
use world::markup::Escaped;
use world::{Lore, View};

pub use self::foundry::journal;
pub use self::obsidian::vault;
pub(crate) use self::obsidian::{file_name, map_path};
pub use self::sheets::{one_sheet, sheets};
use crate::File;

/// The whole world as one HTML file to read or print.
pub fn gazetteer(view: &View, lore: &Lore) -> String {
    let text = |text: &str| Escaped(&text.replace("[[", "").replace("]]", "")).to_string();
    Almanac::new(view, lore).gazetteer(&|note| html::from_markdown(note, &text))
}

pub fn zip(files: &[File]) -> Vec<u8> {
    let write = || -> Result<Vec<u8>, rawzip::Error> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for File { path, bytes } in files {
            let entry = archive.new_file(path.as_str());
            let (mut entry, _) = entry
                .compression_method(CompressionMethod::DEFLATE)
                .start()?;
            entry.write_all(&miniz_oxide::deflate::compress_to_vec(bytes, 1))?;
            entry.finish(DataDescriptorOutput::new(
                rawzip::crc32(bytes),
                bytes.len() as u64,
            ))?;
        }
        archive.finish()
    };
    write().expect("memory takes every write")
}
