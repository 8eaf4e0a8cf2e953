//! Cleaning up when the process is told to end.

use super::clean_up;

/// Runs the registered clean-ups on Ctrl-C, SIGTERM or a hang-up, and then dies of that signal.
#[cfg(unix)]
pub(crate) fn clean_up_on_interrupt() -> std::io::Result<()> {
    use signal_hook::consts::SIGXFSZ;

    // Our parent may have left SIGCHLD ignored, and the system would then discard how our children end.
    // SAFETY: this sets no handler, so no code of ours runs on a signal.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // Catching SIGXFSZ turns a file-size limit into an ordinary write error.
    let mut signals = signal_hook::iterator::Signals::new(ending_signals().chain([SIGXFSZ]))?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            clean_up::run_all();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// The signals that tell us to end, but for those that our parent asked us to survive: `nohup`
/// ignores a hang-up, and a shell script ignores Ctrl-C for the commands that it starts with `&`.
#[cfg(unix)]
pub(super) fn ending_signals() -> impl Iterator<Item = libc::c_int> {
    [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter().filter(|&signal| !is_ignored(signal))
}

/// This calls libc because neither rustix nor signal-hook can read a signal's disposition.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Runs the registered clean-ups on Ctrl-C, and then exits.
#[cfg(not(unix))]
pub(crate) fn clean_up_on_interrupt() -> std::io::Result<()> {
    let handler = || {
        clean_up::run_all();
        std::process::exit(130);
    };
    ctrlc::set_handler(handler).map_err(std::io::Error::other)
}

/// The usual name of `signal`, such as `SIGSEGV`.
#[cfg(unix)]
pub(super) use signal_hook::low_level::signal_name;

#[cfg(not(unix))]
pub(super) fn signal_name(_signal: i32) -> Option<&'static str> {
    None
}
