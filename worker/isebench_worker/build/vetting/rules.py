"""The program that reads preprocessed RTL with slang, and prints what a unit may not have.

It runs in the sandbox, with the folders of Python's packages as its arguments.
"""

import json
import sys
from collections.abc import Iterator

# Functions of their arguments alone, and those that only end an elaboration or a run.
_PURE = """
    acos acosh asin asinh atan atan2 atanh bits bitstoreal cast ceil clog2 cos cosh countbits
    countones dimensions error exp fatal floor high hypot increment info isunbounded isunknown itor
    left ln log10 low onehot onehot0 pow realtobits right root rtoi signed sin sinh size sqrt tan
    tanh typename unit unpacked_dimensions unsigned warning changed fell past rose sampled stable
"""
_ALLOWED = {f"${name}" for name in _PURE.split()}
_DIRECTIVES = {
    *("`line", "`timescale", "`default_nettype", "`resetall", "`celldefine", "`endcelldefine"),
    *("`begin_keywords", "`end_keywords", "`unconnected_drive", "`nounconnected_drive"),
}
_HOST_CODE = "calls code of the host, which a unit may not."
_MOST = 20


def _why_not(name: str) -> str:
    if name.startswith("$readmem"):
        return "reads a file, which a unit may not. Write the table as a constant or a case."
    if name.startswith(("$display", "$write", "$monitor", "$strobe")) and "mem" not in name:
        return "prints, which a unit may not. A run's waveform shows its ports."
    if name == "$system" or name.rstrip("0123456789") in ("$c", "$cpure"):
        return _HOST_CODE
    return "is not offered to a unit, which can have no files, clock or randomness of the host."


def refusals(text: str) -> Iterator[dict[str, object]]:
    """`text` is Verilator's own output, so no macro or condition hides anything from this."""
    import pyslang
    from pyslang.parsing import Lexer, TokenKind

    manager, memory = pyslang.SourceManager(), pyslang.BumpAllocator()
    buffer, diagnostics = manager.assignText(text), pyslang.Diagnostics()
    lexer = Lexer(buffer, memory, diagnostics, manager)
    before = None
    while (token := lexer.lex()).kind != TokenKind.EndOfFile:
        kind, name, why = token.kind, token.rawText, None
        if kind == TokenKind.SystemIdentifier and name not in _ALLOWED:
            why = _why_not(name)
        elif kind == TokenKind.Directive and name not in _DIRECTIVES:
            why = _HOST_CODE if name.startswith("`systemc") else "is not offered to a unit."
        elif kind == TokenKind.StringLiteral and before in ("import", "export"):
            name, why = f"{before} {name}", _HOST_CODE
        # After a number's base, Verilator would end the number at the $.
        elif kind == TokenKind.Identifier and "$" in name and not name.startswith("\\"):
            why = "has a $ in its name. Rename it."
        elif kind == TokenKind.Unknown:
            why = "is not SystemVerilog."
        if why:
            yield {"row": manager.getLineNumber(token.location), "message": f"{name[:60]} {why}"}
        before = name
    # After too many faults, the lexer gives up and says that the text has ended.
    if any(each.code == pyslang.Diags.TooManyLexerErrors for each in diagnostics):
        yield {"row": 1, "message": "The text has too many faults to be read."}


if __name__ == "__main__":
    sys.path += sys.argv[1:]
    found = zip(range(_MOST), refusals(sys.stdin.read()), strict=False)
    print(json.dumps([refusal for _, refusal in found]))
