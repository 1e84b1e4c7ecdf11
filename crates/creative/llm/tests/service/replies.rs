//! Replies as models really send them. The examples are model-written.

use llm::edit::{self, EditError};
use llm::text;

const PAGE: &str = "<!DOCTYPE html>\n<html>\n<pre>\n```\n</pre>\n\
    <script>say(`a`, '```', '</think>', '</html>');</script>\n</html>";

fn page(reply: &str) -> Option<String> {
    text::document(&text::answer(reply), &["<!doctype", "<html"], "</html>").map(String::from)
}

#[test]
fn a_page_is_found_however_it_is_wrapped() {
    let example = format!("<html>{}</html>", "a longer example ".repeat(20));
    for reply in [
        PAGE.into(),
        format!("Here:\n```html\n{PAGE}\n```\nIt ends with `</html>`."),
        format!("\u{FEFF}```html\n{PAGE}\n```\n").replace('\n', "\r\n"),
        format!("```html{PAGE}```"),
        format!("<think>\n```html\n{example}\n```\n</think>\n{PAGE}"),
        format!("Let me try.\n{example}\nBetter not.</think>\n\n```\n{PAGE}\n```"),
        format!("In outline:\n<html></html>\nIn full:\n{PAGE}\nOr:\n<html>\n</html>"),
    ] {
        assert_eq!(page(&reply).as_deref(), Some(PAGE), "{reply}");
    }
    for reply in [
        "",
        "I cannot.",
        &PAGE[..PAGE.len() - 3],
        &format!("<think>\n{PAGE}"),
    ] {
        assert_eq!(page(reply), None, "{reply}");
    }
}

#[test]
fn a_closing_word_must_stand_alone_and_a_fence_must_be_closed() {
    let reply = "begin\nspend\nEND\nThat is the end";
    assert_eq!(
        text::document(reply, &["begin"], "end"),
        Some("begin\nspend\nEND")
    );
    assert_eq!(
        text::fenced("```\na\n```\n````js\nb\n```\nc\n````"),
        Some("b\n```\nc")
    );
    assert_eq!(text::fenced("```js\ncut"), None);
}

#[test]
fn json_is_found_among_prose_or_its_fault_is_named() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Mark {
        score: u8,
    }
    let read = |reply: &str| text::json::<Mark>(reply).map(|it| it.score);
    assert_eq!(
        read("Like {é} or {\"score\": 1}:\n```json\n{\"score\": 7, \"a\": \"}\"}\n```"),
        Ok(7)
    );
    assert!(
        read("{x} {\"marks\": {\"score\": 7}}")
            .unwrap_err()
            .contains("`score`")
    );
    assert!(
        read("{\"a\": {\"score\": 7},\n\"b\": \"cu")
            .unwrap_err()
            .contains("EOF")
    );
    assert!(read(&"{\"a\":".repeat(50_000)).is_err() && read("None").is_err());
}

#[test]
fn edits_apply_together_or_not_at_all() {
    let file = "a = 1;\n  if (b) {\n\n    c();\n  }\naa = 1;\nc();\n";
    let block =
        |old: &str, new: &str| format!("<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE\n");
    let apply = |answer: String| edit::apply(&answer, file).unwrap();
    assert_eq!(
        apply(format!(
            "Two:\n```\n{}```\n{}",
            block("a = 1;", "a = 2;"),
            block("if (b) {\nc();\n}", "d();")
        )),
        Ok("a = 2;\nd();\naa = 1;\nc();\n".into())
    );
    assert_eq!(apply(block("(b)", "(e)")), Ok(file.replace("(b)", "(e)")));
    assert_eq!(
        apply(block("(b)", "") + &block("z();", "")),
        Err(EditError::Nowhere(2, "z();".into()))
    );
    assert_eq!(
        apply(block("c();", "")),
        Err(EditError::Ambiguous(1, "c();".into()))
    );
    assert_eq!(apply(block(" ", "x")), Err(EditError::Empty(1)));
    assert_eq!(
        apply("<<<<<<< SEARCH\na = 1;\n=======\na =".into()),
        Err(EditError::Unfinished(1))
    );
    assert_eq!(edit::apply("No edits here.", file), None);
}
