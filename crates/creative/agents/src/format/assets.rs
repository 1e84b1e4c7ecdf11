//! Keeps a page's embedded pictures, sounds and libraries out of prompts.

const MARK: &str = ";base64,";
/// Shorter data costs about as many tokens as its placeholder, so it is left in.
const SHORTEST: usize = 64;

/// The base64 data in the user's own game.
#[derive(Default)]
pub struct Assets(Vec<String>);

/// A text with each run of data after a mark passed through `swap`.
fn swapped(text: &str, mut swap: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = text.split(MARK);
    let mut result = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let is_data = |it: char| it.is_ascii_alphanumeric() || "+/=_".contains(it);
        let (data, rest) = piece.split_at(piece.find(|it| !is_data(it)).unwrap_or(piece.len()));
        result.extend([MARK, swap(data).as_deref().unwrap_or(data), rest]);
    }
    result
}

impl Assets {
    pub fn of(source: &str) -> Self {
        let mut found = Vec::new();
        swapped(source, |data| {
            found.extend((data.len() >= SHORTEST).then(|| data.to_owned()));
            None
        });
        Self(found)
    }

    pub fn fold(&self, source: &str) -> String {
        swapped(source, |data| {
            let index = self.0.iter().position(|it| it == data)?;
            Some(format!("ODDFORGE_ASSET_{index}"))
        })
    }

    pub fn unfold(&self, text: &str) -> String {
        swapped(text, |name| {
            let index: usize = name.strip_prefix("ODDFORGE_ASSET_")?.parse().ok()?;
            self.0.get(index).cloned()
        })
    }
}
