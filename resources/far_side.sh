# shellcheck shell=sh
# The functions that Trainwatch defines in the shell of a remote host. This text is sent at each connection, followed by
# a call of `serve`. Nothing may be written to disk there, so here-documents, which some shells store, are not used.
# Paths are absolute. Exit statuses: 2 missing, 3 denied, 4 not a regular file.
exec 2>/dev/null
unset IFS QUOTING_STYLE GREP_OPTIONS POSIXLY_CORRECT
set +efu
cd /
LC_ALL=C
# Outside a login shell, the PATH often lacks the scheduler's folder.
PATH=$PATH:/usr/local/bin:/usr/bin:/bin:/opt/slurm/bin:/usr/local/slurm/bin:/cm/shared/apps/slurm/current/bin
[ -d /usr/lib/wsl/lib ] && PATH=$PATH:/usr/lib/wsl/lib # Where WSL has nvidia-smi.
export LC_ALL PATH
# A request is one line, so it writes a newline in an argument as "$newline".
# shellcheck disable=SC2034
newline='
'

case $(stat -c %.9Y /) in
*.*) format='%f %s %d %i %.9Y %.9Z %n//' ;;
*) format='%f %s %d %i %Y %Z %n//' ;;
esac
if dd if=/dev/null iflag=skip_bytes,count_bytes; then
    read_span() { dd if="$1" bs=256k skip="$2" count="$3" iflag=skip_bytes,count_bytes; }
else
    read_span() { tail -c "+$(($2 + 1))" "$1" | head -c "$3"; }
fi

# Prints the time with the system's name, the required utilities that are missing, and facts about the host, each on a
# line.
greet() {
    printf '%s %s\n' "$(date +%s)" "$(uname -s)"
    for tool in awk base64 cat grep head id readlink sleep stat tail tr xargs; do
        command -v "$tool" >/dev/null || printf '%s ' "$tool"
    done
    [ -r /proc/self/stat ] || printf /proc
    printf '\n%s' "$(uname -n)" "$(id -u)" "$(id -un)" "$(awk '$1 == "btime" { print $2 }' /proc/stat)" \
        "$(getconf CLK_TCK)" "$(getconf PAGESIZE)" "$HOME"
}

