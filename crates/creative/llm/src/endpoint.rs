//! Which model, where it is served, and with what key.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

use ureq::http::Uri;

use crate::Error;

/// A shorter key is a placeholder, such as `none`. It is not redacted, since ordinary text may
/// contain it.
const MIN_SECRET_LENGTH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// OpenAI, and the servers that copy its chat API: llama.cpp, vLLM, OpenRouter.
    OpenAi,
    Anthropic,
    Ollama,
}

/// A provider's name, with the environment variables and the default address that its own SDK uses.
struct ProviderDefaults {
    name: &'static str,
    key_variable: &'static str,
    address_variable: &'static str,
    default_url: &'static str,
}

impl Provider {
    fn defaults(self) -> ProviderDefaults {
        match self {
            Self::OpenAi => ProviderDefaults {
                name: "openai",
                key_variable: "OPENAI_API_KEY",
                address_variable: "OPENAI_BASE_URL",
                default_url: "https://api.openai.com/v1",
            },
            Self::Anthropic => ProviderDefaults {
                name: "anthropic",
                key_variable: "ANTHROPIC_API_KEY",
                address_variable: "ANTHROPIC_BASE_URL",
                default_url: "https://api.anthropic.com",
            },
            Self::Ollama => ProviderDefaults {
                name: "ollama",
                key_variable: "OLLAMA_API_KEY",
                address_variable: "OLLAMA_HOST",
                default_url: "http://127.0.0.1:11434",
            },
        }
    }

    pub(crate) fn key_variable(self) -> &'static str {
        self.defaults().key_variable
    }
}

/// A model's name and provider. It is written `PROVIDER:NAME`, and split at the first colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    pub provider: Provider,
    pub name: String,
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (provider, name) = text.trim().split_once(':').ok_or(Error::ModelName)?;
        let provider = [Provider::OpenAi, Provider::Anthropic, Provider::Ollama]
            .into_iter()
            .find(|it| it.defaults().name.eq_ignore_ascii_case(provider))
            .filter(|_| !name.trim().is_empty())
            .ok_or(Error::ModelName)?;
        let name = name.trim().into();
        Ok(Self { provider, name })
    }
}

impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.provider.defaults().name, self.name)
    }
}

/// A model, its service's address and the key. So that the key cannot leak, it implements neither
/// `Debug` nor `Serialize`.
#[derive(Clone)]
pub struct Endpoint {
    pub(crate) model: Model,
    /// The base address, with no slash at its end.
    pub(crate) url: String,
    pub(crate) host: String,
    pub(crate) key: Option<String>,
}

