//! Boards and pairs to test on. The solvers cannot use the generators, which use them.

pub use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::Rng;
pub use rand_xoshiro::rand_core::SeedableRng;

use crate::board::{Board, Pair, Position};

pub fn board_of(
    width: usize,
    height: usize,
    mut is_piece: impl FnMut(usize, usize) -> bool,
) -> Board {
    let mut board = Board::new(width, height).unwrap();
    for position in cells(&board) {
        board.put(position, is_piece(usize::from(position.x) - 1, usize::from(position.y) - 1));
    }
    board
}

pub fn cells(board: &Board) -> Vec<Position> {
    let (width, height) = (board.width() as u16, board.height() as u16);
    (1..=height).flat_map(|y| (1..=width).map(move |x| Position::new(x, y))).collect()
}

pub fn below(random: &mut Random, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

pub fn scattered(width: usize, height: usize, percent: usize, random: &mut Random) -> Board {
    board_of(width, height, |_, _| below(random, 100) < percent)
}

/// A depth-first maze, with `loops` cells cleared at random.
pub fn maze(width: usize, height: usize, loops: usize, random: &mut Random) -> Board {
    let mut is_wall = vec![vec![true; width]; height];
    let mut trail = vec![(1usize, 1usize)];
    while let Some(&(x, y)) = trail.last() {
        is_wall[y][x] = false;
        let mut onward =
            vec![(x + 2, y), (x.wrapping_sub(2), y), (x, y + 2), (x, y.wrapping_sub(2))];
        onward.retain(|&(x, y)| x < width - 1 && y < height - 1 && is_wall[y][x]);
        if onward.is_empty() {
            trail.pop();
        } else {
            let next = onward[below(random, onward.len())];
            is_wall[(y + next.1) / 2][(x + next.0) / 2] = false;
            trail.push(next);
        }
    }
    for _ in 0..loops {
        is_wall[below(random, height)][below(random, width)] = false;
    }
    board_of(width, height, |x, y| is_wall[y][x])
}

/// One walled-in corridor that zigzags along bands four rows high, turning at nearly every cell.
pub fn staircase(width: usize, height: usize) -> Board {
    let (last_column, bands) = ((width - 3) / 4 * 4 + 1, (height - 1) / 4);
    board_of(width, height, |x, y| {
        if !(1..=last_column).contains(&x) || y == 0 || y >= 4 * bands {
            return true;
        }
        let (band, row, phase) = ((y - 1) / 4, (y - 1) % 4, (x - 1) % 4);
        let link = if band % 2 == 0 { last_column } else { 1 };
        let on_zigzag = matches!((row, phase), (0, 0 | 1 | 3) | (1, 1..=3));
        !(on_zigzag || x == link && band + 1 < bands && row > 0)
    })
}

pub fn pairs_among(ends: &[Position], count: usize, random: &mut Random) -> Vec<Pair> {
    let mut end = || ends[below(random, ends.len())];
    (0..count).map(|_| Pair::new(end(), end())).collect()
}

/// Pairs of pieces, and then a few on any cells.
pub fn some_pairs(board: &Board, count: usize, random: &mut Random) -> Vec<Pair> {
    let pieces = Vec::from_iter(board.grid().pieces());
    let mut pairs = pairs_among(&pieces, if pieces.is_empty() { 0 } else { count }, random);
    pairs.extend(pairs_among(&cells(board), count / 4, random));
    pairs
}

/// Open ground with rectangles and diamonds on it, as a map has buildings and rocks.
pub fn open_map(width: usize, height: usize, obstacles: usize, random: &mut Random) -> Board {
    let size = width.max(height) / 8 + 1;
    let bounds = [width, height, size, size, 2];
    let obstacles =
        Vec::from_iter((0..obstacles).map(|_| bounds.map(|bound| below(random, bound))));
    board_of(width, height, |x, y| {
        obstacles.iter().any(|&[centre_x, centre_y, wide, tall, is_diamond]| {
            let (dx, dy) = (x.abs_diff(centre_x), y.abs_diff(centre_y));
            if is_diamond == 1 { dx + dy <= wide } else { dx <= wide && dy <= tall / 3 }
        })
    })
}

/// Every cell of `board` as a square of `side` cells, so that most runs have twins.
pub fn magnified(board: &Board, side: usize) -> Board {
    board_of(board.width() * side, board.height() * side, |x, y| {
        board.is_piece(Position::new((x / side + 1) as u16, (y / side + 1) as u16))
    })
}

/// Each board of a size, by the bits of its cells.
pub fn numbered(width: usize, height: usize, bits: u32) -> Board {
    board_of(width, height, |x, y| bits >> (y * width + x) & 1 == 1)
}

pub fn all_pairs_among(ends: &[Position]) -> Vec<Pair> {
    ends.iter().flat_map(|&from| ends.iter().map(move |&to| Pair::new(from, to))).collect()
}
