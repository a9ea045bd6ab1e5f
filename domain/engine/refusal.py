"""Why a command was not accepted."""


class Refusal(Exception):
    """A command that changed nothing. `code` is stable, `rule` is an id that `kanly rule` states."""

    def __init__(self, code: str, rule: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.rule = rule
        self.message = message
