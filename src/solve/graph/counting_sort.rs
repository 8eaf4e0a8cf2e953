//! Sorting by a small key, in linear time and with no branch on the keys.

pub(super) const CLASSES: usize = 64;

/// The items in the order of their classes, which are below [`CLASSES`], and within one as they came.
#[inline(always)]
pub(in crate::solve) fn sorted_by_class(items: &[(u32, u8)]) -> Vec<u32> {
    let mut next = [0u32; CLASSES];
    let places = Vec::from_iter(items.iter().map(|&(_, class)| {
        let count = &mut next[usize::from(class) % CLASSES];
        std::mem::replace(count, *count + 1)
    }));
    let mut sum = 0;
    for count in &mut next {
        sum += std::mem::replace(count, sum);
    }
    let mut sorted = vec![0; items.len()];
    for (&(item, class), place) in items.iter().zip(places) {
        sorted[(next[usize::from(class) % CLASSES] + place) as usize] = item;
    }
    sorted
}
