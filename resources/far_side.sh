# shellcheck shell=sh
# What Trainwatch defines in the shell of a remote host. It is sent at each connection, and writes no file:
# hence no here-document. Paths are absolute. Statuses: 2 missing, 3 denied, 4 no regular file.
exec 2>/dev/null
unset IFS QUOTING_STYLE GREP_OPTIONS POSIXLY_CORRECT
set +efu
cd /
LC_ALL=C
# A shell that is no login shell often lacks the scheduler's folder.
PATH=$PATH:/usr/local/bin:/usr/bin:/bin:/opt/slurm/bin:/usr/local/slurm/bin:/cm/shared/apps/slurm/current/bin
export LC_ALL PATH

case $(stat -c %.9Y /) in
*.*) format='%f %s %d %i %.9Y %.9Z %n//' ;;
*) format='%f %s %d %i %Y %Z %n//' ;;
esac
if dd if=/dev/null iflag=skip_bytes,count_bytes; then
    cut_out() { dd if="$1" bs=256k skip="$2" count="$3" iflag=skip_bytes,count_bytes; }
else
    cut_out() { tail -c "+$(($2 + 1))" "$1" | head -c "$3"; }
fi

greet() {
    for tool in awk cat grep head id readlink stat tail tr xargs; do
        command -v "$tool" >/dev/null || printf '%s ' "$tool"
    done
    [ -r /proc/self/stat ] || printf /proc
    printf '\n%s' "$(uname -n)" "$(id -u)" "$(id -un)" "$(awk '$1 == "btime" { print $2 }' /proc/stat)" \
        "$(getconf CLK_TCK)" "$(getconf PAGESIZE)" "$HOME"
}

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
bytes() { is_readable "$1" && cut_out "$@"; }

# PATH OFFSET LENGTH BLOCK. The added x makes the last record one with no newline; tr spares awk the NUL bytes.
lines() {
    is_readable "$1" || return
    {
        cut_out "$1" "$2" "$3"
        printf x
    } | tr -c '\n' x | awk -v edge=$(($4 - $2 % $4)) -v size="$3" -v block="$4" '
        { for (at += length($0) + 1; at > edge && edge < size; edge += block) print NR - 1 }
        END { for (; edge < size; edge += block) print NR - 1; print NR - 1 }'
}

# PATH OFFSET LENGTH REGEX. Prints the number of lines that match.
matches() { is_readable "$1" && cut_out "$1" "$2" "$3" | grep -a -c -i -E -e "$4"; }

# PATH OFFSET LENGTH -e TEXT... Prints NUMBER:LINE for the lines that hold one of the texts, and for the tracebacks and
# progress bars next to them. Of a bar that is drawn many times in one line, the first and last drawings are kept.
# One more line is added after the stretch, so that its number tells how many lines the stretch has.
log_lines() {
    is_readable "$1" || return
    file=$1 offset=$2 length=$3
    shift 3
    {
        cut_out "$file" "$offset" "$length"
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

# Each argument is a path behind L, to list it, or S. Records end in two slashes, which no path holds.
survey() {
    for wish; do
        place=${wish#?}
        if [ ! -e "$place" ]; then
            why_absent "$place"
            printf '!%s %s//\n' $? "$wish"
        elif [ "$wish" = "S$place" ]; then
            [ -f "$place" ] && true <"$place" # NFS caches sizes for up to a minute; opening the file asks the server.
        elif [ ! -d "$place" ]; then
            printf '!2 %s//\n' "$wish"
        elif [ ! -r "$place" ] || [ ! -x "$place" ]; then
            printf '!3 %s//\n' "$wish"
        fi
    done
    for wish in "$@" S/; do # The root comes last, as proof that stat ran to the end.
        place=${wish#?}
        case $wish in
        L*) printf '%s\0' "${place%/}"/* "${place%/}"/.[!.]* "${place%/}"/..?* ;;
        *) printf '%s\0' "$place" ;;
        esac
    done | xargs -0 stat -L -c "$format"
}

# A line for each living process but kernel threads: pid, parent, is-a-fork, start, and what changes with its program.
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

# PID. Prints the owner's id on a line, then the command line.
command_of() {
    while read -r key value _; do
        [ "$key" = Uid: ] && echo "$value" && break
    done <"/proc/$1/status"
    cat "/proc/$1/cmdline"
}

# PID START SIGNAL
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

# OLD NEW. Prints NEW as lines behind a plus, and as the first number and the count of lines that OLD has too.
changes() {
    printf '%s\n' ${1:+"$1"} /// "$2" | awk '
        function flush() { if (count) print first, count; count = 0 }
        !isNew { if ($0 == "///") isNew = 1; else { old[NR] = $0 ""; if (!($0 in at)) at[$0] = NR } next }
        count && (first + count) in old && old[first + count] == $0 "" { count++; next }
        { flush(); if ($0 in at) { first = at[$0]; count = 1 } else print "+" $0 }
        END { flush() }'
}
