"""Hands the C build and the list of distributed files to autotools."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

ROOT = Path(__file__).resolve().parent


def run(folder: Path, *command: str) -> None:
    if not shutil.which(command[0]):
        sys.exit(f"{command[0]} is missing: docs/python.md lists what the build needs")
    if subprocess.run(command, cwd=folder, check=False).returncode != 0:
        sys.exit(f"{' '.join(command)} failed")


@contextmanager
def configured_folder() -> Iterator[Path]:
    if (ROOT / "config.status").exists():  # automake then allows no other build folder
        yield ROOT
        return
    # An archive brings its configure, and may have lost the dates that show it to be current.
    if (ROOT / ".git").exists() or not (ROOT / "configure").exists():
        (ROOT / "m4").mkdir(exist_ok=True)
        run(ROOT, "autoreconf", "--install")
    with tempfile.TemporaryDirectory(prefix="asccpu-") as temporary:
        source, build = Path(temporary, "source"), Path(temporary, "build")
        source.symlink_to(ROOT)  # whose own path may have blanks, which make cannot handle
        build.mkdir()
        options = ["--disable-static", "--disable-maintainer-mode", "--disable-dependency-tracking"]
        flags = os.environ.get("CFLAGS", "")
        # No path of a library under /usr is compiled in, so the files can lie anywhere.
        options += ["--prefix=/usr", "--libdir=/usr/lib", f"CFLAGS=-O2 -g {flags}"]
        run(build, "sh", str(source / "configure"), *options)
        yield build


def install_toolkit(stage: Path, toolkit: Path) -> None:
    """What `make install` gives, without the links that a wheel cannot hold."""
    (prefix,) = (path.parents[1] for path in stage.glob("**/bin/asccpu"))
    library = prefix / "lib/libasccpu.so"
    soname = re.sub(r"(\.so\.\d+).*", r"\1", library.resolve().name)
    shutil.rmtree(toolkit, ignore_errors=True)
    unwanted = shutil.ignore_patterns("libasccpu.*", "precompiled")
    shutil.copytree(prefix, toolkit, ignore=unwanted)
    shutil.copy(library, toolkit / "lib" / soname)
    (toolkit / "lib/libasccpu.so").write_text(f"INPUT({soname})\n")
    for file in toolkit.glob("lib/pkgconfig/*.pc"):
        text = re.sub("(?m)^prefix=.*", "prefix=${pcfiledir}/../..", file.read_text())
        text = re.sub("(?m)^libdir=.*", "libdir=${prefix}/lib", text)
        file.write_text(text.replace("Libs: ", "Libs: -Wl,-rpath,${libdir} "))


class BuildWithAutotools(build_ext):
    """The package holds the command, the library and the headers in its folder `toolkit`."""

    def build_extension(self, ext: Extension) -> None:
        if not Path(sysconfig.get_path("include"), "Python.h").exists():
            sys.exit("Python.h is missing: install python3-dev (Fedora: python3-devel)")
        target = Path(self.get_ext_fullpath(ext.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        jobs = len(os.sched_getaffinity(0))
        with configured_folder() as build, tempfile.TemporaryDirectory() as stage:
            for stale in build.glob("python/native/*.lo"):  # they may be for another Python
                stale.unlink()
            settings = f"PYTHON={sys.executable}", f"DESTDIR={stage}"
            run(build, "make", f"-j{jobs}", *settings, "toolkitdir=", "install-for-python")
            install_toolkit(Path(stage), target.parent / "toolkit")
            shutil.copy(Path(stage, "module/_native.so"), target)

    def copy_extensions_to_source(self) -> None:
        super().copy_extensions_to_source()
        toolkit = ROOT / "python/asccpu/toolkit"
        shutil.rmtree(toolkit, ignore_errors=True)
        shutil.copytree(Path(self.build_lib, "asccpu/toolkit"), toolkit)


class SdistWithAutotools(sdist):
    """What `make dist` holds, so it builds without autotools, and the package's metadata."""

    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        with configured_folder() as build:
            run(build, "make", "distdir", "distdir=release")
            shutil.copytree(build / "release", base_dir, dirs_exist_ok=True)
            shutil.rmtree(build / "release")
        self.distribution.metadata.write_pkg_info(base_dir)


(version,) = re.findall(r"AC_INIT\(\[asccpu\], \[(.+?)\]", (ROOT / "configure.ac").read_text())
setup(
    version=version,
    ext_modules=[Extension("asccpu._native", sources=[])],
    cmdclass={"build_ext": BuildWithAutotools, "sdist": SdistWithAutotools},
)
