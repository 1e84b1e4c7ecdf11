//! `world map` and `world portrait`: the game master's own pictures.

use std::path::{Path, PathBuf};

use serde_json::json;
use world::model::{Collection, DistanceUnit, Picture};
use world::{Edit, Lore, limits};

use super::import::sources::shrunk;
use super::{lookup, store};
use crate::failure::Failure;
use crate::output::say;

/// Reads a picture, with its width and height in pixels.
fn read(path: &Path, limit_mb: u64) -> Result<(Picture, [u32; 2]), Failure> {
    let bytes = files::read(path, limit_mb)?;
    let unusable = |cause: &dyn std::fmt::Display| {
        Failure::Unusable(format!("cannot use {}: {cause}.", path.display()))
    };
    let picture = Picture::from_file(&bytes).map_err(|cause| unusable(&cause))?;
    let size =
        imagesize::blob_size(&bytes).map_err(|_| unusable(&"it is damaged. Save it again"))?;
    Ok((picture, [size.width, size.height].map(|side| side as u32)))
}

#[derive(clap::Args)]
pub struct Map {
    /// The world, which is changed in place and kept as FILE.bak
    file: PathBuf,
    /// A PNG, JPEG or WebP picture
    #[arg(required_unless_present = "remove")]
    picture: Option<PathBuf>,
    /// Take the picture off, and bring back the drawn map
    #[arg(long, visible_alias = "remover", conflicts_with_all = ["picture", "km", "miles"])]
    remove: bool,
    /// How wide the pictured land is
    #[arg(long, default_value_t = 600)]
    km: u32,
    /// The same, in miles
    #[arg(long, visible_alias = "milhas", conflicts_with = "km")]
    miles: Option<u32>,
}

impl Map {
    pub fn run(self) -> Result<(), Failure> {
        let picture = self.picture.map(|path| read(&path, limits::PICTURE_MB));
        let (edit, message) = match picture.transpose()? {
            Some((picture, pixels)) => (
                Edit::Backdrop {
                    picture,
                    pixels,
                    km: self.miles.map_or(self.km, |miles| {
                        (f64::from(miles) * DistanceUnit::Miles.km()).round() as u32
                    }),
                },
                "The picture is now the map. Put each city on it with `oddforge world pin`.",
            ),
            None => (Edit::RemoveBackdrop, "The drawn map is back."),
        };
        let lore = Lore::built_in();
        let (world, locked) = store::open_locked(&self.file, lore)?;
        locked.change(world, lore, edit)?;
        say(message)
    }
}

#[derive(clap::Args)]
pub struct Portrait {
    /// The world, which is changed in place and kept as FILE.bak
    file: PathBuf,
    /// A record's name or id
    record: String,
    /// A PNG, JPEG or WebP picture. One of over 2 MB is shrunk
    #[arg(required_unless_present = "remove")]
    picture: Option<PathBuf>,
    /// Take the portrait away
    #[arg(long, visible_alias = "remover", conflicts_with = "picture")]
    remove: bool,
}

impl Portrait {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let (world, locked) = store::open_locked(&self.file, lore)?;
        let (list, row) = lookup::record(&world, Collection::ALL, "record", &self.record)?;
        let picture = self.picture.map(|path| read(&path, limits::PICTURE_MB));
        let picture = picture.transpose()?.map(|(whole, _)| {
            let small = whole.to_file().and_then(|file| shrunk(&file.1));
            small
                .and_then(|it| Picture::from_file(&it).ok())
                .unwrap_or(whole)
        });
        let marks = json!({ "retrato": picture });
        let (id, fields) = (
            world.record(list, row).id().into(),
            [("mestre".into(), marks)],
        );
        let edit = Edit::Update {
            list,
            id,
            fields: fields.into_iter().collect(),
        };
        locked.change(world, lore, edit)?;
        say(if self.remove {
            "Removed the portrait."
        } else {
            "Set the portrait."
        })
    }
}
