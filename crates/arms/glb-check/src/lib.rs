//! Checks a player's GLB file before a 3D loader sees it.
//!
//! Three.js fetches whatever a file points to, only warns of an extension that it lacks, and
//! allocates whatever a count claims. A file that passes here makes it do none of those.

mod container;
mod document;
mod refusal;
mod scene;
mod storage;

use crate::document::Document;
pub use crate::refusal::Refusal;

/// The brief's limit of 15 MB.
pub const MAX_BYTES: u32 = 15 << 20;

/// The required extensions that the page's loader reads, or can do without.
const EXTENSIONS: &[&str] = &[
    "EXT_materials_bump",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_roughness",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

pub fn check(bytes: &[u8]) -> Result<(), Refusal> {
    if bytes.len() > MAX_BYTES as usize {
        return Err(Refusal::TooLarge);
    }
    check_contents(bytes)
}

/// [`check`] without the limit on size. That limit applies only to imports in the page.
pub fn check_contents(bytes: &[u8]) -> Result<(), Refusal> {
    let chunks = container::split(bytes)?;
    let document: Document =
        serde_json::from_slice(chunks.json).map_err(|error| Refusal::Damaged(error.to_string()))?;

    if !document.asset.version.starts_with("2.") {
        return Err(Refusal::Version(document.asset.version));
    }
    let required = &document.extensions_required;
    if let Some(name) = required
        .iter()
        .find(|name| !EXTENSIONS.contains(&name.as_str()))
    {
        return Err(Refusal::Extension(name.clone()));
    }
    storage::check(&document, chunks.binary.len() as u64)?;
    scene::check(&document)
}
