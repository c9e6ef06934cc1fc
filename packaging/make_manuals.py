"""Writes a program's shell completions, and the commands and options in its manual page, from its table of options.

    make_manuals.py [--check] PROGRAM...

The table is what `PROGRAM --help-table` prints (app/common/option_table.cpp). The results are committed, because a
cross-compiled program cannot be run while it is built. With --check nothing is written, and a stale file is an error.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
NOTICE = "Generated from the program's table of options by ./dev manuals. Do not edit."
MANUAL_BEGIN = f'.\\" {NOTICE}\n'
MANUAL_END = '.\\" End of the generated part.\n'


class Command(NamedTuple):
    name: str
    operand: str
    summary: str


class Option(NamedTuple):
    name: str
    value: str
    summary: str
    excludes: str
    commands: str  # Separated by spaces, like the choices. Empty for all commands.
    choices: str
    repeats: str

    def takes_file(self) -> bool:
        return self.value.startswith("FILE")


class Table(NamedTuple):
    program: str
    commands: list[Command]
    options: list[Option]

    def options_of(self, command: Command) -> list[Option]:
        return [option for option in self.options if command.name in option.commands.split()]

    def general_options(self) -> list[Option]:
        return [option for option in self.options if not option.commands]


def read_table(program: Path) -> Table:
    output = subprocess.check_output([program, "--help-table", "--lang", "en"], text=True)
    rows = [line.split("\t") for line in output.splitlines()]
    return Table(
        program.stem,
        [Command(*row[1:]) for row in rows if row[0] == "command"],
        [Option(*row[1:]) for row in rows if row[0] == "option"],
    )


def roff(text: str) -> str:
    return text.replace("\\", "\\e").replace("-", "\\-")


def manual_term(name: str, value: str) -> str:
    return f"\\fB{roff(name)}\\fR" + (f" \\fI{roff(value)}\\fR" if value else "")


def manual_entry(term: str, summary: str, *sentences: str) -> list[str]:
    return [".TP", term, roff(f"{summary[0].upper()}{summary[1:]}."), *(roff(text) for text in sentences if text)]


def manual_sections(table: Table) -> str:
    lines = [".SH COMMANDS"] if table.commands else []
    for command in table.commands:
        term = manual_term(command.name, command.operand)
        for option in table.options_of(command):
            term += f" [{manual_term('--' + option.name, option.value)}]" + ("..." if option.repeats else "")
        lines += manual_entry(term, command.summary)
    lines.append(".SH OPTIONS")
    for option in table.options:
        is_listed = option.choices and "|" not in option.value
        lines += manual_entry(
            manual_term("--" + option.name, option.value),
            option.summary,
            f"Values: {', '.join(option.choices.split())}." if is_listed else "",
            f"For: {', '.join(option.commands.split())}." if option.commands else "",
        )
    return "\n".join(lines) + "\n"


def manual(table: Table, page: str) -> str:
    """The page with its generated part replaced. The rest of it is written by hand."""
    before, rest = page.split(MANUAL_BEGIN)
    return before + MANUAL_BEGIN + manual_sections(table) + MANUAL_END + rest.split(MANUAL_END)[1]


def flags(options: list[Option]) -> str:
    return " ".join(f"--{option.name}" for option in options)


def bash(table: Table) -> str:
    function = "_" + table.program.replace("-", "_")
    lines = [
        "# shellcheck shell=bash",
        f"# {NOTICE}",
        "# An empty answer falls back on file names.",
        f"{function}() {{",
    ]
    lines.append("    local current=$2 previous=$3 words=''")
    if table.commands:
        lines += ["    local word command=''", "    local -A options=("]
        lines += [f"        [{command.name}]='{flags(table.options_of(command))}'" for command in table.commands]
        lines += [
            "    )",
            '    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do',
            '        [[ -n $command || " ${!options[*]} " != *" $word "* ]] || command=$word',
            "    done",
        ]
    lines.append("    case $previous in")
    for option in table.options:
        if option.value:
            action = "return" if option.takes_file() else f"words='{option.choices}'"
            lines.append(f"    --{option.name}) {action} ;;")
    own = "${command:+${options[$command]}} " if table.commands else ""
    lines += ["    *)", "        if [[ $current == -* ]]; then"]
    lines.append(f'            words="{own}{flags(table.general_options())}"')
    if table.commands:
        lines += ["        elif [[ -z $command ]]; then", "            words=${!options[*]}"]
    tests = " && ".join(f"$command != {command.name}" for command in table.commands if not command.operand)
    lines += [
        f"        elif [[ {tests} ]]; then" if tests else "        else",
        "            return",
        "        fi",
        "        ;;",
        "    esac",
        "    compopt +o default 2>/dev/null",
        '    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")',
        "}",
        f"complete -o default -F {function} {table.program}",
    ]
    return "\n".join(lines) + "\n"


def zsh_option(option: Option, table: Table) -> str:
    excluded = [other.name for other in table.options if option.name == other.excludes or option.excludes == other.name]
    spec = f"({' '.join('--' + name for name in excluded)})" if excluded else ""
    spec = "(- *)" if option.name in ("help", "version") else spec
    summary = re.sub(r"([\[\]:])", r"\\\1", option.summary)
    spec += f"{'*' if option.repeats else ''}--{option.name}[{summary}]"
    if option.value:
        action = "_files" if option.takes_file() else "_hosts" if option.value == "HOST" else ""
        if option.choices:
            is_list = option.value.endswith(",...")
            action = f"_values -s , value {option.choices}" if is_list else f"({option.choices})"
        spec += f":{option.value}:{action}"
    return "'" + spec.replace("'", "'\\''") + "'"


def zsh(table: Table) -> str:
    lines = [f"#compdef {table.program}", f"# {NOTICE}"]
    first = "'*:run or folder:_files'"
    if table.commands:
        lines.append(f"local -a commands=({' '.join(command.name for command in table.commands)}) own")
        lines.append("case ${${words[2,CURRENT-1]:*commands}[1]} in")
        operands = {"": [], "FOLDER": ["'2:folder:_files -/'"], "RUN": ["'2:run:_files'"], "RUN...": ["'*:run:_files'"]}
        operands["PID"] = ["'2:pid:_pids'"]
        for command in table.commands:
            specs = operands[command.operand] + [zsh_option(option, table) for option in table.options_of(command)]
            lines += [f"{command.name}) own=(", *(f"    {spec}" for spec in specs), ") ;;"]
        lines.append("esac")
        first = '"1:command:($commands)" $own'
    specs = [first, *(zsh_option(option, table) for option in table.general_options())]
    lines.append("_arguments " + " \\\n    ".join(specs))
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("programs", nargs="+", type=Path)
    arguments = parser.parse_args()
    status = 0
    for table in map(read_table, arguments.programs):
        page = HERE / "man" / f"{table.program}.1"
        for path, text in {
            page: manual(table, page.read_text()),
            HERE / "completion" / f"{table.program}.bash": bash(table),
            HERE / "completion" / f"{table.program}.zsh": zsh(table),
        }.items():
            if not arguments.check:
                path.write_text(text)
            elif path.read_text() != text:
                print(f"{path} differs from the options of {table.program}. Run ./dev manuals.", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
