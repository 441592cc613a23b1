//! A growing list whose keys know what they point at.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut};

use jiff::Timestamp;

/// Rows stand in the order in which they began.
pub struct Table<T>(Vec<T>);

pub struct Key<T>(u32, PhantomData<fn() -> T>);

impl<T> Table<T> {
    pub(super) fn add(&mut self, row: impl FnOnce(Key<T>) -> T) -> Key<T> {
        let key = Key(self.0.len() as u32, PhantomData);
        self.0.push(row(key));
        key
    }

    /// The rows that began at or after `moment`.
    pub fn since(&self, moment: Timestamp, began: impl Fn(&T) -> Timestamp) -> &[T] {
        &self.0[self.0.partition_point(|row| began(row) < moment)..]
    }

    pub fn after(&self, key: Key<T>) -> &[T] {
        &self.0[key.0 as usize + 1..]
    }

    pub fn before(&self, key: Key<T>) -> &[T] {
        &self.0[..key.0 as usize]
    }

    pub fn pick<'t>(&'t self, keys: &'t [Key<T>]) -> impl DoubleEndedIterator<Item = &'t T> + Clone {
        keys.iter().map(|&key| &self[key])
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<Key<T>> for Table<T> {
    type Output = T;

    fn index(&self, key: Key<T>) -> &T {
        &self.0[key.0 as usize]
    }
}

impl<T> IndexMut<Key<T>> for Table<T> {
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        &mut self.0[key.0 as usize]
    }
}

// Derives would demand these traits of `T`.
impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Key<T> {}

impl<T> Ord for Key<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Key<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Hash for Key<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
