"""Why a model cannot be read. Parsers raise these; the reader words them with the file's name."""


class Damaged(Exception):
    """The bytes do not make a consistent model."""


class Foreign(Exception):
    """The model needs a class or function outside the allow-list. The argument is its name."""


class ReachesOut(Exception):
    """The model would read another file. The argument names the part that would."""


class TooLarge(Exception):
    """The file unpacks past the limit."""


class Unrunnable(Exception):
    """ONNX Runtime refuses the graph. The argument is its reason."""


class IsTable(Exception):
    """The file holds a table."""


def require(condition: object, what: str) -> None:
    if not condition:
        raise Damaged(what)
