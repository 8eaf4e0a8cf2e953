//! The walk back from a pair's `to`, over every corner that a shortest path may have.

use super::lines::{Heading, Lines, Place};
use crate::board::{Pair, Point};

/// One worker's buffers for the walk.
#[derive(Default)]
pub(super) struct WalkBack {
    pub lines: Lines,
    /// The corners that segments have left from. The first is the pair's `to`.
    corners: Vec<Corner>,
    /// The segments that may end at the level under way, and at the next.
    segments: Vec<Segment>,
    next_segments: Vec<Segment>,
}

#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    /// The index of the corner before it, on the shortest way from `to`.
    previous: u32,
}

/// A segment whose start is known and whose end is still open.
#[derive(Clone, Copy)]
struct Segment {
    heading: Heading,
    /// The first cell at which it may end.
    first_end: Place,
    /// The path's length up to the cell `along` is this plus `along * heading.sign`.
    base_length: i32,
    /// The index of the corner that it starts from.
    corner: u32,
}

impl Segment {
    /// Sorts segments by heading, then by line, and then from back to front.
    #[inline(always)]
    fn order(&self) -> u64 {
        let Heading { axis, sign } = self.heading;
        let heading = 2 * axis as u64 + u64::from(sign > 0);
        let progress = (self.first_end.along * sign + (1 << 20)) as u64;
        heading << 48 | (self.first_end.line as u64) << 24 | progress
    }
}

impl WalkBack {
    /// Adds a shortest path of `pair`, which needs `segments` segments, and at least two.
    ///
    /// `has_level` says whether a cell has a level. It is only asked about a cell on a straight
    /// line from a corner of the level above, on a path of the fewest segments.
    #[inline(always)]
    pub fn trace(
        &mut self,
        has_level: impl Fn(Point, u32) -> bool,
        pair: Pair,
        segments: u32,
        points: &mut Vec<Point>,
    ) {
        let from = Point::from(pair.from);
        self.start(pair.to.into());
        for level in (2..segments).rev() {
            self.sweep(
                |cell| has_level(cell, level),
                #[inline(always)]
                |walk, heading, corner, length| walk.turn(heading, corner, length),
            );
        }
        // A corner of level 1 is on a straight line to `from`.
        let mut best = None;
        let is_corner = |cell| has_level(cell, 1);
        self.sweep(is_corner, |_, _, corner, length| {
            let length = length + corner.point.steps_to(from) as i32;
            if best.is_none_or(|(least, _)| length < least) {
                best = Some((length, corner));
            }
        });
        let (_, mut corner) = best.expect("the search has found a path");
        points.push(from);
        for _ in 0..segments {
            points.push(corner.point);
            corner = self.corners[corner.previous as usize];
        }
    }

    /// Sends a segment in each heading from `to`.
    fn start(&mut self, to: Point) {
        self.corners.clear();
        self.corners.push(Corner { point: to, previous: 0 });
        self.next_segments.clear();
        for axis in 0..2 {
            let Place { line, along } = Place::of(to, axis);
            for sign in [-1, 1] {
                self.next_segments.push(Segment {
                    heading: Heading { axis, sign },
                    first_end: Place { line, along: along + sign },
                    base_length: -along * sign,
                    corner: 0,
                });
            }
        }
    }

    /// Takes the waiting segments to their ends. Each corner that they reach in a heading is given
    /// once to `arrive`, with that heading and with the least length up to there.
    #[inline(always)]
    fn sweep(
        &mut self,
        is_corner: impl Fn(Point) -> bool,
        mut arrive: impl FnMut(&mut Self, Heading, Corner, i32),
    ) {
        let mut segments = std::mem::take(&mut self.segments);
        segments.clear();
        std::mem::swap(&mut segments, &mut self.next_segments);
        segments.sort_unstable_by_key(Segment::order);
        let mut waiting = &segments[..];
        while let Some(&first) = waiting.split_off_first() {
            let Segment { heading, first_end: mut place, .. } = first;
            let stop = self.lines.first_blocked(heading, place, place.line);
            let mut shortest = first;
            while place.along != stop {
                // Segments on one run share a sweep, in which the shortest so far leads.
                while let Some(&other) = waiting.first()
                    && other.first_end == place
                    && other.heading == heading
                {
                    if other.base_length < shortest.base_length {
                        shortest = other;
                    }
                    waiting = &waiting[1..];
                }
                let point = place.point(heading.axis);
                if is_corner(point) {
                    let length = shortest.base_length + place.along * heading.sign;
                    arrive(self, heading, Corner { point, previous: shortest.corner }, length);
                }
                place.along += heading.sign;
            }
        }
        self.segments = segments;
    }

    /// Sends a segment to each side of `corner`, if it passes a piece on the side that it came from.
    #[inline(always)]
    fn turn(&mut self, arrival: Heading, corner: Corner, length: i32) {
        let axis = 1 - arrival.axis;
        let Place { line, along } = Place::of(corner.point, axis);
        let waiting = self.next_segments.len();
        for sign in [-1, 1] {
            let heading = Heading { axis, sign };
            let start = Place { line, along };
            let pressed = self.lines.first_blocked(heading, start, line - arrival.sign);
            // Only the pair's `to` can be a piece beside the corner itself.
            let first_end =
                Place { line, along: if pressed == along { along + sign } else { pressed } };
            if self.lines.is_free(axis, first_end) {
                let base_length = length - along * sign;
                let corner = self.corners.len() as u32;
                self.next_segments.push(Segment { heading, first_end, base_length, corner });
            }
        }
        if self.next_segments.len() > waiting {
            self.corners.push(corner);
        }
    }
}
