//! Makes a file of a package into an ES module that a browser can import, as jsDelivr's `/+esm`
//! does. Nothing is bundled: each import is given the address of another such module.

use std::collections::BTreeSet;
use std::ops::Range;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::cdn::split_package;
use super::entry::as_required;
use super::package::Package;
use crate::address::Address;

const SITE: &str = "https://cdn.jsdelivr.net/npm";
const MAX_SPECIFIER_LENGTH: usize = 300;

/// The one address of a file's module, so that a page never has two copies of it.
pub fn address(package: &Package, path: &str) -> String {
    format!("{SITE}/{}@{}/{path}/+esm", package.name, package.version)
}

/// A module that stands for the one at `address`.
pub fn alias(address: &str) -> String {
    let address = json!(address);
    format!("export * from {address}; import * as all from {address}; export default all.default;")
}

pub fn converted(package: &Package, path: &str, text: &str) -> String {
    let text = &text.replace("process.env.NODE_ENV", "\"production\"");
    let resolve = |specifier: &str| resolve(package, path, specifier);
    if path.ends_with(".json") {
        format!("const __commonjs = {text}; export {{ __commonjs, __commonjs as default }};")
    } else if is_module(text) {
        with_imports(text, resolve)
    } else {
        wrapped(text, resolve)
    }
}

/// A library's module, with each of its imports replaced by what `resolve` gives for it, if anything.
pub fn with_imports(text: &str, mut resolve: impl FnMut(&str) -> Option<String>) -> String {
    let mut places: Vec<_> = specifiers(text, "from").collect();
    places.extend(specifiers(text, "import"));
    places.sort_by_key(|it| it.start);
    let (mut result, mut done) = (String::new(), 0);
    for place in places {
        if place.start >= done
            && let Some(address) = resolve(&text[place.clone()])
        {
            result.extend([&text[done..place.start], &address]);
            done = place.end;
        }
    }
    result + &text[done..]
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// The places of the strings that follow a keyword, without their quotes. Parsing megabytes of
/// library would take seconds, and a string that is taken for an import by mistake resolves to
/// nothing.
fn specifiers<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    text.match_indices(keyword).filter_map(move |(at, _)| {
        let rest = text[at + keyword.len()..].trim_start();
        let rest = rest.strip_prefix('(').unwrap_or(rest).trim_start();
        let quote = rest.bytes().next().filter(|it| b"\"'`".contains(it))?;
        let start = text.len() - rest.len() + 1;
        let mut inside = rest.bytes().skip(1).take(MAX_SPECIFIER_LENGTH);
        let length = inside.position(|it| it == quote)?;
        let recent = &text[text.floor_char_boundary(at.saturating_sub(MAX_SPECIFIER_LENGTH))..at];
        let line = recent.rsplit_once('\n').map_or("", |it| it.1.trim_start());
        let is_comment = line.starts_with("* ") || line.starts_with("//");
        let is_part = recent.ends_with(|it| is_word_character(it) || it == '.');
        (!is_comment && !is_part).then_some(start..start + length)
    })
}

/// Whether some statement begins with `import` or `export`.
fn is_module(text: &str) -> bool {
    let mut keywords = text
        .match_indices("export")
        .chain(text.match_indices("import"));
    keywords.any(|(at, keyword)| {
        let (before, after) = (&text[..at], &text[at + keyword.len()..]);
        let starts_statement = before.is_empty() || before.ends_with(['\n', ';', '}']);
        starts_statement && after.starts_with([' ', '{', '*', '"'])
    })
}

fn resolve(package: &Package, from: &str, specifier: &str) -> Option<String> {
    if specifier.starts_with('.') {
        let Address::Local(path) = Address::resolve(from, specifier) else {
            return None;
        };
        return Some(address(package, &as_required(package, &path)?));
    }
    let (name, path) = split_package(specifier);
    let mut lists = ["dependencies", "peerDependencies"].into_iter();
    let range = match name == package.name {
        true => package.version.to_string(),
        false => lists
            .find_map(|it| package.manifest[it][name].as_str())?
            .into(),
    };
    let range = utf8_percent_encode(&range, NON_ALPHANUMERIC);
    Some(format!("{SITE}/{name}@{range}/{path}/+esm"))
}

/// A CommonJS or UMD file as a module. Its named exports are those that it assigns to `exports`.
fn wrapped(text: &str, resolve: impl Fn(&str) -> Option<String>) -> String {
    let (mut imports, mut required) = (String::new(), String::new());
    let specifiers: BTreeSet<_> = specifiers(text, "require").map(|it| &text[it]).collect();
    for (number, specifier) in specifiers.into_iter().enumerate() {
        if let Some(address) = resolve(specifier) {
            imports += &format!("import * as __{number} from {};", json!(address));
            required += &format!("{}: __{number},", json!(specifier));
        }
    }
    let names = text.split("exports.").skip(1).filter_map(|rest| {
        let (name, after) = rest.split_at(rest.find(|it| !is_word_character(it))?);
        let is_name = name.starts_with(|it: char| !it.is_numeric()) && name != "default";
        (is_name && after.trim_start().starts_with('=')).then_some(name)
    });
    let exports = names.collect::<BTreeSet<_>>().into_iter().map(|name| {
        format!("const __of_{name} = __commonjs.{name}; export {{ __of_{name} as {name} }};\n")
    });
    format!(
        "{imports} const __required = {{{required}}}, __module = {{ exports: {{}} }};\
         (function (module, exports, require, define, global) {{{text}\n}}).call(__module.exports, \
         __module, __module.exports, (it) => __required[it].__commonjs ?? __required[it], \
         undefined, globalThis);\nexport const __commonjs = __module.exports;\n\
         export default __commonjs.__esModule && __commonjs.default || __commonjs;\n{}",
        exports.collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_in_minified_code_and_not_in_comments() {
        let text =
            "import{a}from\"x\";import'x';Array.from('x');import(`x`);\n * import 'x'\nfrom 'y'";
        assert_eq!(
            with_imports(text, |it| (it == "x").then(|| "z".into())),
            "import{a}from\"z\";import'z';Array.from('x');import(`z`);\n * import 'x'\nfrom 'y'"
        );
    }
}
