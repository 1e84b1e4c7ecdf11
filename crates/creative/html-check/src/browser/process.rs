//! Starts Chromium so that it cannot outlive this process, even when that is killed.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::error::BrowserError;

const NAMES: [&str; 4] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    // No name or address resolves, which stops what request interception does not see.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    // WebGL runs on a software GPU, and everything else on no GPU, which is quicker and repeats
    // exactly.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-accelerated-2d-canvas",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-gpu-watchdog",
    // A shader is compiled when it first draws, since many never do.
    "--disable-angle-features=warmUpPipelineCacheAtLink,preferMonolithicPipelinesOverLibraries",
    // Each new window would otherwise load the browser's own pages, which cost more than the game.
    // With `RenderDocument`, a page that is loaded again costs more, and V8 loses its block counts.
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,\
     PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,Translate,OptimizationHints,MediaRouter,\
     OverscrollHistoryNavigation,RenderDocument,BackForwardCache,PaintHolding",
    "--autoplay-policy=no-user-gesture-required",
    "--disable-audio-output",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-pinch",
    "--disable-smooth-scrolling",
    "--hide-scrollbars",
    "--js-flags=--max-old-space-size=1024",
    "--mute-audio",
    "--no-first-run",
    "--password-store=basic",
    "--touch-events=enabled",
    "--use-mock-keychain",
];

/// The shell script that runs Chromium. Chromium reads descriptor 3, writes to 4, and exits when 3
/// closes, which also happens if this process dies. The shell leads its own process group, and
/// kills all that is left in it once the browser has exited, or three seconds after it should have.
/// Chromium refuses to sandbox itself as root.
const LAUNCHER: &str = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
exec 4>&1 >/dev/null
end() { rm -rf "$ODDFORGE_PROFILE"; kill -s KILL 0; }
{ cat; exec >&-; sleep 3; end; } | { "$0" "$@" --user-data-dir="$ODDFORGE_PROFILE" 3<&0 </dev/null; end; }"#;

pub struct Process {
    pub child: Child,
    _profile: tempfile::TempDir,
}

impl Process {
    pub fn start() -> Result<Self, BrowserError> {
        let program = program()?;
        let profile = tempfile::Builder::new()
            .prefix("oddforge-browser-")
            .tempdir()?;
        let mut command = Command::new("/bin/sh");
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // API keys are kept from the process that runs a model's code.
        for (name, _) in env::vars_os().filter(|(it, _)| it.to_string_lossy().ends_with("_KEY")) {
            command.env_remove(name);
        }
        let child = command
            .args(["-c", LAUNCHER])
            .arg(program)
            .args(FLAGS)
            .env("ODDFORGE_PROFILE", profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self {
            child,
            _profile: profile,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let deadline = Instant::now() + Duration::from_secs(10);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

pub fn program() -> Result<PathBuf, BrowserError> {
    if cfg!(not(unix)) {
        return Err(BrowserError::Unsupported);
    }
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // Joining an absolute name gives that name.
    let locate = |name: &Path| {
        let places = folders.iter().map(|folder| folder.join(name));
        places
            .chain([name.into()])
            .find(|path| path.is_file() && path.components().count() > 1)
    };
    let found = match env::var_os("ODDFORGE_CHROMIUM") {
        Some(chosen) => locate(chosen.as_ref()),
        None => NAMES.iter().find_map(|name| locate(name.as_ref())),
    };
    found.ok_or(BrowserError::Missing)
}
