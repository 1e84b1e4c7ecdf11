//! Matches a CDN's address to an npm package, a version and a path.

use percent_encoding::percent_decode_str;
use semver::Version;

use crate::address::Address;

/// npm's own limit.
const MAX_NAME_LENGTH: usize = 214;
/// A range becomes a file's name, at up to three times this length.
const MAX_RANGE_LENGTH: usize = 80;

/// Libraries whose name on cdnjs is not their package's, with or without `.js`.
const CDNJS_NAMES: [(&str, &str); 9] = [
    ("babel-standalone", "@babel/standalone"),
    ("crafty", "craftyjs"),
    ("dat-gui", "dat.gui"),
    ("font-awesome", "@fortawesome/fontawesome-free"),
    ("hammer.js", "hammerjs"),
    ("rot.js", "rot-js"),
    ("socket.io", "socket.io-client"),
    ("tween.js", "@tweenjs/tween.js"),
    ("twitter-bootstrap", "bootstrap"),
];
/// Packages whose name does end in `.js`. cdnjs adds that ending to most others, as in `p5.js`.
const DOTTED_NAMES: [&str; 6] = [
    "chart.js",
    "chess.js",
    "highlight.js",
    "pixi.js",
    "stats.js",
    "two.js",
];
/// When the newest version in a range lacks a file, jsDelivr serves it from an older one. These are
/// the files for which games rely on that: a package, the start of a path, and the versions with it.
const DROPPED_FILES: [(&str, &str, &str); 3] = [
    ("three", "build/three.js", "<0.161"),
    ("three", "build/three.min.js", "<0.161"),
    ("three", "examples/js/", "<0.148"),
];

/// How a site finds a file in a package.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    JsDelivr,
    Unpkg,
    /// It holds only a package's built files, without their folder.
    Cdnjs,
    /// Any site that makes a package into an ES module, as jsDelivr's `/+esm` does.
    Modules,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub site: Site,
    pub name: String,
    /// A version, a range or a tag.
    pub version: String,
    /// Empty for the package's default file.
    pub path: String,
}

impl Request {
    /// `None` if the address is not that of an npm package on a known CDN.
    pub fn parse(address: &str) -> Option<Self> {
        let (scheme, rest) = address.trim().split_once("//")?;
        if !["", "http:", "https:"].contains(&scheme.to_ascii_lowercase().as_str()) {
            return None;
        }
        let rest = rest.split('#').next()?;
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/')?;
        // Dots are resolved as a browser resolves them.
        let Address::Local(path) = Address::resolve("", &format!("/{path}")) else {
            return None;
        };
        let request = match host.to_ascii_lowercase().as_str() {
            host if host.ends_with(".jsdelivr.net") => match path.split_once('/')? {
                ("npm", path) => match path.strip_suffix("/+esm") {
                    Some(path) => Self::of_npm(Site::Modules, path),
                    None => Self::of_npm(Site::JsDelivr, path),
                },
                ("gh" | "combine" | "wp", _) => None,
                // Its addresses from before it served npm have cdnjs's form.
                _ => Self::of_cdnjs(&path),
            },
            "unpkg.com" | "www.unpkg.com" if query.starts_with("module") => {
                Self::of_npm(Site::Modules, &path)
            }
            "unpkg.com" | "www.unpkg.com" => Self::of_npm(Site::Unpkg, &path),
            "esm.run" | "esm.sh" | "cdn.skypack.dev" => Self::of_npm(Site::Modules, &path),
            "cdnjs.cloudflare.com" | "ajax.googleapis.com" => {
                Self::of_cdnjs(path.strip_prefix("ajax/libs/")?)
            }
            "code.jquery.com" => {
                let file = path.strip_prefix("jquery-")?;
                let end = file.find(|it: char| it.is_ascii_alphabetic())?;
                let version = file[..end].strip_suffix('.')?;
                Self::of_cdnjs(&format!("jquery/{version}/jquery.{}", &file[end..]))
            }
            _ => None,
        };
        request.filter(|it| is_package_name(&it.name) && it.version.len() <= MAX_RANGE_LENGTH)
    }

    fn of_npm(site: Site, address: &str) -> Option<Self> {
        let (package, path) = split_package(address);
        let (name, version) = match package.rfind('@').filter(|it| *it > 0) {
            Some(at) => (&package[..at], &package[at + 1..]),
            None => (package, "latest"),
        };
        let version = percent_decode_str(version).decode_utf8().ok()?;
        let bare = version.strip_prefix('v');
        let bare = bare.filter(|it| it.starts_with(|it: char| it.is_ascii_digit()));
        Some(Self {
            site,
            name: name.into(),
            version: bare.unwrap_or(&version).into(),
            path: path.into(),
        })
    }

