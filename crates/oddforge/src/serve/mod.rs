//! `oddforge serve`: the workshop on loopback.

mod guard;
mod lan;
mod pages;
mod studio;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use axum::{Router, middleware};

use self::lan::Lan;
use crate::failure::Failure;
use crate::output::say;
use crate::{evolve, libraries, own_models, public_url};

/// A browser keeps stored worlds by origin, so the port never moves unless the user moves it.
pub const DEFAULT_PORT: u16 = 6330;

#[derive(clap::Args)]
pub struct Args {
    /// The port, or 0 for any free one. The browser keeps its stored data apart for each port
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Also offer the pages, and nothing else, to the local network, and print a QR code
    #[arg(long, value_name = "ADDRESS")]
    lan: Option<Option<Ipv4Addr>>,
    /// In the studio, try no page in a browser, which leaves the runtime signal unmeasured
    #[arg(long)]
    static_only: bool,
    /// In the studio, fetch no library from npm for a game that loads one from a CDN
    #[arg(long)]
    offline: bool,
    #[command(flatten)]
    models: own_models::Args,
    #[command(flatten)]
    public_url: public_url::Args,
    #[command(flatten)]
    store: evolve::StoreArg,
    #[command(flatten)]
    language_model: evolve::ModelArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let offline = args.offline;
    libraries::Args { offline }.install();
    let mut site = args.models.site()?;
    args.public_url.write_into(&mut site);
    // A missing key or a bad address is better said now than in the middle of a run.
    let runner = evolve::runner(!args.static_only, args.language_model.settings()?);
    let listener = listen(Ipv4Addr::LOCALHOST, args.port)?;
    let open_lan = |address| Lan::open(address, args.port, site.clone());
    let lan = args.lan.map(open_lan).transpose()?;
    if let Some(lan) = &lan {
        crate::public_url::write_lan_into(&mut site, &lan.url()?);
    }
    let workshop = Router::new()
        .merge(studio::routes(args.store.folder(), runner))
        .merge(crate::world::expand::routes(args.language_model.clone()))
        .merge(pages::routes(site))
        .layer(middleware::from_fn(guard::only_our_pages));

    let url = format!("http://{}/", listener.local_addr()?);
    say(&url)?;
    lan.iter().try_for_each(Lan::announce)?;
    eprintln!("Oddforge is running. Press Ctrl-C to stop it.");
    if !args.no_open && open::that_detached(&url).is_err() {
        eprintln!("No browser opened. Visit the address above.");
    }

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        if let Some(lan) = lan {
            tokio::spawn(lan.serve());
        }
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, workshop).await?)
    })
}

fn listen(address: Ipv4Addr, port: u16) -> Result<TcpListener, Failure> {
    let listener = TcpListener::bind((address, port)).map_err(|error| {
        Failure::Unusable(match error.kind() {
            ErrorKind::AddrInUse => format!(
                "port {port} is in use. If Oddforge is already running, open \
                 http://{address}:{port}/. If not, choose another port with --port."
            ),
            _ => format!("cannot listen on port {port}: {error}. Choose another with --port."),
        })
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}