impl Endpoint {
    /// The address is `base_url`, or else the provider's environment variable, or else the
    /// provider's own service. `variable` reads the environment.
    pub fn new(
        model: Model,
        base_url: Option<&str>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let defaults = model.provider.defaults();
        let read = |name| {
            let value = variable(name)?;
            Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|it| !it.is_empty())
        };
        let given = base_url
            .map(String::from)
            .or_else(|| read(defaults.address_variable));
        let (url, host) = address(
            model.provider,
            given.as_deref().unwrap_or(defaults.default_url),
        )?;
        let key = read(defaults.key_variable);
        match &key {
            None if url == defaults.default_url && model.provider != Provider::Ollama => {
                Err(Error::NoKey(defaults.key_variable))
            }
            Some(key) if !key.bytes().all(|it| it.is_ascii_graphic()) => {
                Err(Error::DamagedKey(defaults.key_variable))
            }
            _ => Ok(Self {
                model,
                url,
                host,
                key,
            }),
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub(crate) fn is_loopback(&self) -> bool {
        is_loopback(&self.host)
    }

    /// Removes the key from a text. Services echo a wrong key, and proxies echo whole requests.
    pub(crate) fn redact(&self, text: &str) -> String {
        match self.key.as_ref().filter(|it| it.len() >= MIN_SECRET_LENGTH) {
            Some(key) => text.replace(key, "[key]"),
            None => text.into(),
        }
    }
}

fn is_loopback(host: &str) -> bool {
    let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || number.is_ok_and(|it| it.is_loopback())
}

/// The host to dial. `OLLAMA_HOST` is also where the server listens, so it is often "every
/// address", which Windows cannot dial. Ollama's own client takes that as loopback.
fn connectable(host: &str) -> String {
    match host.trim_matches(['[', ']']).parse() {
        Ok(IpAddr::V4(Ipv4Addr::UNSPECIFIED)) => "127.0.0.1".into(),
        Ok(IpAddr::V6(Ipv6Addr::UNSPECIFIED)) => "[::1]".into(),
        _ => host.to_lowercase(),
    }
}

/// Normalises an address, and gives it with its host. People leave out the scheme or `/v1`, or
/// paste the whole route.
fn address(provider: Provider, text: &str) -> Result<(String, String), Error> {
    let text = text.trim();
    if text.contains(['@', '?', '#']) {
        return Err(Error::SecretInAddress(provider.key_variable()));
    }
    let (scheme, rest) = match text.split_once("://") {
        Some((scheme, rest)) => (Some(scheme.to_lowercase()), rest),
        None => (None, text),
    };
    let rest = match rest.parse::<Ipv6Addr>() {
        Ok(bare) => format!("[{bare}]"),
        Err(_) if rest.starts_with(':') => format!("0.0.0.0{rest}"),
        Err(_) => rest.into(),
    };
    let uri: Uri = format!("http://{rest}")
        .parse()
        .map_err(|_| Error::Address)?;
    let host = uri.host().filter(|it| !it.is_empty());
    let host = connectable(host.ok_or(Error::Address)?);
    let is_bare_ollama = provider == Provider::Ollama && scheme.is_none();
    let scheme = match scheme.as_deref() {
        Some(known @ ("http" | "https")) => known,
        Some(_) => return Err(Error::Address),
        None if is_bare_ollama || is_loopback(&host) => "http",
        None => "https",
    };
    let port = match uri.port_u16() {
        Some(port) => format!(":{port}"),
        None if uri.authority().is_some_and(|it| it.as_str() != it.host()) => {
            return Err(Error::Address);
        }
        None if is_bare_ollama => ":11434".into(),
        None => String::new(),
    };
    let routes: &[&str] = match provider {
        Provider::OpenAi => &["/chat/completions", "/responses"],
        Provider::Anthropic => &["/messages", "/v1"],
        Provider::Ollama => &["/chat", "/api", "/v1"],
    };
    let path = uri.path().trim_end_matches('/');
    let path = routes
        .iter()
        .fold(path, |path, end| path.strip_suffix(end).unwrap_or(path));
    let is_bare = uri.path() == "/" && provider == Provider::OpenAi;
    let path = if is_bare { "/v1" } else { path };
    Ok((format!("{scheme}://{host}{port}{path}"), host))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endpoint(model: &str, url: Option<&str>, key: &str) -> Result<Endpoint, Error> {
        Endpoint::new(model.parse()?, url, |name| {
            name.ends_with("KEY").then(|| key.into())
        })
    }

    #[test]
    fn a_name_is_split_at_its_first_colon() {
        let model: Model = "Ollama:qwen3:8b".parse().unwrap();
        assert_eq!(model.to_string(), "ollama:qwen3:8b");
        for wrong in ["gpt", "openai:", "qwen3:8b", ":x"] {
            assert!(wrong.parse::<Model>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn an_address_is_taken_as_people_type_it() {
        for (model, typed, meant) in [
            ("openai:m", "localhost:8080", "http://localhost:8080/v1"),
            ("openai:m", "HTTP://[::1]:80/v1/", "http://[::1]:80/v1"),
            ("openai:m", "a.test/api/v1", "https://a.test/api/v1"),
            ("openai:m", "a.test/chat/completions", "https://a.test"),
            ("anthropic:m", "a.test/v1/messages", "https://a.test"),
            ("ollama:m", "a.test", "http://a.test:11434"),
            ("ollama:m", "0.0.0.0", "http://127.0.0.1:11434"),
            ("ollama:m", ":80", "http://127.0.0.1:80"),
            ("ollama:m", "::", "http://[::1]:11434"),
            ("ollama:m", "http://[::]:80", "http://[::1]:80"),
            ("openai:m", "0.0.0.0:8080", "http://127.0.0.1:8080/v1"),
            ("ollama:m", "https://a.test/v1", "https://a.test"),
        ] {
            assert_eq!(endpoint(model, Some(typed), "").unwrap().url, meant);
        }
        for wrong in ["", "ftp://a.test", "a b", "a.test:http", "a.test:99999"] {
            assert!(endpoint("openai:m", Some(wrong), "").is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_refusal_never_repeats_a_secret() {
        for (url, key, cause) in [
            (None, " ", "OPENAI_API_KEY is not set"),
            (None, "sk-hunter2\u{200b}", "OPENAI_API_KEY holds"),
            (Some("https://me:hunter2@a.test"), "", "OPENAI_API_KEY"),
            (Some("https://a.test/?key=hunter2"), "", "OPENAI_API_KEY"),
        ] {
            let message = endpoint("openai:m", url, key).err().unwrap().to_string();
            assert!(message.contains(cause) && !message.contains("hunter2"));
        }
        let quoted = endpoint("anthropic:m", None, "\"sk-one\"\r\n").unwrap();
        assert_eq!(quoted.key.as_deref(), Some("sk-one"));
    }
}
