"""Why the service, as opposed to the rules, turned a request down."""


class Denied(Exception):
    """`status` is the HTTP status, and `code` is stable. Nothing was changed. `retry_after` is in seconds."""

    def __init__(self, status: int, code: str, message: str, retry_after: float = 1) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.retry_after = retry_after
