//! The server's command could not be started.

use didcall_capture::Exit;

use super::prelude::*;

pub static RULE: Rule = rule!("server-command-not-found", Connected, Server, [Tap(check)]);

fn check<'l>(scene: &Scene<'l>, tap: &'l Tap) -> Option<Finding> {
    let command = tap.header.command.first()?;
    let finding = || RULE.finding().with("command", command).citing(tap.command_evidence().marking(command));
    let Some(failure) = &tap.spawn_failure else {
        // A shell or a launcher started, and could not find what it was to run.
        tap.exit.as_ref().filter(|_| !ever_answered(scene, tap))?;
        let log = LastWords::of(&tap.log)?;
        let by_status = matches!(tap.exit.as_deref(), Some(Exit::Code(126 | 127 | 9009)));
        let by_words =
            pattern!("command not found|Failed to spawn|is not recognized as an internal|不是内部或外部命令");
        let finding = finding().saying("message-launcher").advising("fix-launcher").with("error", log.cause());
        return (by_status || by_words.is_match(&log.cause())).then(|| finding.citing(log.evidence()));
    };
    let finding =
        finding().with("error", &failure.error).citing(Evidence::new(failure.origin, "process-end", &failure.error));
    Some(match &failure.path {
        _ if !failure.not_found => finding.saying("message-other").advising("fix-other"),
        _ if command.contains(['/', '\\']) => finding
            .saying("message-path")
            .advising("fix-path")
            .with("directory", tap.header.directory.as_deref().unwrap_or("?")),
        Some(path) => finding.with("path", quote(path)),
        None => finding.saying("message-no-path").advising("fix-no-path").blaming(Layer::Host),
    })
}

#[cfg(test)]
mod tests {
    use didcall_capture::Mark;

    use crate::stage::*;

    #[test]
    fn the_command_is_not_on_the_hosts_path() {
        let stage = Stage::default();
        let failure =
            Mark::SpawnFailed { error: "No such file".into(), not_found: true, path: Some("/usr/bin".into()) };
        stage.server("im", Wire::Stdio).capture.mark(0, failure);
        stage.fires("server-command-not-found", &["python", "PATH", "/usr/bin"]);
    }

    #[test]
    fn a_host_that_gave_no_path_is_told_to_give_one() {
        let stage = Stage::default();
        let failure = Mark::SpawnFailed { error: "No such file".into(), not_found: true, path: None };
        stage.server("im", Wire::Stdio).capture.mark(0, failure);
        assert_eq!(stage.fires("server-command-not-found", &["Add PATH"]).layer, crate::Layer::Host);
    }

    #[test]
    fn a_launcher_cannot_find_its_interpreter() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.log("env: 'node': No such file or directory\n");
        im.exit(127);
        stage.fires("server-command-not-found", &["'node'"]);
    }

    #[test]
    fn a_working_server_may_log_such_words() {
        let (stage, im, _) = asked(Wire::Stdio);
        im.log("sh: pdftotext: command not found\n");
        im.dismiss();
        stage.is_quiet();
    }
}
