//! Writes the whole world as one HTML file to print: the map, its gods and peoples, each kingdom
//! city by city, and then the other lists.

use super::{Entry, EntryWriter, FactKind, Span};
use crate::atlas;
use crate::geography::travel::travel;
use crate::markup::{Escaped, put};
use crate::model::Collection::{self, *};
use crate::model::{ArticleKind, Rumour};
use crate::players::Audience;

const STYLE: &str = include_str!("gazetteer.css");
/// A table of more cities than this would not fit on a page.
const MAX_TRAVEL_TABLE_CITIES: usize = 20;

struct Gazetteer<'a> {
    writer: &'a EntryWriter<'a>,
    markdown: &'a dyn Fn(&str) -> String,
    html: String,
    /// For each list, whether each row has been printed already.
    printed: Vec<Vec<bool>>,
    contents: Vec<Span>,
}

impl EntryWriter<'_> {
    /// `markdown` turns a note into HTML in which its text stays text.
    pub fn gazetteer(&self, markdown: &dyn Fn(&str) -> String) -> String {
        let printed = Collection::ALL
            .iter()
            .map(|&list| vec![false; self.world.count(list)])
            .collect();
        let mut gazetteer = Gazetteer {
            writer: self,
            markdown,
            html: String::new(),
            printed,
            contents: Vec::new(),
        };
        gazetteer.setting();
        (0..self.world.count(Kingdoms)).for_each(|row| gazetteer.kingdom(row));
        // Whatever has no kingdom or city to go under is printed with its own kind.
        for list in [
            Cities, Npcs, Wanderers, Places, Factions, Articles, Relations, Rumours, Schemes,
            Quests, Events, Monsters, Heroes, Notes,
        ] {
            gazetteer.chapter(list);
        }
        gazetteer.calendar();
        gazetteer.travel_table();

        let (world, name) = (self.world, Escaped(&self.world.metadata.name));
        let audience = if self.view.audience == Audience::Players {
            "for_players"
        } else {
            "for_master"
        };
        let mut subtitle = vec![self.word(audience).to_owned(), world.dateline()];
        subtitle.extend(
            world
                .metadata
                .seed
                .iter()
                .map(|seed| self.phrase("seed", &[seed])),
        );
        let mut html = String::new();
        put!(
            html,
            "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{name}</title>\n<style>\n{STYLE}</style>\n<header><h1>{name}</h1><p>{}</p></header>\n\
             <figure>{}</figure>\n<nav aria-label=\"{}\">",
            world.language().tag(),
            Escaped(&subtitle.join(" · ")),
            atlas::svg(self.view, self.lore, true).unwrap_or_default(),
            Escaped(self.word("contents"))
        );
        spans(&mut html, &gazetteer.contents);
        put!(html, "</nav>\n<main>\n{}</main>\n</html>\n", gazetteer.html);
        html
    }
}

