//! A game master's Markdown as HTML in which nothing runs and nothing is fetched.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

/// `text` gives the HTML for each run of plain words.
pub fn from_markdown(markdown: &str, text: &dyn Fn(&str) -> String) -> String {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut open = Vec::new();
    let events = Parser::new_ext(markdown, options).filter_map(|event| match event {
        Event::Html(words) | Event::InlineHtml(words) | Event::Code(words) => {
            Some(Event::Text(words))
        }
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::SoftBreak => Some(Event::HardBreak),
        Event::Start(Tag::Link {
            link_type,
            dest_url,
            title,
            id,
        })
        | Event::Start(Tag::Image {
            link_type,
            dest_url,
            title,
            id,
        }) => {
            let address = dest_url.to_lowercase();
            let is_web = ["http://", "https://", "mailto:"]
                .iter()
                .any(|it| address.starts_with(it));
            open.push(is_web);
            is_web.then_some(Event::Start(Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            }))
        }
        Event::End(TagEnd::Link | TagEnd::Image) => open.pop()?.then_some(Event::End(TagEnd::Link)),
        other => Some(other),
    });
    let events = TextMergeStream::new(events).map(|event| match event {
        Event::Text(words) => Event::InlineHtml(text(&words).into()),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
