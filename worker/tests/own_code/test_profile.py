"""Programs as people write them, under `isebench profile`."""

import json
import random
import re
from dataclasses import replace

import pytest

from isebench.figures.profile import build_profile
from isebench.resources import ROOT
from isebench.schema.errors import SpecError
from isebench_worker.build.core_files import package_root
from isebench_worker.runner.errors import RunError
from tools.depth import TEST_ALL

NOINLINE = "__attribute__((noipa))"
# Three instructions for each of `n` turns, and one to return.
WORK = r"""
int putchar(int), work(int n);
__asm__(".pushsection .text\n.type work, @function\nwork: nop\naddi a0, a0, -1\nbnez a0, work\n"
        "ret\n.size work, . - work\n.popsection");
"""


def program(after="", before=""):
    return WORK + f"int main(void) {{ {before}; work(10); putchar('o'); putchar('k'); {after}; }}"


@pytest.fixture(scope="module")
def simple_system(catalog):
    """The folder of the programs in Ibex's own package, and how to link them."""
    examples = package_root(catalog.cores["ibex"]) / "examples/sw"
    common = examples / "simple_system/common"
    flags = [f"-I{common}", common / "simple_system_common.c"]
    return examples, flags, {"start": common / "crt0.S", "script": common / "link.ld"}


BARE_LABELS = """
    .option norvc
    .globl outer, typed_only
outer:
    mv t2, ra
    li a0, 3
again:
    jal helper
    addi a0, a0, -1
    bnez a0, again
    j out
    nop
out:
    jal typed_only
    la t0, by_pointer
    jalr t0
    jr t2
helper:
    nop
    ret
    .type typed_only, @function
typed_only:
    ret
by_pointer:
    nop
    nop
    ret
table:
    .word 1, 2, 3, 4
"""


def test_assembly_without_type_or_size_has_its_names_sizes_and_lines(link, binary_run):
    run = binary_run(link("void outer(void); int main(void) { outer(); }", BARE_LABELS), "outer")
    result = run.measure()
    calls = [(node.function, node.calls) for node in result.profile]
    assert calls == [("outer", 1), ("helper", 3), ("typed_only", 1), ("by_pointer", 1)]
    sizes = {"outer": 48, "helper": 8, "typed_only": 4, "by_pointer": 12}
    assert {symbol.name: symbol.bytes for symbol in result.symbols} == sizes
    assert result.memory.code_bytes == 72
    for function in build_profile(result, run.artifacts).functions:
        assert sum(line.cycles for line in function.lines) == function.self_cycles


@pytest.mark.parametrize(
    ("after", "note"),
    [
        ("return 0", None),
        ('__asm__ volatile("ecall")', "trapped at main.*ecall"),
        ('__asm__ volatile("ebreak")', "trapped at main.*ebreak"),
        ("*(volatile int *)0x10000000 = 1", "store to 0x10000000"),
        ("for (;;);", "stopped for good at main"),
        ('for (;;) __asm__ volatile("wfi")', "stopped for good at main"),
    ],
)
def test_the_measurement_and_the_console_outlast_whatever_follows(link, binary_run, after, note):
    run = binary_run(link(program(after)), "work")
    result = run.measure()
    assert (result.instructions, run.artifacts["console.txt"]) == (31, b"ok")
    assert re.search(note, result.notes[0]) if note else not result.notes


def test_a_program_that_runs_on_is_ended_and_keeps_its_measurement(link, binary_run, monkeypatch):
    monkeypatch.setattr("isebench_worker.analyses.binary._RUN_ON", 50_000)
    result = binary_run(link(program("for (;;) work(1)")), "work").measure()
    assert result.instructions == 31
    assert "ran on, and was ended" in result.notes[0]


def test_a_failed_program_prints_its_console_and_the_cause(link, cli):
    done = cli("profile", link(program('__asm__ volatile("ecall")')))
    assert (done.returncode, "Console:\nok" in done.stdout) == (1, True)
    assert "No operating system serves it" in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    ("source", "function", "message"),
    [
        (program("for (;;);"), "main", "stopped for good at main.* before main returned"),
        (program(before="for (;;);"), "work", "without calling work"),
    ],
)
def test_a_program_that_idles_too_soon_is_ended_at_once(
    link, binary_run, source, function, message
):
    with pytest.raises(RunError, match=message):
        binary_run(link(source), function).measure()


COPIED = """
LINKAGE __attribute__((noinline)) int enc(const volatile int *p, int rounds) {
    int x = 0;
    for (int i = 0; i < rounds; i++) x = x * 3 + *p;
    return x;
}
volatile int a, b;
int main(void) { a = enc(&a, 100); b = enc(&b, 100); }
"""


@pytest.mark.parametrize(
    ("flags", "name"),
    [
        (["-DLINKAGE=static"], r"enc\.constprop\.0"),
        (["-DLINKAGE=", "-O1", "-Denc=_Z3encPVKii"], "_Z3encPVKii"),
    ],
)
def test_a_function_is_found_under_the_compilers_name_for_it(link, binary_run, flags, name):
    result = binary_run(link(COPIED, flags=flags), "enc").measure()
    assert re.fullmatch(name, result.profile[0].function)
    assert result.counters["loads"] == 100
    assert result.profile[0].function in result.notes[0]


