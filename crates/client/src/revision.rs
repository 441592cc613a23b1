//! The revisions of MCP that the client speaks. Their names are dates, so they sort by age.

pub const ALL: [&str; 5] = ["2024-11-05", "2025-03-26", "2025-06-18", LAST_WITH_HANDSHAKE, STATELESS];

/// Has no `initialize`: each request names its revision in `_meta`.
pub const STATELESS: &str = "2026-07-28";
pub const LAST_WITH_HANDSHAKE: &str = "2025-11-25";

pub(crate) const META_KEY: &str = "io.modelcontextprotocol/protocolVersion";

pub fn known(name: &str) -> Option<&'static str> {
    ALL.into_iter().find(|known| *known == name.trim())
}
