//! Logins against a staged web that lives in memory. Only the browser's way back uses a socket.

mod logging_in;
mod renewing;
mod stage;
mod steering;
