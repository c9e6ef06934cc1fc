# shellcheck shell=bash
# Generated from the program's table of options by ./dev manuals. Do not edit.
# An empty answer falls back on file names.
_trainwatch() {
    local current=$2 previous=$3 words=''
    case $previous in
    --theme) words='system light dark' ;;
    --screenshot) return ;;
    --size) words='' ;;
    --tab) words='jobs overview metrics arguments health system efficiency results texts media history charts checkpoints outputs' ;;
    --lang) words='en zh' ;;
    *)
        if [[ $current == -* ]]; then
            words="--demo --compare --new-window --theme --screenshot --size --tab --lang --verbose --help --version"
        else
            return
        fi
        ;;
    esac
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _trainwatch trainwatch
