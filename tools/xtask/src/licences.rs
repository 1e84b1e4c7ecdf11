//! Gathers the licences of all that ships in the binary and the site. `license-fetcher` finds
//! those of the crates, and `license-checker-rseidelsohn` those of the npm packages.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use license_fetcher::prelude::{ConfigBuilder, package_list_with_licenses};
use serde_json::Value;
use xshell::Shell;

use crate::{stamp, tools};

const FILE: &str = "web/generated/public/licences.txt";

/// The crates whose dependencies are linked into something that ships.
const SHIPPED: [&str; 5] = [
    "crates/oddforge",
    "crates/arms/toy-wasm",
    "crates/arms/wasm",
    "crates/creative/wasm",
    "crates/world/wasm",
];

/// Decoders that Three.js carries, each with the marks around the notice in one of its files.
const DECODERS: [(&str, &str, &str); 4] = [
    ("draco/README.md", "[Apache", "\n"),
    ("basis/README.md", "[Apache", "\n"),
    ("meshopt_decoder.module.js", "This file", "\nvar"),
    ("zstddec.module.js", "BSD License", "*/"),
];

/// A package's title, and one of its licence texts.
type Notice = (String, String);

pub fn write(sh: &Shell) -> Result<()> {
    let inputs = [
        "Cargo.lock",
        "LICENSE",
        "web/package-lock.json",
        "tools/xtask/src/licences.rs",
    ];
    stamp::unless_fresh(sh, "web/generated/licences.stamp", &inputs, || {
        let mut by_text = BTreeMap::<_, BTreeSet<_>>::new();
        for (package, text) in [crates(sh)?, npm_packages(sh)?, decoders(sh)?].concat() {
            let text = text.replace("\r\n", "\n").trim().to_owned();
            by_text.entry(text).or_default().insert(package);
        }
        let sections: BTreeSet<_> = (by_text.into_iter())
            .map(|(text, packages)| format!("{}\n\n{text}\n", Vec::from_iter(packages).join("\n")))
            .collect();
        let own = format!(
            "Oddforge\n\n{}\nIt includes Rust's standard library (MIT OR Apache-2.0), SQLite \
             (public domain), and the fonts and libraries below.\n",
            sh.read_file("LICENSE")?
        );
        let all: Vec<_> = [own].into_iter().chain(sections).collect();
        Ok(sh.write_file(FILE, all.join(&format!("\n{}\n", "=".repeat(80))))?)
    })
}

fn crates(sh: &Shell) -> Result<Vec<Notice>> {
    let mut notices = Vec::new();
    for folder in SHIPPED {
        let config = ConfigBuilder::from_path(sh.current_dir().join(folder)).build()?;
        for package in package_list_with_licenses(config)?.iter() {
            let licence = package.license_identifier.as_deref();
            let title = format!(
                "{} {} ({})",
                package.name,
                package.version,
                licence.unwrap_or("not stated")
            );
            let texts = package.license_texts.iter();
            notices.extend(texts.map(|(_, text)| (title.clone(), text.clone())));
            if let (Some(source), []) = (&package.repository, &package.license_texts[..]) {
                let text = "These packages name their licences, but carry no file of them.";
                notices.push((format!("{title}: {source}"), text.into()));
            }
        }
    }
    Ok(notices)
}

fn npm_packages(sh: &Shell) -> Result<Vec<Notice>> {
    let listed = tools::script(sh, "licences")?.read()?;
    let listed: BTreeMap<String, Value> = serde_json::from_str(&listed)?;
    let mut notices = Vec::new();
    for (package, about) in listed {
        let title = format!(
            "{package} ({})",
            about["licenses"].as_str().unwrap_or("not stated")
        );
        for file in ["licenseFile", "noticeFile"]
            .map(|it| about[it].as_str())
            .into_iter()
            .flatten()
        {
            notices.push((title.clone(), sh.read_file(file)?));
        }
    }
    Ok(notices)
}

fn decoders(sh: &Shell) -> Result<Vec<Notice>> {
    let notice = |&(file, from, to): &(&str, &str, &str)| {
        let text = sh.read_file(format!("web/node_modules/three/examples/jsm/libs/{file}"))?;
        let notice = text.find(from).and_then(|at| text[at..].split(to).next());
        let notice = notice.with_context(|| format!("Three.js has moved the notice in {file}"))?;
        let name = file.split(['/', '.']).next().unwrap_or(file);
        Ok((format!("{name}, inside three"), notice.into()))
    };
    DECODERS.iter().map(notice).collect()
}
