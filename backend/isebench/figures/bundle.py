"""A run as a folder that builds outside ISEbench."""

import io
import json
import shlex
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from isebench.figures.profile import SOURCES
from isebench.schema.memory import memory_name, memory_text
from isebench.schema.run import Run

MAKEFILE = "Makefile"
JOB = "job.bin"
UNIT_RTL = "units.json"
NEEDED = (MAKEFILE, JOB, UNIT_RTL, SOURCES)

_README = """\
# {title}

A run of ISEbench, with the sources as they were when it was measured: {cycles:,} cycles and
{instructions:,} instructions on {core}, compiled by {compiler}.

    make
    {measure}

`make` needs only the cross-compiler{clang}. It builds firmware.elf, with the run's inputs linked
in, and libfirmware.a. `make measure` runs firmware.elf under `isebench profile`, for the cycles
above. {advice}

| Path | Holds |
|---|---|
| `firmware/` | The algorithm's sources, and the driver that calls it |
| `libfirmware.a` | The algorithm without the driver and start-up code, to link into your program |
| `rtl/extensions/` | The enabled units, and their headers for C and assembly |
| `rtl/sim/ise_units.sv` | The port that the units sit behind |
| `rtl/cores/` | Start-up code and the linker script |
| `job.bin` | The inputs, laid out as `firmware/runtime/job.h` says |
| `spec.json` | The spec, for `isebench run --spec spec.json` |
| `run.json` | The result, and how it was obtained |

Another version of the compiler may give other figures. The sources are under the Apache License
2.0, unless they came from a plug-in that says otherwise.
"""

_VARIABLES = """\
CORE = {core}
ISE = {extensions}
MEMORY = {memory}
FOUND := $(shell {search})
ISEBENCH ?= $(if $(FOUND),"$(FOUND)",$(error Say where ISEbench is: {named}))
"""
_NAMED = "make measure ISEBENCH=/path/to/isebench"


def make_bundle(
    run: Run, title: str, artifacts: Mapping[str, bytes], program: Path | None = None
) -> tuple[str, bytes]:
    """The name and content of a zip file. `artifacts` has those in `NEEDED`.

    `program` is the command `isebench`, if the bundle is made on its user's own machine.
    """
    result, spec = run.result, run.spec
    assert result
    texts = {
        **json.loads(artifacts[SOURCES]),
        **json.loads(artifacts[UNIT_RTL]),
        "spec.json": spec.model_dump_json(indent=2) + "\n",
        "run.json": run.model_dump_json(indent=2) + "\n",
        "README.md": _README.format(
            title=title,
            cycles=result.cycles,
            instructions=result.instructions,
            core=f"{spec.core} with {memory_name(spec.memory_system)}",
            compiler=result.provenance.compiler,
            clang=" and Clang" if spec.compiler == "clang" else "",
            **_how_to_measure(result.provenance.plugins, program),
        ),
    }
    extensions = "-".join(spec.extensions) or "software"
    places = [shlex.quote(str(program)).replace("$", "$$")] if program else []
    variables = _VARIABLES.format(
        core=spec.core,
        extensions="+".join(spec.extensions) or "none",
        memory=memory_text(spec.memory_system),
        search=" || ".join(f"command -v {place}" for place in (*places, "isebench")),
        named=_NAMED,
    )
    files = {name: text.encode() for name, text in texts.items()}
    files |= {JOB: artifacts[JOB], MAKEFILE: variables.encode() + artifacts[MAKEFILE]}
    folder, buffer = f"{spec.algorithm}-{spec.implementation}-{extensions}", io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{folder}/{name}", run.created_at.timetuple()[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"{folder}.zip", buffer.getvalue()


def _how_to_measure(plugins: Collection[str], program: Path | None) -> dict[str, str]:
    measure, advice = _NAMED, "`ISEBENCH` is the full path of `isebench` in a checkout of ISEbench."
    if program:
        measure, advice = "make measure", f"On another machine, give it as `{_NAMED}`."
    if plugins:
        measure += " ISEBENCH_PLUGINS=/path/to/plugins"
        advice += f" `ISEBENCH_PLUGINS` is the folder that holds {', '.join(plugins)}."
    return {"measure": measure, "advice": advice}
