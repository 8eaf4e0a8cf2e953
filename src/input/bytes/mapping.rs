//! Mapping a file that another program may cut short.
//!
//! Touching a mapped page that its file no longer has raises SIGBUS, which would end the process.
//! Our handler puts pages of zeros in place of the lost ones and sets a flag, so the read goes on
//! and its result can be thrown away. It does that only inside a [`Mapping`], and passes any other
//! SIGBUS to the handler that was there before.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Once, OnceLock, PoisonError, RwLock};
use std::{iter, mem, ptr};

use memmap2::{Mmap, MmapOptions};

static IS_FORBIDDEN: AtomicBool = AtomicBool::new(false);

/// Has this process read its files from now on, and never map them. That is for a host, such as
/// Python, that may replace our handler while a file is mapped.
#[cfg(feature = "python")]
pub(crate) fn never_map_files() {
    IS_FORBIDDEN.store(true, SeqCst);
}

/// Some bytes of a file, which read as zeros once the file has lost them.
pub(super) struct Mapping {
    bytes: Mmap,
    slot: &'static Slot,
}

impl Mapping {
    /// Maps `range` of `file`. `has_lost_pages` is set if any of it is ever replaced by zeros.
    ///
    /// Gives `None` if the file cannot be mapped, or if the program has since set a SIGBUS handler
    /// of its own.
    pub fn new(file: &File, range: Range<u64>, has_lost_pages: &Arc<AtomicBool>) -> Option<Self> {
        if IS_FORBIDDEN.load(SeqCst) || !is_handler_in_place() {
            return None;
        }
        let length = usize::try_from(range.end - range.start).ok()?;
        // SAFETY: the mapping is read-only, and the handler keeps all of it readable. If another
        // program changes the file, the bytes change under the parsers. Those index only with
        // bounds checks, and `WatchedFile` has their results thrown away.
        let bytes = unsafe { MmapOptions::new().offset(range.start).len(length).map(file) }.ok()?;
        let start = bytes.as_ptr().addr();
        let slot = Slot::take_free();
        slot.set(Some(Guarded {
            addresses: start..start + length,
            // SAFETY: `sysconf` takes a plain number.
            page_bytes: unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize,
            has_lost_pages: has_lost_pages.clone(),
        }));
        Some(Self { bytes, slot })
    }
}

impl Deref for Mapping {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Mapping {
    /// This runs before the pages are unmapped, so no slot ever names another's memory.
    fn drop(&mut self) {
        self.slot.set(None);
        self.slot.is_taken.store(false, SeqCst);
    }
}

/// What the handler knows of one mapping.
struct Guarded {
    addresses: Range<usize>,
    page_bytes: usize,
    has_lost_pages: Arc<AtomicBool>,
}

/// A place in the list of mappings. The list only grows, and its slots are used again, so that the
/// handler can walk it without waiting or allocating.
#[derive(Default)]
struct Slot {
    is_taken: AtomicBool,
    guarded: RwLock<Option<Guarded>>,
    next: OnceLock<Box<Slot>>,
}

static FIRST_SLOT: OnceLock<Box<Slot>> = OnceLock::new();

impl Slot {
    fn take_free() -> &'static Self {
        let mut slot = FIRST_SLOT.get_or_init(Box::default);
        while slot.is_taken.swap(true, SeqCst) {
            slot = slot.next.get_or_init(Box::default);
        }
        slot
    }

    fn set(&self, guarded: Option<Guarded>) {
        *self.guarded.write().unwrap_or_else(PoisonError::into_inner) = guarded;
    }

