//! Which language to speak.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    English,
    Chinese,
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// Reads a language tag or a locale: `en`, `zh-CN`, `zh_CN.UTF-8`.
    pub fn parse(tag: &str) -> Option<Self> {
        let language = tag.split(['-', '_', '.', '@']).next()?;
        Self::ALL.into_iter().find(|lang| lang.tag()[..2].eq_ignore_ascii_case(language))
    }

    /// The first of the user's preferred languages that didcall speaks.
    pub fn of_system() -> Self {
        // macOS and Windows keep a setting of their own, but a terminal's variables are the more specific wish.
        let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
        match variables.into_iter().find(|locale| !locale.is_empty()) {
            Some(locale) => Self::parse(&locale),
            None => sys_locale::get_locales().find_map(|locale| Self::parse(&locale)),
        }
        .unwrap_or_default()
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }
}
