//! One row or note, sorted into fields.

use world::model::{ArticleKind, Collection, Language, OwnField};

use super::markdown::FILE_NAME;
use super::note_file::Note;
use super::{Row, Table, loose};
use crate::cells::answer;
use crate::columns::{Column, HIDDEN, List, OWN_FIELDS, PLAYERS_TEXT, bare};
use crate::kinds::{KINDS, Sense, Sort, is_among, words};
use crate::memory::{Fingerprint, Memory, Token};
use crate::{own_fields, secrecy};

/// What is done with a column.
#[derive(Clone, Copy)]
pub enum Use {
    /// A field, and how sure the match is: 2 if the game master chose it, 1 if the header is its
    /// own name, and 0 for a synonym.
    Field(&'static Column, u8),
    Id,
    Notes,
    Skip,
}

pub struct Draft {
    pub list: &'static List,
    pub place: String,
    /// The title of its table: a sheet's path, or a note's folder.
    pub source: String,
    /// What its Id column says.
    pub reference: String,
    /// The row's token, if one of our exports wrote the row.
    pub token: Option<Token>,
    pub cells: Vec<(&'static Column, String)>,
    /// Headers and cells that fit no field.
    pub extra_cells: Vec<(String, String)>,
    /// Each number or roll of which only a part was taken, as `header “cell” → value`.
    pub read_loosely: Vec<String>,
    pub note: Option<Note>,
    /// The header of its home's cell, and whether that says outright that it names a city or a
    /// kingdom, where "Location" may name anything.
    pub home_header: (String, bool),
    /// The name of the city or kingdom that its folders or links put it in.
    pub found_home: Option<String>,
}

impl Draft {
    pub fn new(list: &'static List, place: &str) -> Self {
        Self {
            list,
            place: place.into(),
            source: String::new(),
            reference: String::new(),
            token: None,
            cells: Vec::new(),
            extra_cells: Vec::new(),
            read_loosely: Vec::new(),
            note: None,
            home_header: Default::default(),
            found_home: None,
        }
    }

    pub fn cell(&self, key: &str) -> &str {
        let cell = self.cells.iter().find(|cell| cell.0.key == key);
        cell.map_or("", |cell| &cell.1)
    }

    pub fn title(&self) -> &str {
        self.cell(&self.list.columns[0].key)
    }

    /// The path from which its links are followed.
    pub fn path(&self) -> &str {
        self.note.as_ref().map_or(&self.source, |note| &note.path)
    }

    pub fn set(&mut self, column: &'static Column, cell: &str) {
        self.cells.retain(|cell| cell.0.key != column.key);
        self.cells.push((column, cell.into()));
    }

    /// Sets the cell with this key, if the list has one and it is empty.
    pub fn fill(&mut self, key: &str, cell: &str) {
        if let Some(column) = self.list.keyed(key).filter(|_| self.cell(key).is_empty()) {
            self.set(column, cell);
        }
    }

    /// The city or kingdom that it is in, by name.
    pub fn home(&self) -> Option<&str> {
        let cell = self.list.home().map(|column| self.cell(&column.key));
        cell.filter(|it| !it.is_empty())
            .or(self.found_home.as_deref())
    }

    /// Makes it a draft of another list. A cell that has no column there joins the extra ones.
    pub fn move_to(&mut self, sort: &Sort, language: Language) {
        let title = &std::mem::replace(&mut self.list, sort.list).columns[0].key;
        for (column, cell) in std::mem::take(&mut self.cells) {
            let key = match column.key.as_str() {
                key if key == title => &sort.list.columns[0].key,
                "motivo" => "descricao",
                "complicacao" => "segredo",
                "tipo" => "",
                key => key,
            };
            match sort.list.keyed(key) {
                Some(column) => self.cells.push((column, cell)),
                None if cell.is_empty() || self.token.is_some() => {}
                None => self
                    .extra_cells
                    .push((column.name[language as usize].clone(), cell)),
            }
        }
        if !sort.article.is_empty() {
            self.fill("tipo", &sort.article);
        }
    }

    /// Makes an article's extra cells its own fields. Nobody said that players may see them.
    pub fn gather_own_fields(&mut self, words_of: impl Fn(&str) -> String) {
        let Some(column) = self
            .list
            .keyed(OWN_FIELDS)
            .filter(|_| !self.extra_cells.is_empty())
        else {
            return;
        };
        let mut fields = own_fields::read(self.cell(OWN_FIELDS));
        fields.extend(self.extra_cells.drain(..).map(|(name, value)| OwnField {
            name,
            value: words_of(&value),
            is_public: false,
        }));
        self.set(column, &own_fields::written(&fields, Language::English));
    }