def test_of_several_copies_the_one_that_is_called_first_is_measured(link, binary_run):
    copies = ".globl enc, enc.isra.0, enc.part.1\nenc: ret\nenc.isra.0: ret\nenc.part.1: nop\nret"
    main = "\n.globl main\nmain: mv s0, ra\ncall enc.part.1\ncall enc.isra.0\njr s0"
    result = binary_run(link(asm=copies + main), "enc").measure()
    assert (result.profile[0].function, result.instructions) == ("enc.part.1", 2)


@pytest.mark.parametrize(
    ("isa", "instruction", "message"),
    [
        ("zbb", "minu a0, a1, a2", "minu of Zbb, which is not enabled. Enable it"),
        ("d", "fld ft0, 4(t0)", r"`fld ft0,4\(t0\)` of the D extension.*-march=rv32imc_zicsr"),
        ("d", "c.fld fa0, 8(a0)", r"`fld fa0,8\(a0\)` of the D extension"),
        ("a", "amoadd.w a0, a1, (a2)", "`amoadd.w .*` of the A extension"),
        ("zbs", "bset a0, a1, a2", "`bset a0,a1,a2` of Zbs, which Ibex lacks"),
        ("zicsr", "csrr a0, satp", "`csrr a0,satp`. Ibex has no such register"),
        ("c", ".insn 0xffff707b", "a custom one that no extension has"),
        ("c", ".word 0", "may have run into data"),
    ],
)
def test_an_illegal_instruction_is_named_with_advice(link, binary_run, isa, instruction, message):
    elf = link(asm=f".globl main\n.option arch, +{isa}\nmain: {instruction}\nret")
    with pytest.raises(RunError, match=f"at main\\+0x0.*{message}"):
        binary_run(elf).measure()


DEEP = f"""
volatile int guard[4] = {{1}};
{NOINLINE} int deep(int n) {{ volatile int room[60]; for (int i = 0; i < 60; i++) room[i] = 0; return n ? deep(n - 1) + room[0] : 0; }}
int main(void) {{ return deep(DEPTH); }}
"""  # noqa: E501


@pytest.fixture
def small_stack(tmp_path):
    """It starts 2 KiB above the program."""
    script = (ROOT / "firmware/startup/link.ld").read_text()
    top = "stack_top = ORIGIN(stack) + LENGTH(stack);"
    assert top in script
    (tmp_path / "small.ld").write_text(script.replace(top, "stack_top = 0x100a00;"))
    return tmp_path / "small.ld"


def test_a_stack_that_runs_into_the_code_is_named_as_the_cause(link, binary_run, small_stack):
    with pytest.raises(RunError, match=r"stack grew down to 0x100\w+, into the code"):
        binary_run(link(DEEP, flags=["-DDEPTH=100"], script=small_stack)).measure()


def test_a_stack_that_only_spoils_a_variable_is_warned_of(link, binary_run, small_stack):
    source = DEEP.replace("guard[4]", "guard[400]")
    spoilt = binary_run(link(source, flags=["-DDEPTH=3"], script=small_stack)).measure()
    assert "into the variable guard" in spoilt.notes[0]
    assert not binary_run(link(source, flags=["-DDEPTH=1"], script=small_stack)).measure().notes


def test_the_timing_mode_is_a_flag_and_is_reported(link, cli, binary_run):
    untaken = ".globl main\nmain: .rept 10\nbne zero, zero, main\n.endr\nret"
    elf = link(asm=untaken)
    for memory in ("ideal", "flash/wait_states=31", "cached-flash"):
        off, on = (
            binary_run(elf, memory_system=memory, data_independent_timing=mode).measure()
            for mode in (False, True)
        )
        assert (off.counters["taken_branches"], on.counters["taken_branches"]) == (0, 10)
    text = " ".join(cli("profile", elf, "--ise", "zkne").stdout.split())
    assert "Data-independent timing was off at reset" in text
    assert "Enabled but never executed: Zkne" in text
    report = json.loads(cli("profile", elf, "--constant-timing", "--json").stdout)
    assert report["data_independent_timing"]
    assert report["cycles"] == binary_run(elf).measure().cycles + 2 * 10


def test_static_data_and_flash(link, binary_run):
    source = """
    const int table[64] = {1};
    int seeded[5] = {1}, zeroed[100];
    int main(void) { for (int i = 0; i < 64; i++) zeroed[i] = *(volatile int *)&table[i]; }
    """
    elf = link(source)
    ideal, flash = (binary_run(elf, memory_system=m).measure() for m in ("ideal", "flash"))
    assert ideal.memory.static_bytes == 256 + 20 + 400
    assert flash.memory.flash_bytes == ideal.memory.code_bytes + 256 + 20
    assert flash.counters["load_stall_cycles"] >= 3 * 256 // 16
    assert flash.cycles > ideal.cycles


