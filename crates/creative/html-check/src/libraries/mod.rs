//! The libraries that a game loads from a CDN. No CDN is asked: an address is matched to its npm
//! package, which is fetched from the user's registry, checked against its hash, and cached.

mod allowance;
mod cdn;
mod entry;
mod integrity;
pub(crate) mod modules;
mod npmrc;
mod package;
mod registry;
pub(crate) mod vendored;
mod versions;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use semver::Version;

use crate::{Check, Finding};
pub(crate) use allowance::Allowance;
pub(crate) use cdn::Request;
use cdn::Site;
pub(crate) use integrity::matches as matches_integrity;
use package::Package;
use registry::Registry;

/// How long a range or a tag keeps its version before the registry is asked again.
const RANGE_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

static INSTALLED: OnceLock<Arc<Libraries>> = OnceLock::new();

/// A cache of npm packages, and the registry that fills it.
pub struct Libraries {
    cache: PathBuf,
    /// The environment variables from which npm's configuration is found. `None` when offline.
    environment: Option<BTreeMap<String, String>>,
    registry: OnceLock<Result<Registry, String>>,
    announce: fn(&str),
    opened: Mutex<BTreeMap<PathBuf, Arc<Package>>>,
}

/// What a CDN would answer.
pub(crate) struct LibraryFile {
    /// Its media type.
    pub kind: String,
    pub bytes: Vec<u8>,
    /// Whether the CDN would send these very bytes, and not a minified or bundled form of them.
    pub is_exact: bool,
    /// The address that the CDN would redirect to, against which the file's imports are resolved.
    pub moved_to: Option<String>,
}

/// Why a library cannot be had.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unavailable {
    Offline,
    /// The address names a package, a version or a file that does not exist.
    Unknown(String),
    /// The registry or the cache failed.
    Failed(String),
}

impl Libraries {
    /// Uses only what is already in the folder `cache`.
    pub fn offline(cache: &Path) -> Self {
        Self {
            cache: cache.into(),
            environment: None,
            registry: OnceLock::new(),
            announce: |_| {},
            opened: Mutex::default(),
        }
    }

    /// Fetches what `cache` lacks, from the registry that npm would use under these environment
    /// variables. `announce` is told of each download.
    pub fn online(
        cache: &Path,
        environment: impl IntoIterator<Item = (String, String)>,
        announce: fn(&str),
    ) -> Self {
        Self {
            environment: Some(environment.into_iter().collect()),
            announce,
            ..Self::offline(cache)
        }
    }

    /// Gives these libraries to every [`Page`](crate::Page) that this process makes from now on.
    /// Until then a page has none, and nothing is fetched. Only the first call has any effect.
    pub fn install(self) {
        INSTALLED.get_or_init(|| Arc::new(self));
    }

    pub(crate) fn installed() -> Option<Arc<Self>> {
        INSTALLED.get().cloned()
    }

    fn file(&self, request: &Request) -> Result<LibraryFile, Unavailable> {
        let package = self.package(&request.name, &self.version(request)?)?;
        let Some((path, is_named)) = entry::find(&package, request) else {
            let lack = match request.path.as_str() {
                "" => "default file".into(),
                path => format!("file {path}"),
            };
            let version = &package.version;
            return Err(Unavailable::Unknown(format!(
                "version {version} has no {lack}"
            )));
        };
        let mut bytes = package.read(&path)?;
        let is_module = request.site == Site::Modules && !path.ends_with(".css");
        let kind = match is_module || path.ends_with("js") {
            true => "text/javascript;charset=utf-8".into(),
            false => (mime_guess::from_path(&path).first_or_octet_stream()).to_string(),
        };
        if is_module {
            let is_own_address = is_named && request.version == package.version.to_string();
            bytes = match is_own_address {
                true => modules::converted(&package, &path, &files::decode(&bytes)),
                false => modules::alias(&modules::address(&package, &path)),
            }
            .into();
        }
        Ok(LibraryFile {
            is_exact: is_named && matches!(request.site, Site::JsDelivr | Site::Unpkg),
            moved_to: (request.site == Site::Unpkg && !is_named).then(|| {
                format!(
                    "https://unpkg.com/{}@{}/{path}",
                    request.name, request.version
                )
            }),
            kind,
            bytes,
        })
    }

