//! The name under which a host offers a server's tool to the model.

use foldhash::HashMap;

use super::table::USUAL_NAME;

pub(crate) struct Naming {
    /// What stands before the server's name, and between that and the tool's.
    pub form: (&'static str, &'static str),
    /// All but letters, digits and these becomes `_`. `None` if no such rule is known.
    pub keeps: Option<&'static str>,
    pub long: Long,
    /// Whether it tells apart two tools that would get one name.
    pub numbers: bool,
}

/// What becomes of a name of more than so many characters.
#[derive(Clone, Copy)]
pub(crate) enum Long {
    Kept,
    Cut(usize),
    /// It loses its middle.
    Elided(usize),
    /// It is cut, and ends in a digest.
    Hashed(usize),
}

impl Naming {
    /// The places of each two different tools, as `(server, tool)`, that get one name.
    pub fn merged<'n>(&self, tools: impl Iterator<Item = (&'n str, &'n str)>) -> Vec<(usize, usize)> {
        let mut owners = HashMap::default();
        let taken = |(index, (server, tool))| {
            let (first, owner) = *owners.entry(self.name(server, tool)).or_insert((index, (server, tool)));
            (owner != (server, tool)).then_some((first, index))
        };
        tools.enumerate().filter(|_| !self.numbers).filter_map(taken).collect()
    }

    /// The name, if it no longer ends in the tool's own.
    pub fn altered(&self, server: &str, tool: &str) -> Option<String> {
        Some(self.name(server, tool)).filter(|name| !name.ends_with(tool))
    }

    pub fn overlong(&self, server: &str, tool: &str) -> Option<String> {
        Some(self.name(server, tool)).filter(|name| name.chars().count() > USUAL_NAME)
    }

    /// A digest is shown as `…`.
    pub fn name(&self, server: &str, tool: &str) -> String {
        let is_kept = |letter: char| letter.is_ascii_alphanumeric() || self.keeps.is_none_or(|it| it.contains(letter));
        let whole = [self.form.0, server, self.form.1, tool].concat();
        let letters: Vec<_> = whole.chars().map(|letter| if is_kept(letter) { letter } else { '_' }).collect();
        let first = |count: usize| String::from_iter(&letters[..count]);
        match self.long {
            Long::Cut(most) if letters.len() > most => first(most),
            Long::Hashed(most) if letters.len() > most => first(most - 9) + "…",
            Long::Elided(most) if letters.len() > most => {
                let half = (most - 3) / 2;
                first(half) + "..." + &String::from_iter(&letters[letters.len() - half..])
            }
            _ => first(letters.len()),
        }
    }
}
