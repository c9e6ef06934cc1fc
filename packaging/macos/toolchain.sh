#!/usr/bin/env bash
# Usage: toolchain.sh FOLDER
# Leaves there a compiler, Qt and the other libraries for macOS on arm64. Only the steps that have changed run again.
# They serve to check that Trainwatch compiles and links. A release is built on a Mac, with Apple's C++ library.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
toolchain=$1
optimisation=-O0
# shellcheck source=packaging/cross/steps.sh
source "$here/../cross/steps.sh"
# shellcheck source=packaging/cross/libraries.sh
source "$here/../cross/libraries.sh"

# download REQUIREMENT [OPTIONS]: leaves that wheel alone in $toolchain/wheels.
download() {
    rm -rf "$toolchain/wheels"
    [[ -x $toolchain/pip/bin/pip ]] || python3 -m venv "$toolchain/pip"
    "$toolchain/pip/bin/pip" download --quiet --no-deps --only-binary=:all: --dest "$toolchain/wheels" "$@"
}

# Zig is Clang together with macOS' C headers and a linker for Mach-O.
compiler() {
    download ziglang==0.15.2
    rm -rf "$toolchain/ziglang"
    unzip -q "$toolchain"/wheels/*.whl 'ziglang/*' -d "$toolchain"
    rm -r "$toolchain/wheels"
}

compiler_commands() {
    local tool options
    mkdir -p "$toolchain/bin"
    for tool in cc c++ ar ranlib; do
        options=
        [[ $tool != c* ]] || options="-target aarch64-macos.13.3 -g0 -fno-sanitize=undefined"
        printf '#!/bin/sh\nZIG_GLOBAL_CACHE_DIR=%q ZIG_LOCAL_CACHE_DIR=%q exec %q %s "$@"\n' \
            "$toolchain/zig-cache" "$toolchain/zig-cache" "$toolchain/ziglang/zig" "$tool $options" >"$toolchain/bin/$tool"
        chmod +x "$toolchain/bin/$tool"
    done
}

qt_headers() {
    rm -rf "$toolchain/host" "$toolchain/qt/include"
    micromamba create --yes --quiet --no-rc --prefix "$toolchain/host" --file "$here/environment.yml"
    mkdir -p "$toolchain/qt/include"
    cp -r "$toolchain"/host/include/qt6/Qt{Core,Network,Gui,Widgets,Svg,Charts,Test} "$toolchain/qt/include"
    # These settings describe Linux on x86.
    sed -i -E '/QT_COMPILER_SUPPORTS_|QT_REDUCE_RELOCATIONS/d; s/(QT_FEATURE_(reduce_relocations|zstd)) 1/\1 -1/' \
        "$toolchain/qt/include/QtCore/qconfig.h"
    sed -i -E 's/(QT_FEATURE_(xcb|egl|vulkan|wayland)\w*) 1/\1 -1/' "$toolchain/qt/include/QtGui/qtgui-config.h"
}

# The wheels of PySide6 hold Qt's official frameworks, without their headers and their links.
qt_frameworks() {
    local wheel module folder=$toolchain/qt/lib
    rm -rf "$folder"
    mkdir -p "$folder"
    for wheel in Essentials Addons; do
        download PySide6-$wheel==6.8.2 --platform macosx_12_0_universal2
        for module in $([[ $wheel == Addons ]] && echo Charts || echo Core Network Gui Widgets Svg Test); do
            unzip -q -j "$toolchain"/wheels/*.whl "*/Qt$module.framework/Versions/A/Qt$module" \
                -d "$folder/Qt$module.framework"
        done
    done
    rm -r "$toolchain/wheels"
}

mkdir -p "$toolchain/qt"
cmp -s "$here/zig.cmake" "$toolchain/toolchain.cmake" || cp "$here/zig.cmake" "$toolchain/toolchain.cmake"
cp -p "$here"/Qt6Config{,Version}.cmake "$toolchain/qt"
step compiler
step compiler_commands
step qt_headers "$here/environment.yml"
step qt_frameworks
build_libraries
