"""The netlist interpreter's toggles and glitches: by hand, and against Icarus Verilog."""

import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

INPUTS = 8
FIRST_GATE = 2 + INPUTS
BUFFER, XOR = 0b10, 0b0110


@pytest.fixture(scope="module")
def simulate(tmp_path_factory):
    work = tmp_path_factory.mktemp("gates")
    source = Path(__file__).with_name("gates_driver.cpp")
    subprocess.run(["g++", "-std=c++17", source, "-o", work / "driver"], check=True)

    def run(gates, words):
        """A gate is its truth table, its inputs, and its delays to a fall and to a rise."""
        port = " ".join(map(str, range(2, FIRST_GATE)))
        lines = [f"nets {FIRST_GATE + len(gates)}", f"port in 0 {INPUTS} {port}"]
        for net, (truth, inputs, fall, rise) in enumerate(gates, FIRST_GATE):
            lines.append(f"gate {net} {truth} {len(inputs)} {' '.join(map(str, inputs))}")
            lines.append("delays" + f" {fall} {rise}" * len(inputs))
        (work / "netlist").write_text("\n".join(lines))
        command, stdin = [work / "driver", work / "netlist"], " ".join(map(str, words))
        printed = subprocess.check_output(command, input=stdin, text=True)
        return [tuple(map(int, line.split())) for line in printed.splitlines()][FIRST_GATE:]

    return run


@pytest.fixture(scope="module")
def tangle():
    random, gates = Random(1), []
    for net in range(FIRST_GATE, FIRST_GATE + 150):
        inputs = random.sample(range(max(2, net - 40), net), random.randint(1, 6))
        delays = (random.randrange(10_000, 90_000) for _ in range(2))
        gates.append((random.randrange(1, 2**2 ** len(inputs) - 1), inputs, *delays))
    return gates, [random.getrandbits(INPUTS) for _ in range(301)]


@pytest.mark.parametrize(("delay", "glitches"), [(30, 2), (70, 0)])
def test_a_gate_passes_a_pulse_only_if_it_is_longer_than_its_delay(simulate, delay, glitches):
    late = (BUFFER, [2], 50, 50)
    counts = simulate([late, (XOR, [2, FIRST_GATE], delay, delay)], [1, 1, 0])
    assert counts == [(2, 2, 0), (0, 0, 2 * glitches)]


def test_any_function_of_up_to_six_inputs_toggles_as_its_table_says(simulate, tangle):
    gates, words = tangle
    history = []
    for word in (0, *words):
        values = [0, 1, *(word >> bit & 1 for bit in range(INPUTS))]
        for truth, inputs, *_ in gates:
            values.append(truth >> sum(values[net] << i for i, net in enumerate(inputs)) & 1)
        history.append(values[FIRST_GATE:])
    toggles = [sum(map(int.__ne__, net, net[1:])) for net in zip(*history, strict=True)]
    assert [counts[:2] for counts in simulate(gates, words)] == [(n, n) for n in toggles]
    assert max(toggles) > 128


@pytest.mark.skipif(not shutil.which("iverilog"), reason="Icarus Verilog is not installed")
def test_the_glitches_are_those_of_icarus_verilog(simulate, tangle, tmp_path):
    gates, words = tangle
    nets = range(FIRST_GATE, FIRST_GATE + len(gates))
    lines = ["module top;", f"reg [{INPUTS - 1}:0] in = 0; reg counting = 0;"]
    lines += [f"wire n{2 + bit} = in[{bit}];" for bit in range(INPUTS)]
    for net, (truth, inputs, fall, rise) in zip(nets, gates, strict=True):
        row = ", ".join(f"n{each}" for each in reversed(inputs))
        lines += [
            f"wire [63:0] t{net} = 64'd{truth}; wire n{net}; integer c{net} = 0;",
            f"assign #({rise}, {fall}) n{net} = t{net}[{{{row}}}];",
            f"always @(n{net}) c{net} = c{net} + counting;",
        ]
    lines += ["initial begin #100000000 counting = 1;"]
    lines += [f"#100000000 in = {word};" for word in words]
    lines += ["#100000000;", *(f'$display("%0d", c{net});' for net in nets), "end endmodule"]
    (tmp_path / "top.v").write_text("\n".join(lines))
    subprocess.run(["iverilog", "top.v", "-o", "top"], cwd=tmp_path, check=True)
    theirs = list(map(int, subprocess.check_output(["vvp", "top"], cwd=tmp_path).split()))

    ours = simulate(gates, words)
    assert [lasting + glitches for _, lasting, glitches in ours] == theirs
    assert sum(glitches for *_, glitches in ours) > sum(theirs) / 4
