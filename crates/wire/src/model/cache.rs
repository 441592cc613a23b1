//! A map that forgets what has not been used for a while, to stay within a budget of bytes.

use foldhash::HashMap;

/// What an entry costs beside its own bytes.
const OVERHEAD: usize = 256;

/// Holds about twice `GENERATION` bytes at most. When the young entries fill theirs, the old ones are dropped.
pub(super) struct Cache<V, const GENERATION: usize> {
    young: HashMap<u128, (V, usize)>,
    old: HashMap<u128, (V, usize)>,
    young_bytes: usize,
}

impl<V, const GENERATION: usize> Default for Cache<V, GENERATION> {
    fn default() -> Self {
        Self { young: HashMap::default(), old: HashMap::default(), young_bytes: 0 }
    }
}

impl<V: Clone, const GENERATION: usize> Cache<V, GENERATION> {
    pub fn get(&mut self, key: u128) -> Option<V> {
        if let Some((value, _)) = self.young.get(&key) {
            return Some(value.clone());
        }
        let (value, bytes) = self.old.remove(&key)?;
        self.insert(key, value.clone(), bytes);
        Some(value)
    }

    /// `make` returns the value and its size.
    pub fn get_or_make(&mut self, key: u128, make: impl FnOnce() -> (V, usize)) -> V {
        self.get(key).unwrap_or_else(|| {
            let (value, bytes) = make();
            self.insert(key, value.clone(), bytes);
            value
        })
    }

    pub fn insert(&mut self, key: u128, value: V, bytes: usize) {
        if bytes > GENERATION {
            return;
        }
        if self.young_bytes + bytes > GENERATION {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        self.young_bytes += bytes + OVERHEAD;
        self.young.insert(key, (value, bytes));
    }
}
