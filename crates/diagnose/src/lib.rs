//! Joins events into calls and judges them.
