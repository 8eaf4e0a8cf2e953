//! Which files a confined program sees, and the mounts that bring that about.
//!
//! Everything is mounted at its real path, and a path that leads there through links becomes a
//! link. So no file is in sight twice, and hiding it once hides it under all its names.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// An empty folder, or a file that cannot be opened, stands in its place.
    Hidden,
}

/// A rule holds for a path and for all below it, down to the next rule. What has none is hidden.
#[derive(Clone, Default)]
pub(super) struct View {
    rules: BTreeMap<PathBuf, Rule>,
}

#[derive(Clone)]
enum Rule {
    Mount(Access),
    LinkTo(PathBuf),
}

impl View {
    /// Does nothing if there is nothing at `path`.
    pub fn set(&mut self, path: &Path, access: Access) {
        let Ok(real) = path.canonicalize() else { return };
        let is_plain =
            path.is_absolute() && !path.components().any(|it| it == Component::ParentDir);
        if access != Access::Hidden && is_plain && path != real {
            self.rules.insert(path.into(), Rule::LinkTo(real.clone()));
        }
        self.rules.insert(real, Rule::Mount(access));
    }

    pub fn hide_all(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        for path in paths {
            self.set(path.as_ref(), Access::Hidden);
        }
    }

    /// Adds the arguments for bubblewrap. The map's order puts outer folders first, as it must be,
    /// since a later mount covers an earlier one.
    ///
    /// Python takes even an empty folder for a package. So a hidden package keeps an `__init__.py`,
    /// which is the file `absent_package`.
    pub fn add_mounts_to(&self, command: &mut Command, absent_package: &Path) {
        let mut empty_folders = Vec::new();
        for (path, rule) in &self.rules {
            match (rule, self.is_within_a_shown_folder(path)) {
                (Rule::Mount(Access::Write), _) => command.arg("--bind").args([path, path]),
                (Rule::Mount(Access::Read), false) => command.arg("--ro-bind").args([path, path]),
                (Rule::LinkTo(real), false) => command.arg("--symlink").args([real, path]),
                (Rule::Mount(Access::Hidden), true) if path.is_dir() => {
                    empty_folders.push(path);
                    command.arg("--tmpfs").arg(path);
                    let module = path.join("__init__.py");
                    if !module.exists() {
                        continue;
                    }
                    command.arg("--ro-bind").args([absent_package, &module])
                }
                (Rule::Mount(Access::Hidden), true) if path.exists() => {
                    command.args(["--ro-bind", "/dev/null"]).arg(path)
                }
                // The rule of the folder around it already has the same effect.
                _ => continue,
            };
        }
        // These are sealed last, since what is shown within them needs a place to be mounted on.
        for folder in empty_folders {
            command.arg("--remount-ro").arg(folder);
        }
    }

    fn is_within_a_shown_folder(&self, path: &Path) -> bool {
        let nearest = path.ancestors().skip(1).find_map(|folder| self.rules.get(folder));
        !matches!(nearest, None | Some(Rule::Mount(Access::Hidden)))
    }
}
