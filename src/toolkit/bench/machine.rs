//! Describing the machine that measures.

use super::store::manifest::Machine;
use crate::engine::pipeline::all_cores;
use crate::simd::InstructionSet;

pub(super) fn this_machine() -> Machine {
    Machine {
        cpu: processor(),
        cores: all_cores(),
        os: std::env::consts::OS.into(),
        architecture: std::env::consts::ARCH.into(),
        vector_level: InstructionSet::detect().name().into(),
    }
}

fn processor() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, name) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
    Some(name.trim().into())
}
