"""Where the judges find the product, the reference tools and LLVM's sources, and how they time a command."""

from __future__ import annotations

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
#: The references' results, under keys that change with their inputs.
CACHE = Path.home() / ".cache" / "tdlab-references"
#: The product's command line.
TDLAB = shlex.split(os.environ["TDLAB"]) if "TDLAB" in os.environ else [str(REPOSITORY / "target/release/tdlab")]
#: The same flags, served by the npm package under Node.
TDLAB_WASM = ["node", str(HERE / "wasm.mjs"), str(REPOSITORY / "web/pkg")]
#: The first line of a diagnostic: file, line, severity and text.
LOCATED = re.compile(r"^(\S[^:\n]*):(\d+):\d+: (error|warning|note): (.*)$", re.MULTILINE)


def missing(what: str, remedy: str) -> NoReturn:
    sys.exit(f"error: this needs {what}. To get it:\n  {remedy}")


def checkout(part: str) -> Path:
    """A folder of the llvm-project checkout that LLVM_SRC names."""
    root = os.environ.get("LLVM_SRC")
    if not root or not Path(root, part).is_dir():
        clone = "git clone --depth 1 --branch llvmorg-21.1.8 https://github.com/llvm/llvm-project"
        missing(f"LLVM_SRC to name a checkout of LLVM with {part}", f"{clone} && export LLVM_SRC=$PWD/llvm-project")
    return Path(root).resolve() / part


@cache
def llvm(version: int, part: str) -> Path:
    """A file or folder of an installed LLVM, such as `bin/opt`. LLVM21_BIN may name the tools of LLVM 21."""
    prefix = None
    if version == 21:
        prefix = Path(os.environ.get("LLVM21_BIN", CACHE / "llvm21" / "bin")).resolve().parent
        remedy = f"micromamba create -p {CACHE / 'llvm21'} -c conda-forge llvmdev=21.1.8 clang=21.1.8"
        remedy += "\n  (or set LLVM21_BIN to the bin folder of an installed LLVM 21 and Clang)"
    else:
        if config := shutil.which(f"llvm-config-{version}"):
            prefix = Path(subprocess.check_output([config, "--prefix"], text=True).strip())
        remedy = f"apt-get install llvm-{version} llvm-{version}-dev" + " libmlir-22-dev" * (version == 22)
        remedy += f"\n  (or put another build's llvm-config on PATH as llvm-config-{version})"
    if not prefix or not (prefix / part).exists():
        missing(f"{part} of LLVM {version}", remedy)
    return prefix / part


@dataclass(frozen=True)
class Entry:
    """One top-level .td file with the flags it is evaluated under."""

    name: str
    file: Path
    flags: tuple[str, ...] = ()

    @property
    def args(self) -> list[str]:
        return [str(self.file), *self.flags]


def includes(*folders: Path) -> tuple[str, ...]:
    return tuple(f"-I{folder}" for folder in folders)


def target(file: Path) -> Entry:
    """A top-level file of a back end."""
    return Entry(file.parent.name, file, includes(checkout("llvm/include"), file.parent, file.parent.parent))


def targets() -> list[Entry]:
    """The main description of each back end."""
    folders = sorted(path for path in checkout("llvm/lib/Target").iterdir() if path.is_dir())
    files = (folder / ("PPC.td" if folder.name == "PowerPC" else f"{folder.name}.td") for folder in folders)
    return [target(file) for file in files if file.exists()]


@cache
def folder_digest(folder: Path) -> bytes:
    files = sorted(Path(parent, name) for parent, _, names in os.walk(folder, followlinks=True) for name in names)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files if file.suffix == ".td")).digest()


def cache_key(command: list[str], *files: Path) -> str:
    """Changes with the command, its program, these files and any .td file that it could include."""
    parts = [f"{shlex.join(command)} {Path(command[0]).stat().st_mtime}".encode()]
    parts += [folder_digest(Path(word[2:])) for word in command if word.startswith("-I")]
    return hashlib.sha256(b"".join(parts + [file.read_bytes() for file in files])).hexdigest()[:32]


def seconds(command: list[str], must_say: bytes = b"") -> float:
    """The time of a whole process, which must succeed with `must_say` in its standard error."""
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode or must_say not in done.stderr:
        sys.exit(f"failed: {shlex.join(command)}")
    return time.perf_counter() - start
