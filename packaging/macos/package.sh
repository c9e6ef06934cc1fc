#!/usr/bin/env bash
# Usage: package.sh BUILD_FOLDER OUTPUT_FOLDER
# Runs on a Mac, and leaves a disk image with Trainwatch.app. Qt's macdeployqt and qmake must be on the PATH.
# The libraries other than Qt are taken to be Homebrew's.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$1
output=$2
brew=$(brew --prefix)
image=$(mktemp -d)
trap 'rm -rf "$image"' EXIT
app=$image/Trainwatch.app
contents=$app/Contents

# Each program and library in the bundle.
binaries() {
    find "$contents" -type f \( -path '*/Contents/MacOS/*' -o -name '*.dylib' -o -path '*.framework/Versions/A/Qt*' \)
}

add_libraries() {
    local offscreen=$contents/PlugIns/platforms/libqoffscreen.dylib # For screenshots over SSH.
    mkdir -p "$contents/PlugIns/platforms" "$contents/Resources/translations"
    install -m 755 "$(qmake -query QT_INSTALL_PLUGINS)/platforms/libqoffscreen.dylib" "$offscreen"
    cp "$(qmake -query QT_INSTALL_TRANSLATIONS)/qtbase_zh_CN.qm" "$contents/Resources/translations"
    printf '%s\n' '[Paths]' 'Plugins = PlugIns' 'Translations = Resources/translations' >"$contents/Resources/qt.conf"
    macdeployqt "$app" -libpath="$brew/lib" -executable="$contents/MacOS/trainwatch-cli" -executable="$offscreen"
    chmod -R u+w "$app"
}

add_licences() {
    local package library file
    mkdir "$contents/Resources/licences"
    cp "$root"/{LICENSE,README.md,README.zh-CN.md,CHANGELOG.md} "$contents/Resources"
    cp -R "$root/docs" "$contents/Resources"
    {
        printf '%s\n' "$brew/opt/rapidjson" "$brew/opt/libcsv" # These may be compiled into the programs.
        for library in "$contents"/Frameworks/*; do
            for file in "$brew"/opt/*/lib/"${library##*/}"; do [[ ! -e $file ]] || echo "${file%/lib/*}"; done
        done
    } | sort -u | while read -r package; do
        mkdir -p "$contents/Resources/licences/${package##*/}"
        # Homebrew's sbom.spdx.json names the licence and the source, also of a package that has no licence file.
        find "$package/" -maxdepth 1 \( -iname 'licen*' -o -iname 'copying*' -o -name sbom.spdx.json \) \
            -exec cp -RL {} "$contents/Resources/licences/${package##*/}" \;
    done
}

# Homebrew builds its libraries for the macOS that it runs on, which may be later than Trainwatch itself needs.
state_oldest_macos() {
    local file oldest
    oldest=$(binaries | while read -r file; do otool -l "$file"; done | awk '$1 == "minos" { print $2 }' |
        sort -t . -k 1,1n -k 2,2n | tail -n 1)
    plutil -replace LSMinimumSystemVersion -string "$oldest" "$contents/Info.plist"
}

# The signature names nobody. Without one, macOS calls a downloaded bundle damaged.
sign() {
    find "$contents" -name '*.dylib' -type f -exec codesign --force --sign - {} +
    codesign --force --sign - "$contents"/Frameworks/*.framework "$contents/MacOS/trainwatch-cli"
    codesign --force --sign - "$app"
    codesign --verify --deep --strict "$app"
}

try_bundle() {
    local loaded
    loaded=$(DYLD_PRINT_LIBRARIES=1 "$contents/MacOS/trainwatch-cli" --version 2>&1 &&
        DYLD_PRINT_LIBRARIES=1 "$contents/MacOS/trainwatch" --version 2>&1) || { echo "$loaded" >&2 && exit 1; }
    if grep -F -e "$brew/" -e "$(qmake -query QT_INSTALL_LIBS)/" <<<"$loaded" >&2; then
        echo "These libraries are loaded from outside the bundle." >&2
        exit 1
    fi
}

cp -R "$build/Trainwatch.app" "$app"
add_libraries
add_licences
state_oldest_macos
sign
try_bundle
ln -s /Applications "$image/Applications"
chmod 755 "$image"
version=$(plutil -extract CFBundleShortVersionString raw "$contents/Info.plist")
mkdir -p "$output"
hdiutil create -ov -volname Trainwatch -fs HFS+ -format UDZO -srcfolder "$image" \
    "$output/trainwatch-$version-macos-$(uname -m).dmg"
