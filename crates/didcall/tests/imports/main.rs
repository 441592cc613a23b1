//! `import`, `why FILE`, `status` and `prune`, through the real binary.

mod har;
mod logs;
mod store;
mod support;
