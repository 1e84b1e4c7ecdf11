//! The tools. Each one's arguments are a struct, whose comments the assistant reads.

use std::io::Write;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rmcp::model::{ContentBlock, JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::job::Job;
use super::workspace::Workspace;
use crate::failure::Failure;

const MANUAL: &str = include_str!("../../../../docs/creative/rules.md");
/// The model's name in the lineages that an assistant writes.
const MODEL: &str = "--model=paste:assistant";
const MAX_PICTURE_MB: u64 = 16;

type Content = Result<Vec<ContentBlock>, Failure>;

pub struct Offered {
    pub description: Tool,
    pub call: fn(Value, &Workspace, &Job) -> Content,
}

trait Arguments: DeserializeOwned + JsonSchema + 'static {
    const CHANGES_THE_STORE: bool = false;

    fn call(self, workspace: &Workspace, job: &Job) -> Content;
}

fn offer<T: Arguments>(name: &'static str, description: &'static str) -> Offered {
    let hints = ToolAnnotations::new()
        .read_only(!T::CHANGES_THE_STORE)
        .destructive(false)
        .open_world(false);
    Offered {
        description: Tool::new(name, description, JsonObject::new())
            .with_input_schema::<T>()
            .with_annotations(hints),
        call: |arguments, workspace, job| {
            serde_json::from_value::<T>(arguments)?.call(workspace, job)
        },
    }
}

pub fn all() -> Vec<Offered> {
    vec![
        offer::<CheckGame>(
            "check_game",
            "Reads any HTML5 game's code, then searches for input that gets far into it, in a browser, for up to half a minute. Gives each fault with its line and a replay, how far play got, and screenshots.",
        ),
        offer::<ScoreChild>(
            "score_child",
            "Scores a changed game against the one it came from: whether its rules really changed, and what play shows of the change.",
        ),
        offer::<PlaytestRules>(
            "playtest_rules",
            "Type-checks a .rules file, and has bots play it to see whether skill pays.",
        ),
        offer::<RulesManual>(
            "rules_manual",
            "Gives the manual of the language that .rules files are written in.",
        ),
        offer::<SearchArchive>("search_archive", "Searches the archive of game mechanics."),
        offer::<StartLineage>(
            "start_lineage",
            "Starts evolving a game, with you as the model. Gives the first prompt: answer it with continue_lineage.",
        ),
        offer::<ContinueLineage>(
            "continue_lineage",
            "Takes your reply to a lineage's waiting prompt, and gives the next prompt, or the finished versions. With no reply, gives the waiting prompt again. When it gives plans, show them to your user, and answer with their choice.",
        ),
    ]
}