    /// Moves what a typed cell marks as secret out of the fields that players may come to see.
    fn move_secrets_to_extra_cells(&mut self, language: Language) {
        for (column, cell) in &mut self.cells {
            let is_title = column.key == self.list.columns[0].key;
            let is_typed = self.token.as_ref().is_none_or(|token| {
                (token.memory.as_ref()).is_some_and(|memory| !memory.has_cell(column, cell))
            });
            let is_text = column.is_plain_text() || column.key == PLAYERS_TEXT;
            if is_text && !column.secret && !is_title && is_typed {
                let (open, secret) = secrecy::split(cell);
                if !secret.is_empty() {
                    let header = column.name[language as usize].clone();
                    self.extra_cells
                        .push((header, std::mem::replace(cell, open)));
                }
            }
        }
    }

    /// Whether it is from an export that does not say of which world: one for players, or a vault
    /// of the first release.
    pub fn is_unstamped(&self) -> bool {
        self.token.as_ref().is_some_and(|it| it.stamp.is_none())
    }

    /// Whether it is from an export for the game master, and so can say what players know of it.
    pub fn keeps_reveals(&self) -> bool {
        let token = self.token.as_ref().filter(|token| token.stamp.is_some());
        token
            .and_then(|token| token.memory.as_ref())
            .is_some_and(|memory| {
                self.list.key != Collection::Events || memory.has(Fingerprint::of_known_event())
            })
    }

    /// Whether `memory` has every cell and remark of this row, so that nothing in it was edited.
    pub fn is_all_in(&self, memory: &Memory) -> bool {
        let mut cells = self.cells.iter().filter(|cell| !cell.1.is_empty());
        let mut remarks = self.note.iter().flat_map(|note| &note.remarks);
        cells.all(|(column, cell)| memory.has_cell(column, cell))
            && remarks.all(|remark| memory.has(Fingerprint::of_remark(remark)))
            && self.extra_cells.is_empty()
    }

    /// Whether our export wrote this remark. The first release's are known only by their look.
    pub fn was_exported_with(&self, remark: &str) -> bool {
        match self.token.as_ref().map(|token| &token.memory) {
            Some(Some(memory)) => memory.has(Fingerprint::of_remark(remark)),
            Some(None) if self.note.is_some() => {
                remark.starts_with(['*', '|']) || remark.starts_with("> [!warning]")
            }
            _ => false,
        }
    }

    pub(super) fn of_row(
        table: &Table,
        row: &Row,
        sort: &Sort,
        uses: &[Use],
        language: Language,
    ) -> Self {
        let mut draft = Self {
            source: table.title.clone(),
            token: row.note.as_ref().and_then(|note| note.token.clone()),
            note: row.note.clone(),
            ..Self::new(sort.list, &row.place)
        };
        let cells = || uses.iter().zip(&table.headers).zip(&row.cells);
        if let Some((_, cell)) = cells().find(|it| matches!(it.0.0, Use::Id))
            && draft.token.is_none()
        {
            (draft.reference, draft.token) = (cell.clone(), Token::parse(cell, sort.list.key));
        }
        let (is_sheet, is_foreign) = (row.note.is_none(), draft.token.is_none());
        let mut is_hidden = false;
        // The surest column fills a field first, and a note's own name comes last.
        let mut cells: Vec<_> = cells().collect();
        cells.sort_by_key(|it| (!matches!(it.0.0, Use::Field(_, 1..)), it.0.1 == FILE_NAME));
        for ((&used, header), cell) in cells {
            let may_hide = match used {
                Use::Field(..) => is_foreign,
                Use::Notes => is_foreign || !cell.is_empty(),
                Use::Id | Use::Skip => false,
            };
            is_hidden |= may_hide && is_sheet && secrecy::hides(header, cell);
            match used {
                Use::Field(..) if cell.is_empty() && !is_sheet && is_foreign => {}
                Use::Field(column, _)
                    if may_hide
                        && column.key != HIDDEN
                        && secrecy::is_only_a_mark(header, cell) => {}
                Use::Field(column, sure) if draft.cell(&column.key).is_empty() => {
                    match is_foreign {
                        true => draft.set_foreign(sort, (column, sure), header, cell),
                        false => draft.set(column, cell),
                    }
                }
                Use::Skip => {}
                Use::Id if is_sheet || !is_foreign => {}
                _ if cell.is_empty() || header == FILE_NAME => {}
                _ => draft.extra_cells.push((header.clone(), cell.clone())),
            }
        }
        if is_sheet {
            draft.move_secrets_to_extra_cells(language);
        }
        if is_foreign {
            draft.infer(sort);
        }
        if is_foreign && is_sheet {
            let (folder, name) = table.title.rsplit_once('/').unwrap_or(("", &table.title));
            is_hidden |= secrecy::is_hiding_folder(folder) || secrecy::has_mark(name);
        }
        is_hidden |= is_foreign && secrecy::has_mark_in_brackets(draft.title());
        if let Some(column) = sort.list.keyed(HIDDEN).filter(|_| is_hidden) {
            draft.set(column, "true");
        }
        draft
    }

