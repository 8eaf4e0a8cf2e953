//! Every solver side by side.

use crate::board::{Board, Pair, Rules};
use crate::simd::InstructionSet;
use crate::solve::{Kernel, Solver};

pub const BOTH_RULES: [Rules; 2] = [Rules::JUDGE, Rules::INSIDE];

pub fn solver(kernel: Kernel, instructions: InstructionSet, rules: Rules) -> Solver {
    let mut solver = Solver::of(kernel).with_rules(rules);
    solver.instructions = instructions;
    solver
}

/// For each rule, the reference and every other solver. They are kept from board to board, so
/// that stale buffers would show.
pub struct Panel([(Solver, Vec<Solver>); 2]);

impl Panel {
    pub fn new() -> Self {
        Self::on(|_| true)
    }

    /// With those of the instruction sets, numbered from the best, that are `wanted`.
    pub fn on(wanted: impl Fn(usize) -> bool) -> Self {
        Self(BOTH_RULES.map(|rules| {
            let mut solvers = Vec::new();
            for (_, instructions) in
                InstructionSet::available().enumerate().filter(|&(number, _)| wanted(number))
            {
                // The plain solvers use no vectors, so once is enough.
                let is_first = solvers.is_empty();
                let kernels = Kernel::ALL.into_iter().filter(|&kernel| {
                    kernel != Kernel::Reference && (is_first || !kernel.is_plain())
                });
                solvers.extend(kernels.map(|kernel| solver(kernel, instructions, rules)));
            }
            (Solver::of(Kernel::Reference).with_rules(rules), solvers)
        }))
    }

    /// Returns the kernels that refused the board.
    pub fn check(&mut self, board: &Board, pairs: &[Pair]) -> Vec<Kernel> {
        let mut refused = Vec::new();
        for ((reference, solvers), rules) in self.0.iter_mut().zip(BOTH_RULES) {
            let expected = reference.solve_all(board, pairs).unwrap();
            for solver in solvers {
                let (kernel, instructions) = (solver.kernel, solver.instructions.name());
                let Ok(answers) = solver.solve_all(board, pairs) else {
                    refused.extend((!refused.contains(&kernel)).then_some(kernel));
                    continue;
                };
                for ((pair, answer), expected) in pairs.iter().zip(answers).zip(&expected) {
                    assert_eq!(
                        answer, *expected,
                        "{kernel:?} ({instructions}), {rules:?}, {pair:?} on {board:#?}"
                    );
                }
            }
        }
        refused
    }
}
