//! An npm registry on loopback, with two tiny model-written packages.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use html_check::{Libraries, Page};
use serde_json::{Map, json};
use tempfile::TempDir;

/// Just enough of Phaser's interface for `games/cdn-game.html`.
pub const ENGINE: &str = r##"window.Phaser = { fail() { throw new Error("no scene"); }, Game: class {
  constructor({ scene }) {
    const pen = document.body.appendChild(document.createElement("canvas")).getContext("2d");
    const keys = { left: { isDown: false }, right: { isDown: false } }, dot = { x: 100 };
    onkeydown = onkeyup = (event) => {
      const key = keys[event.key.slice(5).toLowerCase()];
      if (key) key.isDown = event.type === "keydown";
    };
    const self = { add: { circle: () => dot }, input: { keyboard: { createCursorKeys: () => keys } } };
    scene.create.call(self);
    (function frame() {
      scene.update.call(self);
      pen.clearRect(0, 0, 300, 150);
      pen.fillRect(((dot.x % 280) + 280) % 280, 60, 20, 20);
      requestAnimationFrame(frame);
    })();
  }
} };"##;
const KIT_MANIFEST: &str = r#"{"jsdelivr": "dist/phaser.js", "unpkg": "src/index.js",
    "exports": {".": {"require": "./none.js", "import": "./src/index.js"}, "./extras/*": "./src/*"},
    "dependencies": {"@kit/count": "^1.0.0"}}"#;

pub struct Registry {
    address: String,
    /// The path of each request so far.
    pub requests: Arc<Mutex<Vec<String>>>,
    cache: TempDir,
}

fn tarball(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (path, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        let path = format!("package/{path}");
        archive
            .append_data(&mut header, path, text.as_bytes())
            .unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

pub fn integrity(bytes: &[u8]) -> String {
    let hash = ring::digest::digest(&ring::digest::SHA512, bytes);
    format!("sha512-{}", STANDARD.encode(hash))
}

/// Each path's body. `phaser` 3.80.0 is not the tarball that is listed for it.
fn contents(address: &str) -> Vec<(String, Vec<u8>)> {
    let kit = |version: &str| {
        tarball(&[
            ("package.json", KIT_MANIFEST),
            ("dist/phaser.js", ENGINE),
            ("src/index.js", "export * from './version.js';"),
            (
                "src/version.js",
                &format!("export const version = '{version}';"),
            ),
            (
                "src/sum.js",
                "import { add } from '@kit/count'; export const sum = add(1, 2);",
            ),
        ])
    };
    let count = tarball(&[
        ("package.json", "{}"),
        ("index.js", "exports.add = require('./add');"),
        ("add.js", "module.exports = (a, b) => a + b;"),
    ]);
    let kits = ["3.80.0", "3.90.0", "4.0.0"].map(|it| (it, kit(it)));
    let mut bodies = Vec::new();
    for (name, releases) in [
        ("phaser", kits.to_vec()),
        ("@kit%2fcount", vec![("1.2.0", count)]),
    ] {
        let mut versions = Map::new();
        for (version, bytes) in releases {
            let path = format!("/{name}-{version}.tgz");
            let hash = integrity(if version == "3.80.0" { b"" } else { &bytes });
            let dist = json!({"tarball": format!("{address}{path}"), "integrity": hash});
            versions.insert(version.into(), json!({"dist": dist}));
            bodies.push((path, bytes));
        }
        let listing = json!({"dist-tags": {"latest": "3.90.0"}, "versions": versions});
        bodies.push((format!("/{name}"), listing.to_string().into()));
    }
    bodies
}

impl Registry {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let (bodies, requests) = (contents(&address), Arc::<Mutex<Vec<String>>>::default());
        let heard = requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|it| !it.is_empty()).collect();
                let path = head[0].split(' ').nth(1).unwrap();
                heard.lock().unwrap().push(path.into());
                let found = bodies.iter().find(|it| it.0 == path);
                let (status, body) = found.map_or((404, &[][..]), |it| (200, &it.1));
                let length = body.len();
                let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n\r\n");
                stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
            }
        });
        Self {
            address,
            requests,
            cache: tempfile::tempdir().unwrap(),
        }
    }

    /// The page as a new process would see it.
    pub fn online(&self, page: Page) -> Page {
        let environment = [("npm_config_registry".into(), self.address.clone())];
        page.with_libraries(Libraries::online(self.cache.path(), environment, |_| {}).into())
    }

    pub fn offline(&self, page: Page) -> Page {
        page.with_libraries(Libraries::offline(self.cache.path()).into())
    }
}
