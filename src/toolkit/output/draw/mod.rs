//! A board and a path, as text or SVG.

mod scene;
pub(crate) mod svg;
pub(crate) mod text;

pub(crate) use scene::Scene;
