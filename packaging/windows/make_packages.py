"""Makes the installer and the portable zip from a build for Windows."""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAMS = ["trainwatch.exe", "trainwatch-cli.exe"]
PLUGINS = [
    "iconengines/qsvgicon.dll",
    "imageformats/qgif.dll",
    "imageformats/qjpeg.dll",
    "imageformats/qsvg.dll",
    "platforms/qoffscreen.dll",
    "platforms/qwindows.dll",
    "tls/qschannelbackend.dll",
]


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, encoding="utf-8", stdout=subprocess.PIPE).stdout


def cached(build: Path, name: str) -> str:
    """The value of a variable in the build's CMake cache."""
    values = dict(re.findall(r"^(\w+):\w+=(.*)$", (build / "CMakeCache.txt").read_text(encoding="utf-8"), re.MULTILINE))
    return str(values[name])


def copy(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    return target


def gather_code(options: argparse.Namespace, folder: Path) -> None:
    """Copies the programs, the plugins, and the libraries that they need and that Windows does not have."""
    available = {path.name.lower(): path for place in options.libraries for path in place.glob("*.dll")}
    waiting = [copy(options.build / "bin" / name, folder / name) for name in PROGRAMS]
    waiting += [copy(options.plugins / name, folder / "plugins" / name) for name in PLUGINS]
    while waiting:
        path = waiting.pop()
        output(cached(options.build, "CMAKE_STRIP"), "--strip-unneeded", path)
        for name in re.findall(r"DLL Name: (\S+)", output(cached(options.build, "CMAKE_OBJDUMP"), "-p", path)):
            if library := available.pop(name.lower(), None):
                waiting.append(copy(library, folder / library.name))


def gather_texts(options: argparse.Namespace, folder: Path) -> None:
    copy(options.translations / "qtbase_zh_CN.qm", folder / "translations/qtbase_zh_CN.qm")
    # Without this file Qt would also look for plugins in the folder where it was built.
    (folder / "qt.conf").write_text("[Paths]\nPrefix = .\n", encoding="utf-8")
    for name in ["README.md", "README.zh-CN.md", "CHANGELOG.md", "LICENSE"]:
        copy(ROOT / name, folder / name)
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copytree(options.licences, folder / "licences")


def removal_script(folder: Path) -> str:
    """NSIS commands that delete exactly what was installed, and so nothing that the user has put beside it."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(folder).parts)
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--libraries", type=Path, nargs="+", required=True, help="the folders of Qt's and GCC's DLLs")
    parser.add_argument("--plugins", type=Path, required=True, help="Qt's folder of plugins")
    parser.add_argument("--translations", type=Path, required=True, help="Qt's folder of translations")
    parser.add_argument("--licences", type=Path, required=True, help="a folder with the libraries' licences")
    options = parser.parse_args()

    version = cached(options.build, "CMAKE_PROJECT_VERSION")
    staging = options.build.resolve() / "staging"
    shutil.rmtree(staging, ignore_errors=True)
    folder = staging / "Trainwatch"
    gather_code(options, folder)
    gather_texts(options, folder)

    options.output.mkdir(parents=True, exist_ok=True)
    stem = options.output.resolve() / f"trainwatch-{version}-windows-x86_64"
    shutil.make_archive(str(stem), "zip", staging, folder.name)
    (staging / "remove_files.nsh").write_text(removal_script(folder), encoding="utf-8")
    settings = {
        "VERSION": version,
        "FILES": folder / "*",
        "REMOVAL": staging / "remove_files.nsh",
        "ICON": options.build.resolve() / "packaging/trainwatch.ico",
        "KIB": sum(path.stat().st_size for path in folder.rglob("*")) // 1024,
        "INSTALLER": f"{stem}-setup.exe",
    }
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi"], check=True)


if __name__ == "__main__":
    main()
