//! The two spellings of an `ExportTraceServiceRequest`.

pub mod json;
pub mod protobuf;

const SCOPE: &str = "didcall";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const STATUS_ERROR: u8 = 2;

/// What a collector says in the body of its response.
#[derive(Debug, Default, PartialEq)]
pub struct Remark {
    /// How many spans of an accepted request it did not keep.
    pub rejected: u64,
    pub message: String,
}
