//! For tests: a loopback server that speaks the OpenAI, Anthropic and Ollama protocols from a
//! script. No model is behind it. Its framing follows the makers' SDKs, and it refuses a request
//! that the real service would.

mod wire;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

/// What Ollama's `/api/show` gives as the context of every model.
pub const CONTEXT: u64 = 32_768;

/// A request for a completion.
#[derive(Clone, Debug)]
pub struct Heard {
    pub route: String,
    /// In lower case, one a line.
    pub headers: String,
    pub body: Value,
}

/// How to answer one.
#[derive(Clone, Debug)]
pub enum Cue {
    Say(String),
    /// Ends as a reply that reached its limit does.
    CutOff(String),
    Refuse(String),
    /// Hangs up before the reply's end.
    HangUp(String),
    /// Sends the protocol's error event after this text.
    Overload(String),
    /// Says this, and reports having read only so many tokens of the prompt.
    Skim(String, u64),
    /// A status, header lines that each end in CRLF, and a body.
    Raw(u16, String, String),
    /// Sends nothing until the client leaves.
    Stall,
}

impl Heard {
    pub fn system(&self) -> &str {
        let first = &self.body["messages"][0]["content"];
        let system = self.body.get("system").unwrap_or(first);
        system.as_str().unwrap_or_default()
    }

    pub fn user(&self) -> &str {
        let last = self.body["messages"].as_array().and_then(|it| it.last());
        last.and_then(|it| it["content"].as_str())
            .unwrap_or_default()
    }

    /// The server counts four bytes as a token.
    pub fn tokens(&self) -> u64 {
        (self.system().len() + self.user().len()).div_ceil(4) as u64
    }
}

type Script = dyn FnMut(&Heard) -> Cue + Send;

struct Stage {
    script: Mutex<Box<Script>>,
    heard: Mutex<Vec<Heard>>,
    closed: AtomicBool,
}

/// It listens until it is dropped.
pub struct Server {
    /// With no path.
    pub url: String,
    stage: Arc<Stage>,
}

impl Server {
    pub fn start(script: impl FnMut(&Heard) -> Cue + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("loopback has a free port");
        let url = format!("http://{}", listener.local_addr().expect("it is bound"));
        let stage = Arc::new(Stage {
            script: Mutex::new(Box::new(script)),
            heard: Mutex::default(),
            closed: AtomicBool::new(false),
        });
        let shared = stage.clone();
        thread::spawn(move || {
            let is_open = |_: &TcpStream| !shared.closed.load(Ordering::SeqCst);
            for stream in listener.incoming().flatten().take_while(is_open) {
                let stage = shared.clone();
                thread::spawn(move || stage.serve(stream));
            }
        });
        Self { url, stage }
    }

    /// Answers with each cue in turn, and then with the last for ever.
    pub fn reciting(cues: impl IntoIterator<Item = Cue>) -> Self {
        let mut cues: Vec<_> = cues.into_iter().collect();
        Self::start(move |_| match cues.len() {
            1 => cues[0].clone(),
            _ => cues.remove(0),
        })
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.stage.heard.lock().expect("no script failed").clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stage.closed.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(self.url.trim_start_matches("http://"));
    }
}

/// A loopback address that refuses connections, and that no one else can take while this lives:
/// the near end of a connection to ourselves.
pub struct ClosedDoor {
    pub url: String,
    _held: (TcpListener, TcpStream),
}

impl ClosedDoor {
    pub fn new() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let stream = TcpStream::connect(listener.local_addr()?)?;
        Ok(Self {
            url: format!("http://{}", stream.local_addr()?),
            _held: (listener, stream),
        })
    }
}

impl Stage {
    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        let heard = listen(&stream)?;
        let cue = match wire::objection(&heard) {
            Some((status, message)) => {
                let body = json!({"error": {"message": message}});
                Cue::Raw(status, String::new(), body.to_string())
            }
            None if heard.route == "/api/show" => {
                let facts = json!({"general.architecture": "toy", "toy.context_length": CONTEXT});
                Cue::Raw(200, String::new(), json!({"model_info": facts}).to_string())
            }
            None => {
                let log = &self.heard;
                log.lock().expect("no script failed").push(heard.clone());
                self.script.lock().expect("no script failed")(&heard)
            }
        };
        let (status, headers, body) = match cue {
            Cue::Stall => return stream.read_to_end(&mut Vec::new()).map(drop),
            Cue::Raw(status, headers, body) => (status, headers, body),
            spoken => (200, String::new(), wire::stream(&heard, &spoken)),
        };
        let head = format!("HTTP/1.1 {status} Scripted\r\n{headers}connection: close\r\n");
        let mut response = format!("{head}transfer-encoding: chunked\r\n\r\n").into_bytes();
        // Chunks of an odd size split events, and characters too.
        for chunk in body.as_bytes().chunks(61).chain([&[][..]]) {
            write!(response, "{:x}\r\n", chunk.len())?;
            response.extend([chunk, b"\r\n"].concat());
        }
        stream.write_all(&response)
    }
}

fn listen(stream: &TcpStream) -> io::Result<Heard> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head)? > 2 {}
    let headers = head.to_lowercase();
    let length = headers
        .lines()
        .find_map(|it| it.strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    Ok(Heard {
        route: head.split(' ').nth(1).unwrap_or_default().into(),
        headers,
        body: serde_json::from_slice(&body)?,
    })
}
