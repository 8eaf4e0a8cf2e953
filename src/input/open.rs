//! Opening an input of any format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Diagnosis, Fault, InputError};
use super::format::{Batches, Contents, Conventions, InputFormat, ReadOptions};
use super::judge::{JudgeInput, other_format};
use super::packer::InOrder;
use super::source::Source;

pub(crate) struct Input {
    pub name: Arc<str>,
    /// The bytes in all, if that is known.
    pub size: Option<u64>,
    pub conventions: Conventions,
    /// The other files that it reads, which no output may overwrite either.
    pub maps: Vec<PathBuf>,
    pub boards: AnySource,
    format: Option<&'static InputFormat>,
}

/// The two kinds of [`BoardSource`](super::BoardSource) that a file can be.
pub(crate) enum AnySource {
    Judge(JudgeInput),
    InOrder(InOrder<Batches>),
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, InputError> {
        let mut source = Source::open(path)?;
        let (name, size) = (source.name().clone(), source.size());
        let format = other_format(&mut source)?;
        let (boards, maps) = match format {
            None => (AnySource::Judge(JudgeInput::new(source).strict(options.strict)), Vec::new()),
            Some(format) => {
                let Contents { batches, maps } = (format.read)(source, path, options)?;
                (AnySource::InOrder(InOrder { name: Some(name.clone()), batches }), maps)
            }
        };
        if options.map.as_ref().is_some_and(|map| !maps.contains(map)) {
            let diagnosis = Diagnosis::new("this is not a scenario, so it takes no --map", None)
                .because(Some("a scenario's first line is `version 1`"));
            return Err(Fault { file: name, line: 1, diagnosis }.into());
        }
        let mut conventions = format.map_or(Conventions::JUDGE, |format| format.conventions);
        conventions.rules.inside |= options.inside;
        Ok(Self { name, size, conventions, maps, boards, format })
    }

    /// [`Self::open`], which refuses a format that holds no pairs to answer.
    pub fn open_pairs(path: &Path, options: &ReadOptions) -> Result<Self, InputError> {
        let input = Self::open(path, options)?;
        let Some(format) = input.format.filter(|format| format.extension.is_none()) else {
            return Ok(input);
        };
        let message = format!("this is {}, which has no pairs to answer", format.name);
        let diagnosis = Diagnosis::new(message, None).because(Some(format.usage));
        Err(Fault { file: input.name, line: 1, diagnosis }.into())
    }
}
