//! What a worker should do next, as a pure function of the pipeline's state.

/// How many jobs may be unfinished at once. The slack absorbs uneven jobs.
pub(super) const fn job_limit(threads: usize) -> usize {
    2 * threads + 8
}

/// A lower limit rises to this, in order to get past another thread's group. It does not grow
/// with the threads, since memory would.
const LOOK_AHEAD_JOBS: usize = 36;

/// What the unfinished jobs may weigh together, give or take the last one.
const WEIGHT_BUDGET: usize = 384 << 20;

/// The pipeline as one worker sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub threads: usize,
    /// Each of these three stages takes one worker at a time.
    pub can_read: bool,
    pub can_stitch: bool,
    pub can_sink: bool,
    /// The chunks that have been read and not yet stitched.
    pub chunks: usize,
    /// Whether the stitch has its next scan, or may have more jobs from the last.
    pub is_scan_ready: bool,
    pub all_stitched: bool,
    /// The jobs that have been made and not yet given to the sink, and their weight.
    pub jobs: usize,
    pub weight: usize,
    /// Whether the oldest of those is finished.
    pub is_result_ready: bool,
    /// The jobs that wait for the worker that began their group.
    pub set_aside: usize,
    /// The place among those of the first that waits for this worker.
    pub own_job: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Step {
    /// Give the oldest result to the sink.
    Sink,
    /// Do the job that is set aside at this place.
    TakeUp(usize),
    /// Make a job, and do it.
    Stitch,
    /// Read a chunk, and scan it.
    Read,
    Finish,
    Wait,
}

/// The most advanced step that is ready, since that frees memory soonest.
pub(super) fn next_step(status: &Status) -> Step {
    let look_ahead = if status.set_aside > 0 { LOOK_AHEAD_JOBS } else { 0 };
    let has_room =
        status.jobs < job_limit(status.threads).max(look_ahead) && status.weight < WEIGHT_BUDGET;
    match *status {
        Status { can_sink: true, is_result_ready: true, .. } => Step::Sink,
        Status { own_job: Some(place), .. } => Step::TakeUp(place),
        Status { can_stitch: true, is_scan_ready: true, all_stitched: false, .. } if has_room => {
            Step::Stitch
        }
        Status { can_read: true, all_stitched: false, chunks, threads, .. }
            if chunks <= threads =>
        {
            Step::Read
        }
        Status { set_aside: 1.., .. } => Step::TakeUp(0),
        Status { all_stitched: true, jobs: 0, can_sink: true, .. } => Step::Finish,
        _ => Step::Wait,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every stage is free, and has something to do.
    fn busy() -> Status {
        Status {
            threads: 2,
            can_read: true,
            can_stitch: true,
            can_sink: true,
            chunks: 1,
            is_scan_ready: true,
            jobs: 3,
            is_result_ready: true,
            set_aside: 2,
            own_job: Some(1),
            ..Status::default()
        }
    }

    #[test]
    fn later_stages_come_first_and_another_workers_group_last() {
        let mut status = busy();
        type Removal = fn(&mut Status);
        let removals: [(Step, Removal); 5] = [
            (Step::Sink, |status| status.can_sink = false),
            (Step::TakeUp(1), |status| status.own_job = None),
            (Step::Stitch, |status| status.can_stitch = false),
            (Step::Read, |status| status.can_read = false),
            (Step::TakeUp(0), |status| status.set_aside = 0),
        ];
        for (step, remove) in removals {
            assert_eq!(next_step(&status), step);
            remove(&mut status);
        }
        assert_eq!(next_step(&status), Step::Wait);
    }

    #[test]
    fn jobs_and_chunks_are_bounded() {
        let stalled =
            Status { is_result_ready: false, set_aside: 0, own_job: None, chunks: 3, ..busy() };
        assert_eq!(next_step(&Status { jobs: job_limit(2) - 1, ..stalled }), Step::Stitch);
        assert_eq!(next_step(&Status { jobs: job_limit(2), ..stalled }), Step::Wait);
        assert_eq!(next_step(&Status { weight: WEIGHT_BUDGET, ..stalled }), Step::Wait);
        assert_eq!(next_step(&Status { weight: WEIGHT_BUDGET, chunks: 2, ..stalled }), Step::Read);
    }

    #[test]
    fn a_worker_looks_further_ahead_before_it_takes_anothers_job() {
        let full = Status { is_result_ready: false, own_job: None, chunks: 3, ..busy() };
        assert_eq!(next_step(&Status { jobs: job_limit(2), ..full }), Step::Stitch);
        assert_eq!(next_step(&Status { jobs: LOOK_AHEAD_JOBS, ..full }), Step::TakeUp(0));
    }

    #[test]
    fn the_run_ends_only_when_the_sink_has_returned_from_the_last_result() {
        let drained = Status { all_stitched: true, can_read: true, ..Status::default() };
        assert_eq!(next_step(&drained), Step::Wait);
        assert_eq!(next_step(&Status { can_sink: true, jobs: 1, ..drained }), Step::Wait);
        assert_eq!(next_step(&Status { can_sink: true, ..drained }), Step::Finish);
    }
}
