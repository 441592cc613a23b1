//! A host's command line: which host it starts, and where the host's own arguments begin.

use std::ffi::OsString;

use super::Recipe;

/// Programs that run another, and their subcommands.
const RUNNERS: &[&str] = &["npx", "pnpx", "bunx", "npm", "pnpm", "yarn", "bun", "node", "exec", "dlx", "x"];
const EXTENSIONS: &[&str] = &[".cmd", ".exe", ".bat", ".js"];

pub struct Arguments {
    pub words: Vec<OsString>,
    /// The index of the host's first argument.
    first: usize,
}

impl Arguments {
    pub fn recognise<'r>(command: &[OsString], recipes: &[&'r Recipe]) -> (Self, Option<&'r Recipe>) {
        let mut words = command.iter().map(|word| word.to_string_lossy()).enumerate();
        let mut found = None;
        while let Some((index, word)) = words.next() {
            if word == "--package" || word == "-p" {
                words.next();
            } else if !word.starts_with('-') && !RUNNERS.contains(&bare_name(&word).as_str()) {
                let is_it = |name: &&str| *name == bare_name(&word) || *name == without_version(&word);
                // `node gemini.js` is as likely to be the user's own script.
                let is_own_script = word.ends_with(".js") && !word.contains("node_modules");
                found = recipes.iter().find(|recipe| recipe.names.iter().any(is_it) && !is_own_script).zip(Some(index));
                break;
            }
        }
        let first = found.map_or(1, |(_, index)| index + 1);
        // As in `npm exec HOST -- ARGUMENTS`.
        let first = first + usize::from(first > 1 && command.get(first).is_some_and(|word| word == "--"));
        (Self { words: command.to_vec(), first }, found.map(|(recipe, _)| *recipe))
    }

    /// The words that start the host, with no argument of its own.
    pub fn program(&self) -> &[OsString] {
        &self.words[..self.first]
    }

    pub fn has(&self, flags: &[&str]) -> bool {
        self.options().any(|(_, word)| flags.contains(&word))
    }

    pub fn subcommand(&self) -> Option<&str> {
        self.words.get(self.first)?.to_str().filter(|word| !word.starts_with('-'))
    }

    /// The value of each use of an option.
    pub fn values(&self, names: &[&str]) -> Vec<&str> {
        self.uses(names, 1).into_iter().map(|(_, value)| value).collect()
    }

    pub fn value(&self, names: &[&str]) -> Option<&str> {
        self.values(names).pop()
    }

    /// The values of an option that takes all words up to the next option.
    pub fn lists(&self, name: &str) -> Vec<&str> {
        self.uses(&[name], usize::MAX).into_iter().map(|(_, value)| value).collect()
    }

    /// Adds a word after the last use of an option with up to `most` values, so as to override it. With no use, it
    /// goes first.
    pub fn add_after(&mut self, names: &[&str], most: usize, word: String) {
        let place = self.uses(names, most).last().map_or(self.first, |(index, _)| index + 1);
        self.words.insert(place, word.into());
    }

    /// Each value with the index of its word.
    fn uses(&self, names: &[&str], most: usize) -> Vec<(usize, &str)> {
        let (mut values, mut wanted) = (Vec::new(), 0);
        for (index, word) in self.options() {
            if let Some(value) = names.iter().find_map(|name| joined_value(word, name)) {
                values.push((index, value));
                wanted = 0;
            } else if word.starts_with('-') {
                wanted = if names.contains(&word) { most } else { 0 };
            } else if wanted > 0 {
                values.push((index, word));
                wanted -= 1;
            }
        }
        values
    }

    fn options(&self) -> impl Iterator<Item = (usize, &str)> {
        let words = self.words.iter().map(|word| word.to_str().unwrap_or_default()).enumerate();
        words.skip(self.first).take_while(|(_, word)| *word != "--")
    }
}

/// In `--name=value`, `-n=value` or `-nvalue`.
fn joined_value<'w>(word: &'w str, name: &str) -> Option<&'w str> {
    let rest = word.strip_prefix(name).filter(|rest| !rest.is_empty())?;
    rest.strip_prefix('=').or((!name.starts_with("--")).then_some(rest))
}

fn bare_name(word: &str) -> String {
    let name = without_version(word.rsplit(['/', '\\']).next().unwrap_or(word)).to_ascii_lowercase();
    EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(&name).to_owned()
}

fn without_version(package: &str) -> &str {
    package.rsplit_once('@').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(package)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::launch::RECIPES;

    fn read(line: &str) -> (Arguments, Option<&'static str>) {
        let (arguments, recipe) = Arguments::recognise(&line.split(' ').map(Into::into).collect::<Vec<_>>(), &RECIPES);
        (arguments, recipe.map(|recipe| recipe.host))
    }

    #[test]
    fn a_host_is_known_behind_a_runner_a_path_or_an_extension() {
        for (line, host) in [
            ("/opt/bin/codex ARG", "codex"),
            (r"C:\npm\Gemini.CMD ARG", "gemini"),
            ("npx -y @qwen-code/qwen-code@latest ARG", "qwen"),
            ("npx.cmd -p @tencent-ai/codebuddy-code cbc ARG", "codebuddy"),
            ("pnpm dlx opencode-ai@1.19.5 ARG", "opencode"),
            ("npm exec @openai/codex -- ARG", "codex"),
            ("node node_modules/@openai/codex/bin/codex.js ARG", "codex"),
        ] {
            let (arguments, found) = read(line);
            assert_eq!((found, arguments.subcommand()), (Some(host), Some("ARG")), "{line}");
        }
    }

    #[test]
    fn other_programs_are_not_taken_for_hosts() {
        for line in ["python gemini", "node gemini.js", "npx tsx codex", "npm run qwen", "./codex.py", "npx"] {
            assert_eq!(read(line).1, None, "{line}");
        }
    }

    #[test]
    fn an_override_follows_the_users_own_and_stays_out_of_the_prompt() {
        let (mut arguments, _) = read("codex -ca=1 exec --config b=2 prompt -- -c c=3");
        assert_eq!(arguments.values(&["-c", "--config"]), ["a=1", "b=2"]);
        arguments.add_after(&["-c", "--config"], 1, "NEW".into());
        assert_eq!(arguments.words, read("codex -ca=1 exec --config b=2 NEW prompt -- -c c=3").0.words);
    }
}