# PATH. Returns 3 if the nearest existing ancestor cannot be entered, else 2.
why_absent() {
    above=$1
    while [ -n "$above" ] && [ ! -e "$above" ]; do above=${above%/*}; done
    if [ -d "$above" ] && [ ! -x "$above" ]; then return 3; fi
    return 2
}

is_readable() {
    [ -e "$1" ] || why_absent "$1" || return
    [ -f "$1" ] || return 4
    [ -r "$1" ] || return 3
}

# PATH OFFSET LENGTH
bytes() { is_readable "$1" && read_span "$@"; }

# PATH OFFSET LENGTH. Fails on a host without md5sum.
checksum() { is_readable "$1" && read_span "$@" | md5sum; }

# PATH OFFSET LENGTH BLOCK. Prints the count of newlines up to each multiple of BLOCK, and up to the end.
# The added x ensures that awk's last record has no newline. tr removes NUL bytes, which some awks cannot read.
lines() {
    is_readable "$1" || return
    {
        read_span "$1" "$2" "$3"
        printf x
    } | tr -c '\n' x | awk -v edge=$(($4 - $2 % $4)) -v size="$3" -v block="$4" '
        { for (at += length($0) + 1; at > edge && edge < size; edge += block) print NR - 1 }
        END { for (; edge < size; edge += block) print NR - 1; print NR - 1 }'
}

# PATH OFFSET LENGTH REGEX. Prints the number of lines that match.
matches() { is_readable "$1" && read_span "$1" "$2" "$3" | grep -a -c -i -E -e "$4"; }

# PATH OFFSET LENGTH -e TEXT... Prints NUMBER:LINE for the lines that hold one of the texts, and for the tracebacks and
# progress bars next to them. Of a bar that is drawn many times in one line, the first and last drawings are kept.
# One more line is added after the stretch, so that its number tells how many lines the stretch has.
log_lines() {
    is_readable "$1" || return
    file=$1 offset=$2 length=$3
    shift 3
    {
        read_span "$file" "$offset" "$length"
        printf '\nFile "end\n'
    } | tr -d '\000' | grep -a -n -F -B 1 -A 3 -e 'File "' "$@" | awk '
        !match($0, /^[0-9]+/) { next }
        {
            number = substr($0, 1, RLENGTH) + 0
            text = substr($0, RLENGTH + 2)
            if (index(text, "File \"")) frame = number
            if (substr($0, RLENGTH + 1, 1) == "-" && !(frame && number <= frame + 3) && !index(text, "%|")) next
            count = split(text, part, "\r")
            printf "%d:%s", number, part[1]
            for (at = 2; at <= count; at++) {
                if (at <= 5 || at > count - 4 || part[at] !~ /\] *$/ || part[at + 1] !~ /\] *$/ ||
                    index(part[at - 1] part[at] part[at + 1], " 0/"))
                    printf "\r%s", part[at]
            }
            print ""
        }'
}

# Each argument is a query: L and a folder to list, or S and a path to stat. Prints `!STATUS QUERY` for each query that
# fails, then a record for each file. Records end in two slashes, which no path contains.
stat_all() {
    for query; do
        path=${query#?}
        if [ ! -e "$path" ]; then
            why_absent "$path"
            printf '!%s %s//\n' $? "$query"
        elif [ "$query" = "S$path" ]; then
            [ -f "$path" ] && true <"$path" # NFS caches sizes for up to a minute; opening the file asks the server.
        elif [ ! -d "$path" ]; then
            printf '!2 %s//\n' "$query"
        elif [ ! -r "$path" ] || [ ! -x "$path" ]; then
            printf '!3 %s//\n' "$query"
        fi
    done
    for query in "$@" S/; do # The root comes last, as proof that stat ran to the end.
        path=${query#?}
        case $query in
        L*) printf '%s\0' "${path%/}"/* "${path%/}"/.[!.]* "${path%/}"/..?* ;;
        *) printf '%s\0' "$path" ;;
        esac
    done | xargs -0 stat -L -c "$format"
}

# A line for each living process but kernel threads: pid, parent, is-a-fork, start time, and two fields that
# change when the process executes another program.
processes() {
    printf '%s\n' /proc/[0-9]* | awk '{
        stat = ""
        file = $0 "/stat"
        while ((getline line <file) > 0) stat = stat line
        close(file)
        name = stat
        sub(/.*\) /, "", stat)
        name = substr(name, 1, length(name) - length(stat))
        if (split(stat, field, " ") < 22 || int(field[7] / 2097152) % 2 || (field[1] ~ /[ZX]/ && field[18] <= 1)) next
        print substr($0, 7), field[2], int(field[7] / 64) % 2, field[20], field[46], name
    }'
}

# Counts the processes that keep a WSL distribution running: those that a wsl.exe has started, and their orphans. Their
# parent is a helper of WSL's, named Relay or SessionLeader. In older releases it is an `init` under another `init`.
# The shells of all Trainwatch programs have TRAINWATCH_IN_WSL set, and do not count.
wsl_sessions() {
    processes | awk '
        { parent[$1] = $2; name[$1] = $0; sub(/^[^(]*\(/, "", name[$1]); sub(/\) *$/, "", name[$1]) }
        END {
            for (pid in parent) {
                above = parent[pid]
                isOld = name[above] == "init" && name[parent[above]] == "init"
                if ((isOld || name[above] ~ /^(Relay|SessionLeader)/) && name[pid] !~ /^(init$|Relay|SessionLeader)/)
                    print pid
            }
        }' | while read -r pid; do
        # The test after grep leaves out a process that has ended meanwhile.
        ! grep -q TRAINWATCH_IN_WSL= "/proc/$pid/environ" && grep -q . "/proc/$pid/cmdline" && echo
    done | grep -c ''
}

# PID. Prints the owner's id on a line, then the command line.
command_of() {
    while read -r key value _; do
        [ "$key" = Uid: ] && echo "$value" && break
    done <"/proc/$1/status"
    cat "/proc/$1/cmdline"
}

# ROWS SEPARATOR. The same for each row that `processes` has printed, each after the separator.
commands_of() {
    printf '%s\n' "$1" | while read -r pid _; do
        printf %s "$2"
        command_of "$pid"
    done
}

# /proc/PID/fd/... Prints once each file that is open for writing there. Its link has the permission to write.
written_files() {
    # shellcheck disable=SC2012 # Only ls shows a link's own permissions without a process for each.
    ls -ln "$@" 2>/dev/null | awk -v folder="$1" '/^\/proc\/[0-9]+\/fd\/:$/ { folder = substr($0, 1, length($0) - 1) }
    /^l.w/ && (at = index($0, " -> /")) {
        path = substr($0, at + 4)
        words = split(substr($0, 1, at), word)
        # BusyBox shows each letter that is not ASCII as a question mark.
        if (index(path, "?")) { ask = "readlink " folder int(word[words]); ask | getline path; close(ask) }
        if (!seen[path]++) print path
    }'
}

# PID START SIGNAL. Sends the signal only if the process still has that start time.
signal() {
    fields=$(cat "/proc/$1/stat") || return 2
    # shellcheck disable=SC2086 # The fields are to be split.
    set -- "$@" ${fields##*) }
    [ "${23}" = "$2" ] || return 2
    kill -s "$3" "$1" || if [ -d "/proc/$1" ]; then return 3; else return 2; fi
    [ "$3" = KILL ] || kill -s CONT "$1"
    return 0
}

# SECONDS PROGRAM ARGUMENTS. Prints the output, and then the status on a line of its own.
run() {
    command -v "$2" >/dev/null || return 2
    if command -v timeout >/dev/null && command -v setsid >/dev/null; then
        # The group that is killed is the command's own, in its new session.
        seconds=$1
        shift
        # shellcheck disable=SC2016 # For the inner shell.
        set -- setsid timeout "$seconds" sh -c 'trap "kill -s KILL 0" TERM; "$@" 2>&1 & wait $!' sh "$@"
    else
        shift
        set -- sh -c 'exec "$@" 2>&1' sh "$@"
    fi
    exec 3>&1
    ended=$({ {
        "$@" 3>&- 4>&-
        echo $? >&4
    } | {
        head -c 33554432
        cat >/dev/null
    } >&3; } 4>&1)
    exec 3>&-
    printf '\n%s' "$ended"
}

# OLD NEW. Prints NEW as a delta: `+LINE` for a new line, and `FIRST COUNT` for a range of lines copied from OLD.
changes() {
    printf '%s\n' ${1:+"$1"} /// "$2" | awk '
        function flush() { if (count) print first, count; count = 0 }
        !isNew { if ($0 == "///") isNew = 1; else { old[NR] = $0 ""; if (!($0 in at)) at[$0] = NR } next }
        count && (first + count) in old && old[first + count] == $0 "" { count++; next }
        { flush(); if ($0 in at) { first = at[$0]; count = 1 } else print "+" $0 }
        END { flush() }'
}

# Serving requests.
#
# A dispatcher reads the requests and never touches a file, so a dead mount cannot block it. It passes most requests to
# a worker, which answers them in order and keeps its variables between them. When the worker is silent for too long,
# Trainwatch has it replaced, and sends the slow request again to run detached, in a process of its own.
#
# All of them share standard output. The worker writes raw bytes. Everything else is a frame: one line that begins with
# the connection's random token, and is short enough to be written atomically.

end_reply() { echo "$token status $?"; }

# ID REQUEST. Runs the request in the background, and sends its output as frames of base64.
detach() {
    jobs >/dev/null # Makes the shell forget the jobs that have ended.
    (
        id=$1
        trap 'echo "$token done $id"' EXIT
        # The token must be on no command line: the worker prints those, and its reply would then hold a false frame.
        {
            echo "$token part $id"
            eval "$2" | base64 -w 800
        } | awk 'NR == 1 { start = $0; next } { print start, $0; fflush() }'
    ) </dev/null >&8 &
}

# Each input line is `worker REQUEST`, `ID REQUEST` for a detached request, or `replace`.
dispatch() {
    while read -r target request; do
        case $target in
        worker) printf '%s\n' "$request" ;;
        replace) kill -s USR1 $$ && return ;;
        *) detach "$target" "$request" ;;
        esac
    done
}

work() {
    while read -r request; do eval "$request" </dev/null; done
}

# PID. A process that is blocked in the kernel may outlive this, but writes nothing more.
kill_tree() {
    kill -s STOP "$1"
    for child in $(printf '%s\0' /proc/[0-9]*/status | xargs -0 grep -l "^PPid:.$1\$" | tr -cd '0-9\n'); do
        kill_tree "$child"
    done
    kill -s KILL "$1"
}

# TOKEN SECONDS. Serves until the input ends, with a heartbeat frame every SECONDS. In WSL, that frame and the greeting
# also give the count of sessions.
serve() {
    token=$1
    (
        trap exit TERM
        while sleep "$2" && kill -0 $$ && echo "$token heartbeat${TRAINWATCH_IN_WSL:+ $(wsl_sessions)}"; do :; done
    ) </dev/null &
    heartbeat=$!
    trap 'kill $heartbeat; wait $heartbeat' EXIT # A container may have no process that reaps orphans.
    trap 'is_stuck=1' USR1
    greet
    echo "$token greeting${TRAINWATCH_IN_WSL:+ $(wsl_sessions)}"
    exec 7<&0 8>&1
    while :; do
        is_stuck=
        echo "$token ready"
        dispatch <&7 | work &
        wait $!
        [ "$is_stuck" ] || exit
        kill_tree $!
        end_reply # Ends whatever the worker had written so far.
        awk '{ print $1, $2, $3, $4, $5 }' /proc/self/mountinfo
    done
}