    fn of_cdnjs(address: &str) -> Option<Self> {
        let (library, rest) = address.split_once('/')?;
        let (version, path) = rest.split_once('/')?;
        let library = library.to_ascii_lowercase();
        let name = match CDNJS_NAMES.iter().find(|it| it.0 == library) {
            Some((_, name)) => name,
            None if library == "threejs" => "three",
            None if DOTTED_NAMES.contains(&library.as_str()) => library.as_str(),
            None => library.strip_suffix(".js").unwrap_or(&library),
        };
        // Three's releases were once called r128 or 110, and are 0.128.0 and 0.110.0 on npm.
        let version = match version.trim_start_matches('r').parse::<u32>() {
            Ok(release) if name == "three" => format!("0.{release}"),
            _ => version.into(),
        };
        Some(Self {
            site: Site::Cdnjs,
            name: name.into(),
            version,
            path: path.into(),
        })
    }

    /// The version, the tag, or the range of versions that may answer this request.
    pub fn range(&self) -> String {
        let is_dropped =
            |it: &&(&str, &str, &str)| it.0 == self.name && self.path.starts_with(it.1);
        let may_fall_back = self.site == Site::JsDelivr && Version::parse(&self.version).is_err();
        match DROPPED_FILES.iter().find(is_dropped) {
            Some((.., having)) if may_fall_back && self.version == "latest" => (*having).into(),
            Some((.., having)) if may_fall_back => format!("{} {having}", self.version),
            _ => self.version.clone(),
        }
    }
}

/// Splits `name/path` or `@scope/name/path` after the package.
pub fn split_package(address: &str) -> (&str, &str) {
    let mut slashes = address.match_indices('/');
    match slashes.nth(usize::from(address.starts_with('@'))) {
        Some((at, _)) => (&address[..at], &address[at + 1..]),
        None => (address, ""),
    }
}

/// Such a name is safe in a registry's address, and as the name of a folder.
fn is_package_name(name: &str) -> bool {
    let is_part = |part: &str| {
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
        part.starts_with(|it: char| it.is_ascii_alphanumeric()) && part.chars().all(is_allowed)
    };
    let is_valid = match name.strip_prefix('@').and_then(|it| it.split_once('/')) {
        Some((scope, name)) => is_part(scope) && is_part(name),
        None => is_part(name),
    };
    is_valid && name.len() <= MAX_NAME_LENGTH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_its_package_range_and_path() {
        let table = "
            https://cdn.jsdelivr.net/npm/phaser@v3.90.0/dist/phaser.js?a#b => JsDelivr phaser 3.90.0 dist/phaser.js
            //fastly.jsdelivr.net/npm/@pixi/sound@%5E6 => JsDelivr @pixi/sound ^6
            https://cdn.jsdelivr.net/npm/three/build/three.min.js => JsDelivr three <0.161 build/three.min.js
            https://cdn.jsdelivr.net/npm/three@0.160/examples/../src/a.js/+esm => Modules three 0.160 src/a.js
            http://cdn.jsdelivr.net/phaser/2.6.2/phaser.min.js => Cdnjs phaser 2.6.2 phaser.min.js
            https://UNPKG.com/kaplay => Unpkg kaplay latest
            https://unpkg.com/kaplay@next?module => Modules kaplay next
            https://esm.sh/three@0.160.0 => Modules three 0.160.0
            https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js => Cdnjs three 0.128 three.min.js
            https://cdnjs.cloudflare.com/ajax/libs/p5.js/1.9.0/addons/p5.sound.js => Cdnjs p5 1.9.0 addons/p5.sound.js
            https://cdnjs.cloudflare.com/ajax/libs/pixi.js/7.4.0/pixi.js => Cdnjs pixi.js 7.4.0 pixi.js
            https://cdnjs.cloudflare.com/ajax/libs/dat-gui/0.7.9/a.js => Cdnjs dat.gui 0.7.9 a.js
            https://code.jquery.com/jquery-3.7.1.slim.min.js => Cdnjs jquery 3.7.1 jquery.slim.min.js
            https://cdn.jsdelivr.net/gh/user/repo@1/a.js => none
            https://unpkg.com.invalid/a => none
            https://unpkg.com/.hidden/a.js => none
            https://unpkg.com/a%3Fb/a.js => none
            ftp://unpkg.com/a => none
            lib//unpkg.com/a => none";
        for (address, expected) in table.lines().filter_map(|it| it.split_once(" => ")) {
            let read = Request::parse(address).map_or("none".into(), |it| {
                format!("{:?} {} {} {}", it.site, it.name, it.range(), it.path)
            });
            assert_eq!(read.trim(), expected, "{address}");
        }
    }
}
