"""The exceptions that carry a message for the user."""


class RufesError(Exception):
    """A problem that the user can mend. Its message is one line that ends in the remedy."""


class InputError(RufesError):
    """A fault in one of the user's files."""

    def __init__(self, source: object, cause: str, remedy: str, place: str | None = None) -> None:
        super().__init__(str(source), cause, remedy, place)

    def __str__(self) -> str:
        source, cause, remedy, place = self.args
        where = f"{source}, {place}" if place else source
        return " ".join(f"{where}: {cause.rstrip('.')}. {remedy}".splitlines())
