//! Counts the tokens spent, and estimates or bounds them, since the model's tokeniser is not
//! available here.

use serde::{Deserialize, Serialize};

use crate::Request;

/// The most tokens that a chat template is taken to add to a prompt.
const TEMPLATE_TOKENS: u64 = 256;
/// About what a picture of 1024 by 768 costs, and the most that it is taken to.
const PICTURE_TOKENS: u64 = 1100;
const MAX_PICTURE_TOKENS: u64 = 4096;
/// The least reply limit that OpenAI advises for a model that reasons, since reasoning counts too.
pub const REASONING_REPLY_TOKENS: u32 = 25_000;
/// A reply limit grows no further than this.
const MAX_REPLY_TOKENS: u32 = 128_000;

/// The limit to try after a reply was cut off at `limit`.
pub fn larger_reply_limit(limit: u32) -> u32 {
    limit.saturating_mul(2).min(MAX_REPLY_TOKENS).max(limit)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub input: u64,
    /// The tokens of the reply, including its reasoning.
    pub output: u64,
    /// Whether some of it is our estimate, because the service gave no count.
    pub estimated: bool,
}

impl Usage {
    /// For an exchange that no service counted.
    pub fn estimate(request: &Request, reply: &str) -> Self {
        Self {
            input: request.estimated_tokens(),
            output: estimate(reply.len()),
            estimated: true,
        }
    }

    pub fn total(&self) -> u64 {
        self.input.saturating_add(self.output)
    }
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.input = self.input.saturating_add(other.input);
        self.output = self.output.saturating_add(other.output);
        self.estimated = self.estimated || other.estimated;
    }
}

/// A limit on tokens. No attempt is made unless the most that it could cost still fits.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub limit: u64,
    /// Attempts that broke off count too, since services charge for them.
    pub spent: Usage,
}

impl Budget {
    pub fn of(limit: u64) -> Self {
        let spent = Usage::default();
        Self { limit, spent }
    }
}

/// Estimates tokens from bytes. Code has about three bytes a token, and English four.
pub fn estimate(bytes: usize) -> u64 {
    (bytes as u64).div_ceil(3)
}

impl Request {
    fn bytes(&self) -> usize {
        self.system.len() + self.user.len()
    }

    pub(crate) fn estimated_tokens(&self) -> u64 {
        estimate(self.bytes()) + PICTURE_TOKENS * u64::from(self.picture.is_some())
    }

    /// An upper bound, since no token is shorter than a byte.
    pub(crate) fn max_prompt_tokens(&self) -> u64 {
        let picture = MAX_PICTURE_TOKENS * u64::from(self.picture.is_some());
        self.bytes() as u64 + TEMPLATE_TOKENS + picture
    }

    /// A lower bound: every word or number is at least one token, except in a few contractions.
    pub(crate) fn min_prompt_tokens(&self) -> u64 {
        let pieces = [&self.system, &self.user]
            .into_iter()
            .flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()));
        pieces.filter(|it| !it.is_empty()).count() as u64 * 9 / 10
    }
}
