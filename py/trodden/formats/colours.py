"""How to draw classes of ground, the same on the page and in saved pictures."""

import re
from collections.abc import Mapping, Sequence

_BY_WORD = {
    "pav|path|walk|foot|plaza|concrete": "#efe7d5",
    "road|street|asphalt|lane": "#aeb4bd",
    "tree|forest|wood|hedge|shrub|bush": "#7fa683",
    "grass|lawn|terrain|meadow|field|green": "#bdd6a0",
    "struct|build|house|urban": "#bf9f94",
    "^ground": "#bfc5bb",
    "mud|soil|dirt|rough": "#a5866a",
    "water|pond|lake|river": "#9fc7de",
    "sand|gravel": "#e3cf9b",
    "flower|bed": "#dfb3c6",
    "gate": "#e8b84a",
    "unlabel|unknown|other": "#d5d0dc",
}
_OTHERS = ["#d9d2c0", "#a9c5a0", "#a8bcd4", "#d4b09a", "#c3b1d1", "#e0d58f", "#8fbfbb", "#dba9b0"]
BLOCKED_COLOUR = "#4b4f57"


def class_colours(names: Sequence[str], given: Mapping[str, str]) -> list[str]:
    """The given colour, or else one that suits the name. Quiet ones, so that routes stand out."""
    colours: list[str] = []
    for index, name in enumerate(names):
        apt = [colour for words, colour in _BY_WORD.items() if re.search(words, name, re.I)]
        free = (colour for colour in apt + _OTHERS if colour not in colours)
        colours.append(given.get(name) or next(free, _OTHERS[index % len(_OTHERS)]))
    return colours
