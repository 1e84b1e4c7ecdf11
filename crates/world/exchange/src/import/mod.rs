//! Brings in records from sheets and Markdown notes. It gives a preview and one edit, and changes
//! nothing itself.
//!
//! Files become [`Table`]s, whose rows become drafts. Drafts get their homes, are joined where two
//! are about one thing, and are then merged into the world's records.

mod decisions;
mod draft;
mod evidence;
mod foreign_notes;
mod formats;
mod homes;
mod input;
mod join;
mod ledger;
mod loose;
mod mapping;
mod markdown;
mod names;
mod note_file;
mod notion;
mod own_notes;
mod preview;
mod records;
mod refusal;
mod spreadsheet;
mod workbook;

use std::collections::HashSet;

use world::model::{ArticleKind, Collection, Language, fold};
use world::{Edit, EditError, Editor, Lore, Refusal, World};

use self::decisions::Decisions;
use self::draft::Draft;
pub use self::input::{Input, PictureFile, picture_fingerprint};
use self::mapping::Mapper;
use self::markdown::Namesakes;
pub use self::preview::*;
use crate::WORDS;
use crate::columns::COLUMNS;
use crate::kinds::Sort;
use crate::normalise::name_key;
use crate::paths::{is_note, is_workbook};

const MAX_RECORDS: usize = 100_000;
/// A message names at most this many records or files.
const MAX_NAMES_LISTED: usize = 8;
/// The size limit of each sheet or note.
pub const TEXT_MB: u64 = 64;
/// In place of a field's key: the column is kept in the record's notes, or left out.
pub const NOTES: &str = "notes";
pub const SKIP: &str = "skip";
/// In place of a conflict's key: every conflict.
pub const ALL: &str = "all";
/// In place of a source, before a folded name: the notes in or below every folder of that name.
pub const FOLDER: &str = "folder:";

/// Rows under headers, whatever file they came from.
#[derive(Default)]
struct Table {
    /// The table's keys in [`Choices`]: its own, and the one that it shares with all like it.
    source: String,
    like: String,
    title: String,
    /// The sorts that a sheet's name suggests.
    hints: Vec<Sort>,
    sort: Option<Sort>,
    /// What the game master said that it is.
    said: Option<String>,
    why: String,
    is_doubtful: bool,
    headers: Vec<String>,
    rows: Vec<Row>,
    /// The titles and totals of a sheet, which are no records.
    passed_over: Vec<String>,
}

#[derive(Default)]
struct Row {
    /// Where the row is in its file, for messages.
    place: String,
    /// One cell for each header. Cells at the end may be missing.
    cells: Vec<String>,
    note: Option<note_file::Note>,
}

/// The first few of some names, and how many more there are.
fn listed(names: &[String]) -> String {
    match names.split_at_checked(MAX_NAMES_LISTED) {
        Some((first, more)) if !more.is_empty() => {
            format!("{}… (+{})", first.join(", "), more.len())
        }
        _ => names.join(", "),
    }
}

/// Works out what importing `input` would change. Messages are in `language`.
pub fn preview(
    world: &World,
    lore: &Lore,
    input: &Input,
    choices: &Choices,
    language: Language,
) -> Result<Preview, Refusal> {
    let mut preview = Preview {
        warnings: formats::not_read(&input.others, language),
        kinds: offered_kinds(lore, language),
        ..Preview::default()
    };
    let mut decisions = Decisions::new(world, choices);
    let mut drafts = read(world, lore, input, &mut decisions, language, &mut preview)?;
    preview.sources.sort_by_key(|it| !it.doubtful);

    let mut loose = Vec::from_iter(drafts.iter().flat_map(|it| &it.read_loosely).cloned());
    let mut seen = HashSet::new();
    loose.retain(|it| seen.insert(it.clone()));
    if !loose.is_empty() {
        (preview.warnings).push(WORDS.phrase(language, "read_loosely", &[&listed(&loose)]));
    }
    let strays = homes::find(world, &mut drafts);
    if !strays.is_empty() {
        (preview.warnings).push(WORDS.phrase(language, "not_a_city", &[&listed(&strays)]));
    }
    let drafts = join::join(drafts, language, &mut preview);
    let (records, moves, pending) = records::puts(
        world,
        lore,
        &input.pictures,
        drafts,
        choices,
        language,
        &mut preview,
    );
    let is_ready = preview.problems.is_empty() && preview.wanted_pictures.is_empty();
    if is_ready && !(records.is_empty() && moves.is_empty()) {
        let edit = |memory| Edit::Import {
            records: records.clone(),
            moves: moves.clone(),
            memory,
        };
        let tried = |mut editor: Editor| {
            editor.apply(lore, edit(Default::default()))?;
            Ok(ledger::entries(pending, editor.world()))
        };
        let editor = Editor::open(world.clone(), lore).map_err(EditError::from);
        match editor.and_then(tried) {
            Ok(mut memory) => {
                memory.append(&mut decisions.remembered);
                preview.edit = Some(edit(memory));
            }
            Err(error) => {
                preview.problems = refusal::problem_texts(&error, world, &records, language)
            }
        }
    }
    Ok(preview)
}

