# shellcheck shell=bash
# What the toolchains for Windows and macOS share. The caller sets $toolchain, the folder that keeps everything.
: "${toolchain:?}"

# step FUNCTION [FILES]: runs the function unless it has already run with the same text, and the same text in those files.
step() {
    local recipe stamp=$toolchain/done/$1 log=$toolchain/logs/$1.log
    recipe=$({ declare -f "$1" && cat /dev/null "${@:2}"; } | sha256sum)
    [[ -f $stamp && $(<"$stamp") == "$recipe" ]] && return
    mkdir -p "$toolchain/done" "$toolchain/logs"
    echo "Preparing $1. Its log is $log" >&2
    # A background job keeps "set -e" inside the function, which a condition would turn off.
    "$1" >"$log" 2>&1 &
    if ! wait $!; then
        tail -n 30 "$log" >&2
        exit 1
    fi
    echo "$recipe" >"$stamp"
}

# Runs apt-get on a private list of Debian's source archives. The system's own lists stay as they are.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$toolchain/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$toolchain/apt/lists" -o Dir::Cache="$toolchain/apt/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

# unpack PACKAGE RELEASE: enters a fresh folder with Debian's source of that package, with Debian's patches applied.
unpack() {
    if [[ -z $(find "$toolchain/apt/sources.list" -mmin -600 2>/dev/null) ]]; then
        mkdir -p "$toolchain/apt/lists/partial" "$toolchain/apt/cache"
        printf 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian %s main\n' \
            bookworm trixie >"$toolchain/apt/sources.list"
        apt_sources update || { rm "$toolchain/apt/sources.list" && return 1; }
    fi
    local folder=$toolchain/sources/$1
    rm -rf "$folder"
    mkdir -p "$folder" "$toolchain/licences"
    cd "$folder" || return
    apt_sources source --download-only --only-source "$1/$2"
    dpkg-source --no-check --extract ./*.dsc tree
    cd tree || return
    cp debian/copyright "$toolchain/licences/$1.txt"
}
