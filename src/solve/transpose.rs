//! Turning rows of bits into columns.

/// Swaps the rows and columns of 64×64 bits. A square is transposed by swapping its top right
/// quarter with its bottom left, and then doing the same within all four quarters at once.
#[inline(always)]
pub(super) fn transpose(rows: &mut [u64; 64]) {
    let mut left_columns = u64::from(u32::MAX);
    for side in [32, 16, 8, 4, 2, 1] {
        for square in rows.chunks_exact_mut(2 * side) {
            let (top, bottom) = square.split_at_mut(side);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                // Flipping both where they differ swaps them.
                let differing = (*top >> side ^ *bottom) & left_columns;
                (*top, *bottom) = (*top ^ differing << side, *bottom ^ differing);
            }
        }
        left_columns ^= left_columns << (side / 2);
    }
}
