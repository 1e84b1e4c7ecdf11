//! `--models DIR`: a user's GLB files in place of the detailed set's.

mod folder;
mod manifest;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glb_check::Refusal;

use self::manifest::{Faces, Facing, Manifest};
use crate::failure::Failure;
use crate::site::Site;

const DETAILED_SET: &str = "arms/models/sculpt";
const LIMIT_MB: u64 = 200;

#[derive(clap::Args)]
#[group(id = "own-models")]
pub struct Args {
    /// A folder of GLB files named by slot, such as hero-cat.glb, to replace the detailed models
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,
}

impl Args {
    /// The site, with the user's models in it if there are any.
    pub fn site(&self) -> Result<Site, Failure> {
        let mut site = Site::embedded();
        if let Some(folder) = &self.models {
            replace_models(&mut site, folder)?;
        }
        Ok(site)
    }
}

fn replace_models(site: &mut Site, folder: &Path) -> Result<(), Failure> {
    let manifest_path = format!("{DETAILED_SET}/manifest.json");
    let mut ours: Manifest =
        serde_json::from_slice(site.file(&manifest_path).map_or(&[], |bytes| bytes))?;
    let slots: Vec<_> = ours.files().map(|(slot, _)| slot).collect();
    let theirs = folder::scan(folder, &slots)?;

    let mut facings = BTreeMap::new();
    for (slot, file) in ours.files() {
        let mut facing = Facing::PlusZ;
        if let Some((path, theirs)) = theirs.models.get(slot) {
            site.replace(format!("{DETAILED_SET}/{file}"), read_model(path)?);
            facing = *theirs;
        }
        facings.insert(slot.to_owned(), facing);
    }
    eprintln!(
        "{} fills {} of the {} slots from {}.",
        theirs.name,
        theirs.models.len(),
        slots.len(),
        folder.display()
    );
    ours.name = theirs.name;
    ours.faces = Faces::BySlot(facings);
    site.replace(manifest_path, serde_json::to_vec_pretty(&ours)?);
    Ok(())
}

fn read_model(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = files::read(path, LIMIT_MB)?;
    let Err(refusal) = glb_check::check_contents(&bytes) else {
        return Ok(bytes);
    };
    let cause = match refusal {
        Refusal::NotGlb => "it is not a GLB file".into(),
        Refusal::TextGltf => "it is a text glTF file, not a binary one".into(),
        Refusal::Truncated => "it is cut short".into(),
        Refusal::Version(version) => format!("it is glTF {version}, not 2.0"),
        Refusal::Extension(name) => format!("it needs the extension {name}"),
        Refusal::ExternalTexture(address) | Refusal::ExternalData(address) => {
            format!("it needs another file, {address}")
        }
        Refusal::NoTriangles => "it has no triangles".into(),
        Refusal::TooLarge | Refusal::TooComplex => "it is more than a browser can draw".into(),
        Refusal::Damaged(part) => format!("it is damaged ({part})"),
    };
    Err(Failure::Unusable(format!(
        "cannot use {}: {cause}. Export it again as one self-contained GLB, or remove it to use ours.",
        path.display()
    )))
}