    /// Sets a cell of somebody else's file. If only a part of it fits, the whole is kept as well.
    fn set_foreign(
        &mut self,
        sort: &Sort,
        (column, sure): (&'static Column, u8),
        header: &str,
        cell: &str,
    ) {
        let meaning = |text: &str| KINDS.word(&bare(text));
        let is_title = column.key == self.list.columns[0].key;
        let is_built_in = !matches!(
            ArticleKind::from(sort.article.clone()),
            ArticleKind::Other(_)
        );
        let is_a_kind = column.key == "tipo"
            && matches!(sort.list.key, Collection::Articles | Collection::Cities);
        let part = match meaning(cell).filter(|_| is_a_kind) {
            // "Settlement" says no more than the list does, and "weapon" makes an item no less an item.
            Some(it)
                if is_built_in
                    && it.sense != Sense::Noun
                    && sort.value() == Sort::of_kind(it.kind).value()
                    && bare(cell) == bare(&KINDS.kind[it.kind].key) =>
            {
                return;
            }
            Some(it)
                if it.sense == Sense::Vague
                    || ["settlement", "assentamento"].contains(&bare(cell).as_str()) =>
            {
                return;
            }
            _ if is_a_kind && is_built_in => Some(String::new()),
            _ if is_title && (cell.contains("<%") || cell.contains("{{")) => return,
            _ if !is_title && !cell.is_empty() && !column.secret && KINDS.is_placeholder(cell) => {
                Some(String::new())
            }
            // The world drops a capital or a ruler who is in another kingdom.
            _ if sort.list.key == Collection::Kingdoms && column.is_link() => Some(cell.into()),
            _ => loose::value_in(column, cell).inspect(|value| {
                (self.read_loosely).push(format!("{header} “{cell:.40}” → {value}"));
            }),
        };
        if part.is_some() {
            self.extra_cells.push((header.into(), cell.into()));
        }
        let is_name =
            is_title && (self.list.key.has_names() || self.list.key == Collection::Quests);
        match is_name && cell.contains(char::is_control) {
            true => self.set(column, &Vec::from_iter(cell.split_whitespace()).join(" ")),
            false => self.set(column, part.as_deref().unwrap_or(cell)),
        }
        if self.list.home().is_some_and(|home| home.key == column.key) {
            let names_one =
                meaning(header).is_some_and(|it| Some(KINDS.kind[it.kind].list) == column.to);
            self.home_header = (header.into(), sure > 0 || names_one);
        }
    }

    /// Fills in what somebody else's file says in other words than ours.
    fn infer(&mut self, sort: &Sort) {
        if !sort.article.is_empty() {
            self.fill("tipo", &sort.article);
        }
        let is_dead = |(header, cell): &(String, String)| match bare(header).as_str() {
            "alive" | "vivo" | "viva" => answer(cell) == Some(false),
            "status" | "condition" | "estado" | "situacao" => {
                words(cell).first().is_some_and(|it| KINDS.dead.has(it))
            }
            "tags" => cell.split([',', '/']).any(|it| KINDS.dead.has(&bare(it))),
            key => KINDS.dead.has(key) && answer(cell) == Some(true),
        };
        let folder = self
            .note
            .as_ref()
            .and_then(|note| note.path.rsplit('/').nth(1));
        let folder = words(folder.unwrap_or(""));
        if self.extra_cells.iter().any(is_dead)
            || matches!(&folder[..], [word] if is_among(&KINDS.dead, word))
        {
            self.fill("morte_turno", "0");
        }
        let ended = [
            "completed",
            "complete",
            "done",
            "finished",
            "concluidas",
            "completas",
            "finalizadas",
        ];
        if sort.list.key == Collection::Quests
            && folder.iter().any(|it| ended.contains(&it.as_str()))
        {
            self.fill("estado", "concluída");
        }
        if sort.list.key == Collection::Notes {
            let path = self.note.as_ref().map_or("", |note| &note.path);
            let is_date = |it: &&str| {
                it.bytes().enumerate().all(|(at, byte)| {
                    if at == 4 || at == 7 {
                        byte == b'-'
                    } else {
                        byte.is_ascii_digit()
                    }
                })
            };
            let date = (0..path.len())
                .filter_map(|at| path.get(at..at + 10))
                .find(is_date);
            if let Some(date) = date.map(str::to_owned) {
                self.fill("data", &date);
            }
        }
    }
}