fn as_text(document: &Value) -> ContentBlock {
    ContentBlock::text(document.to_string())
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CheckGame {
    /// The game's HTML file, or a folder with an index.html.
    game: String,
    /// A replay that an earlier check gave, or a .js file with `function play(pad)`. That is called on each frame, may read the game's top-level variables, and acts by pad.tap("Space"), pad.hold("ArrowLeft", isDown), pad.click(x, y) and pad.point(x, y, isDown), with x and y as shares of the canvas.
    player: Option<String>,
    /// Only play blind for ten seconds, and with the player if there is one.
    #[serde(default)]
    quick: bool,
}

impl Arguments for CheckGame {
    fn call(self, workspace: &Workspace, job: &Job) -> Content {
        let mut command = workspace.evolve_without_store(Some("check"))?;
        if workspace.uses_browser {
            command.arg("--screenshots").arg(workspace.checks());
            command.args(self.quick.then_some("--quick"));
            workspace.add_player(&mut command, "--player", self.player.as_deref())?;
        } else {
            command.arg("--static-only");
        }
        let checked = job.run(command.arg("--").arg(workspace.file(&self.game)?))?;
        let mut content = vec![as_text(&checked)];
        let paths = checked["browser"]["screenshots"]
            .as_array()
            .into_iter()
            .flatten();
        for path in paths.filter_map(Value::as_str) {
            let name = path
                .trim_end_matches(".png")
                .rsplit('-')
                .next()
                .unwrap_or_default();
            let png = BASE64_STANDARD.encode(files::read(path.as_ref(), MAX_PICTURE_MB)?);
            content.push(ContentBlock::text(format!("Screenshot: {name}")));
            content.push(ContentBlock::image(png, "image/png"));
        }
        Ok(content)
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ScoreChild {
    /// An HTML game, a .rules file, or a stored version's id, such as diver-1-v2.
    child: String,
    /// The game before the change, in any of the same forms.
    parent: String,
    /// For HTML games: a player for the child, as check_game takes it.
    player: Option<String>,
    /// A player for the parent. With both, the change is tested for whether it gives a decision.
    parent_player: Option<String>,
}

impl ScoreChild {
    fn score(&self, workspace: &Workspace, job: &Job) -> Result<Value, Failure> {
        let mut command = workspace.evolve(Some("score"))?;
        workspace.add_player(&mut command, "--player", self.player.as_deref())?;
        workspace.add_player(
            &mut command,
            "--parent-player",
            self.parent_player.as_deref(),
        )?;
        command
            .arg("--parent")
            .arg(workspace.version_or_file(&self.parent)?);
        job.run(
            command
                .arg("--")
                .arg(workspace.version_or_file(&self.child)?),
        )
    }
}

impl Arguments for ScoreChild {
    fn call(self, workspace: &Workspace, job: &Job) -> Content {
        Ok(vec![as_text(&self.score(workspace, job)?)])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlaytestRules {
    /// The path of a .rules file.
    file: String,
}

impl Arguments for PlaytestRules {
    fn call(self, workspace: &Workspace, job: &Job) -> Content {
        let (child, parent) = (self.file.clone(), self.file);
        // Against itself, only what concerns its play means anything.
        let scored = ScoreChild {
            child,
            parent,
            ..ScoreChild::default()
        }
        .score(workspace, job)?;
        let played =
            json!({"play": scored["play"], "gates": scored["gates"], "notes": scored["notes"]});
        Ok(vec![as_text(&played)])
    }
}

#[derive(Deserialize, JsonSchema)]
struct RulesManual {}

impl Arguments for RulesManual {
    fn call(self, _: &Workspace, _: &Job) -> Content {
        Ok(vec![ContentBlock::text(MANUAL)])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SearchArchive {
    /// Words of a name, a hint or a rule, in English or Portuguese. Every one must match.
    words: String,
    /// The most mechanics to give. The default is 10.
    limit: Option<u32>,
}

impl Arguments for SearchArchive {
    fn call(self, workspace: &Workspace, job: &Job) -> Content {
        let mut command = workspace.evolve(Some("archive"))?;
        command.arg(format!("--limit={}", self.limit.unwrap_or(10)));
        Ok(vec![as_text(&job.run(command.arg("--").arg(self.words))?)])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StartLineage {
    /// The game to make, or with `from`, how to change it.
    idea: String,
    /// An HTML game or a .rules file to take as version 1.
    from: Option<String>,
    /// Without `from`: write in the rule language, which bots can judge, and not in free-form HTML.
    #[serde(default)]
    rules: bool,
    /// How many versions to make. The default is 4.
    generations: Option<u32>,
    /// Stop before each version is built, so that your user can choose among three plans.
    #[serde(default)]
    plans: bool,
}

impl Arguments for StartLineage {
    const CHANGES_THE_STORE: bool = true;

    fn call(self, workspace: &Workspace, job: &Job) -> Content {
        let mut command = growing(workspace, self.generations)?;
        command.arg(MODEL).args(self.rules.then_some("--rules"));
        command.args(self.plans.then_some("--plans"));
        if let Some(from) = &self.from {
            command.arg("--from").arg(workspace.file(from)?);
        }
        Ok(next_step(job.run(command.arg("--").arg(self.idea))?))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ContinueLineage {
    /// The lineage's id, such as diver-1.
    lineage: String,
    /// Your whole reply to the waiting prompt, in the form that it asks for.
    reply: Option<String>,
    /// While plans wait: the number of the one that your user wants built, or 0 for new plans.
    choose: Option<u8>,
    /// With `choose`: what your user said about the plans, in their words.
    note: Option<String>,
    /// Without a reply: lengthen the lineage to this many versions.
    generations: Option<u32>,
}

impl Arguments for ContinueLineage {
    const CHANGES_THE_STORE: bool = true;

    fn call(self, workspace: &Workspace, job: &Job) -> Content {
        let mut command = growing(workspace, self.generations)?;
        command.arg(format!("--resume={}", self.lineage));
        command.args(self.choose.map(|number| match number {
            0 => "--replan".into(),
            _ => format!("--choose={number}"),
        }));
        command.args(self.note.map(|it| format!("--note={it}")));
        let Some(reply) = self.reply else {
            return Ok(next_step(job.run(command.arg(MODEL))?));
        };
        store::Store::open_for(&workspace.store, &self.lineage)?;
        let mut file = tempfile::NamedTempFile::new_in(&workspace.store)?;
        file.write_all(reply.as_bytes())?;
        Ok(next_step(job.run(command.arg("--reply").arg(file.path()))?))
    }
}

fn growing(workspace: &Workspace, generations: Option<u32>) -> Result<Command, Failure> {
    let mut command = workspace.evolve(None)?;
    command.args(generations.map(|it| format!("--generations={it}")));
    command.args((!workspace.uses_browser).then_some("--static-only"));
    Ok(command)
}

/// A finished lineage's whole document, or else the plans that wait, or where the run stands and then
/// the prompt.
fn next_step(run: Value) -> Vec<ContentBlock> {
    if run["plans"].is_array() {
        return vec![as_text(
            &json!({"lineage": run["lineage"], "plans": run["plans"]}),
        )];
    }
    let waiting = &run["waiting"];
    let Some(prompt) = waiting["text"].as_str() else {
        return vec![as_text(&run)];
    };
    let place = json!({
        "lineage": run["lineage"],
        "waiting": {"version": waiting["version"], "agent": waiting["agent"], "discarded": waiting["discarded"]},
    });
    let picture = waiting["picture"].as_str();
    let picture = picture.and_then(|it| files::read(it.as_ref(), MAX_PICTURE_MB).ok());
    let picture = picture.map(|it| ContentBlock::image(BASE64_STANDARD.encode(it), "image/png"));
    let texts = [as_text(&place), ContentBlock::text(prompt)];
    texts.into_iter().chain(picture).collect()
}
