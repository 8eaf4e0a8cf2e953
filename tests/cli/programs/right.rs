//! Breadth-first search whose step is a whole segment.

use std::collections::VecDeque;

fn fewest(rows: &[&str], w: usize, ends: &[usize]) -> Option<u32> {
    let mut segments = [[0; 77]; 77];
    let mut queue = VecDeque::from([(ends[0], ends[1])]);
    while let Some((x0, y0)) = queue.pop_front() {
        let count = segments[y0][x0] + 1;
        for (dx, dy) in [(1, 0), (0, 1), (usize::MAX, 0), (0, usize::MAX)] {
            let (mut x, mut y) = (x0.wrapping_add(dx), y0.wrapping_add(dy));
            while x <= w + 1 && y <= rows.len() + 1 {
                if [x, y] == ends[2..] {
                    return Some(count);
                }
                let row = rows.get(y.wrapping_sub(1)).map_or(&[][..], |row| row.as_bytes());
                if row.get(x.wrapping_sub(1)) == Some(&b'X') {
                    break;
                }
                if segments[y][x] == 0 {
                    segments[y][x] = count;
                    queue.push_back((x, y));
                }
                (x, y) = (x.wrapping_add(dx), y.wrapping_add(dy));
            }
        }
    }
    None
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut lines = text.lines();
    let numbers = |line: &str| Vec::from_iter(line.split(' ').map(|word| word.parse().unwrap()));
    for board in 1.. {
        let [w @ 1..=75, h] = numbers(lines.next().unwrap())[..] else { return };
        let rows = Vec::from_iter(lines.by_ref().take(h));
        println!("Board #{board}:");
        for (ends, pair) in lines.by_ref().map(numbers).take_while(|ends| ends[0] > 0).zip(1..) {
            match fewest(&rows, w, &ends) {
                Some(count) => println!("Pair {pair}: {count} segments."),
                None => println!("Pair {pair}: impossible."),
            }
        }
        println!();
    }
}
