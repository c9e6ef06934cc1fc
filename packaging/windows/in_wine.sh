#!/usr/bin/env bash
# Usage: in_wine.sh COMMAND [ARGUMENTS]
# Runs a Linux command on a Windows machine of its own: a fresh Wine prefix, a screen, and a network that has only
# loopback. The command starts Windows programs with `wine`. Whatever it leaves running ends with it.
# SCREEN_SIZE sets the screen's size, and WINEPATH the folders in which Windows looks for programs and libraries.
set -euo pipefail
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/trainwatch/windows

if (($$ != 1)); then
    isolate=(unshare --net --pid --fork --kill-child --mount-proc)
    ((EUID == 0)) || isolate+=(--map-root-user)
    exec "${isolate[@]}" "$0" "$@"
fi

scratch=$(mktemp -d)
trap 'wineserver --kill --wait; rm -rf "$scratch"' EXIT
ip link set lo up
mkdir -p /tmp/.X11-unix
mount -t tmpfs none /tmp/.X11-unix
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS WAYLAND_DISPLAY
export DISPLAY=:0 LC_ALL=C.UTF-8 WINEDEBUG=${WINEDEBUG:--all} WINEPREFIX=$scratch/prefix
# Wine would offer to download .NET and a browser, and add entries to this machine's menus.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=${WINEDLLOVERRIDES:+;$WINEDLLOVERRIDES}"
mkfifo "$scratch/display"
Xvfb "$DISPLAY" -screen 0 "${SCREEN_SIZE:-1440x900}x24" -nolock -noreset -displayfd 3 3>"$scratch/display" 2>/dev/null &
read -r <"$scratch/display"

# Making a prefix takes much longer than copying one.
if [[ ! -d $toolchain/prefix ]]; then
    winecfg -v win10 >&2
    wineserver --wait
    cp -a "$WINEPREFIX" "$toolchain/prefix"
else
    cp -a --reflink=auto "$toolchain/prefix" "$WINEPREFIX"
fi
# Wine has no Segoe UI, and Qt would take the first font in the alphabet. This sets a LOGFONTW of the same size.
python3 - >>"$WINEPREFIX/user.reg" <<'END'
import struct
font = struct.pack("<5i8x64s", -12, 0, 0, 0, 400, "Noto Sans CJK SC".encode("utf-16-le"))
print(r"[Control Panel\\Desktop\\WindowMetrics]", f'"MessageFont"=hex:{font.hex(",")}', sep="\n")
END
wineserver --persistent
# Wine's services and desktop would otherwise start with a program, and keep its output open after it has ended.
# The desktop closes when no program uses it, so an idle prompt stays.
coproc wine cmd.exe 2>/dev/null
read -r <&"${COPROC[0]}"
wine wmic.exe os get name >/dev/null 2>&1
"$@"
