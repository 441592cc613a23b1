//! A small host, model and two servers that stage faults.
