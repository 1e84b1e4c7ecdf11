//! Copies the three faces of Libertinus Serif (OFL) that PNG maps are lettered in out of
//! `typst-assets`, so that the binary does not carry its other fonts.

#![allow(clippy::disallowed_methods, reason = "it writes only in OUT_DIR")]

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "png")]
    for face in ["Regular", "Italic", "Bold"] {
        // A font's PostScript name is in its name table, in UTF-16.
        let name = format!("LibertinusSerif-{face}");
        let wide: Vec<u8> = name.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let named = |font: &&[u8]| font.windows(wide.len()).any(|bytes| bytes == wide);
        // "Bold" is also the start of "BoldItalic", which is listed after it.
        let font = typst_assets::fonts()
            .find(named)
            .expect("typst-assets has Libertinus Serif");
        let folder = std::env::var("OUT_DIR").expect("cargo sets OUT_DIR");
        std::fs::write(format!("{folder}/{face}.otf"), font).expect("OUT_DIR is writable");
    }
}
