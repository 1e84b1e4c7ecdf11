//! Installs the last commit both ways, deletes the sources, and puts each binary to work.

use std::env::{self, consts::EXE_SUFFIX};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::{dist, tools};

/// The three main jobs, and something that the output of each step must hold.
const JOBS: [(&str, &str); 8] = [
    ("doctor", "the three pages are built in"),
    ("arms sim --seed 7 --record run.json --json", "\"digest\""),
    ("arms replay run.json --json", "\"digest\""),
    ("world --seed 2026 --turns 2 --out mundo.json", "mundo.json"),
    (
        "world export mundo.json --format png --out map.png",
        "map.png",
    ),
    ("evolve flappy --seed 1 --generations 2 --quick", "v2.html"),
    ("evolve export mothlight-1-v2 --out game.html", "game.html"),
    ("evolve check game.html --static-only", "passed"),
];

/// With `binary`, nothing is built: that one is packed, unpacked and tried.
pub fn check(sh: &Shell, binary: Option<&str>) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let folder = |name: &str| sh.create_dir(scratch.path().join(name));
    let sources = folder("sources")?;
    let (installed, archive) = match binary {
        Some(_) => (None, dist::pack(sh, binary)?),
        None => {
            let (installed, archive) = build_both(sh, &sources, &folder("installed")?)?;
            (Some(installed), archive)
        }
    };
    let unpacked = dist::unpack(sh, &archive, &folder("unpacked")?)?;
    sh.remove_path(sources)?;
    has_what_it_links_to(sh, unpacked.parent().context("No folder")?)?;
    for binary in installed.into_iter().chain([unpacked]) {
        try_out(&binary).with_context(|| format!("{} fails", binary.display()))?;
        println!(
            "{} serves the site and does all three jobs.",
            binary.display()
        );
    }
    Ok(())
}

/// Cargo keeps a checkout of its own, so it is given a home among the sources. That also empties
/// its caches.
fn build_both(sh: &Shell, sources: &Path, root: &Path) -> Result<(PathBuf, PathBuf)> {
    let (clone, home) = (sources.join("clone"), sh.create_dir(sources.join("cargo"))?);
    cmd!(sh, "git clone --quiet . {clone}").run()?;
    let settings = env::var_os("CARGO_HOME").map(|it| Path::new(&it).join("config.toml"));
    if let Some(settings) = settings.filter(|it| it.exists()) {
        sh.copy_file(settings, &home)?;
    }
    let _home = sh.push_env("CARGO_HOME", home);
    let cargo = |words| tools::cargo(sh, words).env_remove("CARGO_TARGET_DIR");
    let path = clone.to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));

    let _outside = sh.push_dir(root);
    cargo("install --locked oddforge --root .")
        .args(["--git", &url])
        .run()?;
    let _inside = sh.push_dir(&clone);
    cargo("xtask dist").run()?;
    let archive = sh.read_dir("target/dist")?.pop().context("No archive")?;
    Ok((root.join(format!("bin/oddforge{EXE_SUFFIX}")), archive))
}

fn has_what_it_links_to(sh: &Shell, unpacked: &Path) -> Result<()> {
    let pages = WalkDir::new(unpacked.join("docs")).into_iter().flatten();
    let mut pages: Vec<_> = pages.map(|it| it.into_path()).collect();
    pages.retain(|it| it.extension().is_some_and(|it| it == "md"));
    for page in pages.into_iter().chain([unpacked.join("README.md")]) {
        for link in sh.read_file(&page)?.split("](").skip(1) {
            let file = link.split([')', '#']).next().unwrap_or_default();
            let is_there =
                file.is_empty() || file.contains(':') || page.with_file_name(file).exists();
            ensure!(
                is_there,
                "{} links to {file}, which the archive lacks",
                page.display()
            );
        }
    }
    Ok(())
}

/// In an empty folder that is also the home, with neither Rust nor Node.js on the path.
fn try_out(binary: &Path) -> Result<()> {
    let sh = Shell::new()?;
    let desk = sh.create_temp_dir()?;
    sh.change_dir(desk.path());
    for variable in ["HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "PATH"] {
        sh.set_var(variable, desk.path());
    }
    // Windows takes its data folder from no variable.
    let store = |job: &str| match cfg!(windows) && job.starts_with("evolve") {
        true if !job.starts_with("evolve check") => vec!["--store", "store"],
        _ => Vec::new(),
    };
    for (job, expected) in JOBS {
        let said = sh
            .cmd(binary)
            .args(job.split(' '))
            .args(store(job))
            .read()?;
        ensure!(said.contains(expected), "`{job}` said:\n{said}");
    }

    cmd!(sh, "{binary} site --out site").run()?;
    let mut server = Command::from(cmd!(sh, "{binary} serve --port 0 --no-open"));
    let mut server = server.stdout(Stdio::piped()).spawn()?;
    let mut url = String::new();
    BufReader::new(server.stdout.as_mut().context("No stdout")?).read_line(&mut url)?;
    let host = url
        .trim()
        .trim_start_matches("http://")
        .trim_end_matches('/');
    let served = serves(&sh, host);
    server.kill()?;
    server.wait()?;
    served
}

/// Each page, each asset and the licences come back as `oddforge site` wrote them.
fn serves(sh: &Shell, host: &str) -> Result<()> {
    let assets = sh.read_dir("site/assets")?;
    let assets =
        (assets.iter()).filter_map(|it| Some(format!("assets/{}", it.file_name()?.display())));
    let pages = ["", "arms/", "world/", "studio/"].map(|it| format!("{it}index.html"));
    for path in assets.chain(pages).chain(["licences.txt".into()]) {
        let mut stream = TcpStream::connect(host)?;
        write!(stream, "GET /{path} HTTP/1.0\r\nHost: {host}\r\n\r\n")?;
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer)?;
        let file = sh.read_binary_file(format!("site/{path}"))?;
        ensure!(answer.ends_with(&file), "{path} is not served");
    }
    Ok(())
}
