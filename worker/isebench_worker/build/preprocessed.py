"""Lets programs share a C file's object where their macros and search paths leave its text alike.

GHASH, say, is the same beside each variant of AES, though every variant has flags of its own.
"""

from pathlib import Path

from isebench.schema.values.digest import digest_of
from isebench_worker.build.recipe import Step
from isebench_worker.runner.process import run_process

# With these, the assembler reads files that the text does not show.
_READS_MORE = (b".incbin", b".include")


def text_key(step: Step, version: str, work: Path) -> str | None:
    """A digest of all that decides GCC's object, or None if the preprocessed text does not.

    The text names each file that was read, and the lines that the object's tables give.
    """
    command = [step.program, *step.flags, "-E", "-fno-working-directory", step.source]
    done = run_process(command, "The preprocessor", cwd=work, may_fork=True)
    if done.status or done.errors or any(directive in done.output for directive in _READS_MORE):
        return None
    flags = [flag for flag in step.flags if not flag.startswith(("-D", "-I"))]
    return digest_of(done.output, flags, step.source, version)