impl Gazetteer<'_> {
    fn setting(&mut self) {
        let articles = &self.writer.world.articles;
        let kinds = [ArticleKind::God, ArticleKind::Faith, ArticleKind::Ancestry];
        let of_kind = |kind| (0..articles.len()).filter(move |&row| articles[row].kind == kind);
        let rows = Vec::from_iter(kinds.into_iter().flat_map(of_kind));
        if !rows.is_empty() {
            self.open_chapter("setting_chapter");
            self.columns(Articles, rows, 3);
            self.html += "</section>\n";
        }
    }

    fn kingdom(&mut self, row: usize) {
        let writer = self.writer;
        self.contents.push(writer.link_row(Kingdoms, row));
        self.html += "<section class=\"chapter\">\n";
        self.entry(Kingdoms, row, 2);
        for &city in writer.members(Kingdoms, row, Cities) {
            self.html += "<section class=\"city\">\n";
            self.entry(Cities, city, 3);
            let members = |list| writer.members(Cities, city, list).to_vec();
            let relations = members(Npcs)
                .into_iter()
                .flat_map(|npc| writer.members(Npcs, npc, Relations))
                .copied();
            let groups = [Places, Npcs, Relations, Factions, Rumours];
            for (list, rows) in groups.map(|list| {
                (
                    list,
                    if list == Relations {
                        relations.clone().collect()
                    } else {
                        members(list)
                    },
                )
            }) {
                let mut rows = self.unprinted(list, rows);
                rows.sort_by_key(|&row| list == Places && writer.world.places[row].cell.is_some());
                if !rows.is_empty() {
                    put!(self.html, "<h4>{}</h4>\n", Escaped(writer.word(list.key())));
                    self.columns(list, rows, 5);
                }
            }
            self.html += "</section>\n";
        }
        self.html += "</section>\n";
    }

    fn chapter(&mut self, list: Collection) {
        let rows = self.unprinted(list, self.writer.reading_order(list));
        if !rows.is_empty() {
            self.open_chapter(list.key());
            self.columns(list, rows, 3);
            self.html += "</section>\n";
        }
    }

    fn calendar(&mut self) {
        let world = self.writer.world;
        self.open_titled_chapter("calendar", &world.say("calendar", &[]));
        self.html += &world.calendar_html();
        self.html += "</section>\n";
    }

    fn open_chapter(&mut self, key: &str) {
        self.open_titled_chapter(key, self.writer.word(key));
    }

    fn open_titled_chapter(&mut self, key: &str, title: &str) {
        self.contents.push(Span {
            text: title.into(),
            anchor: Some(key.into()),
        });
        put!(
            self.html,
            "<section class=\"chapter\" id=\"{key}\"><h2>{}</h2>\n",
            Escaped(title)
        );
    }

    fn unprinted(&self, list: Collection, mut rows: Vec<usize>) -> Vec<usize> {
        // Stale news only repeats its event, unless the game master has made something of it.
        let is_stale = |row: usize| {
            let rumour = (list == Rumours).then(|| &self.writer.world.rumours[row]);
            rumour.is_some_and(Rumour::is_old_news)
        };
        rows.retain(|&row| !self.printed[list as usize][row] && !is_stale(row));
        rows
    }

    fn columns(&mut self, list: Collection, rows: Vec<usize>, level: u8) {
        put!(self.html, "<div class=\"columns {}\">\n", list.key());
        rows.into_iter()
            .for_each(|row| self.entry(list, row, level));
        self.html += "</div>\n";
    }

    fn entry(&mut self, list: Collection, row: usize, level: u8) {
        if std::mem::replace(&mut self.printed[list as usize][row], true) {
            return;
        }
        let Entry {
            anchor,
            title,
            tags,
            text,
            gauges,
            facts,
        } = self.writer.entry(list, row);
        let html = &mut self.html;
        put!(
            html,
            "<article id=\"{anchor}\"><h{level}>{}</h{level}>",
            Escaped(&title)
        );
        let marks = self.writer.world.record(list, row).marks();
        if let Some(portrait) = &marks.portrait {
            put!(html, "<img alt=\"\" src=\"{}\">", portrait.address());
        }
        for (class, text) in [("tags", tags.join(" · ")), ("aloud", text)] {
            if list == Notes && class == "aloud" {
                put!(html, "<div class=\"note\">{}</div>", (self.markdown)(&text));
            } else if !text.is_empty() {
                put!(html, " <p class=\"{class}\">{}</p>", Escaped(&text));
            }
        }
        if !gauges.is_empty() {
            *html += "<p class=\"gauges\">";
            for gauge in gauges {
                put!(
                    html,
                    "<span style=\"--share:{}%\">{} <b>{}</b></span> ",
                    gauge.share,
                    Escaped(&gauge.label),
                    gauge.value
                );
            }
            *html += "</p>";
        }
        for fact in facts.iter().filter(|fact| fact.kind != FactKind::Index) {
            let class = if fact.kind == FactKind::Secret {
                "fact secret"
            } else {
                "fact"
            };
            put!(
                html,
                "\n<p class=\"{class}\"><b>{}</b> ",
                Escaped(&fact.label)
            );
            for (index, line) in fact.lines.iter().enumerate() {
                *html += if index > 0 { " · " } else { "" };
                spans(html, line);
            }
            *html += "</p>";
        }
        if !marks.players_text.is_empty() {
            let text = (self.markdown)(&marks.players_text);
            put!(html, "<div class=\"note\">{text}</div>");
        }
        if !marks.notes.is_empty() {
            put!(
                html,
                "<div class=\"fact secret note\"><b>{}</b>{}</div>",
                Escaped(self.writer.word("master_notes")),
                (self.markdown)(&marks.notes)
            );
        }
        *html += "</article>\n";
    }

    /// Days between each two of the largest cities.
    fn travel_table(&mut self) {
        let world = self.writer.world;
        let mut rows: Vec<usize> = (0..world.cities.len()).collect();
        rows.sort_by_key(|&row| std::cmp::Reverse(world.cities[row].population));
        rows.truncate(MAX_TRAVEL_TABLE_CITIES);
        rows.sort_unstable();
        if rows.len() < 2 || world.routes.iter().any(|route| route.days == 0) {
            return;
        }
        self.open_chapter("travel");
        self.html += "<div class=\"wide\"><table><tr><td></td>";
        for &row in &rows {
            put!(
                self.html,
                "<th scope=\"col\">{}</th>",
                Escaped(&world.cities[row].name)
            );
        }
        for &from in &rows {
            put!(
                self.html,
                "</tr>\n<tr><th scope=\"row\">{}</th>",
                Escaped(&world.cities[from].name)
            );
            for &to in &rows {
                let journey = travel(world, &world.cities[from].id, &world.cities[to].id)
                    .filter(|_| from != to);
                let days = journey
                    .map(|way| format!("{}{}", way.days, if way.blocked { "*" } else { "" }));
                put!(self.html, "<td>{}</td>", days.as_deref().unwrap_or("–"));
            }
        }
        put!(
            self.html,
            "</tr></table></div><p class=\"tags\">{}</p></section>\n",
            Escaped(self.writer.word("travel_note"))
        );
    }
}

fn spans(html: &mut String, line: &[Span]) {
    for Span { text, anchor } in line {
        match anchor {
            Some(anchor) => put!(html, "<a href=\"#{anchor}\">{}</a>", Escaped(text)),
            None => put!(html, "{}", Escaped(text)),
        }
    }
}
