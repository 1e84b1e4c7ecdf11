//! `serve --lan`: the static pages, and nothing else, for a phone on the same network.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, TcpListener};

use axum::Router;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::pages;
use crate::failure::Failure;
use crate::output::{is_coloured, say};
use crate::site::Site;

/// A listener of its own with a router of its own, so no route of the workshop's can reach it.
pub struct Lan {
    listener: TcpListener,
    pages: Router,
}

impl Lan {
    /// Listens on `address`, or on this machine's address on a private network.
    pub fn open(address: Option<Ipv4Addr>, port: u16, site: Site) -> Result<Self, Failure> {
        let address = address.map_or_else(own_address, Ok)?;
        if address.is_unspecified() || address.is_multicast() || address.is_broadcast() {
            return Err(Failure::Unusable(format!(
                "a phone cannot open {address}. Give --lan one address of this machine, or none."
            )));
        }
        let listener = TcpListener::bind((address, port)).map_err(|error| {
            Failure::Unusable(match error.kind() {
                ErrorKind::AddrNotAvailable => format!(
                    "{address} is not an address of this machine. Give --lan one that is, or none."
                ),
                _ => format!(
                    "cannot listen on {address}:{port}: {error}. \
                     Choose another address with --lan, or another port with --port."
                ),
            })
        })?;
        listener.set_nonblocking(true)?;
        let pages = pages::routes(site);
        Ok(Self { listener, pages })
    }

    pub fn url(&self) -> Result<String, Failure> {
        Ok(format!("http://{}/", self.listener.local_addr()?))
    }

    /// Prints the address, and a QR code of it.
    pub fn announce(&self) -> Result<(), Failure> {
        let url = self.url()?;
        say(&url)?;
        let code = QrCode::new(&url)?.render::<Dense1x2>().build();
        // Cameras want dark on light, whatever the terminal's own colours are.
        let (paper, plain) = if is_coloured() {
            ("\x1b[30;107m", "\x1b[0m")
        } else {
            ("", "")
        };
        for line in code.lines() {
            eprintln!("{paper}{line}{plain}");
        }
        eprintln!("Scan this on the same network to open {url}. It offers the pages only.");
        Ok(())
    }

    pub async fn serve(self) -> std::io::Result<()> {
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        axum::serve(listener, self.pages).await
    }
}

fn own_address() -> Result<Ipv4Addr, Failure> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    // A point-to-point link is a VPN's, and no phone is on it.
    let shared = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up() && !interface.is_p2p());
    likeliest(shared.map(if_addrs::Interface::ip)).ok_or_else(|| {
        Failure::Unusable(
            "this machine is on no private network. \
             Join the phone's Wi-Fi, or name the address with --lan ADDRESS."
                .into(),
        )
    })
}

/// Home routers mostly give out 192.168.x.x and offices 10.x.x.x; 172.x.x.x is often Docker's.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<Ipv4Addr> {
    let private = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if address.is_private() => Some(address),
        _ => None,
    });
    private.min_by_key(|address| match address.octets()[0] {
        192 => 0,
        10 => 1,
        _ => 2,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(addresses: &[&str]) -> Option<String> {
        let addresses = addresses.iter().map(|text| text.parse().unwrap());
        likeliest(addresses).map(|address| address.to_string())
    }

    #[test]
    fn the_home_network_is_chosen_over_dockers() {
        let all = ["127.0.0.1", "172.17.0.1", "10.1.2.3", "192.168.1.20"];
        assert_eq!(chosen(&all).unwrap(), "192.168.1.20");
        assert_eq!(chosen(&all[..3]).unwrap(), "10.1.2.3");
        assert_eq!(chosen(&all[..2]).unwrap(), "172.17.0.1");
    }

    #[test]
    fn a_public_address_is_never_chosen_unasked() {
        assert_eq!(chosen(&["127.0.0.1", "203.0.113.9", "2001:db8::1"]), None);
    }
}
