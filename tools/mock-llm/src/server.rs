//! The HTTP server, and an address at which no server listens.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;

use crate::protocols;
use crate::script::{Request, Response};

/// What Ollama's `/api/show` gives as the context of every model.
pub const CONTEXT: u64 = 32_768;

type Script = dyn FnMut(&Request) -> Response + Send;

struct Shared {
    script: Mutex<Box<Script>>,
    requests: Mutex<Vec<Request>>,
    closed: AtomicBool,
}

/// The mock service. It listens until it is dropped.
pub struct Server {
    /// The server's address, with no path.
    pub url: String,
    state: Arc<Shared>,
}

impl Server {
    /// Starts a server that answers each request with what `script` returns for it.
    pub fn start(script: impl FnMut(&Request) -> Response + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("loopback has a free port");
        let url = format!("http://{}", listener.local_addr().expect("it is bound"));
        let state = Arc::new(Shared {
            script: Mutex::new(Box::new(script)),
            requests: Mutex::default(),
            closed: AtomicBool::new(false),
        });
        let shared = state.clone();
        thread::spawn(move || {
            let is_open = |_: &TcpStream| !shared.closed.load(Ordering::SeqCst);
            for stream in listener.incoming().flatten().take_while(is_open) {
                let state = shared.clone();
                thread::spawn(move || state.serve(stream));
            }
        });
        Self { url, state }
    }

    /// Starts a server that gives each response in turn, and then repeats the last.
    pub fn responding(responses: impl IntoIterator<Item = Response>) -> Self {
        let mut responses: Vec<_> = responses.into_iter().collect();
        Self::start(move |_| match responses.len() {
            1 => responses[0].clone(),
            _ => responses.remove(0),
        })
    }

    /// The requests for completions that it has received, in order.
    pub fn requests(&self) -> Vec<Request> {
        self.state
            .requests
            .lock()
            .expect("no script failed")
            .clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.state.closed.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(self.url.trim_start_matches("http://"));
    }
}

/// A loopback address that refuses connections. No other process can take the port while this value
/// lives, because it is the client's end of a connection that this value holds.
pub struct ClosedPort {
    pub url: String,
    _held: (TcpListener, TcpStream),
}

impl ClosedPort {
    pub fn new() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let stream = TcpStream::connect(listener.local_addr()?)?;
        Ok(Self {
            url: format!("http://{}", stream.local_addr()?),
            _held: (listener, stream),
        })
    }
}

impl Shared {
    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        let request = read_request(&stream)?;
        let response = match protocols::rejection(&request) {
            Some((status, message)) => {
                let body = json!({"error": {"message": message}});
                Response::Raw(status, String::new(), body.to_string())
            }
            None if request.route == "/api/show" => {
                let facts = json!({"general.architecture": "toy", "toy.context_length": CONTEXT});
                Response::Raw(200, String::new(), json!({"model_info": facts}).to_string())
            }
            None => {
                let log = &self.requests;
                log.lock().expect("no script failed").push(request.clone());
                self.script.lock().expect("no script failed")(&request)
            }
        };
        let (status, headers, body) = match response {
            Response::Stall => return stream.read_to_end(&mut Vec::new()).map(drop),
            Response::Raw(status, headers, body) => (status, headers, body),
            streamed => (200, String::new(), protocols::stream(&request, &streamed)),
        };
        let head = format!("HTTP/1.1 {status} Scripted\r\n{headers}connection: close\r\n");
        let mut bytes = format!("{head}transfer-encoding: chunked\r\n\r\n").into_bytes();
        // Chunks of an odd size split events, and characters too.
        for chunk in body.as_bytes().chunks(61).chain([&[][..]]) {
            write!(bytes, "{:x}\r\n", chunk.len())?;
            bytes.extend([chunk, b"\r\n"].concat());
        }
        stream.write_all(&bytes)
    }
}

fn read_request(stream: &TcpStream) -> io::Result<Request> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head)? > 2 {}
    let headers = head.to_lowercase();
    let length = headers
        .lines()
        .find_map(|it| it.strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    Ok(Request {
        route: head.split(' ').nth(1).unwrap_or_default().into(),
        headers,
        body: serde_json::from_slice(&body)?,
    })
}
