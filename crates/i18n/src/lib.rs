//! Messages in English and Simplified Chinese.
//!
//! A crate keeps its words in `locales/en/NAME.ftl` and `locales/zh-CN/NAME.ftl`, names the pair with [`catalog!`],
//! and passes [`Text`]s around. Only the code that prints one chooses the language.

mod catalog;
mod lang;
mod text;

pub use catalog::Catalog;
pub use lang::Lang;
pub use text::{Text, Value};

/// The [`Catalog`] in the calling crate's `locales/*/NAME.ftl`.
#[macro_export]
macro_rules! catalog {
    ($name:expr) => {
        $crate::Catalog::new(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en/", $name, ".ftl")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/zh-CN/", $name, ".ftl")),
        )
    };
}
