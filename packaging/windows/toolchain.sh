#!/usr/bin/env bash
# Usage: toolchain.sh FOLDER
# Leaves there the compiler, Qt and the other libraries for Windows. Only the steps that have changed run again.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
toolchain=$1
requirements=$here/../../tests/windows/requirements.txt
# shellcheck source=packaging/cross/steps.sh
source "$here/../cross/steps.sh"
# shellcheck source=packaging/cross/libraries.sh
source "$here/../cross/libraries.sh"

compiler() {
    rm -rf "$toolchain/compiler"
    micromamba create --yes --quiet --no-rc --prefix "$toolchain/compiler" --file "$here/environment.yml"
}

# GCC's two libraries are shipped, and parts of MinGW are linked into every program.
compiler_licences() {
    mkdir -p "$toolchain/licences"
    cp /usr/share/doc/libgcc-s1/copyright "$toolchain/licences/gcc.txt"
    (cd "$(mktemp -d)" && apt-get download -qq mingw-w64-common && dpkg-deb --extract ./*.deb . &&
        cp usr/share/doc/mingw-w64-common/copyright "$toolchain/licences/mingw-w64.txt" && rm -r "$PWD")
}

# Qt's own copy of this library would miss Debian's security patches.
jpeg() {
    unpack libjpeg-turbo trixie
    cmake -B ../build -G Ninja --toolchain "$toolchain/toolchain.cmake" -DCMAKE_INSTALL_PREFIX="$toolchain/libraries" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=OFF
    cmake --build ../build --parallel "$(nproc)" --target install
}

qt_base() {
    unpack qt6-base trixie
    mkdir ../build
    cd ../build
    # Debian's source lacks the headers for drawing tablets. The rest is left out because Trainwatch does not use it.
    ../tree/configure -release -unity-build -prefix "$toolchain/qt" -qt-host-path "$toolchain/compiler" \
        -xplatform win32-g++ -no-opengl -no-dbus -schannel -no-openssl -no-pkg-config \
        -qt-zlib -qt-pcre -qt-libpng -system-libjpeg -qt-harfbuzz \
        -no-feature-{tabletevent,sql,printsupport,concurrent,xml,vulkan,pdf,textodfwriter,textmarkdownwriter} \
        -no-feature-{textmarkdownreader,mdiarea,wizard,lcdnumber,dial,fontdialog,columnview,undoview,tuiotouch} \
        -nomake examples -nomake tests -- -DCMAKE_TOOLCHAIN_FILE="$toolchain/toolchain.cmake" -DQT_GENERATE_SBOM=OFF \
        -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG"
    cmake --build . --parallel "$(nproc)" --target install
}

qt_modules() {
    local module
    for module in qt6-svg qt6-charts; do
        unpack $module trixie
        mkdir ../build
        cd ../build
        "$toolchain/qt/bin/qt-configure-module" ../tree -- -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF
        cmake --build . --parallel "$(nproc)" --target install
    done
}

# A real Windows Python with PyTorch, for the tests.
windows_python() {
    rm -rf "$toolchain/python"
    micromamba create --yes --quiet --no-rc --prefix "$toolchain/python" --platform win-64 --channel conda-forge python=3.11
    python3 -m venv --clear "$toolchain/pip"
    "$toolchain/pip/bin/pip" install --quiet --no-compile --no-deps --platform win_amd64 --python-version 3.11 \
        --only-binary=:all: --target "$toolchain/python/Lib/site-packages" --upgrade --requirement "$requirements"
}

mkdir -p "$toolchain"
cmp -s "$here/mingw.cmake" "$toolchain/toolchain.cmake" || cp "$here/mingw.cmake" "$toolchain/toolchain.cmake"
step compiler "$here/environment.yml"
step compiler_licences
step jpeg
step qt_base
step qt_modules
build_libraries
step rapidcheck
step windows_python "$requirements"
