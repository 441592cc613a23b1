//! The decoder as its users see it: records in, events out.

mod anthropic;
mod chat;
mod gemini;
mod http;
mod mcp;
mod ollama;
mod properties;
mod responses;
mod socket;
mod stdio;
mod transcript;
