//! The pipeline on real threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Barrier, mpsc};
use std::thread;
use std::time::Duration;

use super::flow::job_limit;
use super::*;
use crate::input::Stitch;

#[test]
fn uneven_work_keeps_its_order_and_its_workers() {
    for threads in [1, 2, 7] {
        let (mut seen, workers) = (Vec::new(), AtomicUsize::new(0));
        let work = |_: &mut usize, item: u64| {
            thread::sleep(Duration::from_micros(item * 7 % 5 * 100));
            item
        };
        let sink = |item| -> Result<(), ()> {
            seen.push(item);
            Ok(())
        };
        ordered_map(threads, 0..200, || workers.fetch_add(1, Relaxed), work, sink).unwrap();
        assert_eq!(seen, Vec::from_iter(0..200));
        assert!((1..=threads).contains(&workers.into_inner()));
    }
}

/// Makes as many jobs of each scan as the scan says, each of the given weight.
struct Repeated {
    left: usize,
    weight: usize,
}

impl Stitch for Repeated {
    type Scan = usize;
    type Job = ();

    fn push(&mut self, scan: Option<usize>) {
        self.left = scan.unwrap_or(0);
    }

    fn pop(&mut self) -> Option<((), usize)> {
        self.left = self.left.checked_sub(1)?;
        Some(((), self.weight))
    }
}

fn run_repeated(threads: usize, scans: &[usize], weight: usize, work: impl Fn() + Sync) {
    let stitch = &mut Repeated { left: 0, weight };
    let chunks = scans.iter().copied();
    run(threads, chunks, |count| count, stitch, || (), |(), ()| work(), Ok::<(), ()>).unwrap();
}

#[test]
fn two_jobs_run_at_once_whether_they_come_from_one_chunk_or_two() {
    for scans in [&[2][..], &[1, 1], &[0, 0, 0, 2]] {
        let both = Barrier::new(2);
        run_repeated(2, scans, 0, || _ = both.wait());
    }
}

#[test]
fn one_job_or_one_thread_stays_on_the_caller() {
    let caller = thread::current().id();
    for (threads, scans) in [(1000, &[1][..]), (1, &[3, 0, 5])] {
        let jobs = AtomicUsize::new(0);
        run_repeated(threads, scans, 0, || {
            assert_eq!(thread::current().id(), caller);
            jobs.fetch_add(1, Relaxed);
        });
        assert_eq!(jobs.into_inner(), scans.iter().sum::<usize>());
    }
}

#[test]
fn jobs_past_the_memory_budget_run_one_at_a_time() {
    let running = AtomicUsize::new(0);
    run_repeated(4, &[5, 5], 1 << 30, || {
        assert_eq!(running.fetch_add(1, Relaxed), 0);
        thread::sleep(Duration::from_millis(2));
        running.fetch_sub(1, Relaxed);
    });
}

#[test]
fn a_source_that_waits_for_results_gets_them() {
    for threads in [1, 2, 5] {
        let (sender, receiver) = mpsc::channel();
        // Two items are read before any is begun.
        let items = (0..2).chain(receiver).take(50);
        let sink = |item| if (1..49).contains(&item) { sender.send(item + 1) } else { Ok(()) };
        assert_eq!(ordered_map(threads, items, || (), |(), item: u32| item, sink), Ok(()));
    }
}

#[test]
fn a_job_may_run_a_pipeline_of_its_own() {
    let sum_below = |(): &mut (), end: u64| {
        let mut sum = 0;
        let add = |item| -> Result<(), ()> {
            sum += item;
            Ok(())
        };
        ordered_map(2, 0..end, || (), |(), item| item, add).unwrap();
        (end, sum)
    };
    let check = |(end, sum)| if 2 * sum + end == end * end { Ok(()) } else { Err(end) };
    assert_eq!(ordered_map(3, 0..30, || (), sum_below, check), Ok(()));
}

#[test]
fn a_slow_sink_holds_the_source_back_and_its_error_ends_the_run() {
    let taken = AtomicUsize::new(0);
    let items = (0..).inspect(|_: &u64| _ = taken.fetch_add(1, Relaxed));
    let sink = |_| {
        thread::sleep(Duration::from_millis(50));
        Err("full")
    };
    assert_eq!(ordered_map(3, items, || (), |(), item| item, sink), Err("full"));
    assert!(taken.into_inner() <= job_limit(3) + 6);
}

#[test]
fn a_panicking_worker_ends_an_endless_run() {
    for threads in [1, 4] {
        let work = |(): &mut (), item: u64| assert_ne!(item, 20);
        let run = || ordered_map(threads, 0.., || (), work, Ok::<(), ()>);
        assert!(std::panic::catch_unwind(run).is_err());
    }
}