    fn folder(&self, name: &str) -> PathBuf {
        self.cache.join(name.replace('/', "+"))
    }

    /// The version that a request's range or tag stands for. It is remembered, so that it holds
    /// through a run, and when the registry cannot be reached.
    fn version(&self, request: &Request) -> Result<Version, Unavailable> {
        let (name, range) = (&request.name, request.range());
        if let Ok(exact) = Version::parse(&range) {
            return Ok(exact);
        }
        let encoded = utf8_percent_encode(&range, NON_ALPHANUMERIC);
        let note = self.folder(name).join(format!("{encoded}.range"));
        let noted = files::read_text(&note, 1).ok();
        let noted = noted.and_then(|it| Version::parse(&it).ok());
        let age = || note.metadata().ok()?.modified().ok()?.elapsed().ok();
        if let Some(version) = &noted
            && age().is_some_and(|it| it < RANGE_LIFETIME)
        {
            return Ok(version.clone());
        }
        let version = match self.registry().and_then(|it| it.resolve(name, &range)) {
            Ok(version) => version,
            Err(Unavailable::Offline) => {
                let cached = || versions::highest(&range, package::cached(&self.folder(name)));
                return noted.or_else(cached).ok_or(Unavailable::Offline);
            }
            Err(failure) => noted.ok_or(failure)?,
        };
        package::keep(&note, version.to_string().as_bytes())?;
        Ok(version)
    }

    fn package(&self, name: &str, version: &Version) -> Result<Arc<Package>, Unavailable> {
        let file = package::file(&self.folder(name), version);
        let opened = || self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(package) = opened().get(&file).filter(|_| file.is_file()) {
            return Ok(package.clone());
        }
        let package = match Package::open(&file, name, version) {
            Some(package) => package,
            None => {
                let tarball = self.registry()?.download(name, version, self.announce)?;
                package::unpack(&tarball, &file)?;
                let damaged = || Unavailable::Failed("its package.json cannot be read".into());
                Package::open(&file, name, version).ok_or_else(damaged)?
            }
        };
        let package = Arc::new(package);
        opened().insert(file, package.clone());
        Ok(package)
    }

    fn registry(&self) -> Result<&Registry, Unavailable> {
        let environment = self.environment.as_ref().ok_or(Unavailable::Offline)?;
        let registry = self.registry.get_or_init(|| Registry::new(environment));
        match registry {
            Ok(registry) if registry.is_offline() => Err(Unavailable::Offline),
            Ok(registry) => Ok(registry),
            Err(cause) => Err(Unavailable::Failed(cause.clone())),
        }
    }
}

impl fmt::Debug for Libraries {
    /// The environment is left out, since it may hold keys.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Libraries in {}", self.cache.display())
    }
}

impl Unavailable {
    /// A fault if the game needs what it asked for, and otherwise a note.
    pub fn finding(&self, request: &Request, is_needed: bool) -> Finding {
        let (cause, hint) = match self {
            Self::Offline => (
                "it is not in the cache, and nothing is fetched offline",
                "Check the game once without --offline, and the library is kept.",
            ),
            Self::Unknown(cause) => (
                cause.as_str(),
                "Correct the address, with an exact version. If the CDN does have it, keep a copy \
                 in the game's folder.",
            ),
            Self::Failed(cause) => (
                cause.as_str(),
                "This says nothing about the game. Try again when `npm install` works here, or \
                 keep the library in the game's folder.",
            ),
        };
        let library = format!("{}@{}", request.name, request.version);
        let message = match is_needed {
            true => format!("The game cannot be judged without {library}: {cause}."),
            false => format!("A file of {library} was left out: {cause}."),
        };
        Finding::fault(Check::Library, message, hint).fault_if(is_needed)
    }
}
