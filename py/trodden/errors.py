"""The library's refusals."""


class TroddenError(ValueError):
    """Input that Trodden refuses. The message names the cause."""


class NoFiniteAnswerError(TroddenError):
    """The input is well formed, but the quantity asked for is infinite or undefined."""
