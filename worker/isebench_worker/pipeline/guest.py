"""The program that runs a plug-in's Python in a process of its own, for `remote_code.py`.

It reads one request as JSON, and prints one reply. It imports little, since it starts often.
"""

import json
import os
import signal
import sys
from types import FrameType, ModuleType, TracebackType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_TEXT = 500
_SANDBOX = " A user's Python can reach no file, network or other process."


class _TooSlow(BaseException):
    """Not an `Exception`, which the plug-in's code might catch."""


class _Unfit(Exception):
    """The file lacks what was asked for."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def _load(path: str) -> ModuleType:
    with open(path, "rb") as file:  # noqa: PTH123
        source = file.read()
    # Dataclasses look their module up by its name.
    module = sys.modules[path] = ModuleType(path)
    exec(compile(source, path, "exec"), vars(module))
    return module


class _Function:
    """That of one instruction in a model."""

    def __init__(self, module: ModuleType, mnemonic: str, operands: int) -> None:
        name, self._path = mnemonic.replace(".", "_"), module.__name__
        if not callable(function := getattr(module, name, None)):
            third = "rs3 or rd, " * (operands > 2)
            raise _Unfit(f"there is no function {name}(rs1, rs2, {third}imm).")
        code = getattr(function, "__code__", None)
        self.line = code.co_firstlineno if code and code.co_filename == self._path else 1
        self._function, self._mnemonic = function, mnemonic
        self._legalise = getattr(module, "legal_operands", None)

    def legal(self, operands: "Any") -> "Any":
        if not self._legalise:
            return operands
        return self._call(self._legalise, self._mnemonic, *operands)

    def result(self, operands: "Any", imm: int) -> int | str:
        return _word(self._call(self._function, *operands, imm))

    def _call(self, function: "Any", *arguments: object) -> "Any":
        try:
            return function(*arguments)
        except TypeError as error:
            if _lines(error.__traceback__, self._path):
                raise
            raise _Unfit(str(error), self.line) from None


def _model(
    module: ModuleType, mnemonic: str, pairs: "Any", immediates: "Any", first: "Any"
) -> object:
    _start(module, first)
    function = _Function(module, mnemonic, len(pairs[0]))
    pairs = [function.legal(pair) for pair in pairs]
    results = [function.result(pair, imm) for pair in pairs for imm in immediates]
    return {"line": function.line, "pairs": pairs, "results": results}


def _sequence(module: ModuleType, steps: "Any", first: "Any") -> object:
    _start(module, first)
    functions = {name: _Function(module, name, len(operands)) for name, operands, _ in steps}
    legal, results = [], []
    for name, operands, imm in steps:
        legal.append(functions[name].legal(operands))
        results.append(functions[name].result(legal[-1], imm))
    lines = {name: function.line for name, function in functions.items()}
    return {"lines": lines, "operands": legal, "results": results}


def _start(module: ModuleType, steps: "Any") -> None:
    for name, operands, imm in steps:
        _Function(module, name, len(operands)).result(operands, imm)


def _word(value: "Any") -> int | str:
    is_word = hasattr(value, "__index__") and -(2**256) < value < 2**256
    return int(value) if is_word else repr(value)[:_LONGEST_TEXT]


def _oracle(module: ModuleType, attribute: str) -> "Any":
    from isebench_worker.oracles import Oracle

    if not isinstance(oracle := getattr(module, attribute, None), Oracle):
        raise _Unfit(f"there is no Oracle called {attribute}.")
    return oracle


def _describe(module: ModuleType, attribute: str) -> object:
    oracle = _oracle(module, attribute)
    return {
        "description": str(oracle.description)[:_LONGEST_TEXT],
        "operations": list(oracle.operations),
        "derives_inputs": oracle.derive_inputs is not None,
    }


def _operate(module: ModuleType, attribute: str, name: str, inputs: "Any", sizes: "Any") -> object:
    return _outputs(_oracle(module, attribute).operations[name](_bytes(inputs), sizes))


def _derive(module: ModuleType, attribute: str, name: str, inputs: "Any", given: "Any") -> object:
    derive = _oracle(module, attribute).derive_inputs
    try:
        return _outputs(derive(name, _bytes(inputs), given))
    except ValueError as error:
        return {"unusable": str(error)[:_LONGEST_TEXT]}


def _bytes(table: dict[str, str]) -> dict[str, bytes]:
    return {name: bytes.fromhex(text) for name, text in table.items()}


def _outputs(table: object) -> object:
    """What is not bytes under a name is left out, and so found missing."""
    items = table.items() if isinstance(table, dict) else ()
    sound = {str(k): data.hex() for k, data in items if isinstance(data, bytes | bytearray)}
    return {"outputs": None if table is None else sound}


def _lines(step: TracebackType | None, path: str) -> list[int]:
    found = []
    while step:
        if step.tb_frame.f_code.co_filename == path:
            found.append(step.tb_lineno)
        step = step.tb_next
    return found


def _fault(error: BaseException, path: str, seconds: int) -> object:
    line, column = next(reversed(_lines(error.__traceback__, path)), None), None
    if isinstance(error, SyntaxError) and error.filename == path:
        message, line, column = f"{error.msg}.", error.lineno, error.offset
    elif isinstance(error, _TooSlow):
        message = f"It was still running here after {seconds:,} s, the limit."
    elif isinstance(error, _Unfit):
        message, line = str(error), error.line
    elif isinstance(error, MemoryError):
        message = "It needs more memory than the limit."
    else:
        message = f"{type(error).__name__}: {str(error)[:_LONGEST_TEXT]}"
        if isinstance(error, OSError) or "can't start new thread" in message:
            message += f".{_SANDBOX}"
    return {"fault": {"message": message, "line": line, "column": column}}


def _expire(_signal: int, _frame: FrameType | None) -> None:
    raise _TooSlow


def main() -> None:
    request = json.load(sys.stdin)
    # What the plug-in prints must not run into the reply.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    path = request["path"]
    sys.path += [*request["python_path"], ".", path.rpartition("/")[0]]
    tasks: dict[str, Any] = {"model": _model, "sequence": _sequence, "describe": _describe}
    tasks |= {"operate": _operate, "derive": _derive}
    signal.signal(signal.SIGALRM, _expire)
    signal.alarm(request["seconds"])
    try:
        reply = json.dumps(tasks[request["task"]](_load(path), *request["arguments"]))
    except BaseException as error:
        reply = json.dumps(_fault(error, path, request["seconds"]))
    replies.write(reply)
    replies.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
