"""The executables on the controller: shipped in the package, or built from the source of a git install."""

from __future__ import annotations

import fcntl
import hashlib
import lzma
import os
import shutil
import subprocess
from pathlib import Path

ARCHITECTURES = ("amd64", "arm64")
ROOT = Path(__file__).resolve().parents[2]
SHIPPED = Path("plugins", "executables")


class ExecutableError(Exception):
    """There is no executable to be had, and the message says why."""


def identify(content: bytes) -> str:
    """Name an executable by its content, as the launcher expects."""
    return f"{hashlib.sha256(content).hexdigest()}-{len(content)}"


def compile_to(target: Path, arch: str) -> None:
    """Build the executable. The same source and Go version give the same bytes anywhere."""
    go = shutil.which("go")
    if go is None:
        raise ExecutableError(
            "etcdops.etcd was installed from source, and Go is missing from the controller's PATH. "
            "Install Go, or install the package that `make dist` builds, which needs none."
        )
    pinned = {"GOOS": "linux", "GOARCH": arch, "GOAMD64": "v1", "GOARM64": "v8.0", "CGO_ENABLED": "0", "GOWORK": "off"}
    flags = ["-trimpath", "-buildvcs=false", "-tags=grpcnotrace", "-ldflags=-s -w -buildid="]
    command = [go, "build", *flags, "-o", str(target), "./cmd/etcdops"]
    built = subprocess.run(command, cwd=ROOT, env=os.environ | pinned, capture_output=True, text=True, check=False)
    if built.returncode != 0:
        raise ExecutableError(f"Go could not build etcdops for {arch}: {built.stderr.strip()[-2000:]}")


def _source_hash() -> str:
    # Every task pays for this, so it does without pathlib.
    paths = [f"{ROOT}/go.mod", f"{ROOT}/go.sum"]
    for top in ("cmd", "internal"):
        for folder, _, names in os.walk(f"{ROOT}/{top}"):
            paths += (f"{folder}/{name}" for name in names if name.endswith(".go") and not name.endswith("_test.go"))
    digest = hashlib.sha256()
    for path in sorted(paths):
        with open(path, "rb", buffering=0) as file:
            digest.update(os.path.basename(path).encode() + b"\0" + file.read() + b"\0")
    return digest.hexdigest()[:32]


class Executables:
    """A folder of files named <arch>.<identity>, which are xz-compressed in the package."""

    def __init__(self, build_cache: Path) -> None:
        self._is_shipped = (ROOT / SHIPPED).is_dir()
        self._folder = ROOT / SHIPPED if self._is_shipped else build_cache / _source_hash()

    def _find(self, arch: str) -> Path | None:
        return next(self._folder.glob(f"{arch}.*"), None)

    def identity(self, arch: str) -> str:
        """Return the executable's identity, or "none" if it has not been built yet."""
        found = self._find(arch)
        return found.name.split(".")[1] if found else "none"

    def content(self, arch: str) -> bytes:
        """Return the executable, built first if need be."""
        try:
            path = self._find(arch) if self._is_shipped else self._build(arch)
            content = path.read_bytes() if path else b""
            content = lzma.decompress(content) if self._is_shipped else content
        except (OSError, lzma.LZMAError) as error:
            raise ExecutableError(f"cannot get the {arch} executable from {self._folder}: {error}") from error
        if identify(content) != self.identity(arch):
            raise ExecutableError(f"the {arch} executable in {self._folder} is damaged: install the collection again")
        return content

    def _build(self, arch: str) -> Path:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self._folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if found := self._find(arch):
                if identify(found.read_bytes()) == self.identity(arch):
                    return found
                found.unlink()
            partial = self._folder / "partial"
            compile_to(partial, arch)
            return partial.rename(self._folder / f"{arch}.{identify(partial.read_bytes())}")
