//! Finds the file of a package that a CDN would serve for an address.

use serde_json::Value;

use super::cdn::{Request, Site};
use super::package::Package;

/// The folders that cdnjs takes a package's files from.
const BUILD_FOLDERS: [&str; 6] = ["dist/", "build/", "lib/", "", "dist/bundles/", "src/"];
const MODULE_CONDITIONS: [&str; 4] = ["browser", "import", "module", "default"];
/// Packages whose module is over a thousand files, and the one file that they ship it in as well.
const BUNDLES: [(&str, &str); 1] = [("pixi.js", "dist/pixi.mjs")];

/// The file's path, and whether it is the very one that the address names.
pub fn find(package: &Package, request: &Request) -> Option<(String, bool)> {
    let (path, manifest) = (request.path.as_str(), &package.manifest);
    let field = |name: &str| manifest[name].as_str().map(str::to_owned);
    let found = match request.site {
        Site::Cdnjs => {
            let mut folders = BUILD_FOLDERS.iter();
            folders.find_map(|folder| or_unminified(package, &format!("{folder}{path}")))
        }
        _ if package.has(path) => return Some((path.into(), true)),
        Site::JsDelivr if path.is_empty() => {
            let named = field("jsdelivr").or(field("browser")).or(field("main"));
            let file = as_required(package, &named.unwrap_or_default())?;
            let minified = file.strip_suffix(".js").map(|it| format!("{it}.min.js"));
            minified.filter(|it| package.has(it)).or(Some(file))
        }
        Site::JsDelivr => or_unminified(package, path),
        Site::Unpkg => {
            let exported = exported(manifest, path, &["unpkg", "default"]);
            let named = match path {
                "" => field("unpkg").or(exported).or(field("main")),
                _ => exported,
            };
            as_required(package, named.as_deref().unwrap_or(path))
        }
        Site::Modules => {
            let exported = exported(manifest, path, &MODULE_CONDITIONS);
            let bundle = BUNDLES
                .iter()
                .find(|it| it.0 == package.name && package.has(it.1));
            let named = match path {
                "" => (bundle.map(|it| it.1.into()).or(exported))
                    .or(field("module").or(field("browser")).or(field("main"))),
                _ => exported,
            };
            as_required(package, named.as_deref().unwrap_or(path))
                .or_else(|| or_unminified(package, path))
        }
    };
    Some((found?, false))
}

/// jsDelivr and cdnjs minify a file that has no minified form. The original does the same.
fn or_unminified(package: &Package, path: &str) -> Option<String> {
    let original = path.rsplit_once(".min.");
    let original = original.map(|(stem, ending)| format!("{stem}.{ending}"));
    let mut paths = [path.to_owned()].into_iter().chain(original);
    paths.find(|it| package.has(it))
}

/// The file that Node.js would load for a path that may lack its ending.
pub fn as_required(package: &Package, path: &str) -> Option<String> {
    let path = path.trim_start_matches("./").trim_end_matches('/');
    let endings = ["", ".js", ".mjs", ".json", "/index.js"];
    let paths = endings.map(|it| format!("{path}{it}").trim_start_matches('/').to_owned());
    paths.into_iter().find(|it| package.has(it))
}

/// What the `exports` of a `package.json` give for a path.
fn exported(manifest: &Value, path: &str, conditions: &[&str]) -> Option<String> {
    let exports = &manifest["exports"];
    let by_path = exports.as_object();
    let Some(by_path) = by_path.filter(|it| it.keys().any(|it| it.starts_with('.'))) else {
        return chosen(exports, conditions).filter(|_| path.is_empty());
    };
    let wanted = format!("./{path}");
    if let Some(target) = by_path.get(wanted.trim_end_matches('/')) {
        return chosen(target, conditions);
    }
    let patterns = by_path.iter().filter_map(|(pattern, target)| {
        let (before, after) = pattern.split_once('*')?;
        Some((wanted.strip_prefix(before)?.strip_suffix(after)?, target))
    });
    let (starred, target) = patterns.min_by_key(|it| it.0.len())?;
    Some(chosen(target, conditions)?.replace('*', starred))
}

fn chosen(target: &Value, conditions: &[&str]) -> Option<String> {
    match target {
        Value::String(path) => Some(path.clone()),
        Value::Array(targets) => targets.iter().find_map(|it| chosen(it, conditions)),
        Value::Object(targets) => targets
            .iter()
            .filter(|it| conditions.contains(&it.0.as_str()))
            .find_map(|it| chosen(it.1, conditions)),
        _ => None,
    }
}