def test_a_program_that_never_halts_still_gets_a_warm_cache(link, binary_run):
    # The padding keeps `work` out of the lines of flash that its neighbours bring in.
    padded = program("for (;;);").replace(".type work", r".skip 64\n.type work")
    elf = link(padded.replace(".popsection", r".skip 64\n.popsection"))
    run = binary_run(elf, "work", memory_system="cached-flash")
    result = run.measure()
    assert result.cycles < result.cold_cycles
    assert run.artifacts["console.txt"] == b"ok"


@pytest.mark.parametrize(
    "core",
    ["picorv32", "cva6", *(["ibex-micro", "ibex-maxperf", "cv32e40x"] if TEST_ALL else [])],
)
def test_the_offered_start_up_works_on_the_other_cores(link, binary_run, catalog, core):
    target = catalog.cores[core].firmware
    flags = [f"-march={target.march}", f"-mabi={target.mabi}"]
    for after in ("return 0", "for (;;);", '__asm__ volatile("ecall")'):
        run = binary_run(link(program(after), flags=flags), "work", core=core)
        assert run.measure().counters["branches"] == 10
        assert run.artifacts["console.txt"] == b"ok"
    illegal = ".globl main\nmain: .insn 0x0042b007\nret"
    with pytest.raises(RunError, match="fld"):
        binary_run(link(asm=illegal, flags=flags), core=core).measure()


def test_ibexs_own_hello_test_gets_its_timer(link, binary_run, simple_system):
    examples, flags, startup = simple_system
    elf = link(flags=[*flags, examples / "simple_system/hello_test/hello_test.c"], **startup)
    run = binary_run(elf)
    result = run.measure()
    ticks = "Tick!\nTock!\nTick!\nTock!\nTick!\n"
    assert (
        run.artifacts["console.txt"].decode() == "Hello simple system\nDEADBEEF\nBAADF00D\n" + ticks
    )
    profile = build_profile(result, run.artifacts)
    handler = next(each for each in profile.functions if each.name == "simple_timer_handler")
    assert handler.calls == 6
    assert "6 interrupts" in result.notes[0]
    assert 6 * 2000 < result.cycles < 7 * 2000 + 2000


def test_the_performance_counters_count_what_the_harness_does(link, binary_run):
    source = f"""
    int putchar(int);
    volatile int cell;
    {NOINLINE} void work(void) {{ for (int i = 0; i < 7; i++) cell = cell + cell; }}
    #define READ(n) ({{ int x; __asm__ volatile("csrr %0, mhpmcounter" #n : "=r"(x) :: "memory"); x; }})
    int main(void) {{
        int loads = READ(5), stores = READ(6);
        work();
        loads = READ(5) - loads, stores = READ(6) - stores;
        putchar(loads), putchar(stores);
    }}
    """  # noqa: E501
    run = binary_run(link(source), "work")
    counters = run.measure().counters
    assert [*run.artifacts["console.txt"]] == [counters["loads"], counters["stores"]] == [14, 7]


@pytest.mark.skipif(not TEST_ALL, reason="set TEST_ALL=1")
def test_ibexs_own_coremark_prints_its_counters(link, binary_run, simple_system):
    examples, flags, startup = simple_system
    port, coremark = examples / "benchmarks/coremark/ibex", examples / "../../vendor/eembc_coremark"
    flags = [*flags, f"-I{port}", f"-I{coremark}", *port.glob("*.c"), *coremark.glob("core_*.c")]
    flags += ["-DITERATIONS=2", "-DTOTAL_DATA_SIZE=2000", '-DFLAGS_STR=""', "-DMAIN_HAS_NOARGC=1"]
    flags += ["-DHAS_FLOAT=0", f"-I{ROOT}/firmware/runtime/libc", ROOT / "firmware/runtime/bytes.c"]
    run = binary_run(link(flags=flags, **startup), "iterate")
    loads = run.measure().counters["loads"]
    printed = re.search(r"Loads:\s+(\d+)", run.artifacts["console.txt"].decode())
    assert 0 <= int(printed[1]) - loads < 20 < loads


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"function": "stack_top"}, "not in the file's code"), ({"core": "cva6"}, "Run it on ibex")],
)
def test_a_request_that_does_not_fit_the_file_is_refused(link, binary_run, fields, message):
    with pytest.raises(SpecError, match=message):
        binary_run(link(program()), **fields).measure()


def test_a_damaged_file_is_measured_or_explained(link, binary_run, bench):
    """Seeded changes to the header, the symbols and the section headers, which lie last."""
    elf, draw = link(program(), BARE_LABELS), random.Random(0)
    whole, outcomes = elf.read_bytes(), set()
    limited = replace(bench, settings=bench.settings.model_copy(update={"max_cycles": 20_000}))
    for _ in range(300 if TEST_ALL else 10):
        data = bytearray(whole)
        for _ in range(6):
            data[draw.choice([*range(24, 116), *range(-1100, 0)])] = draw.choice([0, 1, 0x80, 0xFF])
        elf.write_bytes(data)
        try:
            replace(binary_run(elf, "work"), bench=limited).measure()
            outcomes.add("measured")
        except (SpecError, RunError) as error:
            outcomes.add("explained" if str(error).isprintable() else str(error))
    assert outcomes == {"measured", "explained"}
