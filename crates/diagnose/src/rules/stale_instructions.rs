//! A server's own words send the model to a tool that the server does not list.

use std::cell::LazyCell;

use didcall_wire::Str;

use super::prelude::*;

pub static RULE: Rule = rule!("stale-instructions", Resolved, Server, [Call(check), Forecast(foresee)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (name, listings, refusal) = match (call.attempt(), call.own_emission()) {
        (Some(attempt), _) if attempt.tool_unknown() => {
            (attempt.name(), vec![scene.ledger.listing_for(attempt.request)?], attempt.request.answer_evidence())
        }
        (None, _) => {
            let name = unoffered_name(scene, call)?;
            let listings = scene.servers_at(call.emitted.as_ref()?.turn, call.at).map(|(_, listing)| listing).collect();
            (name, listings, call.told().map(|told| told.evidence()))
        }
        _ => return None,
    };
    let called = Words::of(name);
    listings.into_iter().filter(|listing| listing.tool(name).is_none()).find_map(|listing| {
        let was_called = |word: &str, _: &str, _: &str| {
            word == name || Words::of(word).len() > 1 && called.ends_with(&Words::of(word))
        };
        Some(stale_name(scene, listing, was_called)?.citing(refusal.clone()))
    })
}

/// With no failed call to show for it, only a name that is like the server's own and is presented as a tool counts.
fn foresee<'l>(scene: &Scene<'l>, _: &'l Server, listing: &'l Listing) -> Vec<Finding> {
    let kin = Kin::of(listing.names());
    let tried = |finding: &Finding| {
        let mut latest = scene.calls.iter().rev().take(256);
        latest.any(|call| finding.tool.as_ref().is_some_and(|it| call.tool().ends_with(it)))
    };
    let finding = stale_name(scene, listing, |word, before, after| kin.is_presented(word, before, after));
    Vec::from_iter(finding.filter(|finding| !tried(finding)).map(Finding::likely))
}

/// The first identifier in the server's texts that is none of its tools, parameters or values, and that `wanted`
/// takes, given the text before and after it.
fn stale_name<'l>(
    scene: &Scene<'l>,
    listing: &'l Listing,
    wanted: impl Fn(&str, &str, &str) -> bool,
) -> Option<Finding> {
    let connection = &scene.ledger.connections[listing.connection];
    let known = LazyCell::new(|| {
        let schemas = listing.tools.iter().flat_map(|tool| [&tool.input_schema, &tool.output_schema]).flatten();
        schemas.flat_map(|schema| schema.split('"')).chain(listing.names()).collect::<foldhash::HashSet<_>>()
    });
    let stale_in = |text: &'l Str| {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !matches!(letter, '_' | '-' | '.'));
        words.map(|word| word.trim_matches(['.', '-'])).filter(|word| word.len() > 2).find(|word| {
            let (before, rest) = text.split_at(word.as_ptr().addr() - text.as_ptr().addr());
            wanted(word, before, &rest[word.len()..]) && !known.contains(word)
        })
    };
    let instructions =
        connection.welcome.as_ref().and_then(|welcome| Some((welcome.origin, welcome.instructions.as_ref()?)));
    let in_instructions = instructions.and_then(|(origin, text)| {
        Some((stale_in(text)?, RULE.finding(), Evidence::new(origin, "instructions", text.clone())))
    });
    let (stale, finding, evidence) = in_instructions.or_else(|| {
        listing.tools.iter().find_map(|tool| {
            // A description is prose, in which a plain word is no tool's name.
            let stale = stale_in(&tool.description).filter(|stale| Words::of(stale).len() > 1)?;
            let finding = RULE.finding().saying("message-description").with("described", tool.name.as_str());
            Some((stale, finding, listing.tool_evidence(tool)))
        })
    })?;
    let finding = match nearest(stale, listing.names()) {
        Some(nearest) => finding.with("nearest", nearest),
        None => finding.advising("fix-none-near").with("tools", some_of(listing.names())),
    };
    let finding = finding.on_server(&scene.ledger.servers[connection.server].name).on_tool(stale);
    Some(finding.citing(evidence.marking(stale)).citing(listing.evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn instructed(instructions: &str) -> (Stage, Server, Chat) {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio).instructing(instructions).connect();
        let chat = stage.chat(&[&im]);
        (stage, im, chat)
    }

    #[test]
    fn the_server_refuses_the_name_that_it_recommends() {
        let (stage, im, mut chat) = instructed("Write to people with send_message.");
        chat.emit("im__send_message", MESSAGE);
        im.call("send_message", MESSAGE).error(-32601, "Method not found");
        chat.admit("MCP error -32601: Method not found");
        stage.fires("stale-instructions", &["instructions", "send_message", "send_text"]);
        assert_eq!(stage.calls(), ["send_message failed no"]);
    }

    #[test]
    fn the_host_refuses_it_first() {
        let (stage, _, mut chat) = instructed("请用 send_message 发送消息。");
        chat.emit("im__send_message", MESSAGE).admit("Unknown tool name: 'im__send_message'");
        stage.fires("stale-instructions", &["send_message", "send_text"]);
    }

    #[test]
    fn with_no_call_it_is_a_note() {
        let (stage, ..) = instructed("To write, call `send_message`.");
        assert!(!stage.finds("stale-instructions", &["send_message"]).is_alarm());
    }

    #[test]
    fn a_check_warns_however_the_text_puts_it() {
        let texts = [
            "Look a person up with search_contacts, then write with send_message.",
            "Tools:\n- search_contacts: find people\n- **send_message**: write to one",
            "The post_text tool writes to people.",
            "先用 search_contacts 找人，再通过send_message发送。",
        ];
        for text in texts {
            instructed(text).0.checking(Checkup::default()).fires("stale-instructions", &["send_text"]);
        }
    }

    #[test]
    fn a_name_that_is_not_recommended_as_a_tool_is_fine() {
        let texts = [
            "Do not use send_message, which is gone.",
            "Use the search_id field of a result.",
            "Use send_* to write, and the get_ tools to read.",
            "Use search-friendly words, or call web_fetch.",
            "Each hit has:\n- search_rank: its place\n- name: who it is",
            "Use `get_roots_list` to see the workspace.",
            "Use send_image if it is available.",
        ];
        for text in texts {
            assert!(instructed(text).0.findings().is_empty(), "{text}");
        }
    }

    #[test]
    fn parameters_and_files_are_not_tools() {
        let (stage, ..) = instructed("Always use account_id. Call search_contacts first. See get_started.md.");
        assert!(stage.findings().is_empty());
    }
}
