from ...errors import InputError


class Question(InputError):
    """Input that can be used once the user states one of the loading choices."""

    def __init__(self, message: str, choice: str = "", options: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.choice = choice  # a field of Choices
        self.options = options