/// The drafts of every sheet and note. Sheets come first, since a row tells what its namesake's note is.
fn read(
    world: &World,
    lore: &Lore,
    input: &Input,
    decisions: &mut Decisions,
    language: Language,
    preview: &mut Preview,
) -> Result<Vec<Draft>, Refusal> {
    let texts = notion::as_vault(&input.texts, decisions);
    let (notes, csv): (Vec<_>, Vec<_>) = texts.iter().partition(|it| is_note(&it.path));
    let notes: Vec<(&str, &str)> = notes.iter().map(|it| (&*it.path, &*it.text)).collect();
    let mut sheets = Vec::new();
    for file in csv {
        sheets.push((
            spreadsheet::read(&file.path, &file.text, decisions, language),
            false,
        ));
    }
    for file in &input.workbooks {
        let mut has_extras = false;
        let read = workbook::sheets(file, &mut has_extras);
        let extras = has_extras.then(|| WORDS.phrase(language, "workbook_extras", &[&file.path]));
        preview.warnings.extend(extras);
        match read {
            Ok(all) => sheets.extend(all.into_iter().map(|(path, rows)| {
                let is_spare = rows.len() < 2;
                (
                    spreadsheet::tables(&path, rows, decisions, language),
                    is_spare,
                )
            })),
            Err(refusal) => sheets.push((Err(refusal), false)),
        }
    }
    // A vault is not refused for one stray sheet, nor a workbook for a sheet with no rows.
    let mut tables = Vec::new();
    for (sheet, is_spare) in sheets {
        match sheet {
            Err(refusal) if is_spare || !notes.is_empty() => {
                preview.warnings.push(refusal.said(language).into())
            }
            sheet => tables.extend(sheet?),
        }
    }
    match notes.len() + tables.iter().map(|table| table.rows.len()).sum::<usize>() {
        0 => return Err(WORDS.refusal("nothing_to_read", &[&preview.warnings.join(" ")])),
        1..=MAX_RECORDS => {}
        _ => return Err(WORDS.refusal("too_many_rows", &[&MAX_RECORDS.to_string()])),
    }

    let mut headers: Vec<String> = tables
        .iter()
        .flat_map(|it| &it.headers)
        .map(|it| fold(it))
        .collect();
    let in_workbooks = tables
        .iter()
        .filter(|it| it.source.split('/').any(is_workbook));
    let may_leave_out = !notes.is_empty() || in_workbooks.count() > 1;
    let mut mapper = Mapper {
        decisions,
        lore,
        language,
        preview,
        may_leave_out,
    };
    let mut drafts = mapper.drafts(tables);
    let tables = markdown::read(
        &notes,
        &namesakes(world, &drafts),
        mapper.decisions,
        lore,
        language,
    );
    headers.extend(tables.iter().flat_map(|it| &it.headers).map(|it| fold(it)));
    drafts.extend(mapper.drafts(tables));

    let is_all_left_out = preview.sources.iter().all(|it| it.skipped && it.doubtful);
    let sheets = Vec::from_iter(preview.sources.iter().map(|it| it.title.clone()));
    let mut problem =
        |key, value: &str| preview.problems.push(WORDS.phrase(language, key, &[value]));
    if is_all_left_out && !sheets.is_empty() {
        problem("none_placed", &listed(&sheets));
    }
    let chosen = decisions
        .choices
        .columns
        .get("")
        .into_iter()
        .flat_map(|it| it.keys());
    chosen
        .filter(|it| !headers.contains(&fold(it)))
        .for_each(|it| problem("no_such_column", it));
    let unused =
        (decisions.choices.lists.keys()).filter(|it| !decisions.used.contains(it.as_str()));
    unused
        .filter_map(|it| it.strip_prefix(FOLDER))
        .for_each(|it| problem("no_such_folder", it));
    Ok(drafts)
}

fn namesakes(world: &World, rows: &[Draft]) -> Namesakes {
    use Collection::*;
    let mut namesakes = Namesakes::new();
    for list in [
        Monsters, Factions, Places, Kingdoms, Cities, Wanderers, Npcs, Heroes,
    ] {
        let kind = if list == Wanderers { Npcs } else { list };
        let names = (0..world.count(list)).map(|row| name_key(world.record(list, row).label()));
        namesakes.extend(names.map(|name| (name, (kind, "why_world"))));
    }
    for row in rows
        .iter()
        .filter(|it| it.list.key.has_names() && it.list.key != Articles)
    {
        namesakes.insert(name_key(row.title()), (row.list.key, "why_row"));
        if let Some((home, homes)) = row
            .home()
            .filter(|_| row.home_header.1)
            .zip(row.list.home().and_then(|it| it.to))
        {
            namesakes
                .entry(name_key(home))
                .or_insert((homes, "why_row"));
        }
    }
    namesakes
}

/// The value and the label of each choice for a source.
fn offered_kinds(lore: &Lore, language: Language) -> Vec<[String; 2]> {
    let lists = COLUMNS
        .list
        .iter()
        .filter(|it| it.key != Collection::Wanderers);
    let is_a_list = |token: &&&str| {
        matches!(
            ArticleKind::from((**token).to_owned()),
            ArticleKind::Place | ArticleKind::Faction | ArticleKind::Quest
        )
    };
    let articles = ArticleKind::TOKENS.iter().filter(|it| !is_a_list(it));
    let sorts = (lists.map(|it| Sort::of(it.key, "")))
        .chain(articles.map(|it| Sort::of(Collection::Articles, it)));
    sorts
        .map(|it| [it.value(), it.label(lore, language)])
        .collect()
}
