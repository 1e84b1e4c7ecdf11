//! Cuts WorldForge's engine in two, and compresses both parts. A first world needs only the core.
//! The extras hold whatever only the bindings marked `#[on_demand]` reach.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use walrus::ModuleConfig;
use xshell::Shell;

const CORE: &str = "world_bg.wasm";
const EXTRAS: &str = "world_extras.wasm";

/// Writes the extras into `output`, and gives the path of the core, which still needs its bindings.
pub fn split(sh: &Shell, module: &Path, output: &Path) -> Result<PathBuf> {
    let whole = sh.read_binary_file(module)?;
    let folder = module.with_extension("split");
    let core = folder.join("core.wasm");
    transform(&whole, &folder, &core)?;

    // Writing it again drops the names and the linker's padding, as wasm-bindgen does for the core.
    let mut extras = ModuleConfig::new()
        .generate_name_section(false)
        .generate_producers_section(false)
        .parse_file(folder.join("split_extras.wasm"))?;
    sh.write_file(output.join(EXTRAS), extras.emit_wasm())?;
    Ok(core)
}

#[cfg(feature = "split")]
fn transform(whole: &[u8], folder: &Path, core: &Path) -> Result<()> {
    let mut options = wasm_split_cli_support::Options::new(whole);
    (options.output_dir, options.main_out_path) = (folder, core);
    wasm_split_cli_support::transform(options).map_err(|error| anyhow!("{error:#}"))?;
    Ok(())
}

#[cfg(not(feature = "split"))]
fn transform(_: &[u8], _: &Path, _: &Path) -> Result<()> {
    Err(anyhow!("Start this with `cargo xtask`."))
}

/// A static host may compress nothing, and what a browser can unpack by itself is far larger than xz.
pub fn compress(sh: &Shell, output: &Path) -> Result<()> {
    for (module, packed) in [(CORE, "world-core.bin"), (EXTRAS, "world-extras.bin")] {
        let mut options = XzOptions::with_preset(6);
        options.set_check_sum_type(CheckType::Crc32);
        // Neither code nor text is aligned.
        options.lzma_options.pb = 0;
        let mut writer = XzWriter::new(Vec::new(), options)?;
        writer.write_all(&sh.read_binary_file(output.join(module))?)?;
        sh.write_file(output.join(packed), writer.finish()?)?;
    }
    Ok(())
}
