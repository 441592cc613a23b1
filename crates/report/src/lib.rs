//! Shows verdicts in a terminal and as JSON.
