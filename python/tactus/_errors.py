"""The exception for bad input, which the extension module raises."""


class InputError(ValueError):
    """Bad input. `str(error)` is what the command prints.

    `line` and `column` count from 1, and are 0 if the error has no location. They refer to the
    function's parameter `argument`, and to the file `filename` if the input is one.
    """

    __module__ = "tactus"

    def __init__(self, text: str, message: str, line: int, column: int, argument: str,
                 filename: str) -> None:
        super().__init__(text, message, line, column, argument, filename)
        self.message = message
        self.line = line
        self.column = column
        self.argument = argument or None
        self.filename = filename or None

    def __str__(self) -> str:
        return str(self.args[0])
