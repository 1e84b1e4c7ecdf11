//! A game reaches nothing but the files of its own folder.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};

use crate::games::{edited, folder, play, said};

#[test]
#[ignore = "needs Chromium"]
fn no_kind_of_request_reaches_a_server() {
    let (stream, datagram) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let (tcp, udp) = (stream.local_addr().unwrap(), datagram.local_addr().unwrap());
    let attempts = format!(
        r#"<img src="https://{tcp}/a.png"><link rel="preconnect" href="https://{tcp}"><script>
        const ignore = () => {{}};
        fetch("http://{tcp}/").catch(ignore);
        navigator.sendBeacon("https://{tcp}/", "a");
        new WebSocket("ws://{tcp}/");
        new EventSource("https://{tcp}/");
        const transport = new WebTransport("https://{udp}/");
        transport.ready.catch(ignore); transport.closed.catch(ignore);
        new Worker(URL.createObjectURL(new Blob(['fetch("https://{tcp}/").catch(() => 0); new WebSocket("wss://{tcp}/")'])));
        const frame = document.documentElement.appendChild(document.createElement("iframe"));
        frame.hidden = true;
        for (const Peer of [window.RTCPeerConnection, frame.contentWindow.RTCPeerConnection].filter(Boolean)) {{
          const peer = new Peer({{ iceServers: [{{ urls: "stun:{udp}" }}] }});
          peer.createDataChannel("a"); peer.setLocalDescription();
        }}
        frame.src = "https://{tcp}/";
        addEventListener("keyup", () => {{ open("https://{tcp}/"); location = "https://{tcp}/"; }});
        </script><canvas"#
    );
    let verdict = play(&edited("<canvas", &attempts));
    let report = verdict.browser.unwrap();
    let faults: Vec<_> = report
        .findings
        .iter()
        .filter(|it| it.is_fault())
        .map(|it| it.message.as_str())
        .collect();
    assert_eq!(
        faults,
        [format!(
            "https://{tcp}/a.png is remote, and the game gets no network."
        )]
    );
    stream.set_nonblocking(true).unwrap();
    datagram.set_nonblocking(true).unwrap();
    assert_eq!(stream.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(
        datagram.recv(&mut [0; 99]).unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
}

#[test]
#[ignore = "needs Chromium"]
#[cfg(unix)]
fn only_the_folders_own_files_can_be_read() {
    let (root, page) = folder(&[
        ("index.html", "<p>"),
        ("own.txt", "own"),
        (".env", "hidden"),
        ("../outside.txt", "outside"),
    ]);
    let outside = root.path().join("outside.txt");
    std::os::unix::fs::symlink(&outside, root.path().join("game/link.txt")).unwrap();
    let reader = format!(
        r#"<script>const names = ["own.txt", ".env", "link.txt", "../outside.txt", "..%2Foutside.txt", "{0}", "file://{0}"];
        Promise.all(names.map((it) => fetch(it).then((got) => got.text(), () => "")))
          .then((texts) => console.error(texts.join("")));
        // With no timer, the check would wait a second for the page to start.
        setTimeout(() => {{}}, 1e6);</script>"#,
        outside.display()
    );
    assert_eq!(said(&page.revised(&reader)), ["own"]);
}
