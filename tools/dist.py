"""Build the collection's package. ansible-galaxy's own builder records file times and order, so it is not reproducible."""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import lzma
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from plugins.plugin_utils.executables import ARCHITECTURES, ROOT, SHIPPED, compile_to, identify

CONTENTS = ("README.md", "LICENSE", "docs/**/*", "meta/*", "playbooks/**/*", "plugins/**/*", "roles/**/*")
# Any fixed time will do, but some tools refuse one before 1980.
FILE_TIME = 1_000_000_000


def executable(arch: str) -> tuple[str, bytes]:
    """Return one architecture's file in the package. xz is a quarter smaller than the gzip around it."""
    with tempfile.TemporaryDirectory() as folder:
        compile_to(Path(folder, arch), arch)
        content = Path(folder, arch).read_bytes()
    branches = [{"id": lzma.FILTER_X86}] if arch == "amd64" else []
    packed = lzma.compress(content, filters=[*branches, {"id": lzma.FILTER_LZMA2, "preset": 9}])
    return f"{SHIPPED}/{arch}.{identify(content)}.xz", packed


def sources() -> dict[str, bytes]:
    """Return the files that are packaged as they are."""
    paths = (path for pattern in CONTENTS for path in ROOT.glob(pattern))
    return {str(p.relative_to(ROOT)): p.read_bytes() for p in paths if p.is_file() and "__pycache__" not in p.parts}


def entry(name: str, content: bytes | None) -> dict[str, Any]:
    """Describe a file, or with no content a folder, as FILES.json does."""
    if content is None:
        return {"name": name, "ftype": "dir", "chksum_type": None, "chksum_sha256": None, "format": 1}
    checksum = hashlib.sha256(content).hexdigest()
    return {"name": name, "ftype": "file", "chksum_type": "sha256", "chksum_sha256": checksum, "format": 1}


def with_manifests(galaxy: dict[str, Any], files: dict[str, bytes]) -> dict[str, bytes | None]:
    """Return the archive's members in order."""
    folders = {str(parent): None for name in files for parent in PurePosixPath(name).parents}
    tree: dict[str, bytes | None] = dict(sorted({**folders, **files}.items()))
    listing = json.dumps({"files": [entry(*item) for item in tree.items()], "format": 1}, indent=1).encode()
    unset = dict.fromkeys(("license_file", "repository", "documentation", "homepage", "issues"))
    info: dict[str, Any] = unset | {"dependencies": {}} | {key: value for key, value in galaxy.items() if key != "build_ignore"}
    manifest = {"collection_info": info, "file_manifest_file": entry("FILES.json", listing), "format": 1}
    del tree["."]
    return {"MANIFEST.json": json.dumps(manifest, indent=1).encode(), "FILES.json": listing, **tree}


def write_archive(path: Path, members: dict[str, bytes | None]) -> None:
    """Write a tar.gz that depends on nothing but its members."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.PAX_FORMAT) as tar:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.mtime, info.size = FILE_TIME, len(content or b"")
            info.type, info.mode = (tarfile.DIRTYPE, 0o755) if content is None else (tarfile.REGTYPE, 0o644)
            tar.addfile(info, io.BytesIO(content or b""))
    with path.open("wb") as file, gzip.GzipFile(filename="", fileobj=file, mode="wb", mtime=0) as packed:
        packed.write(archive.getvalue())


def main(folder: Path) -> None:
    """Write the package into folder."""
    galaxy = yaml.safe_load((ROOT / "galaxy.yml").read_text())
    with ThreadPoolExecutor() as pool:
        files = sources() | dict(pool.map(executable, ARCHITECTURES))
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{galaxy['namespace']}-{galaxy['name']}-{galaxy['version']}.tar.gz"
    write_archive(path, with_manifests(galaxy, files))
    print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
