//! Shows verdicts as web pages: live, or in one file.
