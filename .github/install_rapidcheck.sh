#!/usr/bin/env bash
# Usage: install_rapidcheck.sh PREFIX
# The tests need this library, which neither MSYS2 nor Homebrew has. The commit is the one in Debian 13.
set -euo pipefail
git clone https://github.com/emil-e/rapidcheck build/rapidcheck
git -C build/rapidcheck checkout a5724ea
cmake -S build/rapidcheck -B build/rapidcheck/build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$1" \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5
cmake --build build/rapidcheck/build --target install
