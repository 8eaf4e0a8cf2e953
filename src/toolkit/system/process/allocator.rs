//! Tuning the system's allocator.

/// Keeps freed memory for the next board's indexes. By default glibc gives it back to the
/// system after every board, and faulting it in again costs a sixth of the time on mazes.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes plain numbers and the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 32 << 20);
    }
}
