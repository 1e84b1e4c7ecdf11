//! Asks language models, over the OpenAI, Anthropic and Ollama protocols.
//!
//! An [`Endpoint`] says where a [`Model`] is served. A [`Client`] streams each [`Request`] to it
//! under a [`Budget`], and retries temporary failures. [`text`] and [`edit`] get the useful part
//! out of a [`Reply`]. The key is sent in one header, and is removed from everything that comes
//! back.

mod client;
pub mod edit;
mod endpoint;
mod error;
mod http;
mod message;
mod protocol;
mod retry;
pub mod text;
mod tokens;

pub use client::{Client, Limits, Progress};
pub use endpoint::{Endpoint, Model, Provider};
pub use error::Error;
pub use message::{Ending, Reply, Request};
pub use tokens::{Budget, REASONING_REPLY_TOKENS, Usage, larger_reply_limit};
