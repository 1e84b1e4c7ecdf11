//! Skill from outside: a script that plays a game, or a run that was recorded.

use std::path::{Path, PathBuf};

use crate::code::Code;
use crate::{Page, Run, RunError};

const FILE_LIMIT_MB: u64 = 16;
/// A page may carry its player in a script of this type, which no browser runs.
const OPENING: &str = "<script type=\"text/oddforge-player\">";

#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    /// JavaScript that declares `function play(pad)`.
    Script(String),
    Recorded(Run),
}

#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    #[error(transparent)]
    File(#[from] files::FileError),
    #[error("{} cannot be played: {}.", .0.display(), .1)]
    Run(PathBuf, RunError),
    #[error("{} is not a player: {}.", .0.display(), .1)]
    Script(PathBuf, String),
}

impl Player {
    /// Reads a `.json` file as a run, and any other as a script.
    pub fn read(path: &Path) -> Result<Self, PlayerError> {
        let text = files::read_text(path, FILE_LIMIT_MB)?;
        if (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            let run = Run::read(&text).map_err(|it| PlayerError::Run(path.into(), it))?;
            return Ok(Self::Recorded(run));
        }
        match flaw_of(&text) {
            Some(flaw) => Err(PlayerError::Script(path.into(), flaw)),
            None => Ok(Self::Script(text)),
        }
    }

    /// The page without the players that it carries, with its lines numbered as before, and those
    /// players.
    pub fn taken_from(page: &Page) -> (Page, Vec<Self>) {
        let (mut rest, mut html, mut players) = (page.html(), String::new(), Vec::new());
        while let Some((before, opened)) = rest.split_once(OPENING)
            && let Some((script, after)) = opened.split_once("</script>")
        {
            html += before;
            html.extend(script.matches('\n'));
            players.push(Self::Script(script.into()));
            rest = after;
        }
        (page.revised(&(html + rest)), players)
    }

    pub fn script(&self) -> Option<&str> {
        match self {
            Self::Script(script) => Some(script),
            Self::Recorded(_) => None,
        }
    }
}

/// Why a script cannot be a player, if it cannot.
pub(crate) fn flaw_of(script: &str) -> Option<String> {
    let page = Page::new("<script src=player.js></script>").with_file("player.js", script);
    let code = Code::read(&page);
    if let Some(fault) = code.faults.first() {
        let line = fault.line.unwrap_or(1);
        return Some(format!("{}, on line {line}", fault.message));
    }
    let is_declared = code.nodes().any(|it| it.name() == Some("play"));
    (!is_declared).then(|| "it declares no `function play(pad)`".into())
}
