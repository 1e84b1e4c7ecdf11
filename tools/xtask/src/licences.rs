//! Gathers the licences of all that ships in the binary and the site, from the packages' own files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::Shell;

use crate::stamp;
use crate::tools::{self, WASM_TARGET};

const FILE: &str = "web/generated/public/licences.txt";

/// Decoders that Three.js carries, each with the marks around the notice in one of its files.
const DECODERS: [(&str, &str, &str); 4] = [
    ("draco/README.md", "[Apache", "\n"),
    ("basis/README.md", "[Apache", "\n"),
    ("meshopt_decoder.module.js", "This file", "\nvar"),
    ("zstddec.module.js", "BSD License", "*/"),
];

/// Each different text, by its words, with the packages that it covers.
#[derive(Default)]
struct Notices(BTreeMap<String, (String, BTreeSet<String>)>);

impl Notices {
    fn add(&mut self, package: &str, text: &str) {
        let words = text.split_whitespace().collect();
        let text = text.replace("\r\n", "\n").trim().into();
        let notice = self.0.entry(words).or_insert((text, BTreeSet::new()));
        notice.1.insert(package.into());
    }

    /// `about` is the package's entry in cargo's or npm's list.
    fn add_package(&mut self, sh: &Shell, name: &str, about: &Value, folder: &Path) -> Result<()> {
        let word = |key: &str| about[key].as_str().unwrap_or("not stated");
        let package = format!("{name} {} ({})", word("version"), word("license"));
        let mut files = sh.read_dir(folder)?;
        files.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_ascii_uppercase();
            let starts = |it: &&str| name.to_string_lossy().starts_with(it);
            path.is_file()
                && ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"]
                    .iter()
                    .any(starts)
        });
        for file in &files {
            let text = String::from_utf8_lossy(&sh.read_binary_file(file)?).into_owned();
            // Of that package's many fonts and data, the binary takes only this one.
            let parts = text.split_terminator("==========\n");
            let font = parts.clone().find(|it| it.contains("Libertinus"));
            self.add(&package, font.map_or(&text, |it| it.trim_end_matches('=')));
        }
        if files.is_empty() {
            let source = about["repository"].as_str().map(|it| format!(": {it}"));
            let text = "These packages name their licences, but carry no file of them.";
            self.add(&(package + &source.unwrap_or_default()), text);
        }
        Ok(())
    }
}

pub fn write(sh: &Shell) -> Result<()> {
    let inputs = [
        "Cargo.lock",
        "LICENSE",
        "web/package-lock.json",
        "tools/xtask/src/licences.rs",
    ];
    stamp::unless_fresh(sh, "web/generated/licences.stamp", &inputs, || {
        let mut notices = Notices::default();
        crates(sh, &mut notices)?;
        packages(sh, &mut notices)?;
        let mut notices: Vec<_> = notices.0.into_values().collect();
        notices.sort_by(|a, b| a.1.cmp(&b.1));
        let mut all = format!(
            "Oddforge\n\n{}\nIt includes Rust's standard library (MIT OR Apache-2.0), SQLite \
             (public domain), and the fonts and libraries below.\n",
            sh.read_file("LICENSE")?
        );
        for (text, packages) in notices {
            let packages = Vec::from_iter(packages).join("\n");
            all += &format!("\n{}\n{packages}\n\n{text}\n", "=".repeat(80));
        }
        Ok(sh.write_file(FILE, all)?)
    })
}

/// Those linked into the binary or a WebAssembly module, and the one that holds the maps' font.
fn crates(sh: &Shell, notices: &mut Notices) -> Result<()> {
    let host = tools::host(sh)?;
    let mut linked = String::new();
    for (packages, target) in [("oddforge", host.as_str()), ("*-wasm", WASM_TARGET)] {
        let tree = tools::cargo(sh, "tree --edges normal,no-proc-macro --prefix none");
        linked += "\n";
        linked += &tree.args(["-p", packages, "--target", target]).read()?;
    }
    let linked: BTreeSet<_> = linked
        .lines()
        .map(|it| it.trim_end_matches(" (*)"))
        .collect();
    let metadata = tools::cargo(sh, "metadata --format-version 1")
        .args(["--filter-platform", &host, "--filter-platform", WASM_TARGET])
        .read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    for about in metadata["packages"]
        .as_array()
        .context("cargo listed no packages")?
    {
        let [name, version, manifest] =
            ["name", "version", "manifest_path"].map(|it| about[it].as_str().unwrap_or_default());
        if linked.contains(format!("{name} v{version}").as_str()) || name == "typst-assets" {
            let folder = Path::new(manifest).with_file_name("");
            notices.add_package(sh, name, about, &folder)?;
        }
    }
    Ok(())
}

/// Those of npm that are not only for development.
fn packages(sh: &Shell, notices: &mut Notices) -> Result<()> {
    let lock: Value = serde_json::from_str(&sh.read_file("web/package-lock.json")?)?;
    for (path, about) in lock["packages"]
        .as_object()
        .context("npm listed no packages")?
    {
        let folder = sh.current_dir().join("web").join(path);
        if let Some((_, name)) = path.rsplit_once("node_modules/")
            && about["dev"] != true
            && folder.exists()
        {
            notices.add_package(sh, name, about, &folder)?;
        }
    }
    for (file, from, to) in DECODERS {
        let text = sh.read_file(format!("web/node_modules/three/examples/jsm/libs/{file}"))?;
        let notice = text.find(from).and_then(|at| text[at..].split(to).next());
        let notice = notice.with_context(|| format!("Three.js has moved the notice in {file}"))?;
        let name = file.split(['/', '.']).next().unwrap_or(file);
        notices.add(&format!("{name}, inside three"), notice);
    }
    Ok(())
}