    /// If `address` is in this slot's mapping, puts zeros from its page to the mapping's end.
    fn replace_lost_pages(&self, address: usize) -> bool {
        // A slot is locked only while its mapping is made or dropped, when nobody reads that.
        let Ok(guarded) = self.guarded.try_read() else { return false };
        let Some(guarded) = guarded.as_ref() else { return false };
        if !guarded.addresses.contains(&address) {
            return false;
        }
        guarded.has_lost_pages.store(true, SeqCst);
        let page = address - address % guarded.page_bytes;
        let length = guarded.addresses.end - page;
        let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: these pages all belong to the mapping, which lives because this thread was
        // reading it. They stay readable, and are unmapped with the rest of it.
        let zeros =
            unsafe { libc::mmap(page as *mut c_void, length, libc::PROT_READ, flags, -1, 0) };
        zeros != libc::MAP_FAILED
    }
}

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// What SIGBUS did before our handler was set.
static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

/// Sets our handler the first time, and says whether it is still the one that runs.
fn is_handler_in_place() -> bool {
    static SETTING: Once = Once::new();
    let handler = on_bus_error as Handler as libc::sighandler_t;
    SETTING.call_once(|| {
        let mut action = *EARLIER_ACTION.get_or_init(current_action);
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        // SAFETY: the handler has the signature that `SA_SIGINFO` calls for, and it neither waits
        // nor allocates.
        unsafe { libc::sigaction(libc::SIGBUS, &action, ptr::null_mut()) };
    });
    current_action().sa_sigaction == handler
}

fn current_action() -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action = mem::zeroed();
        libc::sigaction(libc::SIGBUS, ptr::null(), &mut action);
        action
    }
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the system passes a valid `info`, which for this code holds the faulting address.
    let address =
        unsafe { ((*info).si_code == libc::BUS_ADRERR).then(|| (*info).si_addr().addr()) };
    let mut slots = iter::successors(FIRST_SLOT.get(), |slot| slot.next.get());
    if address.is_some_and(|address| slots.any(|slot| slot.replace_lost_pages(address))) {
        return;
    }
    let Some(earlier) = EARLIER_ACTION.get() else { return };
    // SAFETY: `earlier` came from the system, so it is either one of the two built-in actions or
    // a function with the signature that its flags say.
    unsafe {
        match earlier.sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::sigaction(signal, earlier, ptr::null_mut());
                libc::raise(signal);
            }
            handler if earlier.sa_flags & libc::SA_SIGINFO != 0 => {
                mem::transmute::<libc::sighandler_t, Handler>(handler)(signal, info, context);
            }
            handler => mem::transmute::<libc::sighandler_t, extern "C" fn(c_int)>(handler)(signal),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;

    const BYTES: usize = 1 << 20;

    fn file_of_sevens() -> File {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&vec![7; BYTES]).unwrap();
        file
    }

    #[test]
    fn lost_pages_read_as_zeros_and_flag_only_their_own_file() {
        let [cut, whole] = [(); 2].map(|()| {
            let file = file_of_sevens();
            let flag = Arc::default();
            (Mapping::new(&file, 3..BYTES as u64, &flag).unwrap(), file, flag)
        });
        cut.1.set_len(5).unwrap();
        let sum = |bytes: &[u8]| bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>();
        assert_eq!((sum(&cut.0), cut.2.load(SeqCst)), (2 * 7, true));
        assert_eq!((sum(&whole.0), whole.2.load(SeqCst)), ((BYTES - 3) * 7, false));
    }

    /// The test runs itself again, as the process that is to die.
    #[test]
    fn a_fault_in_other_memory_still_ends_the_process() {
        const IS_CHILD: &str = "MINLINK_TEST_FOREIGN_FAULT";
        if std::env::var_os(IS_CHILD).is_some() {
            let file = file_of_sevens();
            let _ours = Mapping::new(&file, 0..BYTES as u64, &Arc::default()).unwrap();
            // SAFETY: the fault is the point, and ends this process.
            let foreign = unsafe { Mmap::map(&file) }.unwrap();
            file.set_len(0).unwrap();
            std::hint::black_box(foreign[0]);
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.arg("a_fault_in_other_memory").env(IS_CHILD, "").current_dir(&folder);
        assert_eq!(child.output().unwrap().status.signal(), Some(libc::SIGBUS));
    }
}
