//! The pipeline on real threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use std::time::Duration;

use super::schedule::job_limit;
use super::*;
use crate::input::Stitch;

#[test]
fn uneven_work_keeps_its_order_and_its_workers() {
    for threads in [1, 2, 7] {
        let (mut seen, workers) = (Vec::new(), AtomicUsize::new(0));
        let work = |_: &mut usize, item: u64| {
            std::thread::sleep(Duration::from_micros(item * 7 % 5 * 100));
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

#[test]
fn groups_keep_their_order_and_are_shared_when_nothing_else_is_left() {
    struct Grouped(Option<u64>);
    impl Stitch for Grouped {
        type Scan = u64;
        type Job = u64;
        fn push(&mut self, scan: Option<u64>) {
            self.0 = scan;
        }
        fn pop(&mut self) -> Option<(u64, usize)> {
            Some((self.0.take()?, 0))
        }
        fn group(&job: &u64) -> Option<u64> {
            (!(100..120).contains(&job)).then_some(job.min(300) / 7)
        }
    }
    for threads in [1, 2, 5] {
        // The last two jobs are of one group, and end only if they run at once.
        let (mut seen, last_two) = (Vec::new(), std::sync::Barrier::new(threads.min(2)));
        let work = |(): &mut (), job: u64| {
            if job >= 399 {
                last_two.wait();
            }
            job
        };
        let sink = |job| -> Result<(), ()> {
            seen.push(job);
            Ok(())
        };
        run(threads, 0..=400, |item| item, &mut Grouped(None), || (), work, sink).unwrap();
        assert_eq!(seen, Vec::from_iter(0..=400));
    }
}

#[test]
fn a_slow_sink_holds_the_source_back_and_its_error_ends_the_run() {
    let taken = AtomicUsize::new(0);
    let items = (0..).inspect(|_: &u64| _ = taken.fetch_add(1, Relaxed));
    let sink = |_| {
        std::thread::sleep(Duration::from_millis(50));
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

#[test]
fn threads_are_started_only_for_work_that_is_waiting() {
    let workers = AtomicUsize::new(0);
    ordered_map(1000, 0..1, || workers.fetch_add(1, Relaxed), |_, item| item, |_| Ok::<(), ()>(()))
        .unwrap();
    assert!(workers.into_inner() <= 6);
}
