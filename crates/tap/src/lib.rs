//! Forwards stdio and HTTP traffic unchanged and records a copy.
