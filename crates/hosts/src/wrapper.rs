//! Recognises the `didcall tap` in front of a server's command.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wrapper {
    /// The didcall binary, which may have moved since.
    pub program: String,
    pub name: Option<String>,
    pub store: Option<String>,
    /// How many words come before the server's own.
    pub length: usize,
}

impl Wrapper {
    pub fn at_start_of(words: &[String]) -> Option<Self> {
        let program = words.first().filter(|program| is_didcall(program))?.clone();
        let (mut wrapper, mut taps) = (Self { program, name: None, store: None, length: 1 }, false);
        loop {
            let word = words.get(wrapper.length)?;
            let (option, joined) =
                word.split_once('=').map_or((&**word, None), |(option, value)| (option, Some(value)));
            match option {
                "tap" if !taps => taps = true,
                "--name" | "--store" | "--lang" | "--run" => {
                    wrapper.length += usize::from(joined.is_none());
                    let value = Some(joined.or(words.get(wrapper.length).map(String::as_str))?.to_owned());
                    match option {
                        "--name" => wrapper.name = value,
                        "--store" => wrapper.store = value,
                        _ => {}
                    }
                }
                // That is a bridge, which wraps no command.
                _ if word.contains("://") || word.starts_with('-') && word != "--" => return None,
                _ => {
                    wrapper.length += usize::from(word == "--");
                    return (taps && wrapper.length < words.len()).then_some(wrapper);
                }
            }
            wrapper.length += 1;
        }
    }
}

/// By its file name, in either platform's spelling. A download may carry a version after the name.
pub(crate) fn is_didcall(program: &str) -> bool {
    program.rsplit(['/', '\\']).next().is_some_and(|name| name.to_ascii_lowercase().starts_with("didcall"))
}
