//! The `--force` flag of the commands that fill a result folder.

#[derive(clap::Args)]
pub(super) struct Force {
    /// Replace files in DIR even if this command did not write them, or if they have been changed
    #[arg(long = "force", id = "force", requires = "dir")]
    pub is_given: bool,
}
