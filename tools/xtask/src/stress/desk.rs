//! An empty folder in which the binary runs under a cap on memory and CPU time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Result, bail, ensure};
use xshell::{Shell, TempDir};

/// 4 GB of data, and two minutes of CPU time.
const CAPS: &str = "ulimit -d 4194304; ulimit -t 120; exec \"$@\"";

pub struct Desk {
    binary: PathBuf,
    root: TempDir,
}

pub struct Ran {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    pub seconds: f64,
    pub peak_mb: f64,
}

impl Desk {
    pub fn new(binary: &Path) -> Result<Self> {
        let desk = Self {
            binary: binary.into(),
            root: Shell::new()?.create_temp_dir()?,
        };
        fs::create_dir(desk.path(""))?;
        Ok(desk)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("desk").join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        Ok(Shell::new()?.write_file(self.path(name), bytes)?)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(fs::read(self.path(name))?)
    }

    /// The binary with the words of `line`, as an argument of the command `under`.
    pub fn command(&self, under: &[&str], line: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", CAPS, "sh"])
            .args(under)
            .arg(&self.binary)
            .args(line.split_whitespace())
            .current_dir(self.path(""))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_CACHE_HOME", self.path("cache"))
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, under: &[&str], line: &str) -> Result<Ran> {
        let [stdout, stderr] = ["stdout", "stderr"].map(|it| self.root.path().join(it));
        // A child of ours would count our own peak of memory as its own. A child of `time` does not.
        let timed = ["time", "--quiet", "--format=%U %S %M", "--output=../used"];
        let mut command = self.command(&[&timed, under].concat(), line);
        command.stdout(File::create(&stdout)?);
        let status = command.stderr(File::create(&stderr)?).status()?;
        let used = fs::read_to_string(self.path("../used"))?;
        let figures: Vec<f64> = used.split_whitespace().flat_map(str::parse).collect();
        let [user, system, peak_kb] = figures[..] else {
            bail!("`time` said \"{used}\"");
        };
        Ok(Ran {
            status,
            stdout: fs::read_to_string(stdout)?,
            stderr: fs::read_to_string(stderr)?,
            seconds: user + system,
            peak_mb: peak_kb / 1024.0,
        })
    }

    pub fn succeed(&self, line: &str) -> Result<Ran> {
        let ran = self.run(&[], line)?;
        let (status, said) = (ran.status, ran.stderr.trim());
        ensure!(
            status.success(),
            "`{line:.200}` ended with {status}: {said:.400}"
        );
        Ok(ran)
    }
}
