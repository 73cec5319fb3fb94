"""A fitted route model as versioned JSON, with the legend that lets it read other maps."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Any

from trodden.errors import TroddenError
from trodden.formats.kinds import refuse_unsupported
from trodden.formats.legend import Legend
from trodden.formats.text import decode, parse_json
from trodden.routes import RouteModel

FORMAT = "trodden-route-model"
VERSION = 1


@dataclass(frozen=True)
class SavedModel:
    model: RouteModel
    legend: Legend = field(default_factory=Legend)


def write_model(saved: SavedModel) -> bytes:
    document = {"format": FORMAT, "version": VERSION, **saved.model.to_dict()}
    document["legend"] = asdict(saved.legend)
    return (json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False) + "\n").encode()


def parse_model(data: bytes, name: str) -> SavedModel:
    refuse_unsupported(data, name)
    document = parse_json(decode(data, name), name)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise TroddenError(f"{name}: is not a route model saved by Trodden")
    version = document.pop("version", None)
    if type(version) not in (int, float):
        raise TroddenError(f'{name}: its "version" must be a number')
    if version != VERSION:
        raise TroddenError(
            f"{name}: has version {str(version)[:12]}, and this release reads version {VERSION}; "
            "a newer file needs a newer Trodden"
        )
    try:
        json.dumps(document, ensure_ascii=False).encode()
        legend = _legend(document.pop("legend", {}))
        return SavedModel(RouteModel.from_dict(document), legend)
    except UnicodeEncodeError:
        raise TroddenError(f"{name}: holds a name that is not valid text") from None
    except TroddenError as error:
        raise TroddenError(f"{name}: {error}") from None


def _legend(entry: Any) -> Legend:
    if isinstance(entry, dict):
        names, colours = entry.get("names", {}), entry.get("colours", {})
        blocked = entry.get("blocked", [])
        if (
            isinstance(names, dict)
            and isinstance(colours, dict)
            and isinstance(blocked, list)
            and all(isinstance(text, str) for text in [*names.values(), *blocked])
            and all(re.fullmatch("#[0-9a-f]{6}", str(colour)) for colour in colours.values())
        ):
            return Legend(names, tuple(blocked), colours)
    raise TroddenError("its legend is damaged")
