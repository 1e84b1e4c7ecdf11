//! `oddforge evolve --model`, against loopback servers that recite a model-written script.

mod faults;
mod lineage;
mod own_game;
mod paste;
mod plans;
mod ruled;
mod stages;
mod studio;

use std::fs;
use std::process::Command;

use mock_llm::{Request, Response, Server};
use serde_json::Value;

use crate::desk::{Desk, Ran};

const SCRIPT: &str = include_str!("../../fixtures/lantern.script");
const KEY: &str = "sk-made-up-for-this-test";

/// Who is being asked, from the opening of its prompt.
fn agent(heard: &Request) -> &str {
    let role = heard.system().trim_start_matches("You are the ");
    match role.split([' ', '.', ',']).next().unwrap() {
        "structural" => "checker",
        "runtime" => "tester",
        "repairer" => "repair",
        name => name,
    }
}

fn is(heard: &Request, name: &str, words: &str) -> bool {
    agent(heard) == name && heard.user().contains(words)
}

fn line(fits: impl Fn(&str, &str) -> bool) -> String {
    let mut parts = SCRIPT.split("\n=== ").skip(1);
    let reply = parts.find_map(|part| {
        let (heading, reply) = part.split_once('\n')?;
        let (name, words) = heading.split_once('|')?;
        fits(name.trim(), words.trim()).then_some(reply)
    });
    reply.unwrap_or("The script has no such line.").into()
}

fn scripted(heard: &Request) -> String {
    line(|name, words| is(heard, name, words))
}

/// Follows the script wherever `depart` gives no cue of its own.
fn serve(mut depart: impl FnMut(&Request) -> Option<Response> + Send + 'static) -> Server {
    Server::start(move |heard| depart(heard).unwrap_or_else(|| Response::Text(scripted(heard))))
}

fn say(text: &str) -> Option<Response> {
    Some(Response::Text(text.into()))
}

fn edit(old: &str, new: &str) -> Option<Response> {
    say(&format!(
        "<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE"
    ))
}

/// The prompts that one agent was sent.
fn prompts(server: &Server, name: &str) -> Vec<String> {
    let heard = server.requests().into_iter().filter(|it| agent(it) == name);
    heard.map(|it| it.user().into()).collect()
}

impl Desk {
    /// With a key of our own, and with a browser if there is one.
    fn evolving(&self, line: &str) -> Command {
        let mut command = self.command(&["evolve"]);
        command.args(line.split(' ')).args(["--store", "kept"]);
        for provider in ["OPENAI", "ANTHROPIC", "OLLAMA"] {
            command.env(format!("{provider}_API_KEY"), KEY);
        }
        command
    }

    /// With no browser to be found.
    fn evolve(&self, line: &str) -> Ran {
        Ran::of(self.evolving(line).env("ODDFORGE_CHROMIUM", ""))
    }

    fn ask(&self, url: &str, line: &str) -> Ran {
        self.evolve(&format!(
            "{line} --model openai:toy --base-url {url} --json"
        ))
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn page(version: &Value) -> String {
    fs::read_to_string(version["html"].as_str().unwrap()).unwrap()
}

/// One field of each version of a run.
fn each(run: &Value, pointer: &str) -> Value {
    let versions = run["versions"].as_array().unwrap().iter();
    versions
        .map(|it| it.pointer(pointer).unwrap().clone())
        .collect()
}
