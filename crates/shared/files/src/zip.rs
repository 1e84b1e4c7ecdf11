//! Writes a zip archive in memory.

use std::io::Write;

use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

/// Every entry is dated 1 January 2026, so that the same files always give the same bytes.
const MODIFIED_UNIX_SECONDS: i64 = 1_767_225_600;
const DEFLATE_LEVEL: u8 = 6;

/// An archive of `entries`. Each is a path, with `/` between its parts, and the file's contents.
pub fn zip(entries: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Vec<u8> {
    let write = || -> Result<Vec<u8>, rawzip::Error> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (path, contents) in entries {
            let bytes = contents.as_ref();
            let (mut entry, _) = archive
                .new_file(path.as_ref())
                .unix_permissions(0o644)
                .last_modified(UtcDateTime::from_unix(MODIFIED_UNIX_SECONDS))
                .compression_method(CompressionMethod::DEFLATE)
                .start()?;
            entry.write_all(&miniz_oxide::deflate::compress_to_vec(bytes, DEFLATE_LEVEL))?;
            let checksum = rawzip::crc32(bytes);
            entry.finish(DataDescriptorOutput::new(checksum, bytes.len() as u64))?;
        }
        archive.finish()
    };
    write().expect("writing to memory does not fail")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_gives_back_each_path_and_its_contents() {
        let entries = [
            ("index.html", "<p>"),
            ("Heróis/João.md", "olá"),
            ("empty", ""),
        ];
        let bytes = zip(entries);
        let archive = rawzip::ZipArchive::from_slice(&bytes).unwrap();
        let mut headers = archive.entries();
        for (path, contents) in entries {
            let header = headers.next_entry().unwrap().unwrap();
            assert_eq!(header.file_path().as_ref(), path.as_bytes());
            assert_eq!(header.crc32(), rawzip::crc32(contents.as_bytes()));
            let entry = archive.get_entry(header.wayfinder()).unwrap();
            let inflated = miniz_oxide::inflate::decompress_to_vec(entry.data()).unwrap();
            assert_eq!(inflated, contents.as_bytes());
        }
        assert!(headers.next_entry().unwrap().is_none());
    }
}
