//! Asking whether work on a huge board fits in memory, before it starts.
//!
//! Rust aborts the process when an allocation fails. So work whose memory grows with a user's
//! board first reserves that much and gives it back, which touches no page and costs no time.

/// Less than this is taken to fit, which spares small boards the question.
const ALWAYS_FITS: usize = 16 << 20;

/// How many of `threads` can each take `bytes_each` at once. `None` if not even one can.
pub(crate) fn threads_that_fit(threads: usize, bytes_each: usize) -> Option<usize> {
    let mut threads = threads;
    while threads > 0 {
        if can_allocate(threads.saturating_mul(bytes_each)) {
            return Some(threads);
        }
        threads /= 2;
    }
    None
}

fn can_allocate(bytes: usize) -> bool {
    if bytes < ALWAYS_FITS {
        return true;
    }
    let mut buffer = Vec::<u8>::new();
    let is_reserved = buffer.try_reserve_exact(bytes).is_ok();
    // The optimiser may otherwise drop an allocation that nothing uses, and take it for a success.
    std::hint::black_box(&mut buffer);
    is_reserved
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_no_machine_has_does_not_fit() {
        assert_eq!(threads_that_fit(5, 1000), Some(5));
        assert_eq!(threads_that_fit(5, usize::MAX / 4), None);
    }
}
