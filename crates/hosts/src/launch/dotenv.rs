//! The `.env` files from which programs fill in the variables that are not set.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub fn read(path: &Path) -> Option<BTreeMap<String, String>> {
    Some(parse(&String::from_utf8_lossy(&fs::read(path).ok()?)))
}

fn parse(text: &str) -> BTreeMap<String, String> {
    let assignment = |line: &str| {
        let (name, value) = line.trim().trim_start_matches("export ").split_once('=')?;
        let value = value.trim();
        let value = match value.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(['"', '\'']).next()?,
            None => value.split_whitespace().next().filter(|word| !word.starts_with('#'))?,
        };
        (!name.starts_with('#') && !value.is_empty()).then(|| (name.trim().to_owned(), value.to_owned()))
    };
    text.trim_start_matches('\u{feff}').lines().filter_map(assignment).collect()
}

#[test]
fn a_file_is_read_as_people_write_it() {
    let read = parse("\u{feff}A=1\r\n\r\n# B=2\r\nexport C = \"3\" # three\r\nD=4 # four\r\nE=\r\nF= # none\r\nG='5'");
    let pairs: Vec<_> = read.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(pairs, ["A=1", "C=3", "D=4", "G=5"]);
}
