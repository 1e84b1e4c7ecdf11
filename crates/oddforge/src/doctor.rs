//! `oddforge doctor`: tries what the other commands need of this machine.

use std::env::consts::{ARCH, OS};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use agents::ModelSettings;
use html_check::Browser;
use serde::Serialize;
use serde_json::json;
use store::Store;

use crate::evolve::{ModelArgs, StoreArg};
use crate::failure::Failure;
use crate::output;
use crate::serve::DEFAULT_PORT;
use crate::site::Site;

#[derive(clap::Args)]
#[group(id = "doctor")]
pub struct Args {
    #[command(flatten)]
    store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language_model: ModelArgs,
}

#[derive(Serialize)]
struct Finding {
    name: &'static str,
    state: &'static str,
    message: String,
}

impl Finding {
    /// A lack of something that Oddforge can do without is a note.
    fn of(name: &'static str, is_needed: bool, result: Result<String, Failure>) -> Self {
        let (state, message) = match result {
            Ok(message) => ("ok", message),
            Err(Failure::Check(message) | Failure::Unusable(message)) => {
                (if is_needed { "fault" } else { "note" }, message)
            }
        };
        Self {
            name,
            state,
            message,
        }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let findings = [
        Finding::of("site", true, site()),
        Finding::of("store", true, store(&args.store.folder())),
        Finding::of("port", false, port()),
        Finding::of("browser", false, browser()),
        Finding::of("model", true, model(&args.language_model)),
    ];
    let is_well = findings.iter().all(|it| it.state != "fault");
    let version = env!("CARGO_PKG_VERSION");
    if args.json {
        output::json(&json!({"ok": is_well, "version": version, "checks": findings}))?;
    } else {
        output::say(format_args!("Oddforge {version}, for {OS} on {ARCH}"))?;
        for it in &findings {
            output::say(format_args!("{:6} {:8} {}", it.state, it.name, it.message))?;
        }
    }
    let advice = "some commands will not work. Correct each fault above, and run this again.";
    match is_well {
        true => Ok(()),
        false => Err(Failure::Check(advice.into())),
    }
}

fn site() -> Result<String, Failure> {
    let site = Site::embedded();
    for page in ["arms", "world", "studio"] {
        site.text(&format!("{page}/index.html"))?;
    }
    Ok("the three pages are built in".into())
}

fn store(folder: &Path) -> Result<String, Failure> {
    let shown = folder.display();
    let whole = std::path::absolute(folder)?;
    let nearest = whole.ancestors().find(|it| it.exists()).unwrap_or(&whole);
    tempfile::tempfile_in(nearest).map_err(|cause| {
        let cause = cause.kind();
        Failure::Unusable(format!(
            "cannot write in {shown}: {cause}. Choose another folder with --store DIR."
        ))
    })?;
    Ok(match Store::open(folder)? {
        Some(store) => format!("{shown} (lineages: {})", store.lineages()?.len()),
        None => format!("{shown} will be made when a lineage is first grown"),
    })
}

fn port() -> Result<String, Failure> {
    match TcpListener::bind((Ipv4Addr::LOCALHOST, DEFAULT_PORT)) {
        Ok(_) => Ok(format!("{DEFAULT_PORT} is free")),
        Err(cause) => Err(Failure::Unusable(format!(
            "cannot listen on {DEFAULT_PORT}: {}. Unless that is Oddforge, give `serve` a --port.",
            cause.kind()
        ))),
    }
}

fn browser() -> Result<String, Failure> {
    let started = Browser::launch().map(|_| "Chromium starts, so games can be tried in it".into());
    started.map_err(|cause| {
        Failure::Unusable(format!(
            "{cause}. Without it, `evolve` reads a page's code but does not run it."
        ))
    })
}

fn model(args: &ModelArgs) -> Result<String, Failure> {
    let endpoint = match args.settings()? {
        Some(ModelSettings::Service(service)) => service.endpoint,
        Some(ModelSettings::Paste(name)) => {
            return Ok(format!("{name} needs no key and no service"));
        }
        None => {
            return Ok("none is needed. To check one's settings, add --model PROVIDER:NAME".into());
        }
    };
    let (model, host) = (endpoint.model(), endpoint.host());
    Ok(format!(
        "{model} would be asked at {host}. Nothing was sent"
    ))
}
