//! Why a request could not be answered. Each message gives the next step.

/// In each variant, `said` is the service's own message, shortened and with the key removed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "write a model as PROVIDER:NAME, where PROVIDER is openai, anthropic or ollama. \
         For llama.cpp, vLLM, OpenRouter or Gemini, use openai with --base-url."
    )]
    ModelName,
    #[error("the service's address is not a URL. Write it like http://127.0.0.1:8080/v1.")]
    Address,
    #[error("the service's address may hold no password or query. Put the key in {0}.")]
    SecretInAddress(&'static str),
    #[error("{0} is not set. Set it to your key, or name your own server with --base-url.")]
    NoKey(&'static str),
    #[error("{0} holds a space or an invisible character. Copy the key again.")]
    DamagedKey(&'static str),
    #[error("SSL_CERT_FILE names no file of PEM certificates. Correct it, or unset it.")]
    Certificates,
    #[error("cannot reach {url}: {cause}. Start the server, or check --base-url and the network.")]
    Unreachable { url: String, cause: String },
    #[error("the service did not accept the key ({said}). Set {variable} to one that it knows.")]
    WrongKey {
        variable: &'static str,
        said: String,
    },
    #[error("the account has no credit left ({said}). Add some, or use another --model.")]
    NoCredit { said: String },
    #[error("the service has no model \"{name}\" ({said}). {advice}")]
    UnknownModel {
        name: String,
        said: String,
        advice: String,
    },
    #[error(
        "{url} does not answer as this provider does ({said}). \
         Check --base-url, and the provider before the colon in --model."
    )]
    NotAService { url: String, said: String },
    #[error(
        "a prompt of about {tokens} tokens is too long for the model ({said}). \
         Give the server a larger context, or use a model that has one."
    )]
    TooLong { tokens: u64, said: String },
    #[error("the service rejected the request ({said}). Try another --model.")]
    Rejected { said: String },
    #[error("the service is not answering properly ({said}). Try again later.")]
    Unavailable { said: String },
    #[error(
        "the next request could take {needed} tokens, and the budget has {left} \
         left. Raise --budget to go on."
    )]
    OverBudget { needed: u64, left: u64 },
}
