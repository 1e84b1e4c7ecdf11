//! Sends one POST, and reads the JSON that comes back: server-sent events, one value a line, or a
//! single body.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use ureq::{Agent, Body, Timeout};

use crate::retry::{ErrorResponse, Fault};
use crate::{Endpoint, Error, Provider};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ERROR_BYTES: u64 = 64 << 10;
/// A token costs up to 400 bytes of framing, and the longest replies have 128,000.
const MAX_STREAM_BYTES: u64 = 128 << 20;
/// An event is parsed again after each of its lines, so their number is bounded. A whole indented
/// reply has about forty.
const MAX_LINES_PER_EVENT: usize = 500;

pub fn agent(endpoint: &Endpoint, silence: Duration) -> Result<Agent, Error> {
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds in seconds"
    )]
    let ciphers = Arc::new(rustls::crypto::ring::default_provider());
    let mut tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers);
    if endpoint.url.starts_with("https:")
        && let Some(path) = std::env::var_os("SSL_CERT_FILE").filter(|it| !it.is_empty())
    {
        tls = tls.root_certs(roots(&std::fs::read(path).unwrap_or_default())?);
    }
    let mut config = Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        // A redirect would take the key to an address that the user did not name.
        .max_redirects(0)
        // Minutes pass between requests, and a server may have dropped an idle connection.
        .max_idle_connections(0)
        .user_agent(concat!("oddforge/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(CONNECT_TIMEOUT))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_per_read(Some(silence))
        .timeout_per_write(Some(silence));
    if endpoint.is_loopback() {
        config = config.proxy(None);
    }
    Ok(config.build().into())
}

fn roots(pem: &[u8]) -> Result<RootCerts, Error> {
    let certificates: Vec<_> = ureq::tls::parse_pem(pem)
        .filter_map(|item| match item {
            Ok(PemItem::Certificate(certificate)) => Some(certificate),
            _ => None,
        })
        .collect();
    match certificates.is_empty() {
        true => Err(Error::Certificates),
        false => Ok(RootCerts::new_with_certs(&certificates)),
    }
}

pub fn post(agent: &Agent, endpoint: &Endpoint, route: &str, body: &Value) -> Result<Body, Fault> {
    let mut request = agent
        .post(format!("{}{route}", endpoint.url))
        .content_type("application/json");
    let is_anthropic = endpoint.model.provider == Provider::Anthropic;
    if is_anthropic {
        request = request.header("anthropic-version", "2023-06-01");
    }
    request = match &endpoint.key {
        Some(key) if is_anthropic => request.header("x-api-key", key),
        Some(key) => request.header("authorization", format!("Bearer {key}")),
        None => request,
    };
    let (head, body) = request.send(body.to_string()).map_err(fault)?.into_parts();
    if head.status.is_success() {
        return Ok(body);
    }
    let mut bytes = Vec::new();
    // The status is reported even if its body cannot be read to the end.
    let _ = (body.into_reader().take(MAX_ERROR_BYTES)).read_to_end(&mut bytes);
    let (status, text) = (head.status.as_u16(), String::from_utf8_lossy(&bytes).into());
    let response = ErrorResponse::of_response(status, &head.headers, text);
    Err(Fault::ErrorResponse(response))
}

fn fault(error: ureq::Error) -> Fault {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error {
        ureq::Error::Timeout(Timeout::Resolve | Timeout::Connect) => {
            Fault::NoConnection("no answer in 10 s".into())
        }
        ureq::Error::Timeout(_) => Fault::Broken("it fell silent for longer than --timeout".into()),
        ureq::Error::Protocol(cause) => Fault::WrongProtocol(cause.to_string()),
        ureq::Error::Io(cause) => match cause.kind() {
            BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => {
                Fault::Broken(format!("the connection broke: {cause}"))
            }
            _ => Fault::NoConnection(cause.to_string()),
        },
        other => Fault::NoConnection(other.to_string()),
    }
}

/// Calls `take` with each event, and with null for a line that only keeps the connection alive.
pub fn events(
    body: impl Read,
    mut take: impl FnMut(&Value) -> Result<ControlFlow<()>, Fault>,
) -> Result<(), Fault> {
    let mut reader = BufReader::new(body.take(MAX_STREAM_BYTES));
    let (mut bytes, mut pending, mut lines) = (Vec::new(), String::new(), 0);
    loop {
        bytes.clear();
        match reader.read_until(b'\n', &mut bytes) {
            Ok(0) => return Ok(()),
            Ok(_) => {}
            Err(cause) => {
                return Err(match fault(cause.into()) {
                    Fault::NoConnection(cause) | Fault::WrongProtocol(cause) => {
                        Fault::Broken(cause)
                    }
                    other => other,
                });
            }
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let is_framing = line.is_empty()
            || [":", "event:", "id:", "retry:"]
                .iter()
                .any(|it| line.starts_with(it));
        let mut event = Value::Null;
        if !is_framing {
            let data = line.strip_prefix("data:").unwrap_or(line).trim_start();
            if data == "[DONE]" {
                return Ok(());
            }
            // An event, like an indented body, may take several lines.
            pending += data;
            lines += 1;
            match serde_json::from_str(&pending) {
                Ok(whole) => event = whole,
                Err(fault) if fault.is_eof() && lines < MAX_LINES_PER_EVENT => continue,
                Err(_) => return Err(Fault::WrongProtocol(pending)),
            }
            (pending, lines) = (String::new(), 0);
        }
        if let Some(response) = ErrorResponse::in_stream(&event) {
            return Err(Fault::ErrorResponse(response));
        }
        if take(&event)?.is_break() {
            return Ok(());
        }
    }
}
