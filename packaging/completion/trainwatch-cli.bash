# shellcheck shell=bash
# Generated from the program's table of options by ./dev manuals. Do not edit.
# An empty answer falls back on file names.
_trainwatch_cli() {
    local current=$2 previous=$3 words=''
    local word command=''
    local -A options=(
        [tasks]='--mine --other --explain'
        [attach]='--log --folder'
        [runs]=''
        [status]='--watch --log --stall-after'
        [scalars]='--tag --csv --log --stall-after'
        [history]='--csv --tail --log --stall-after'
        [media]='--tag --save --log --stall-after'
        [log]='--tail --follow --grep --log --stall-after'
        [stacks]='--log --stall-after'
        [stop]='--yes --force --after-checkpoint --grace --log --stall-after'
        [wait]='--timeout --stop-on --grace --log --stall-after'
        [watch]='--stop-on --grace --under --background --at-login --status --end --clear-guards'
        [rules]='--add --run --remove'
        [report]='--html --log --stall-after'
        [compare]='--csv --html --stall-after'
        [storage]='--limit --clear'
    )
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -n $command || " ${!options[*]} " != *" $word "* ]] || command=$word
    done
    case $previous in
    --explain) words='' ;;
    --tag) words='' ;;
    --save) words='' ;;
    --html) return ;;
    --tail) words='' ;;
    --grep) words='' ;;
    --timeout) words='' ;;
    --stop-on) words='non_finite zero_loss divergence overfitting no_signal stalled' ;;
    --grace) words='' ;;
    --under) words='' ;;
    --at-login) words='on off' ;;
    --add) words='' ;;
    --run) words='' ;;
    --remove) words='' ;;
    --limit) words='' ;;
    --host) words='' ;;
    --ray) words='' ;;
    --log) return ;;
    --folder) words='' ;;
    --stall-after) words='' ;;
    --lang) words='en zh' ;;
    *)
        if [[ $current == -* ]]; then
            words="${command:+${options[$command]}} --json --host --ray --lang --verbose --help --version"
        elif [[ -z $command ]]; then
            words=${!options[*]}
        elif [[ $command != tasks && $command != watch && $command != rules && $command != storage ]]; then
            return
        fi
        ;;
    esac
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _trainwatch_cli trainwatch-cli
