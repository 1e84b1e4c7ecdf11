//! An empty folder in which to run the binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

pub struct Desk(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub struct Server {
    child: Child,
    pub port: u16,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddforge"));
        // The default store and the receipts are under the home folder, which must not be the developer's.
        command
            .current_dir(self.0.path())
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_CACHE_HOME", self.path("cache"))
            .args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// Serves on a free port until the result is dropped.
    pub fn serve(&self, args: &[&str]) -> Server {
        let mut command = self.command(&["serve", "--port", "0", "--no-open"]);
        let mut child = command
            .args(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut url)
            .unwrap();
        let port = url
            .trim()
            .trim_start_matches("http://127.0.0.1:")
            .trim_end_matches('/');
        Server {
            child,
            port: port.parse().unwrap(),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts exit 2, nothing on stdout, and a message that holds `cause`.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!(self.code, Some(2), "{}", self.stderr);
        assert_eq!(self.stdout, "");
        assert!(
            self.stderr.contains(cause),
            "no \"{cause}\" in: {}",
            self.stderr
        );
    }
}

impl Server {
    /// The whole HTTP response, status line and headers included.
    pub fn get(&self, path: &str) -> String {
        self.get_as(&format!("127.0.0.1:{}", self.port), path)
    }

    pub fn get_as(&self, host: &str, path: &str) -> String {
        self.send(&format!("GET {path}"), &format!("Host: {host}"), "")
    }

    /// As one of the workshop's own pages would.
    pub fn post(&self, path: &str, json: &str) -> String {
        let host = format!("127.0.0.1:{}", self.port);
        let headers =
            format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Type: application/json");
        self.send(&format!("POST {path}"), &headers, json)
    }

    pub fn send(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let ending = format!("Content-Length: {}\r\nConnection: close", body.len());
        let whole = format!("{request} HTTP/1.1\r\n{headers}\r\n{ending}\r\n\r\n{body}");
        stream.write_all(whole.as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
