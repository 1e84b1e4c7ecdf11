//! Runs the agents against a small real model: gets llama.cpp and the model, serves it on
//! loopback, evolves a game, and stops the server.

use std::fs::File;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::tools;

const MODEL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
/// All that SmolLM2 was trained for.
const CONTEXT: &str = "8192";
/// conda-forge's x86 build stops at SSE3, and so converts half floats one at a time. Attention
/// does that to the whole context for each token, unless it is kept in full floats.
const FULL_FLOATS: [&str; 6] = ["--flash-attn", "off", "-ctk", "f32", "-ctv", "f32"];
const LOADING: Duration = Duration::from_secs(180);
/// Small enough to end in minutes on one core.
const RUN: [&str; 9] = [
    "catch falling stars in a basket",
    "--generations",
    "1",
    "--iterations",
    "1",
    "--seed",
    "1",
    "--reply-tokens",
    "400,planner=900",
];

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// `arguments`, if there are any, go to `oddforge evolve` in place of the usual ones.
pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let folder = sh.create_dir("target/llama")?;
    let model = env::var("ODDFORGE_LLAMA_MODEL").unwrap_or(MODEL.into());
    let name = model.rsplit('/').next().unwrap_or(&model);
    let (program, weights) = (program(sh, &folder)?, folder.join(format!("{name}.gguf")));
    if !weights.exists() {
        convert(sh, &folder, &model, &weights)?;
    }
    tools::cargo(sh, "build").run()?;

    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let _server = serve(&program, &weights, port, &folder.join("server.log"))?;
    let (url, store) = (format!("http://127.0.0.1:{port}/v1"), folder.join("store"));
    let usual = if arguments.is_empty() { &RUN[..] } else { &[] };
    let evolve = tools::cargo(sh, "run --quiet -- evolve")
        .args(usual)
        .args(arguments)
        .args(["--model", &format!("openai:{name}"), "--base-url", &url])
        .arg("--store")
        .arg(store);
    let status = Command::from(evolve.env_remove("OPENAI_API_KEY")).status()?;
    match status.code() {
        Some(0) => println!("The pipeline ran to its end."),
        Some(1) => {
            println!("The pipeline ran to its end, and the model wrote no game that passed.")
        }
        _ => bail!("The pipeline stopped early ({status})."),
    }
    Ok(())
}

/// An installed `llama-server`, or else conda-forge's.
fn program(sh: &Shell, folder: &Path) -> Result<PathBuf> {
    let prefix = folder.join("conda");
    let find = || {
        let own = ["bin", "Library/bin"].map(|it| prefix.join(it).join("llama-server"));
        let mut places = own.into_iter().chain(["llama-server".into()]);
        places.find_map(|it| which::which(it).ok())
    };
    if find().is_none() && which::which("micromamba").is_ok() {
        let package = "llama.cpp=*=cpu*";
        cmd!(
            sh,
            "micromamba create -q -y -p {prefix} -c conda-forge {package}"
        )
        .run()?;
    }
    find().context("llama.cpp is missing: put `llama-server` on PATH, or install micromamba.")
}

fn convert(sh: &Shell, folder: &Path, model: &str, weights: &Path) -> Result<()> {
    let python = which::which("python3").or_else(|_| which::which("python"));
    let python = python.context("Python is missing: install Python 3.10 or newer.")?;
    let venv = folder.join("venv");
    cmd!(sh, "{python} -m venv {venv}").run()?;
    let python = venv.join(if cfg!(windows) {
        "Scripts/python"
    } else {
        "bin/python"
    });
    cmd!(
        sh,
        "{python} -m pip install --quiet gguf==0.19.* huggingface_hub"
    )
    .run()?;
    Ok(cmd!(
        sh,
        "{python} tools/xtask/llama/convert.py {model} {weights}"
    )
    .run()?)
}

/// With one thread, unless llama.cpp's own LLAMA_ARG_THREADS asks for more.
fn serve(program: &Path, weights: &Path, port: u16, log: &Path) -> Result<Server> {
    let threads = env::var("LLAMA_ARG_THREADS").unwrap_or("1".into());
    let mut command = Command::new(program);
    command
        .args(["--host", "127.0.0.1", "--port", &port.to_string()])
        .args(["--ctx-size", CONTEXT, "--parallel", "1"])
        .args(["--threads", &threads])
        .args(FULL_FLOATS)
        .arg("--model")
        .arg(weights)
        .envs([("OMP_NUM_THREADS", &threads), ("MKL_NUM_THREADS", &threads)])
        .stdout(Stdio::null())
        .stderr(File::create(log)?);
    let (mut server, began) = (Server(command.spawn()?), Instant::now());
    while !is_ready(port).unwrap_or(false) {
        ensure!(
            server.0.try_wait()?.is_none() && began.elapsed() < LOADING,
            "llama-server did not start. Its log is {}.",
            log.display()
        );
        thread::sleep(Duration::from_millis(250));
    }
    Ok(server)
}

/// It answers 503 while the model loads.
fn is_ready(port: u16) -> std::io::Result<bool> {
    let mut stream = TcpStream::connect(("127.0.0.1", port))?;
    stream.set_read_timeout(Some(Duration::from_secs(5)))?;
    stream.write_all(b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    Ok(status.ends_with(b"200"))
}
