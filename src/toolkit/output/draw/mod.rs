//! Drawings of a board and a path, as text or SVG.
//!
//! Read `scene.rs` first. It decides what is shown, so that both kinds of drawing agree.

mod scene;
pub(crate) mod svg;
pub(crate) mod text;

pub(crate) use scene::Scene;
