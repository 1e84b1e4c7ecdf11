//! Zips and workbooks.

use exchange::File;
use exchange::archive::{UNPACKED_MB, unpack};
use world::model::Collection::*;
use world::{Audience, Language};

use crate::worlds::*;

pub fn zipped(path: &str, files: &[File]) -> File {
    file(
        path,
        files::zip(files.iter().map(|it| (&it.path, &it.bytes))),
    )
}

/// Each sheet is its name, its state and its rows, whose cells have bars between them.
fn workbook(sheets: &[(&str, &str, &[&str])]) -> File {
    zipped("campanha.xlsx", &workbook_parts(sheets))
}

fn workbook_parts(sheets: &[(&str, &str, &[&str])]) -> Vec<File> {
    let relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let row = |row: &&str| {
        format!(
            "<row>{}</row>",
            row.split('|').map(cell).collect::<String>()
        )
    };
    let (mut files, mut listed, mut targets) = (Vec::new(), String::new(), String::new());
    for (n, (name, state, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>"#);
        targets += &format!(
            r#"<Relationship Id="r{n}" Type="{relationships}/worksheet" Target="worksheets/{n}.xml"/>"#
        );
        let rows: String = rows.iter().map(row).collect();
        files.push(file(
            &format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    files.extend([
        file("_rels/.rels", format!(r#"<Relationships><Relationship Id="r" Type="{relationships}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#)),
        file("xl/workbook.xml", format!(r#"<workbook xmlns:r="{relationships}"><sheets>{listed}</sheets></workbook>"#)),
        file("xl/_rels/workbook.xml.rels", format!("<Relationships>{targets}</Relationships>")),
    ]);
    files
}

#[test]
fn each_sheet_of_a_workbook_is_read_even_from_a_zip_in_a_zip() {
    let book = workbook(&[
        ("Cidades", "visible", &["Nome|População", "São Brás|1200"]),
        (
            "NPCs",
            "visible",
            &["Minha campanha", "Nome|Cidade|Idade", "João|São Brás|52"],
        ),
        ("Vilões", "hidden", &["Nome|Idade", "Ulla|90"]),
        ("Planilha4", "visible", &[]),
    ]);
    let world = brought(&unpack(vec![zipped("a.zip", &[zipped("b.zip", &[book])])]).unwrap());
    assert_eq!(
        (
            world.cities[0].population,
            world.npcs[0].age,
            world.cities.len()
        ),
        (1200, 52, 1)
    );
    assert!(!world.npcs[0].marks.hidden && world.wanderers[0].marks.hidden);
}

#[test]
fn our_own_zip_of_sheets_comes_back() {
    let world = played(2, Language::English);
    let sheets = exchange::export::sheets(&world.view(Audience::GameMaster), lore());
    let files = unpack(vec![zipped("sheets.zip", &sheets)]).unwrap();
    assert_changes_nothing(&world, &files);
    assert_eq!(names(&brought(&files), Npcs), names(&world, Npcs));
}

#[test]
fn a_zip_that_leaves_itself_is_too_large_or_is_broken_is_refused() {
    let refusal = |zip: File| unpack(vec![zip]).map(drop).unwrap_err().to_string();
    // Our own writer would mend such a path, so it is put in afterwards.
    let holding = |path: &str| {
        let blank = "q".repeat(path.len());
        let mut zip = zipped("a.zip", &[file(&blank, "text")]);
        while let Some(at) = zip
            .bytes
            .windows(path.len())
            .position(|it| it == blank.as_bytes())
        {
            zip.bytes[at..][..path.len()].copy_from_slice(path.as_bytes());
        }
        zip
    };
    for path in ["../a.md", "x/../../a.md", "/a.md", "C:\\a.md", "..\\a.md"] {
        assert!(
            refusal(holding(path)).contains("leads outside it"),
            "{path}"
        );
    }
    let mut large = holding("a.md");
    let entry = large
        .bytes
        .windows(4)
        .position(|it| it == b"PK\x01\x02")
        .unwrap();
    large.bytes[entry + 24..][..4]
        .copy_from_slice(&(((UNPACKED_MB as u32) << 20) + 1).to_le_bytes());
    assert!(refusal(large).contains("past the limit of 512 MB"));
    let deep = (0..3).fold(holding("a.md"), |inner, _| zipped("a.zip", &[inner]));
    assert!(refusal(deep).contains("too many zips"));
    assert!(refusal(file("a.zip", &holding("a.md").bytes[..40])).contains("cannot be opened"));
}

#[test]
fn any_other_format_is_named_with_what_to_do() {
    let files =
        ["V/NPCs/Odo.md", "V/a.pdf", "V/b.docx", "V/c.ods", "V/d.xyz"].map(|it| file(it, ""));
    let warnings = previewed(&blank(Language::English), &files)
        .warnings
        .concat();
    for said in [
        "a.pdf. It is a PDF",
        "b.docx. It is a word",
        "c.ods. It is a spread",
        "d.xyz. Only",
    ] {
        assert!(warnings.contains(said), "{warnings}");
    }
}

#[test]
fn a_workbooks_scratch_sheet_and_group_headings_are_named_and_left_out() {
    let scratch = ("Sheet2", "visible", &["{id: 0}", "{id: 1}"][..]);
    let people = ["Name|Age|Job", "THE NORTH", "Odo\nMarsh|52|miller"];
    let book = [workbook(&[("NPCs2", "visible", &people), scratch])];
    let preview = previewed(&blank(Language::English), &book);
    assert!(preview.sources[0].skipped && preview.sources[0].doubtful);
    assert!(preview.warnings[0].contains("“THE NORTH”"));
    assert_eq!(names(&brought(&book), Wanderers), ["Odo Marsh"]);

    let unknown = [workbook(&[scratch, ("Sheet3", "visible", scratch.2)])];
    let problems = previewed(&blank(Language::English), &unknown).problems;
    assert!(problems[0].starts_with("Nothing says what any of these sheets holds"));
}

#[test]
fn what_a_sheet_does_not_say_outright_is_reported() {
    let sheet = [file(
        "monsters.csv",
        "Name,CR,Speed\nRat,1/4,30\nBat,1/4,12\n",
    )];
    let warnings = previewed(&blank(Language::English), &sheet).warnings;
    assert!(
        warnings[0].ends_with(": Speed “30” → 9, CR “1/4” → 1."),
        "{warnings:?}"
    );

    let mut parts = workbook_parts(&[("NPCs", "visible", &["Name|Age", "Odo|52"])]);
    parts.push(file("xl/comments1.xml", "<comments/>"));
    let preview = previewed(&blank(Language::English), &[zipped("a.xlsx", &parts)]);
    assert!(preview.warnings[0].contains("cell comments"));
}
