//! Why the sandbox does not start, and a remedy that keeps it.

use anyhow::{Error, anyhow};

const INSTALL: &str = "\
It needs Linux and bubblewrap: `apt install bubblewrap` or `dnf install bubblewrap`.";

const APPARMOR: &str = "\
AppArmor withholds user namespaces from bubblewrap, as on Ubuntu 24.04 and later. Allow them for it alone:
  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap";

const NAMESPACES: &str = "\
Bubblewrap must be allowed to make user namespaces and to mount /proc.
Docker forbids both by default. Start the container with:
  --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
Outside a container, check that `sysctl user.max_user_namespaces` is not 0.";

/// AppArmor lets bubblewrap make its namespaces, and then refuses one of the first steps within.
const APPARMOR_SIGNS: [&str; 2] = ["RTM_NEWADDR", "setting up uid map"];

pub(super) fn not_installed() -> Error {
    explain("bwrap is not in PATH", INSTALL)
}

/// `complaint` is what bubblewrap printed.
pub(super) fn not_starting(complaint: &str) -> Error {
    let is_apparmor = APPARMOR_SIGNS.iter().any(|sign| complaint.contains(sign));
    explain(complaint.trim_end(), if is_apparmor { APPARMOR } else { NAMESPACES })
}

fn explain(cause: &str, remedy: &str) -> Error {
    anyhow!(
        "the sandbox does not work: {cause}\n{remedy}\n\
         To run the programs with your own rights instead, add --no-sandbox."
    )
}
