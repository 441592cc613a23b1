//! A model's words as Markdown that can do nothing: it runs no script, fetches nothing, and shows no secret.

use askama::Template;
use didcall_capture::secrets::HIDDEN;
use didcall_report::inert;
use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeStream};
use url::Url;

use crate::html::Html;

#[derive(Template)]
#[template(source = r#"<div class="markdown">{{ markup|safe }}</div>"#, ext = "html")]
struct Markdown {
    markup: String,
}

#[derive(Template)]
#[template(source = r#"<a href="{{ url }}" title="{{ url }}" target="_blank" rel="noreferrer">"#, ext = "html")]
struct LinkStart {
    url: Url,
}

pub fn markdown(text: &str) -> Html {
    let masked = inert::text(text);
    let parsed = Parser::new_ext(&masked, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let (mut events, mut links) = (Vec::new(), Vec::new());
    for event in TextMergeStream::new(parsed.map(plain)) {
        match event {
            // Escapes and entities may have spelled what the first masking could not see.
            Event::Text(text) => events.push(Event::Text(inert::text(&text).into())),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let url = web_address(&dest_url).filter(|_| links.is_empty());
                events.extend(url.clone().map(|url| Event::InlineHtml(LinkStart { url }.to_string().into())));
                links.push((url, events.len()));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some((Some(url), start)) = links.pop() {
                    events.extend((events.len() == start).then(|| Event::Text(String::from(url).into())));
                    events.push(Event::End(TagEnd::Link));
                }
            }
            event => events.push(event),
        }
    }
    let mut markup = String::new();
    pulldown_cmark::html::push_html(&mut markup, events.into_iter());
    Html::of(&Markdown { markup })
}

/// Leaves the model no tag and no attribute of its own choosing, apart from a link's address.
fn plain(event: Event<'_>) -> Event<'_> {
    // Below the page's own headings, and with no gap in the outline.
    let level = HeadingLevel::H3;
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::CodeBlock(_)) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        Event::Start(Tag::Heading { .. }) => {
            Event::Start(Tag::Heading { level, id: None, classes: Vec::new(), attrs: Vec::new() })
        }
        Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(level)),
        // An alignment would be an inline style, which the page's policy forbids.
        Event::Start(Tag::Table(columns)) => Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
        Event::SoftBreak => Event::HardBreak,
        event => event,
    }
}

fn web_address(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    (!inert::line(text).contains(HIDDEN)).then_some(url)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn drawn(text: &str) -> String {
        markdown(text).into_string()
    }

    #[test]
    fn only_web_addresses_become_links_and_an_image_is_one() {
        for inert in ["[a](javascript:alert(1))", "[a](/import)", "[a](//b.test)", "<me@b.test>", "![a](data:,b)"] {
            assert!(!drawn(inert).contains("<a"), "{inert}");
        }
        assert!(drawn("![](HTTP://b.test/c.png)").contains(r#"rel="noreferrer">http://b.test/c.png</a>"#));
        assert_eq!(drawn("[![a](http://b.test)](http://c.test)").matches("<a ").count(), 1);
    }

    #[test]
    fn escapes_smuggle_in_no_secret_and_no_control() {
        let shown = drawn(r"ghp\_Zq81Zq81Zq81Zq81Zq81 &#x202e; [a](http://b.test/ghp\_Zq81Zq81Zq81Zq81Zq81)");
        assert!(!shown.contains("Zq81") && !shown.contains('\u{202e}'), "{shown}");
    }

    #[test]
    fn no_part_of_a_secret_shows_while_it_streams() {
        for text in [
            "The key is sk-Zq81Zq81Zq81Zq81Zq81Zq81, 请保密",
            "密钥是`ghp_Zq81Zq81Zq81Zq81Zq81`。",
            "Use postgres://me:Zq81Zq81@db.test/main now",
            "Send Authorization: Bearer Zq81Zq81Zq81 with it",
            r#"Set {"password": "Zq81 Zq81 Zq81"} first"#,
            "-----BEGIN PRIVATE KEY-----\nZq81\nZq81\n-----END PRIVATE KEY-----\n",
        ] {
            for (end, _) in text.char_indices() {
                assert!(!drawn(inert::settled(&text[..end])).contains("Zq"), "{}", &text[..end]);
            }
        }
    }

    const PIECES: [&str; 22] = [
        "<script>",
        "<img src=x ",
        "<!--",
        "\"",
        ">",
        "\n",
        "\n\n",
        "[",
        "![",
        "](",
        ")",
        "http://b.test/",
        "```",
        "`",
        "# ",
        "1. ",
        "|a|\n|:-:|\n",
        "**",
        "&lt;",
        "\\",
        " ",
        "javascript:",
    ];
    const TAGS: &str = "a blockquote br code div em h3 hr li ol p pre strong table tbody td th thead tr ul";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_only_harmless_tags(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..24)) {
            for tag in drawn(&pieces.concat()).split('<').skip(2).map(|rest| rest.split_once('>').unwrap().0) {
                let (name, attributes) = tag.trim_matches(['/', ' ']).split_once(' ').unwrap_or((tag.trim_matches(['/', ' ']), ""));
                prop_assert!(TAGS.split(' ').any(|known| known == name), "{tag}");
                let is_link = attributes.starts_with("href=\"http://") && attributes.matches('"').count() == 8;
                prop_assert!(attributes.is_empty() || is_link, "{tag}");
            }
        }
    }
}
