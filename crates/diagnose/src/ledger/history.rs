//! A conversation's items, stored once however many requests repeat them.

use std::sync::Arc;

use didcall_wire::model::Item;

pub struct History {
    earlier: Option<Arc<History>>,
    /// The items that no earlier request began with.
    pub fresh: Vec<Arc<Item>>,
}

impl History {
    pub(super) fn new(earlier: Option<Arc<History>>, fresh: Vec<Arc<Item>>) -> Self {
        Self { earlier, fresh }
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Item> {
        let parts = std::iter::successors(Some(self), |part| part.earlier.as_deref());
        parts.flat_map(|part| part.fresh.iter().rev().map(|item| &**item))
    }
}

/// A loop, because dropping thousands of turns one inside the other would overflow the stack.
impl Drop for History {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut part) = next.and_then(Arc::into_inner) {
            next = part.earlier.take();
        }
    }
}
