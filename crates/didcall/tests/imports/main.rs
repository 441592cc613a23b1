//! `import`, `why FILE`, `report`, `status` and `prune`, through the real binary.

mod har;
mod logs;
mod sharing;
mod store;
mod support;
