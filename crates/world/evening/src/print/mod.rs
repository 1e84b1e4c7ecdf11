//! A pack as one HTML file with no script, to print on A4 or Letter.

mod fit;

use plans::PlanOptions;
use world::markup::{Escaped, put};
use world::model::*;
use world::{Audience, Lore, Refusal, World};

use self::fit::{Sheet, fitted};
use crate::content::{WORDS, joined, record, word};
use crate::hooks::{put_party, site_of};
use crate::improvise::is_told;
use crate::outline::{Line, LineKind, Section, SectionKind, Topic};
use crate::pack::inked;
use crate::players::{card, players_sheet, revealed_rooms};

/// How many of the town's people, rumours and notices the players' pack lists.
const MAX_LISTED: usize = 8;

/// The game master's pack of the prepared evening. Its first sheet is the town and the road, and
/// its second is the site.
pub fn print(world: &World, lore: &Lore, black_and_white: bool) -> Result<String, Refusal> {
    let pack = inked(world, lore, Some(black_and_white))?;
    let pack = pack.ok_or_else(|| WORDS.refusal("no_evening", &[]))?;
    let mut front = pack.sections;
    let site = front.iter().position(|it| it.kind == SectionKind::Site);
    let mut back = front.split_off(site.unwrap_or(front.len()));
    let (map, legend) = if pack.site.list == Collection::Places {
        let options = PlanOptions {
            black_and_white,
            without_frame: true,
            ..PlanOptions::default()
        };
        (
            plans::sheet(world, lore, &pack.site, options)?.svg,
            word(world, "legend"),
        )
    } else {
        // The map of the town that it is played in heads the sheet.
        let topics = back.first_mut().map(|it| &mut it.topics);
        let first = topics
            .and_then(|it| it.first_mut())
            .filter(|it| it.title.is_empty());
        let map = first.and_then(|it| it.lines.extract_if(.., |it| it.is_drawing()).next());
        map.map(|it| (it.text, it.label)).unwrap_or_default()
    };
    let mut back = Sheet::mapped(map, back);
    back.legend = legend;
    let sheets = fitted([Sheet::titled(front), back]);
    Ok(page(
        world,
        [&pack.title, &pack.subtitle],
        &sheets,
        black_and_white,
    ))
}

/// What players know of `city`, or of where the party is: the story so far, the notices and people
/// that they have come across, and their maps.
pub fn print_for_players(
    world: &World,
    lore: &Lore,
    city: Option<&CityId>,
    black_and_white: bool,
) -> Result<String, Refusal> {
    let last = world.evening.as_ref().filter(|it| !it.quests.is_empty());
    let city = city.or(last
        .map(|it| &it.city)
        .filter(|id| world.cities.get(id).is_some()));
    let there = city.and_then(|id| world.after(lore, put_party(id)).ok());
    let view = there
        .as_ref()
        .map_or(world, |it| &it.0)
        .view(Audience::Players);
    let seen = view.world();
    let town = match city {
        Some(id) => seen.cities.get(id),
        None => seen.party_city(),
    };
    let town = town.ok_or_else(|| WORDS.refusal("city_unknown", &[]))?;

    let topic = |list, id: &str| {
        let card = card(&view, lore, &record(list, &id))?;
        let mut topic = Topic::new(&card.title, "");
        for paragraph in &card.paragraphs {
            topic.plain("", paragraph);
        }
        Some(topic)
    };
    let (mut recap, mut talk) = (Topic::default(), Topic::default());
    for paragraph in world.recap(lore).iter().chain([&town.description]) {
        recap.aloud(paragraph);
    }
    for rumour in seen
        .rumours
        .iter()
        .rev()
        .filter(|it| is_told(it, town))
        .take(MAX_LISTED)
    {
        talk.add(LineKind::Item, "", &rumour.text);
    }
    let mut quests: Vec<&Quest> = seen.quests.iter().filter(|it| it.is_open()).collect();
    quests.sort_by_key(|it| (it.state != QuestState::Taken, it.city != town.id));
    quests.truncate(MAX_LISTED);
    let notices = quests
        .iter()
        .filter_map(|it| topic(Collection::Quests, it.id.as_ref()));
    let people = seen
        .npcs
        .iter()
        .filter(|it| it.city == town.id && it.died.is_none());
    let people = people
        .take(MAX_LISTED)
        .filter_map(|it| topic(Collection::Npcs, it.id.as_ref()));
    let section = |(kind, key, mut topics): (_, _, Vec<Topic>)| {
        topics.retain(|it| !it.lines.is_empty());
        let title = word(seen, key);
        (!topics.is_empty()).then_some(Section {
            kind,
            title,
            topics,
        })
    };
    let sections = [
        (SectionKind::Recap, "recap", vec![recap]),
        (SectionKind::People, "people_met", people.collect()),
        (SectionKind::Clues, "gossip", vec![talk]),
        (SectionKind::Handout, "notices", notices.collect()),
    ];
    let mut front = Sheet::titled(sections.into_iter().filter_map(section).collect());
    let streets = players_sheet(
        world,
        lore,
        &record(Collection::Cities, &town.id),
        black_and_white,
    );
    front.map = streets.map(|it| it.svg).unwrap_or_default();

    let mut sites = quests.iter().map(|it| site_of(seen, it));
    let explored =
        sites.find(|it| revealed_rooms(seen, it, u32::MAX) > 0 && it.list == Collection::Places);
    let lair = explored.and_then(|site| players_sheet(world, lore, &site, black_and_white));
    let back = Sheet::mapped(lair.map(|it| it.svg).unwrap_or_default(), Vec::new());
    let today = seen.today();
    let subtitle = joined(
        &[
            &word(seen, "for_players"),
            &today.date_text,
            &today.weather_text,
        ],
        " · ",
    );
    Ok(page(
        seen,
        [&town.name, &subtitle],
        &fitted([front, back]),
        black_and_white,
    ))
}

