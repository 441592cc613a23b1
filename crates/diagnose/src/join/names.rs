//! Compares tool names across what hosts do to them: prefixes, other separators, other case.

/// The lower-case words of a name: `mcp__im__sendText` has `mcp`, `im`, `send` and `text`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut words: Vec<String> = Vec::new();
        let mut before = '_';
        for letter in name.chars() {
            if letter.is_alphanumeric() {
                match words.last_mut() {
                    Some(word) if before.is_alphanumeric() && !(before.is_lowercase() && letter.is_uppercase()) => {
                        word.extend(letter.to_lowercase());
                    }
                    _ => words.push(letter.to_lowercase().collect()),
                }
            }
            before = letter;
        }
        Self(words)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn first_and_last(&self) -> Option<(&str, &str)> {
        Some((self.0.first()?, self.0.get(1..)?.last()?))
    }

    pub fn ends_with(&self, other: &Self) -> bool {
        !other.0.is_empty() && self.0.ends_with(&other.0)
    }

    /// The words before the last place where `other` stands whole, run together.
    pub fn prefix_before(&self, other: &Self) -> Option<String> {
        let start = self.0.windows(other.0.len().max(1)).rposition(|window| window == other.0)?;
        Some(self.0[..start].concat())
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.0.windows(other.0.len().max(1)).any(|window| window == other.0)
    }

    pub fn shares_a_word_with(&self, other: &Self) -> bool {
        self.0.iter().any(|word| word.len() > 2 && other.0.contains(word))
    }

    pub fn run_together(&self) -> String {
        self.0.concat()
    }
}

/// Whether `name` stands in `text` as an identifier of its own, or as the last part of a prefixed one.
pub(crate) fn names_identifier(text: &str, name: &str) -> bool {
    let ends_there = |(at, _): (usize, &str)| {
        !text[..at].ends_with(|letter: char| letter.is_ascii_alphanumeric())
            && !text[at + name.len()..].starts_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
    };
    !name.is_empty() && text.match_indices(name).any(ends_there)
}

/// The candidate that a user most likely meant. For suggestions only, never for joining.
pub fn nearest<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let folded = |name: &str| Words::of(&name[..name.floor_char_boundary(200)]).run_together();
    let wanted = folded(name);
    let scored = candidates.into_iter().map(|candidate| {
        let candidate_folded = folded(candidate);
        let likeness =
            strsim::jaro_winkler(&wanted, &candidate_folded) + strsim::sorensen_dice(&wanted, &candidate_folded);
        (likeness, candidate)
    });
    scored.filter(|(likeness, _)| *likeness > 0.9).max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_under_any_prefix_and_spelling() {
        let listed = Words::of("contacts.export");
        for offered in ["mcp__im__contacts_export", "im-contactsExport", "mcp_im_contacts_export_a41d"] {
            assert!(Words::of(offered).holds(&listed), "{offered}");
        }
        assert!(!Words::of("im__subcontacts_export").holds(&listed));
    }

    #[test]
    fn a_suggestion_is_made_only_when_one_is_close() {
        let listed = ["get_account_quota", "search_contacts", "send_text"];
        assert_eq!(nearest("send_message", listed), Some("send_text"));
        assert_eq!(nearest("searchContact", listed), Some("search_contacts"));
        assert_eq!(nearest("weather", listed), None);
    }
}
