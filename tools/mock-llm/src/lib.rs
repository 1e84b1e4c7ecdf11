//! For tests: a loopback server that speaks the OpenAI, Anthropic and Ollama protocols from a
//! script. No model is behind it. It frames replies as the providers' SDKs expect, and refuses a
//! request that the real service would refuse.

mod protocols;
mod script;
mod server;

pub use script::{Request, Response};
pub use server::{CONTEXT, ClosedPort, Server};
