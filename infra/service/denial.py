"""Why the service, as opposed to the rules, turned a request down."""


class Denied(Exception):
    """`status` is the HTTP status, and `code` is stable. Nothing was changed."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
