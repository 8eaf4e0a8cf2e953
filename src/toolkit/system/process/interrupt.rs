//! Cleaning up when the process is told to end.

use signal_hook::consts::SIGXFSZ;

use crate::toolkit::system::clean_up;

/// Runs the registered clean-ups on Ctrl-C, SIGTERM or a hang-up, and then dies of that signal.
pub(crate) fn clean_up_on_interrupt() -> std::io::Result<()> {
    // Our parent may have left SIGCHLD ignored, and the system would then discard how our children end.
    // SAFETY: this sets no handler, so no code of ours runs on a signal.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // Catching SIGXFSZ turns a file-size limit into an ordinary write error.
    let mut signals = signal_hook::iterator::Signals::new(ending_signals().chain([SIGXFSZ]))?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            clean_up::run_all();
            die_of(signal);
        }
    })?;
    Ok(())
}

fn die_of(signal: libc::c_int) -> ! {
    // The first process of a container cannot die of a signal that it sends itself. It exits with
    // the code by which a shell reports that signal.
    if std::process::id() != 1 {
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    signal_hook::low_level::exit(128 + signal)
}

/// The signals that tell us to end, but for those that our parent asked us to survive: `nohup`
/// ignores a hang-up, and a shell script ignores Ctrl-C for the commands that it starts with `&`.
pub(super) fn ending_signals() -> impl Iterator<Item = libc::c_int> {
    [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter().filter(|&signal| !is_ignored(signal))
}

/// This calls libc because neither rustix nor signal-hook can read a signal's disposition.
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
