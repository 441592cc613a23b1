//! The server's process ended before it had answered anything.

use didcall_capture::{Exit, Source};

use super::prelude::*;

pub static RULE: Rule = rule!("server-dies-at-startup", Connected, Server, [Tap(check)]);

fn check<'l>(scene: &Scene<'l>, tap: &'l Tap) -> Option<Finding> {
    let exit = tap.exit.as_deref().copied();
    // A host's log may say that the server is gone, and not with which status.
    let gone = exit.is_some() || tap.header.source == Source::Import && tap.output_closed.is_some();
    if !gone || ever_answered(scene, tap) || !tap.losses.is_empty() {
        return None;
    }
    let requests =
        scene.ledger.connections.pick(&tap.connections).flat_map(|it| scene.ledger.requests.pick(&it.requests));
    let log = LastWords::of(&tap.log);
    // With stdin closed from the start, as when someone tries the command by hand, only the status tells.
    let closed_at_once =
        tap.dismissed.is_some_and(|dismissed| between(tap.opened.at, dismissed.at) < Duration::from_secs(1));
    let crashed_anyway = closed_at_once && matches!(exit, Some(Exit::Code(1..128))) && log.is_some();
    let went_to_the_background = tap.header.source == Source::Proxy && exit == Some(Exit::Code(0));
    let in_a_call = requests.clone().any(|request| request.call().is_some());
    if tap.died().is_none() && !crashed_anyway || went_to_the_background || in_a_call {
        return None;
    }
    let finding = RULE
        .finding()
        .with("status", exit.map_or_else(|| RULE.words.text("status-unknown"), status))
        .citing(log.as_ref().map(LastWords::evidence))
        .citing(tap.exit_evidence().or(tap.output_closed.map(|at| Evidence::new(at, "process-end", "stdout EOF"))));
    let Some(log) = log else {
        let command = (!tap.header.command.is_empty()).then(|| tap.command_evidence());
        return Some(finding.saying("message-silent").advising("fix-silent").citing(command));
    };
    let cause = log.cause();
    let module = pattern!(r"No module named '([^']+)'|Cannot find (?:module|package) '([^']+)'").captures(&cause);
    let variable = pattern!(r"(?-u)\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b").find(&cause).filter(|name| {
        !name.as_str().starts_with("ERR_")
            && pattern!("(?i-u:required|not set|missing|KeyError|must be set|undefined)|未设置|缺少").is_match(&cause)
    });
    let finding = match (module.and_then(|found| found.get(1).or(found.get(2))), variable) {
        (Some(module), _) if module.as_str() == "mcp.server.fastmcp" => finding.advising("fix-sdk-major"),
        (Some(module), _) if module.as_str().contains(['/', '\\']) && !module.as_str().starts_with('@') => {
            finding.advising("fix-file")
        }
        (Some(module), _) => finding.advising("fix-module").with("module", module.as_str()),
        (_, Some(variable)) => finding.advising("fix-variable").with("variable", variable.as_str()),
        _ if cause.contains("can't open file") => finding.advising("fix-file"),
        _ => finding,
    };
    let Some(command) = tap.header.command.first() else {
        return Some(finding.advising("fix-imported").caused_by(&cause).with("error", cause));
    };
    let finding = finding.with("command", command);
    Some(
        finding
            .with("directory", tap.header.directory.as_deref().unwrap_or("?"))
            .caused_by(&cause)
            .with("error", cause),
    )
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn dying_with(log: &str) -> Stage {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.hello();
        im.log(log);
        im.exit(1);
        stage
    }

    #[test]
    fn the_fix_follows_from_the_last_words() {
        let node = "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /a.js\n    at load (node:1)\nNode.js v22\n";
        dying_with(node).fires("server-dies-at-startup", &["status 1", "Install zod"]);
        dying_with("KeyError: 'IM_ACCOUNT'\n").fires("server-dies-at-startup", &["Add IM_ACCOUNT"]);
        dying_with("ModuleNotFoundError: No module named 'mcp.server.fastmcp'\n")
            .fires("server-dies-at-startup", &["mcp<2"]);
        dying_with("").fires("server-dies-at-startup", &["without a word"]);
    }

    #[test]
    fn a_server_that_the_host_dismissed_did_not_die() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.hello();
        im.dismiss();
        stage.is_quiet();
    }

    #[test]
    fn once_it_has_been_fixed_it_is_a_note() {
        let stage = dying_with("KeyError: 'IM_ACCOUNT'\n");
        stage.wait(60.0);
        stage.server("im", Wire::Stdio).connect();
        stage.is_quiet();
    }
}
