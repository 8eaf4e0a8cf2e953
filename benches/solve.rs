//! Each solver on each workload, and the whole `solve` command.

use std::collections::HashMap;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::Criterion;
use criterion::Throughput::{Bytes, Elements};
use minlink::{Board, Pair, Solver};

const MINLINK: &str = env!("CARGO_BIN_EXE_minlink");

/// Each workload's name, and the arguments of `minlink gen` apart from the number of boards.
fn workloads() -> impl Iterator<Item = (String, String)> {
    let table = csv::Reader::from_reader(&include_bytes!("../src/toolkit/bench/workloads.csv")[..]);
    table.into_deserialize().map(|row| {
        let row: HashMap<String, String> = row.unwrap();
        let [name, family, sides, density, pairs] =
            ["name", "family", "sides", "density", "full_pairs"].map(|column| &row[column]);
        let density = if density.is_empty() { "" } else { &format!(" --density {density}%") };
        (name.clone(), format!("--family {family} --size {sides}{density} --pairs {pairs}"))
    })
}

fn output_of(arguments: &str) -> String {
    let output = Command::new(MINLINK).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "minlink {arguments}");
    String::from_utf8(output.stdout).unwrap()
}

fn parse(text: &str) -> Vec<(Board, Vec<Pair>)> {
    let numbers = |line: &str| Vec::from_iter(line.split(' ').map(|n| n.parse::<u16>().unwrap()));
    let (mut lines, mut boards) = (text.lines(), Vec::new());
    while let [_, height @ 1..=u16::MAX] = numbers(lines.next().unwrap())[..] {
        let board = Board::from_rows(&Vec::from_iter(lines.by_ref().take(height.into()))).unwrap();
        let ends = lines.by_ref().map(numbers).take_while(|ends| ends[0] > 0);
        boards.push((board, ends.map(|n| Pair::new((n[0], n[1]), (n[2], n[3]))).collect()));
    }
    boards
}

fn solvers(criterion: &mut Criterion) {
    let listing = output_of("solvers");
    for (workload, arguments) in workloads() {
        let boards = parse(&output_of(&format!("gen {arguments} --bytes 200K --seed 1")));
        let pairs: usize = boards.iter().map(|(_, pairs)| pairs.len()).sum();
        let mut group = criterion.benchmark_group(&workload);
        group.throughput(Elements(pairs as u64));
        for name in listing.lines().filter_map(|line| line.split(' ').next()) {
            let mut solver = Solver::named(name).unwrap();
            let would_take_minutes = ["reference", "ray", "memo"].contains(&name)
                && ["flood", "giant"].contains(&&*workload);
            if would_take_minutes
                || boards.iter().any(|(board, pairs)| solver.solve(board, pairs[0]).is_err())
            {
                continue;
            }
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    for (board, pairs) in &boards {
                        black_box(solver.solve_all(board, pairs).unwrap());
                    }
                });
            });
        }
    }
}

fn command(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("command");
    for (workload, arguments) in workloads() {
        let text = output_of(&format!("gen {arguments} --bytes 10M --seed 1"));
        let input = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&input, &text).unwrap();
        let mut solve = Command::new(MINLINK);
        solve.args(["solve", "--quiet"]).arg(input.path()).stdout(Stdio::null());
        group.throughput(Bytes(text.len() as u64));
        group.bench_function(workload, |bencher| {
            bencher.iter(|| assert!(solve.status().unwrap().success()));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    solvers(&mut criterion);
    command(&mut criterion);
    criterion.final_summary();
}
