//! The reasons for which a GLB file is refused.

use serde::Serialize;
use ts_rs::TS;

/// Why a file cannot be imported. The page has the words, in each language.
#[derive(Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "cause", content = "detail", rename_all = "camelCase")]
#[ts(export, export_to = "glb-check/")]
pub enum Refusal {
    TooLarge,
    NotGlb,
    /// A `.gltf` file, which is JSON and seldom stands alone.
    TextGltf,
    Truncated,
    /// The glTF version, which is not 2.
    Version(String),
    /// A required extension that the loader lacks.
    Extension(String),
    /// The address of a texture that is not in the file.
    ExternalTexture(String),
    /// The address of geometry that is not in the file.
    ExternalData(String),
    NoTriangles,
    /// It would unpack to more than a browser tab can hold.
    TooComplex,
    /// The part of the file that contradicts the rest.
    Damaged(String),
}
