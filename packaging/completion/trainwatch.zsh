#compdef trainwatch
# Generated from the program's table of options by ./dev manuals. Do not edit.
_arguments '*:run or folder:_files' \
    '--demo[replay a recorded run]' \
    '--compare[compare the runs that are given]' \
    '--new-window[do not hand the runs to a window that is open]' \
    '--theme[the theme, for this start]:system|light|dark:(system light dark)' \
    '--screenshot[save a picture of the window and exit]:FILE.png:_files' \
    '--size[the window'\''s size, such as 1440x900]:WIDTHxHEIGHT:' \
    '--tab[the tab to show]:NAME:(jobs overview metrics arguments health system efficiency results texts media history charts checkpoints outputs)' \
    '--lang[the language, for this start]:en|zh:(en zh)' \
    '--verbose[print diagnostic messages to standard error]' \
    '(- *)--help[print this help]' \
    '(- *)--version[print the version and the licences]'
