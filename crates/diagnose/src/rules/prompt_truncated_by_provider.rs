//! The provider silently read only as much of the request as its context window holds.

use didcall_wire::model::Content;

use super::prelude::*;

pub static RULE: Rule = rule!("prompt-truncated-by-provider", Prompt, Model, [Turn(check)]);

/// Real text has 3 to 5 bytes a token, so an estimate by this figure is too low, never too high.
const BYTES_PER_TOKEN: usize = 8;
/// The default windows of local model servers.
const WINDOWS: [u64; 5] = [2048, 4096, 8192, 16384, 32768];

fn check<'l>(_: &Scene<'l>, turn: &'l Turn) -> Option<Finding> {
    let (request, reply) = (&turn.request, turn.answer()?);
    let counted = reply.input_tokens.filter(|_| request.continues.is_none())?;
    let window = WINDOWS.into_iter().find(|window| counted.abs_diff(*window) <= 8)?;
    let printed = |text: &str| text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
    let history = turn.history.newest_first().map(|item| match &item.content {
        Content::User { text, .. } | Content::Assistant { text } | Content::Call { arguments: text, .. } => {
            printed(text)
        }
        Content::Result(result) => printed(&result.text),
        Content::Other => 0,
    });
    // Deferred tools are in the list, and not in what the model reads.
    let tools =
        request.tools.iter().filter(|tool| !tool.raw.contains("defer_loading")).map(|tool| printed(&tool.description));
    let estimate = (printed(&request.system) + history.chain(tools).sum::<usize>()) / BYTES_PER_TOKEN;
    let finding =
        RULE.finding().likely().warning().with("counted", counted).with("estimate", estimate).with("window", window);
    let usage = Evidence::new(reply.origin, "model-error", format!("input tokens: {counted}"));
    (estimate as u64 > counted + counted / 4).then(|| finding.citing(usage))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn counted(tokens: u32) -> Stage {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        (chat.system, chat.input_tokens) = ("Follow the house rules closely. ".repeat(2000), Some(tokens));
        chat.say("Hello.");
        stage
    }

    #[test]
    fn the_count_stops_at_the_window() {
        counted(4096).fires("prompt-truncated-by-provider", &["4096", "num_ctx"]);
    }

    #[test]
    fn a_count_that_fits_the_text_is_fine() {
        counted(12_050).is_quiet();
    }
}
