//! The sheets of an Excel workbook, as rows of text.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use world::Refusal;

use super::spreadsheet::Line;
use crate::archive::Allowance;
use crate::columns::unescape_formula;
use crate::{File, WORDS};

/// The most cells in a workbook, counting the empty ones before the last of each row.
const MAX_CELLS: usize = 5_000_000;
/// The most text in all of its cells, any number of which may share one long text.
const MAX_TEXT_BYTES: usize = (super::TEXT_MB as usize) << 20;

fn text(cell: &DataRef) -> String {
    match cell {
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => {
            let text = Data::from(other.clone()).to_string().replace("\r\n", "\n");
            unescape_formula(text.trim()).trim().into()
        }
    }
}

/// Each sheet's path, as if the workbook were a folder, and its rows that are not empty.
/// `has_extras` is set if it also has comments or pictures.
pub fn sheets(file: &File, has_extras: &mut bool) -> Result<Vec<(String, Vec<Line>)>, Refusal> {
    let File { path, bytes } = file;
    let failed = |cause: XlsxError| WORDS.refusal("bad_workbook", &[path, &cause.to_string()]);
    if zip::ZipArchive::new(Cursor::new(bytes)).is_ok() {
        // A workbook is a zip, and the library sets no limit on what it unpacks.
        let parts = Allowance::default().unzip(path, bytes, |_| true)?;
        let is_extra =
            |it: &File| it.path.starts_with("xl/comments") || it.path.starts_with("xl/media/");
        *has_extras = parts.iter().any(is_extra);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(failed)?;
    let (mut sheets, mut cells, mut length) = (Vec::new(), 0, 0);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let mut reader = workbook
            .worksheet_cells_reader(&sheet.name)
            .map_err(failed)?;
        let mut rows = Vec::<Line>::new();
        while let Some(cell) = reader.next_cell().map_err(failed)? {
            let ((row, column), text) = (cell.get_position(), text(cell.get_value()));
            if text.is_empty() {
                continue;
            }
            let (line, column) = (u64::from(row) + 1, column as usize);
            let mut own = rows
                .pop_if(|last| last.0 == line)
                .map_or(Vec::new(), |it| it.1);
            cells = column.saturating_sub(own.len()).saturating_add(cells + 1);
            length += text.len();
            if cells > MAX_CELLS || length > MAX_TEXT_BYTES {
                return Err(WORDS.refusal("wide_workbook", &[path, &MAX_CELLS.to_string()]));
            }
            own.resize(own.len().max(column + 1), String::new());
            own[column] = text;
            rows.push((line, own));
        }
        let width = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
        for row in rows.iter_mut().take(super::spreadsheet::MAX_ROWS_TO_HEADER) {
            row.1.resize(width, String::new());
        }
        // This mark in its name hides a sheet's records.
        let mark = if sheet.visible == SheetVisible::Visible {
            ""
        } else {
            " (hidden)"
        };
        if !rows.is_empty() {
            sheets.push((format!("{path}/{}{mark}", sheet.name), rows));
        }
    }
    match sheets.is_empty() {
        true => Err(WORDS.refusal("no_rows", &[path])),
        false => Ok(sheets),
    }
}
