//! `oddforge serve --lan`, with loopback standing in for the network.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::desk::Desk;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn status(url: &str, request: &str) -> String {
    response(url, request)[9..12].into()
}

/// The answer to a request that names the host as a phone would.
fn response(url: &str, request: &str) -> String {
    response_as(url, "laptop.example", request)
}

fn response_as(url: &str, host: &str, request: &str) -> String {
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    let mut stream = TcpStream::connect(address).unwrap();
    let headers = format!("Host: {host}\r\nContent-Length: 0\r\nConnection: close");
    write!(stream, "{request} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn the_network_gets_the_pages_and_a_qr_code_but_never_the_workshop() {
    let desk = Desk::new();
    let mut command = desk.command(&["serve", "--no-open", "--port", "0", "--lan", "127.0.0.1"]);
    let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = Running(command.spawn().unwrap());
    let mut urls = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
    let [workshop, lan] = [(); 2].map(|()| urls.next().unwrap().unwrap());

    assert_eq!(status(&lan, "GET /arms/"), "200");
    // The static site's own file says that there is no store. The API would give a list.
    assert!(response(&lan, "GET /api/lineages").ends_with("\r\n\r\nnull"));
    assert_eq!(status(&lan, "POST /api/lineages"), "405");
    assert_eq!(status(&workshop, "GET /arms/"), "403");
    // The game master's page learns where phones can open a card.
    let own = workshop.trim_start_matches("http://").trim_end_matches('/');
    let script = response_as(&workshop, own, "GET /public-url.js");
    assert!(script.contains(&format!("LAN_URL = \"{lan}\"")), "{script}");
    assert_eq!(status(&lan, "GET /handout/"), "200");

    let said = BufReader::new(server.0.stderr.as_mut().unwrap()).lines();
    let said = said.map(Result::unwrap);
    let code: Vec<_> = said.take_while(|line| !line.contains(&lan)).collect();
    let corners = code.concat().matches("█▀▀▀▀▀█").count();
    assert!(corners >= 3, "{}", code.join("\n"));
}

#[test]
fn what_is_not_an_address_is_refused() {
    let ran = Desk::new().run(&["serve", "--no-open", "--port", "0", "--lan", "wifi"]);
    ran.assert_refused("invalid IPv4 address");
}
