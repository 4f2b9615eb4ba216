"""How a user's own program ended: why it gave no measurement, or what it did after giving one."""

from isebench.catalog.catalog import PlatformCatalog
from isebench_worker.analyses.program_file import Program
from isebench_worker.pipeline.simulate import Report, Trapped, explain_trap
from isebench_worker.runner.errors import RunError

_BREAKPOINT, _ENVIRONMENT_CALL = 3, 11
_ADVICE = {
    _BREAKPOINT: "No debugger serves it, so semihosting does not work.",
    _ENVIRONMENT_CALL: "No operating system serves it. Print by storing each byte to 0x20000.",
}


def failure(
    report: Report, program: Program, function: str, catalog: PlatformCatalog, enabled: list[str]
) -> RunError:
    """For a report whose window did not close."""
    where, core = program.image.locate(report.pc), catalog.platform.core
    if report.outcome == "trapped":
        trap = _trap(report, program, catalog, enabled)
        advice = ["Enable it with --ise, or in `extensions`."] if trap.lacks_extension else []
        sentences = [str(trap), *advice, _ADVICE.get(trap.cause, "")]
    else:
        waits = report.window == "waiting"
        without = f"without calling {function}" if waits else f"before {function} returned"
        limit = "which is the limit. If that is no endless loop, raise ISEBENCH_MAX_CYCLES"
        sentences = [
            {
                "halted": f"The program halted at {where} {without}.",
                "idle": f"The program stopped for good at {where} {without}.",
            }.get(
                report.outcome,
                f"The program was at {where} {without}, in cycle {report.total_cycles:,}, {limit}.",
            )
        ]
        if overrun := report.stack_overrun(program.image):
            sentences.append(overrun)
        elif report.outcome == "idle" and program.uses("mie") and not core.model.program_parameters:
            sentences.append(f"If it waits for the timer: {core.name} gets no interrupts here.")
        elif report.outcome != "cycle_limit":
            inlined = "If the compiler inlined its calls, mark it __attribute__((noinline))."
            sentences.append(inlined if waits else "Only a function that returns can be measured.")
    if report.window == "waiting" and program.image.entry != core.model.reset_address:
        start, entry = core.model.reset_address, program.image.entry
        sentences.append(f"{core.name} starts at {start:#x}, not at the file's entry, {entry:#x}.")
    return RunError(" ".join(filter(None, sentences)))


def afterwards(
    report: Report, program: Program, function: str, catalog: PlatformCatalog, enabled: list[str]
) -> list[str]:
    """For a report whose window closed. A program that halts needs no word."""
    where, after = program.image.locate(report.pc), f"After {function} had returned, the program"
    kept = "The measurement is whole."
    if report.outcome == "trapped":
        return [f"{after} {_trap(report, program, catalog, enabled).what} {kept}"]
    if report.outcome == "idle":
        return [f"{after} stopped for good at {where}. {kept}"]
    if report.outcome != "halted":
        ended = f"ran on, and was ended at {where} in cycle {report.total_cycles:,}"
        return [f"{after} {ended}. {kept} The console may not be."]
    return []


def _trap(
    report: Report, program: Program, catalog: PlatformCatalog, enabled: list[str]
) -> Trapped:
    """A core need not say which word was illegal."""
    if report.trap_cause == Trapped.ILLEGAL_INSTRUCTION and not report.trap_value:
        report = report.model_copy(update={"trap_value": program.word_at(report.pc)})
    return explain_trap(report, program.image, catalog, enabled, "The program")
