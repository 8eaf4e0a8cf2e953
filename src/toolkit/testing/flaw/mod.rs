//! Known wrong methods, for trying out tests and for naming a student's mistake.
//!
//! Read `catalogue.rs` first. It lists the flaws, and says how to add one. `method.rs` runs a flaw
//! on a file, and the other files are the wrong searches themselves, each written as a contestant
//! would write it. Nothing here may serve as a solver.

mod capacity;
mod catalogue;
mod cell_bfs;
mod field;
mod fifo;
mod memo_dfs;
mod method;
mod misreading;
mod ray_bfs;
mod sliding;
mod state_bfs;

pub(crate) use method::{Flaw, FlawedSolver, searches_that_fit};

#[cfg(test)]
mod tests {
    use super::capacity::Storage;
    use super::method::Method;
    use super::state_bfs::Bug;
    use super::*;
    use crate::problem::GAME;
    use crate::toolkit::judge::test_file::TestFile;
    use crate::toolkit::testing::orientation::Orientation;
    use crate::toolkit::testing::suite;

    fn is_caught(method: Method, orientation: Orientation, test: &TestFile) -> bool {
        let flaw = Flaw { name: "", summary: "", advice: "", method, applies_to: |_| true };
        let mut solver = flaw.start(&GAME);
        let mut answers = Vec::new();
        for case in &test.cases {
            let case = orientation.apply(case);
            answers.extend(solver.answers(case.board.grid(), 1, &case.pairs, None));
        }
        answers != test.answers
    }

    #[test]
    fn a_fixed_test_catches_too_little_room_of_any_kind_and_size_and_passes_enough() {
        let test = &suite::tests(&GAME, 1)[6].test_file;
        for orientation in Orientation::ALL {
            for storage in [Storage::Array, Storage::ArrayPerLevel, Storage::Circular] {
                for room in [1000, 4096, 5500] {
                    let method = Method::ShortOfRoom(storage, room);
                    assert!(is_caught(method, orientation, test), "{storage:?} {room}");
                }
                let method = Method::ShortOfRoom(storage, 77 * 77 - 1);
                assert!(!is_caught(method, orientation, test), "{storage:?}");
            }
            for states in [10_000, 20_000, 75 * 75 * 4] {
                let method = Method::Bug(Bug::GivesUpAfter(states));
                assert!(is_caught(method, orientation, test), "{states}");
            }
        }
    }
}