fn page(world: &World, [title, subtitle]: [&str; 2], sheets: &[Sheet], is_grey: bool) -> String {
    let (title, mut html) = (Escaped(title), String::new());
    put!(
        html,
        "<!doctype html>\n<html lang=\"{}\"{}><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width\"><title>{title}</title>\n\
         <style>{}</style>\n",
        world.language().tag(),
        if is_grey { " class=\"grey\"" } else { "" },
        include_str!("pack.css"),
    );
    for sheet in sheets.iter().filter(|it| !it.is_blank()) {
        put!(
            html,
            "<div class=\"sheet\" style=\"--size:{:.1}pt\">",
            sheet.points
        );
        if sheet.has_title {
            put!(
                html,
                "<header><h1>{title}</h1><p>{}</p></header>",
                Escaped(subtitle)
            );
        }
        if !sheet.map.is_empty() {
            let ([width, height], legend) = (sheet.map_size(), Escaped(&sheet.legend));
            put!(
                html,
                "<figure style=\"--width:{width:.0}mm;--height:{height:.0}mm\">{}\
                 <figcaption>{legend}</figcaption></figure>",
                sheet.map
            );
        }
        html.push_str("<div class=\"columns\">\n");
        sheet.sections.iter().for_each(|it| section(&mut html, it));
        html.push_str("</div></div>\n");
    }
    html + "</html>\n"
}

fn section(
    html: &mut String,
    Section {
        kind,
        title,
        topics,
    }: &Section,
) {
    let class = format!("{kind:?}").to_lowercase();
    put!(
        html,
        "<section class=\"{class}\"><h2>{}</h2>",
        Escaped(title)
    );
    for topic in topics {
        html.push_str(match topic.is_side_room() {
            true => "<article class=\"side\">",
            false => "<article>",
        });
        if !topic.title.is_empty() {
            html.push_str("<h3>");
            if !topic.mark.is_empty() {
                put!(
                    html,
                    "<span class=\"mark\">{}</span> ",
                    Escaped(&topic.mark)
                );
            }
            put!(
                html,
                "{} <small>{}</small></h3>",
                Escaped(&topic.title),
                Escaped(&topic.tag)
            );
        }
        topic.lines.iter().for_each(|it| line(html, it));
        html.push_str("</article>\n");
    }
    html.push_str("</section>\n");
}

fn line(html: &mut String, line: &Line) {
    let class = format!("{:?}", line.kind).to_lowercase();
    if line.is_drawing() {
        let (svg, caption) = (&line.text, Escaped(&line.label));
        put!(
            html,
            "<figure class=\"{class}\">{svg}<figcaption>{caption}</figcaption></figure>"
        );
        return;
    }
    put!(html, "<p class=\"{class}\">");
    if !line.label.is_empty() {
        put!(html, "<b>{}:</b> ", Escaped(&line.label));
    }
    // A number stays on the line of what it counts.
    let text = [" +", " −", " ×", "DC ", "CD "].iter();
    let text = text.fold(line.text.clone(), |text, it| {
        text.replace(it, &it.replace(' ', "\u{A0}"))
    });
    put!(html, "{} </p>", Escaped(&text));
}
