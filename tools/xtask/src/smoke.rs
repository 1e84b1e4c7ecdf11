//! The pages and an evolved game in Firefox and WebKit, on a screen of their own.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools;

pub fn run(sh: &Shell, only: Option<&str>) -> Result<()> {
    let wants = |name: &str| only.is_none_or(|only| name.contains(&only.to_lowercase()));
    if wants("firefox") {
        tools::debian(sh, "firefox-esr", "firefox-esr")?;
        let advice = "geckodriver is missing: run `cargo install --locked geckodriver`";
        which::which("geckodriver").context(advice)?;
    }
    if wants("webkit") {
        tools::debian(sh, "WebKitWebDriver", "webkit2gtk-driver")?;
    }
    // Without a screen neither has WebGL.
    tools::debian(
        sh,
        "xvfb-run",
        "xvfb xauth libgl1-mesa-dri libegl1 libgles2",
    )?;
    tools::packages(sh)?;
    tools::binary(sh)?;
    cmd!(
        sh,
        "xvfb-run --auto-servernum --server-args '-screen 0 1280x900x24'"
    )
    .args([
        "npm",
        "--prefix",
        "web",
        "run",
        "--silent",
        "playwright",
        "--",
    ])
    .args(["--project=smoke", "--grep", only.unwrap_or(".")])
    .run()?;
    println!("The screenshots are in web/test-results.");
    Ok(())
}
