"""Bytes as text or JSON, and text as something safe to quote in a message."""

import json
import unicodedata
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from trodden.errors import TroddenError
from trodden.formats import limits

Note = Callable[[str], None]
"""Receives a sentence about something that a reader left out."""

# What editors and spreadsheets write. Among all known encodings, a short file is often misjudged.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030", "cp949"]
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def warn(sentence: str) -> None:
    """The note-taker for Python callers."""
    warnings.warn(sentence, stacklevel=2)


def quoted(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listed(values: list[str]) -> str:
    return ", ".join(map(quoted, values[:12])) + (", …" if len(values) > 12 else "")


def decode(data: bytes, name: str) -> str:
    """The text of a file, with every line ending in "\\n" and accents composed."""
    from chardet import detect

    limits.check_file_size(len(data), name)
    encoding = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise TroddenError(f"{name}: is not plain text; save it as UTF-8, without control codes")
    text = data.decode(encoding, errors="replace")
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise TroddenError(f"{name}: is empty")
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


def parse_json(text: str, name: str) -> Any:
    _check_structure(text, name)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno}"
        raise TroddenError(f"{place}: is not valid JSON: {error.msg}") from None
    except ValueError:
        raise TroddenError(f"{name}: holds a number with too many digits") from None


def _check_structure(text: str, name: str) -> None:
    """Measure the brackets outside strings, before the parser recurses into them."""
    plain = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(plain.translate(None, _NOT_STRUCTURE), dtype=np.uint8)
    outside = ~np.logical_xor.accumulate(marks == ord('"'))
    opening = outside & ((marks == ord("[")) | (marks == ord("{")))
    closing = outside & ((marks == ord("]")) | (marks == ord("}")))
    # A byte is enough: the depth passes the limit before it can overflow.
    depth = np.cumsum(opening.view(np.int8) - closing.view(np.int8), dtype=np.int8)
    limits.check(int(depth.max(initial=0)), limits.NESTING, "levels of nesting", name)
    limits.check(int(np.count_nonzero(opening)), limits.TRACK_POINTS, "lists and objects", name)
