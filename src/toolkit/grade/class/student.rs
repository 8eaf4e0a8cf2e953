//! Who handed something in.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A student, as far as the names of their files tell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Student {
    /// Tells students apart, within one run and from one run to the next. It is the name of
    /// their file or folder, or the part of a download's names that stands for them.
    pub name: String,
    /// What the course's system calls them. It is empty outside a download.
    pub id: String,
    /// Only Canvas tells this.
    pub is_late: Option<bool>,
    /// When the attempt was made, as `YYYY-MM-DD-HH-MM-SS`. Only Blackboard tells this.
    pub attempt_time: Option<String>,
}

impl Student {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The order of rows, in which `student2` comes before `student10`.
    pub fn natural_order(&self, other: &Self) -> Ordering {
        alphanumeric_sort::compare_str(&self.name, &other.name)
    }

    /// Of two attempts by one student, the later has the greater value.
    pub(super) fn attempt_order(&self) -> (Option<&str>, Option<bool>) {
        (self.attempt_time.as_deref(), self.is_late)
    }
}
