#compdef trainwatch-cli
# Generated from the program's table of options by ./dev manuals. Do not edit.
local -a commands=(tasks attach runs status scalars history media log stacks stop wait watch rules report compare storage) own
case ${${words[2,CURRENT-1]:*commands}[1]} in
tasks) own=(
    '(--explain)--mine[only your own jobs]'
    '(--explain)--other[your other Python jobs, which show no training]'
    '(--mine --other)--explain[say why that process is or is not a task]:PID:'
) ;;
attach) own=(
    '2:pid:_pids'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--folder[the folder that the job writes]:FOLDER:'
) ;;
runs) own=(
    '2:folder:_files -/'
) ;;
status) own=(
    '2:run:_files'
    '--watch[again on each change]'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
scalars) own=(
    '2:run:_files'
    '*--tag[only this tag; may be repeated]:TAG:'
    '(--json)--csv[print CSV]'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
history) own=(
    '2:run:_files'
    '(--json)--csv[print CSV]'
    '--tail[only the last N lines]:N:'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
media) own=(
    '2:run:_files'
    '*--tag[only this tag; may be repeated]:TAG:'
    '--save[write them as files into that folder]:FOLDER:'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
log) own=(
    '2:run:_files'
    '--tail[only the last N lines]:N:'
    '--follow[go on printing as the log grows]'
    '--grep[only the lines that match, with their numbers]:REGEX:'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
stacks) own=(
    '2:run:_files'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
stop) own=(
    '2:run:_files'
    '--yes[do not ask first]'
    '--force[kill the processes at once]'
    '--after-checkpoint[first wait for the next checkpoint]'
    '--grace[the seconds between asking the processes to end and killing them]:S:'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
wait) own=(
    '2:run:_files'
    '--timeout[give up after S seconds]:S:'
    '*--stop-on[stop the run on such a finding, as zero_loss,non_finite]:KIND,...:_values -s , value non_finite zero_loss divergence overfitting no_signal stalled'
    '--grace[the seconds between asking the processes to end and killing them]:S:'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
watch) own=(
    '*--stop-on[stop the run on such a finding, as zero_loss,non_finite]:KIND,...:_values -s , value non_finite zero_loss divergence overfitting no_signal stalled'
    '--grace[the seconds between asking the processes to end and killing them]:S:'
    '--under[only the runs under that folder]:FOLDER:'
    '--background[start it with no terminal, and return]'
    '--at-login[have the system start it]:on|off:(on off)'
    '--status[say what is watching, and which jobs are guarded]'
    '--end[end the watcher]'
    '--clear-guards[turn the stored guards off]'
) ;;
rules) own=(
    '--add[add one, as "eval_loss below 0.5" or "4 gpus free"]:RULE:'
    '--run[keep the new rule to that run]:RUN:'
    '--remove[remove the rule with that number]:N:'
) ;;
report) own=(
    '2:run:_files'
    '(--json)--html[write a web page with the charts into that file]:FILE:_files'
    '--log[the run'\''s console log, if it is kept elsewhere]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
compare) own=(
    '*:run:_files'
    '(--json)--csv[print CSV]'
    '(--json)--html[write a web page with the charts into that file]:FILE:_files'
    '--stall-after[call a live run stalled after S seconds without a step]:S:'
) ;;
storage) own=(
    '--limit[let the history take at most that many MiB]:MIB:'
    '--clear[delete the history; names and notes stay]'
) ;;
esac
_arguments "1:command:($commands)" $own \
    '(--csv --html)--json[print JSON]' \
    '(--ray)--host[look there, not on this machine]:HOST:_hosts' \
    '(--host)--ray[ask this Ray dashboard, with the token in RAY_AUTH_TOKEN]:URL:' \
    '--lang[the language, for this start]:en|zh:(en zh)' \
    '--verbose[print diagnostic messages to standard error]' \
    '(- *)--help[print this help]' \
    '(- *)--version[print the version and the licences]'
