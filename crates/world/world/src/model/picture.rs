//! A picture kept inside the world, so that it travels with every copy and backup.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;
use crate::limits::PICTURE_MB;

const KINDS: [&str; 3] = ["png", "jpeg", "webp"];

/// A PNG, JPEG or WebP file as a base64 `data:` address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
#[ts(export_to = "world/", type = "string")]
pub struct Picture(Arc<str>);

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it is not a PNG, JPEG or WebP picture. Save it as one of those")]
    Kind,
    #[error("it is over the limit of {PICTURE_MB} MB for a picture. Save it smaller")]
    Size,
}

impl Picture {
    pub fn from_file(bytes: &[u8]) -> Result<Self, PictureError> {
        let kind = match bytes {
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xFF, 0xD8, 0xFF, ..] => "jpeg",
            _ if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => "webp",
            _ => return Err(PictureError::Kind),
        };
        format!("data:image/{kind};base64,{}", STANDARD.encode(bytes)).try_into()
    }

    /// It holds nothing that needs escaping in an attribute, and fetches nothing.
    pub fn address(&self) -> &str {
        &self.0
    }

    /// The ending of its file's name, and the file.
    pub fn to_file(&self) -> Option<(&'static str, Vec<u8>)> {
        let (kind, data) = parts(&self.0)?;
        Some((kind, STANDARD.decode(data).ok()?))
    }
}

fn parts(address: &str) -> Option<(&'static str, &str)> {
    let (kind, data) = address
        .strip_prefix("data:image/")?
        .split_once(";base64,")?;
    Some((KINDS.into_iter().find(|known| *known == kind)?, data))
}

impl TryFrom<String> for Picture {
    type Error = PictureError;

    fn try_from(address: String) -> Result<Self, PictureError> {
        let (_, data) = parts(&address).ok_or(PictureError::Kind)?;
        let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        if data.len() as u64 / 4 * 3 > (PICTURE_MB << 20) + 2 {
            Err(PictureError::Size)
        } else if data.bytes().all(is_base64) {
            Ok(Self(address.into()))
        } else {
            Err(PictureError::Kind)
        }
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        picture.address().into()
    }
}
