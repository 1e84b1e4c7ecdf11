//! What a game master brings in. The first letter says what it is: `{` begins an Azgaar export,
//! `-` or `#` a Markdown note, and anything else a sheet.

use std::sync::LazyLock;

use exchange::import::{Choices, Input, preview};
use exchange::{File, export};
use world::{Audience, Editor, Language, Lore, Recipe, World};

use super::world::{live_in, written};
use super::{files_in, one_in};

/// Opened once, which gives its prose the templates that format 2 lacks.
static START: LazyLock<World> = LazyLock::new(|| {
    let fixture = include_str!("../../../../crates/world/world/tests/fixtures/world-2-party.json");
    let editor = Editor::open(World::from_json(fixture).unwrap(), Lore::built_in());
    editor.unwrap().world().clone()
});

pub fn seeds() -> Vec<Vec<u8>> {
    let (view, lore) = (START.view(Audience::GameMaster), Lore::built_in());
    let mut seeds = files_in("tools/fuzz/seeds/import", "");
    seeds.push(export::one_sheet(&view, lore));
    let notes = export::vault(&view, lore).into_iter().map(|it| it.bytes);
    seeds.extend(notes.filter(|it| it.starts_with(b"---")));
    seeds
}

pub fn run(input: &[u8]) -> Option<()> {
    let language = [Language::English, Language::Portuguese][input.len() % 2];
    let path = match input.first()? {
        b'{' => return azgaar(input, language),
        b'-' | b'#' => "People/Note.md",
        _ => "people.csv",
    };
    let files = Input::from_files(vec![File {
        path: path.into(),
        bytes: input.into(),
    }]);
    let lore = Lore::built_in();
    let preview = preview(&START, lore, &files, &Choices::default(), language);
    let edit = preview.map_err(|it| it.to_string()).ok()?.edit;
    if let Some(edit) = edit.filter(|_| one_in(8, input)) {
        let mut editor = Editor::open(START.clone(), lore).unwrap();
        editor.apply(lore, edit).unwrap();
        written(editor.world());
        if one_in(64, input) {
            live_in(editor.world().clone());
        }
        assert!(editor.undo() && *editor.world() == *START);
    }
    Some(())
}

fn azgaar(input: &[u8], language: Language) -> Option<()> {
    let map = exchange::azgaar::read(&files::decode(input), language);
    let map = map.map_err(|it| it.to_string()).ok()?;
    if one_in(8, input) {
        let recipe = Recipe::new(map.seed.unwrap_or(1), language);
        let world = world::outline::forge_on(&map.outline, &recipe, Lore::built_in());
        written(&world.ok()?);
    }
    Some(())
}
