"""The errors that reach users as one plain message."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and what to do."""


class NotApplicable(InputError):
    """A method was asked of a model or table that it does not apply to."""


class Cancelled(Exception):
    """The work was stopped at the user's request."""
