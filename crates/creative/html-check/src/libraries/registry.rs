//! Asks an npm registry for a package's versions, and downloads one.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use semver::Version;
use serde::Deserialize;
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::npmrc::Config;
use super::{Unavailable, integrity, versions};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_DOWNLOAD_MB: u64 = 256;
/// Asks for only what an install needs, which is a small part of a package's record.
const ABBREVIATED: &str = "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8";

pub struct Registry {
    config: Config,
    agent: Agent,
}

#[derive(Deserialize)]
struct Listing {
    #[serde(default, rename = "dist-tags")]
    tags: BTreeMap<String, String>,
    #[serde(default)]
    versions: BTreeMap<String, Release>,
}

#[derive(Deserialize)]
struct Release {
    dist: Tarball,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tarball {
    tarball: String,
    integrity: String,
    shasum: String,
}

impl Registry {
    pub fn new(environment: &BTreeMap<String, String>) -> Result<Self, String> {
        let config = Config::read(environment);
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds in seconds"
        )]
        let ciphers = Arc::new(rustls::crypto::ring::default_provider());
        let mut tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers);
        let variable = environment.get("SSL_CERT_FILE").filter(|it| !it.is_empty());
        if let Some(path) = config.get("cafile").or(variable.map(String::as_str)) {
            let pem = files::read(path.as_ref(), 16).map_err(|it| it.to_string())?;
            let certificates = ureq::tls::parse_pem(&pem).filter_map(|item| match item {
                Ok(PemItem::Certificate(certificate)) => Some(certificate),
                _ => None,
            });
            tls = tls.root_certs(RootCerts::new_with_certs(&certificates.collect::<Vec<_>>()));
        }
        let mut agent = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("oddforge/", env!("CARGO_PKG_VERSION")))
            .max_idle_connections(0)
            .timeout_resolve(Some(CONNECT_TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(SILENCE_TIMEOUT))
            .timeout_per_write(Some(SILENCE_TIMEOUT));
        if ["localhost", "127.0.0.1", "[::1]"].contains(&host(&config.registry("")).as_str()) {
            agent = agent.proxy(None);
        } else if let Some(proxy) = config.get("https-proxy").or(config.get("proxy")) {
            let proxy = Proxy::new(proxy).map_err(|_| "npm's `proxy` is not an address")?;
            agent = agent.proxy(Some(proxy));
        }
        Ok(Self {
            agent: agent.build().into(),
            config,
        })
    }

    /// Whether npm itself is set to fetch nothing.
    pub fn is_offline(&self) -> bool {
        self.config.get("offline").is_some()
    }

    /// The version that a tag or a range stands for today.
    pub fn resolve(&self, name: &str, range: &str) -> Result<Version, Unavailable> {
        let listing = self.listing(name)?;
        let listed = listing.versions.keys().filter_map(|it| it.parse().ok());
        let version = match listing.tags.get(range) {
            Some(tagged) => tagged.parse().ok(),
            None => versions::highest(range, listed),
        };
        version.ok_or_else(no_such_version)
    }

    /// A version's tarball, which has the hash that the registry lists for it.
    pub fn download(
        &self,
        name: &str,
        version: &Version,
        announce: fn(&str),
    ) -> Result<Vec<u8>, Unavailable> {
        let release = self.listing(name)?.versions.remove(&version.to_string());
        let listed = release.ok_or_else(no_such_version)?.dist;
        let address = self.config.tarball(name, &listed.tarball);
        let source = host(&address);
        announce(&format!("Fetching {name} {version} from {source}."));
        let bytes = self.get(&address, "*/*")?;
        let is_intact = integrity::matches(&listed.integrity, &bytes)
            .unwrap_or_else(|| integrity::matches_sum(&listed.shasum, &bytes));
        match is_intact {
            true => Ok(bytes),
            false => Err(Unavailable::Failed(format!(
                "what {source} sent does not match the package's hash"
            ))),
        }
    }

    fn listing(&self, name: &str) -> Result<Listing, Unavailable> {
        let address = self.config.registry(name) + &name.replace('/', "%2f");
        serde_json::from_slice(&self.get(&address, ABBREVIATED)?)
            .map_err(|_| Unavailable::Failed(format!("{} is not an npm registry", host(&address))))
    }

    fn get(&self, address: &str, accept: &str) -> Result<Vec<u8>, Unavailable> {
        let mut request = self.agent.get(address).header("accept", accept);
        if let Some(authorization) = self.config.authorization(address) {
            request = request.header("authorization", authorization);
        }
        let body = request.call().and_then(|response| {
            let body = response.into_body().into_with_config();
            body.limit(MAX_DOWNLOAD_MB << 20).read_to_vec()
        });
        let host = host(address);
        body.map_err(|error| match error {
            ureq::Error::StatusCode(404) => {
                Unavailable::Unknown(format!("{host} has no such package"))
            }
            ureq::Error::StatusCode(status) => {
                Unavailable::Failed(format!("{host} answered with status {status}"))
            }
            ureq::Error::BodyExceedsLimit(_) => {
                Unavailable::Failed(format!("it is over {MAX_DOWNLOAD_MB} MB"))
            }
            // The error would repeat the address, which may hold a password.
            ureq::Error::BadUri(_) => Unavailable::Failed("npm's `registry` is no address".into()),
            error => Unavailable::Failed(format!("{host} could not be reached ({error})")),
        })
    }
}

fn no_such_version() -> Unavailable {
    Unavailable::Unknown("npm has no such version".into())
}

fn host(address: &str) -> String {
    let uri = address.parse::<ureq::http::Uri>().unwrap_or_default();
    uri.host().unwrap_or("the registry").into()
}
