"""Makes the relocatable archive from a build against the conda environment.

Usage: make_archive.py BUILD ENVIRONMENT FONT-PACKAGE OUTPUT-FOLDER

FONT-PACKAGE is the folder into which Debian's fonts-wqy-microhei was unpacked.
"""

import json
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
NEWEST_GLIBC = (2, 28)
# The only libraries that are left to the system.
GLIBC = re.compile(r"(lib(c|m|dl|rt|pthread|resolv|util)|ld-linux[\w-]*)\.so\.\d")
# None for OpenGL: the window draws without it, and would otherwise load the system's driver beside our libraries.
PLUGINS = [
    "iconengines/libqsvgicon.so",
    "imageformats/libqgif.so",
    "imageformats/libqjpeg.so",
    "imageformats/libqsvg.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland.so",
    "platforms/libqxcb.so",
    "platformthemes/libqxdgdesktopportal.so",
    "tls/libqopensslbackend.so",
    "wayland-decoration-client/libbradient.so",
    "wayland-shell-integration/libxdg-shell.so",
]
LICENSED_IN = {"libfreetype6": "freetype"}
HEADER_ONLY = {"rapidjson"}  # Compiled into the programs, so no bundled file is theirs.


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def elf_files(folder: Path) -> list[Path]:
    def is_elf(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(4) == b"\x7fELF"

    return [path for path in sorted(folder.rglob("*")) if path.is_file() and is_elf(path)]


class Bundle:
    def __init__(self, environment: Path, folder: Path) -> None:
        self.environment = environment
        self.folder = folder
        self.patchelf = environment / "bin/patchelf"
        self.sources: set[Path] = set()

    def take(self, source: str) -> Path:
        copy = self.folder / source
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.environment / source, copy)
        self.sources.add((self.environment / source).resolve())
        return copy

    def take_libraries(self) -> None:
        waiting = elf_files(self.folder)
        while waiting:
            for name in output(self.patchelf, "--print-needed", waiting.pop()).split():
                if not GLIBC.fullmatch(name) and not (self.folder / "lib" / name).exists():
                    waiting.append(self.take(f"lib/{name}"))

    def relocate(self, path: Path) -> None:
        # RPATH, unlike RUNPATH, wins over the user's LD_LIBRARY_PATH; and no child program inherits it.
        search = "$ORIGIN/" + "../" * len(path.parent.relative_to(self.folder).parts) + "lib"
        output("strip", "--strip-unneeded", path)
        old = output(self.patchelf, "--print-rpath", path).strip()
        if path.parent.name == "bin" or not all(part.startswith("$ORIGIN") for part in old.split(":")):
            output(self.patchelf, "--force-rpath", "--set-rpath", search, path)

        # conda writes its own folder into libraries as the place of their settings and data: fontconfig's rules,
        # keyboard layouts, OpenSSL's modules. Point those at the system's, and not at the home of whoever built this.
        prefix = bytes(self.environment)

        def moved(text: re.Match[bytes]) -> bytes:
            rooted = re.sub(re.escape(prefix) + rb"(?=/(etc|var)\b)", b"", text[0])
            return rooted.replace(prefix, b"/usr").ljust(len(text[0]), b"\0")

        path.write_bytes(re.sub(re.escape(prefix) + rb"[^\0]*", moved, path.read_bytes()))

    def add_licences(self) -> None:
        records = (json.loads(path.read_text()) for path in sorted(self.environment.glob("conda-meta/*.json")))
        packages = {record["name"]: record for record in records}
        unclaimed = set(self.sources)
        folder = self.folder / "share/licenses"
        index = ["Trainwatch is under the GNU GPL, version 3. It comes with these packages of conda-forge.", ""]
        for name, package in packages.items():
            files = {self.environment / file for file in package["files"]}
            if not files & self.sources and name not in HEADER_ONLY:
                continue
            unclaimed -= files
            # The recipe names the exact sources, and holds the patches that were applied to them.
            shutil.copytree(Path(package["extracted_package_dir"], "info/recipe"), folder / name / "recipe")
            texts = Path(packages[LICENSED_IN.get(name, name)]["extracted_package_dir"])
            places = [place for place in (texts / "info/licenses", texts / "share/licenses") if place.is_dir()]
            if not places:
                sys.exit(f"{name} comes without the text of its licence")
            shutil.copytree(places[0], folder / name, dirs_exist_ok=True)
            index.append(f"{name} {package['version']} ({package['build']}): {package['license']}")
        if unclaimed:
            sys.exit(f"No package accounts for {sorted(unclaimed)}")
        index += ["", "Each has a folder here with its licence, and the recipe that says where its source is."]
        index += ["The font is WenQuanYi Micro Hei, from Debian's fonts-wqy-microhei; its terms are in wqy-microhei."]
        index += ["The programs contain libcsv (LGPL-2.1-or-later), from Debian's libcsv-dev; its terms are in libcsv."]
        index += ["The text of the GPL, version 3, is in LICENSE at the top of the archive."]
        (folder / "README").write_text("\n".join(index) + "\n")


def newest_glibc(path: Path) -> tuple[int, ...]:
    needs = output("readelf", "--version-info", "--wide", path).partition(".gnu.version_r")[2]
    versions = re.findall(r"Name: GLIBC_(\S+)", needs)
    if strange := [version for version in versions if not version[0].isdigit()]:  # such as ABI_DT_RELR, from 2.36
        sys.exit(f"{path.name} needs GLIBC_{strange[0]}")
    return max((tuple(map(int, version.split("."))) for version in versions), default=(0,))


def main(build: Path, environment: Path, font: Path, destination: Path) -> None:
    version = output(build / "bin/trainwatch-cli", "--version").split()[1]
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        folder = Path(scratch) / f"trainwatch-{version}"
        output("cmake", "--install", build, "--prefix", folder)
        for entry in folder.glob("share/applications/*.desktop"):  # The installed one names the scratch folder.
            shutil.copy(HERE.parent / entry.name, entry)
        shutil.copy(HERE / "qt.conf", folder / "bin")
        shutil.copy(HERE / "add-to-menu", folder)
        shutil.copy(HERE.parent.parent / "LICENSE", folder)

        bundle = Bundle(environment, folder)
        for plugin in PLUGINS:
            bundle.take(f"lib/qt6/plugins/{plugin}")
        bundle.take("share/qt6/translations/qtbase_zh_CN.qm")
        bundle.take_libraries()
        bundle.add_licences()
        shutil.copytree(font / "usr/share/fonts/truetype/wqy", folder / "share/trainwatch/fonts")
        shutil.copytree(font / "usr/share/doc/fonts-wqy-microhei", folder / "share/licenses/wqy-microhei")
        shutil.copytree(build / "libcsv/usr/share/doc/libcsv-dev", folder / "share/licenses/libcsv")

        binaries = elf_files(folder)
        for path in binaries:
            bundle.relocate(path)
        needed, neediest = max((newest_glibc(path), path.name) for path in binaries)
        glibc = ".".join(map(str, needed))
        if needed > NEWEST_GLIBC:
            sys.exit(f"{neediest} needs glibc {glibc}")

        archive = destination / f"{folder.name}-linux-{platform.machine()}.tar.gz"
        output("tar", "-czf", archive, "--owner=0", "--group=0", "--mode=u+w,go=u-w", "-C", scratch, folder.name)
    print(f"{archive.name}: {len(binaries)} programs and libraries, which need glibc {glibc} at most.")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
