"""Files on disk: read within the size limit, and written whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from trodden.errors import TroddenError
from trodden.formats import limits

PathLike = str | os.PathLike[str]


@contextmanager
def _naming(path: PathLike, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TroddenError(f"{path}: cannot be {verb}: {error.strerror or error}") from None


def read_file(path: PathLike) -> bytes:
    with _naming(path, "read"), open(path, "rb") as file:
        if Path(path).is_file():
            limits.check_file_size(os.fstat(file.fileno()).st_size, str(path))
            return file.read()
        data = file.read(limits.FILE_BYTES + 1)  # a pipe does not tell its size
    limits.check_file_size(len(data), str(path))
    return data


def check_outputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    """Refuse, before any work is done, outputs that cannot be written or would destroy an input."""
    sources = [source for source in inputs if source and os.path.exists(source)]
    taken: set[str] = set()
    for path in filter(None, outputs):
        target = os.path.realpath(path)
        if os.path.isdir(path):
            raise TroddenError(f"{path}: is a folder; name a file to write")
        if not os.path.isdir(os.path.dirname(target)):
            raise TroddenError(f"{path}: its folder does not exist")
        if os.path.exists(path) and any(os.path.samefile(path, source) for source in sources):
            raise TroddenError(f"{path}: is also an input; write the result to another file")
        if target in taken:
            raise TroddenError(f"{path}: is named for two outputs")
        taken.add(target)


def write_files(contents: Mapping[str, bytes]) -> None:
    """Draft every file beside its place first, so that a failure leaves the old ones alone."""
    drafts: dict[str, Path] = {}
    try:
        for index, (path, data) in enumerate(contents.items()):
            with _naming(path, "written"):
                if os.path.exists(path) and not os.path.isfile(path):
                    Path(path).write_bytes(data)  # a pipe or a device must not be replaced
                    continue
                target = Path(os.path.realpath(path))
                drafts[path] = target.with_name(f".trodden-{os.getpid()}-{index}.part")
                with drafts[path].open("xb") as file:
                    if target.exists():
                        shutil.copymode(target, drafts[path])
                    file.write(data)
        for path, draft in drafts.items():
            with _naming(path, "written"):
                draft.replace(os.path.realpath(path))
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
