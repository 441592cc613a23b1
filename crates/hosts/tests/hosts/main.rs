//! Finding, reading and changing hosts' configs.

mod reading;
