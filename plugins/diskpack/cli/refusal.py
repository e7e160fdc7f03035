"""How a command says no."""

BAD_INPUT = 1
WRONG_CALL = 2


class Refusal(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status
