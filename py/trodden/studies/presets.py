"""The ready-made studies, by name."""

from trodden.studies.arguments import compounding, hiding
from trodden.studies.copying import asking, cloning, generalising
from trodden.studies.rewards import gaining, recovering, transferring
from trodden.studies.setting import Setting
from trodden.studies.study import Study


def presets(setting: Setting) -> dict[str, Study]:
    """The chapter's four experiments come first."""
    return {
        "cloning": cloning(setting),
        "asking": asking(setting),
        "recovering": recovering(setting),
        "transferring": transferring(setting),
        "gaining": gaining(setting),
        "generalising": generalising(setting),
        "compounding": compounding(),
        "hiding": hiding(),
    }
