//! Reads npm's configuration: its global file, then the user's, then `npm_config_*` variables.
//!
//! A project's `.npmrc` is not read. The folder may be a stranger's game, and that file could send
//! any environment variable to any host.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const DEFAULT_REGISTRY: &str = "https://registry.npmjs.org/";

type Settings = BTreeMap<String, String>;

pub struct Config(Settings);

impl Config {
    pub fn read(environment: &Settings) -> Self {
        let variables = environment.iter().filter_map(|(name, value)| {
            let (prefix, key) = name.split_at_checked("npm_config_".len())?;
            let is_npms = prefix.eq_ignore_ascii_case("npm_config_") && !value.is_empty();
            let key = match key.starts_with("//") {
                true => key.into(),
                false => key.to_ascii_lowercase().replace('_', "-"),
            };
            is_npms.then(|| (key, value.clone()))
        });
        let variables: Settings = variables.collect();
        let home = environment.get("HOME").or(environment.get("USERPROFILE"));
        let user_file = (variables.get("userconfig").map(PathBuf::from))
            .or_else(|| Some(Path::new(home?).join(".npmrc")));
        let mut own = read_file(user_file, environment);
        own.extend(variables);
        let prefix = own.get("prefix").map(PathBuf::from);
        let global_file = (own.get("globalconfig").map(PathBuf::from)).or_else(|| {
            Some(
                prefix
                    .or_else(|| node_prefix(environment))?
                    .join("etc/npmrc"),
            )
        });
        let mut settings = read_file(global_file, environment);
        settings.extend(own);
        Self(settings)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let value = self.0.get(key).map(String::as_str);
        value.filter(|it| !["", "null", "false"].contains(it))
    }

    /// The address of the registry that holds a package, ending in a slash.
    pub fn registry(&self, package: &str) -> String {
        let scope = package.split_once('/').map(|it| it.0);
        let scoped = scope.and_then(|it| self.get(&format!("{it}:registry")));
        let address = scoped.or(self.get("registry")).unwrap_or(DEFAULT_REGISTRY);
        format!("{}/", address.trim_end_matches('/'))
    }

    /// A tarball's address, moved to the configured registry if a mirror has left it at npm's own.
    pub fn tarball(&self, package: &str, address: &str) -> String {
        match address.strip_prefix(DEFAULT_REGISTRY) {
            Some(path) => self.registry(package) + path,
            None => address.into(),
        }
    }

    /// The `Authorization` header that is configured for an address, or for a folder above it.
    pub fn authorization(&self, address: &str) -> Option<String> {
        let place = &address[address.find("//")?..];
        let mut folders = place.rmatch_indices('/').take_while(|it| it.0 > 1);
        folders.find_map(|(at, _)| {
            let get = |key| {
                let with_slash = self.get(&format!("{}/:{key}", &place[..at]));
                with_slash.or(self.get(&format!("{}:{key}", &place[..at])))
            };
            let token = get("_authToken").map(|it| format!("Bearer {it}"));
            token.or(get("_auth").map(|it| format!("Basic {it}")))
        })
    }
}

/// The folder that Node.js is installed under.
fn node_prefix(environment: &Settings) -> Option<PathBuf> {
    let mut folders = std::env::split_paths(environment.get("PATH")?);
    let node = folders.find_map(|it| it.join("node").canonicalize().ok())?;
    Some(node.parent()?.parent()?.into())
}

fn read_file(path: Option<PathBuf>, environment: &Settings) -> Settings {
    let text = path.and_then(|it| files::read_text(&it, 1).ok());
    let expanded = |text: &str| {
        let mut pieces = text.split("${");
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |done, piece| {
            let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
            let value = environment.get(name.trim_end_matches('?'));
            done + value.map_or("", String::as_str) + rest
        })
    };
    let setting = |line: &str| {
        let (key, value) = line.split_once('=')?;
        let value = match value.trim().strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(['"', '\'']).next()?,
            None => value.split([';', '#']).next()?.trim(),
        };
        Some((expanded(key.trim()), expanded(value)))
    };
    let lines = text.iter().flat_map(|it| it.lines());
    let lines = lines.filter(|it| !it.trim_start().starts_with([';', '#']));
    lines.filter_map(setting).collect()
}

#[cfg(test)]
#[allow(clippy::disallowed_methods, reason = "tests set up their own files")]
mod tests {
    use super::*;

    #[test]
    fn variables_beat_the_users_file_and_a_token_goes_only_to_its_own_registry() {
        let home = tempfile::tempdir().unwrap();
        let npmrc = "; registry=https://old.invalid\nregistry = \"https://file.invalid/npm\"\n\
            @kit:registry=https://kit.invalid # ours\n//file.invalid/npm/:_authToken=${KIT_TOKEN}\n";
        std::fs::write(home.path().join(".npmrc"), npmrc).unwrap();
        let mut environment = Settings::from([
            ("HOME".into(), home.path().display().to_string()),
            ("KIT_TOKEN".into(), "made-up".into()),
        ]);
        let config = Config::read(&environment);
        assert_eq!(config.registry("p5"), "https://file.invalid/npm/");
        assert_eq!(config.registry("@kit/a"), "https://kit.invalid/");
        let tarball = config.tarball("p5", &format!("{DEFAULT_REGISTRY}p5/-/p5.tgz"));
        assert_eq!(tarball, "https://file.invalid/npm/p5/-/p5.tgz");
        assert_eq!(config.authorization(&tarball).unwrap(), "Bearer made-up");
        for other in ["https://file.invalid/p5", "https://file.invalid.b/npm/p5"] {
            assert_eq!(config.authorization(other), None);
        }

        environment.insert("NPM_CONFIG_REGISTRY".into(), "https://set.invalid".into());
        let config = Config::read(&environment);
        assert_eq!(config.registry("p5"), "https://set.invalid/");
    }
}
