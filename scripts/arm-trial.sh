#!/usr/bin/env bash
# Builds minlink for 64-bit Arm Linux, and runs its tests under emulation. Emulated times mean nothing.
#
# usage: scripts/arm-trial.sh [ARGUMENT...]     runs `cargo test ARGUMENT...`
#        scripts/arm-trial.sh --wrapper FILE    writes FILE, a command that runs the Arm binary
#
# It needs `rustup target add aarch64-unknown-linux-gnu`, and Debian's gcc-aarch64-linux-gnu,
# libc6-dev-arm64-cross and qemu-user. Tests that start minlink themselves also need the kernel to
# hand Arm programs to QEMU, which Debian's qemu-user-binfmt sets up. Those of `--lib solve::` do not.
set -euo pipefail

target=aarch64-unknown-linux-gnu
manifest=$(realpath "$(dirname "$0")/../Cargo.toml")
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
# Where QEMU finds Arm's C library.
export QEMU_LD_PREFIX=${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}

fail() {
    echo "error: $1" >&2
    exit 2
}

for tool in cargo aarch64-linux-gnu-gcc qemu-aarch64; do
    command -v "$tool" >/dev/null || fail "$tool is not installed; the top of $0 lists what is needed"
done

if [[ ${1:-} != --wrapper ]]; then
    exec cargo test --locked --manifest-path "$manifest" --target "$target" "$@"
fi

(($# == 2)) || fail "--wrapper takes one file name"
binary=$(cargo build --locked --manifest-path "$manifest" --target "$target" --bin minlink \
    --message-format json-render-diagnostics | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
printf '#!/usr/bin/env bash\nexec qemu-aarch64 -L %q %q "$@"\n' "$QEMU_LD_PREFIX" "$binary" >"$2"
chmod +x "$2"
