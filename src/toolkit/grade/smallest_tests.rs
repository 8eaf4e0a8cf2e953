//! A few small tests that together fail every wrong submission.

use anyhow::Result;

use super::outcome::Grade;
use super::parallel;
use super::terms::Terms;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;

/// Takes the shrunk failure of a submission that nothing has failed yet, tries it on the others,
/// and so on. Larger failures go first, since a rare mistake's board tends to catch the common
/// ones too. `progress` is told how many submissions are left.
pub(crate) fn smallest_tests<'a>(
    grades: &'a [Grade],
    terms: &Terms,
    threads: usize,
    progress: impl Fn(usize),
) -> Result<Vec<&'a TestFile>> {
    let mut left = Vec::from_iter(grades.iter().filter_map(|grade| {
        Some((grade.built.as_ref().ok()?, &grade.fault.as_ref()?.smallest.test_file))
    }));
    left.sort_by_key(|(_, own)| own.input.len());
    let mut chosen = Vec::new();
    while let Some((_, test)) = left.pop() {
        progress(left.len() + 1);
        let passes = parallel::map(threads, &left, |&(built, own)| {
            Ok(own.input != test.input
                && terms.submission(built, test).run(test.test())?.0.verdict == Verdict::Accepted)
        })?;
        let mut passes = passes.into_iter();
        left.retain(|_| passes.next() == Some(true));
        chosen.push(test);
    }
    chosen.reverse();
    Ok(chosen)
}
