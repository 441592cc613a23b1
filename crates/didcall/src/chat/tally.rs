//! What `--repeat` prints.

use didcall_chat::{Picks, Tally};
use didcall_report::terminal::{BOLD, DIM, PLAIN, Page, pad, widest};
use didcall_report::{Screen, inert};

use super::WORDS;

/// `recorded` is the tool of the call that the conversation was picked up from.
pub fn to_text(tally: &Tally, recorded: Option<&str>, screen: &Screen) -> String {
    let mut page = Page::new(screen);
    let mut tools: Vec<_> = tally.tools.iter().collect();
    tools.sort_by_key(|(_, picks)| std::cmp::Reverse((picks.called, picks.first)));
    let mut rows = Vec::new();
    for ((server, tool), &Picks { called, first, succeeded }) in tools {
        let picks = WORDS.text(if server.is_some() { "picks" } else { "picks-unknown" });
        let name = server.as_ref().map_or(tool.clone(), |server| format!("{server} · {tool}"));
        let about = page.say(&picks.with("first", first).with("succeeded", succeeded));
        rows.push((called, inert::line(&name).into_owned(), about));
    }
    for (runs, key) in [(tally.without_a_call, "without-a-call"), (tally.without_a_reply, "without-a-reply")] {
        rows.extend((runs > 0).then(|| (runs, page.say(&WORDS.text(key)), String::new())));
    }
    let (digits, columns) = (tally.runs.to_string().len(), widest(rows.iter().map(|row| &row.1)) + 2);
    for (runs, name, about) in &rows {
        page.line(&[
            (BOLD, &format!("{runs:>digits$}/{}  ", tally.runs)),
            (PLAIN, &pad(name, columns)),
            (PLAIN, about),
        ]);
    }
    if let Some(tool) = recorded {
        page.prose(&[], (DIM, &page.say(&WORDS.text("recorded-pick").with("tool", tool))));
    }
    page.text
}
