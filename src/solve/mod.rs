//! The solvers. They do no input or output, and start no threads.
//!
//! | Part | Its job |
//! |---|---|
//! | [`interface`] | What a kernel is: the [`Method`](interface::Method) trait, and what it works with |
//! | [`search`] | The kernels that need no index |
//! | [`graph`] | The run graph, which most indexes are built on |
//! | [`index`] | The kernels that prepare a board once, for many pairs |
//! | [`registry`] | Every kernel by name. A new one is a file, and a line there |
//! | [`planner`] | `auto`, which chooses among them |
//! | [`paths`] | Optimal paths, traced back through a search |
//! | [`shortest`] | The shortest of those paths |
//! | [`distances`] | The answers from one start to every cell |
//! | [`shared`] | What a board keeps between calls for all threads: its indexes |
//! | [`workspace`] | What one thread keeps for a board: its loaded searches |
//! | [`solver`], [`prepared_board`] | The two fronts of all this, for many boards and for one. Read these first |

mod distances;
mod graph;
mod index;
mod interface;
mod paths;
mod planner;
mod prepared_board;
mod registry;
mod search;
mod shared;
mod shortest;
mod solver;
#[cfg(test)]
mod tests;
mod transpose;
mod workspace;

pub use distances::Distances;
#[cfg(feature = "cli")]
pub(crate) use interface::operations_counted;
pub(crate) use interface::{Detail, Lap, Meter, PairTime};
pub use prepared_board::PreparedBoard;
pub(crate) use registry::Kernel;
#[cfg(any(test, feature = "cli"))]
pub(crate) use search::Reach;
pub(crate) use shared::Shared;
pub use solver::Solver;
pub(crate) use solver::Task;
pub(crate) use workspace::Replies;
