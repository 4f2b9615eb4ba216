"""Rails, conditions, clock gates, wires, leakage and macros, on libraries done by hand."""

import hashlib

import pytest
from typer.testing import CliRunner

from conftest import SHARED_DATA
from isebench.cli.main import app
from isebench.figures.energy_model import IHP, shipped_model
from isebench.schema.errors import SpecError
from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.buffering import MAX_FANOUT
from isebench_worker.synthesis.cells import mean_energy
from isebench_worker.synthesis.energy.circuit import circuit_of
from isebench_worker.synthesis.energy.power import Activity, Part, Tariff, price_nets
from isebench_worker.synthesis.library import load_library, load_macros
from isebench_worker.synthesis.netlist import read_netlist
from isebench_worker.synthesis.timing import analyse

IHP_FILES = SHARED_DATA / "liberty"
needs_ihp = pytest.mark.skipif(not IHP_FILES.exists(), reason="../shared/data/liberty is absent")


def power(rise=None, fall=None, **attributes):
    edges = {"rise_power": rise, "fall_power": fall}
    tables = (f'{e}(scalar) {{ values("{fj}"); }}' for e, fj in edges.items() if fj is not None)
    settings = (f'{name} : "{value}";' for name, value in attributes.items())
    return f"internal_power() {{ {' '.join((*settings, *tables))} }}"


def leakage(nw, **attributes):
    settings = " ".join(f'{name} : "{value}";' for name, value in attributes.items())
    return f"leakage_power() {{ value : {nw}; {settings} }}"


def pin(name, *rest):
    return f"pin({name}) {{ direction : input; capacitance : 1; {' '.join(rest)} }}"


def output(function, related, *rest):
    edges = ("cell_rise", "cell_fall", "rise_transition", "fall_transition")
    tables = " ".join(f'{edge}(scalar) {{ values("0.1"); }}' for edge in edges)
    timing = f'timing() {{ related_pin : "{related}"; {tables} }}'
    return f"pin(Y) {{ direction : output; {function}; {timing} {' '.join(rest)} }}"


def gate(function, related, *rest):
    return output(f'function : "{function}"', related, *rest)


# In fF, and so in fJ. At 1 V, a toggle charges each fF with half an fJ.
CELLS = {
    "NAND": [
        pin("A"),
        pin("B"),
        gate("!(A&B)", "A B", power(10, 10, related_pin="A"), power(30, 30, related_pin="B")),
    ],
    "BUF": [pin("A"), gate("A", "A", power(6, 2, related_pin="A"))],
    "INV": [
        "cell_leakage_power : 99;",
        *(leakage(nw, related_pg_pin=rail) for nw, rail in ((5, "VDD"), (2, "VSS"))),
        pin("A"),
        gate(
            "!A",
            "A",
            power(20, 4, related_pin="A", related_pg_pin="VDD"),
            power(2, 10, related_pin="A", related_pg_pin="VSS"),
        ),
    ],
    "SPLIT": [
        pin("A"),
        gate("!A", "A", power(20, related_pin="A"), power(None, 4, related_pin="A")),
    ],
    "AND": [
        "cell_leakage_power : 1;",
        leakage(9, when="A&B"),
        pin("A", power(8, 8, when="!B&!Y")),
        pin("B", power(8, 8, when="!A"), power(2, 2)),
        gate("A&B", "A B"),
    ],
    "XOR": [
        pin("A"),
        pin("B"),
        gate(
            "A^B",
            "A B",
            power(10, 10, related_pin="A", when="B"),
            power(50, 50, related_pin="A", when="!B"),
            power(999, 999, related_pin="A"),
        ),
    ],
    "DFF": [
        'ff(IQ, IQN) { next_state : "D"; clocked_on : "CK"; clear : "!R"; }',
        pin("CK", power(4, 4, when="Y"), power(12, 12, when="!Y")),
        pin("D", power(16, 16, when="!CK")),
        pin("R"),
        gate("IQ", "CK", power(20, 20, related_pin="CK"), power(0, 500, related_pin="R")),
    ],
    "ICG": [
        'dont_use : true; clock_gating_integrated_cell : "latch_posedge";',
        pin("CK", "clock_gate_clock_pin : true;", power(3, 3)),
        pin("E", "clock_gate_enable_pin : true;"),
        output("clock_gate_out_pin : true", "CK", power(7, 7, related_pin="CK")),
    ],
}
WIRES = """
  wire_load("0_1k") { capacitance : 0.5; slope : 3; fanout_length(1, 2); fanout_length(5, 10); }
  wire_load("1k") { capacitance : 5; slope : 3; fanout_length(1, 2); }
  wire_load_selection(by_area) {
    wire_load_from_area(0, 100, 0_1k); wire_load_from_area(100, 900, 1k);
  }
  default_wire_load : "0_1k";
"""


def liberty(head=""):
    cells = (f"cell({name}) {{ area : 4; {' '.join(body)} }}" for name, body in CELLS.items())
    units = 'capacitive_load_unit(1, ff); nom_voltage : 1; leakage_power_unit : "1nW";'
    return "\n".join(["library(small) {", units, head, *cells, "}"])


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("liberty")

    def read(text):
        (folder / "cells.lib").write_text(text)
        return load_library(folder / "cache", folder / "cells.lib")

    return read


@pytest.fixture(scope="module")
def library(load):
    return load(liberty())


def run(library, cell, **pins):
    """One cell, with each pin's toggles and duty. Gives fJ by part, and nW."""
    blif = f".inputs {' '.join(pins)}\n.gate {cell} {' '.join(f'{name}={name}' for name in pins)}"
    netlist = read_netlist(blif, library)
    activity = Activity.unknown(netlist.net_count)
    for name, (toggles, duty) in pins.items():
        activity.toggles[netlist.ports[name]], activity.duty[netlist.ports[name]] = toggles, duty
    tariff = Tariff(circuit_of(netlist, analyse(netlist).slews))
    (parts,) = tariff.energy_pj(activity, activity.toggles)
    nw = 1000 * tariff.leakage_uw(activity)[0]
    return {part: round(1000 * float(pj[0]), 2) for part, pj in parts.items()}, round(nw, 3)


def test_the_rails_add_up(library):
    parts, nw = run(library, "INV", A=(2, 0.5), Y=(2, 0.5))
    assert (parts[Part.LOGIC], nw) == (20 + 4 + 2 + 10, 5 + 2)
    assert 1000 * mean_energy(
        library.cells["INV"].outputs["Y"].power, 0, {"A": 0}
    ) == pytest.approx(18)


def test_a_rise_and_a_fall_in_groups_of_their_own_are_not_halved(library):
    assert run(library, "SPLIT", A=(2, 0.5), Y=(2, 0.5))[0][Part.LOGIC] == 20 + 4


@pytest.mark.parametrize("duty", [0, 0.25, 1])
def test_an_inputs_energy_is_charged_only_while_its_condition_holds(library, duty):
    parts, _ = run(library, "AND", A=(10, 0.5), B=(0, duty), Y=(0, 0))
    assert parts[Part.LOGIC] == 10 * 8 * (1 - duty)


def test_a_table_without_a_condition_serves_the_other_states(library):
    parts, nw = run(library, "AND", A=(0, 0.25), B=(10, 0.5), Y=(0, 0))
    assert parts[Part.LOGIC] == 10 * (0.75 * 8 + 0.25 * 2)
    assert nw == 9 / 8 + 1 * 7 / 8


def test_an_outputs_conditions_are_weighed_and_leave_nothing_to_its_default(library):
    parts, _ = run(library, "XOR", A=(1, 0.5), B=(0, 0.25), Y=(1, 0.5))
    assert parts[Part.LOGIC] == 0.25 * 10 + 0.75 * 50


def test_an_output_pays_by_the_input_that_toggles_it(library):
    assert run(library, "NAND", A=(4, 0.5), B=(0, 1), Y=(4, 0.5))[0][Part.LOGIC] == 4 * 10
    assert run(library, "NAND", A=(3, 0.5), B=(1, 0.5), Y=(2, 0.75))[0][Part.LOGIC] == 2 * 15


def test_a_flip_flops_conditions_may_name_its_state_and_its_clock(library):
    parts, _ = run(library, "DFF", CK=(20, 0.125), D=(8, 0.5), R=(0, 1), Y=(2, 0.25))
    assert parts[Part.CLOCK_PINS] == 20 * (0.25 * 4 + 0.75 * 12)
    assert parts[Part.FLIP_FLOPS] == 8 * 16 * 0.875 + 2 * 20


def register(bits):
    flip_flops = (f".gate DFF CK=gated D=d R=$true Y=q{bit}" for bit in range(bits))
    head = [".inputs clk", ".gate isebench_clock_gate clk=clk en=en gclk=gated"]
    return "\n".join([*head, *flip_flops])


def test_the_librarys_clock_gate_is_used_and_a_tree_follows_it(library):
    assert (library.clock_gate.name, library.unusable) == ("ICG", ["ICG"])
    netlist = read_netlist(register(bits := MAX_FANOUT**2 + 1), library)
    circuit = circuit_of(netlist, analyse(netlist).slews, clock_tree=True)
    assert len(circuit.clock_buffers) == (buffers := MAX_FANOUT + 1 + 2)
    assert max(circuit.pins[net] for net in circuit.clocks) <= MAX_FANOUT / 1000 + 1e-9

    (gated,), (root,) = netlist.enables, netlist.ports["clk"]
    bare, with_tree = (price_nets(netlist, tree).pulse_pj for tree in (False, True))
    assert 1000 * bare[root] == pytest.approx(1 + 3 + 3)
    assert 1000 * bare[gated] == pytest.approx(7 + 7 + bits * (1 + 4 + 12), rel=1e-4)
    assert 1000 * (with_tree[gated] - bare[gated]) == pytest.approx(buffers * (1 + 6 + 2), rel=1e-3)


def test_wires_follow_the_default_table_by_fan_out(load):
    library = load(liberty(WIRES))
    lengths = [library.wire_load.capacitance(fanout) * 1000 / 0.5 for fanout in (0, 1, 3, 5, 7)]
    assert lengths == pytest.approx([0, 2, 6, 10, 16])
    assert [(a, table.name) for a, table in library.wire_loads_by_area] == [
        (0, "0_1k"),
        (100, "1k"),
    ]
    parts, _ = run(library, "BUF", A=(4, 0.5), Y=(4, 0.5))
    assert (parts[Part.PINS], parts[Part.WIRES]) == (4 * 1 / 2, 4 * 2 * 0.5 / 2)
    netlist = read_netlist(".inputs a\n.gate NAND A=a B=a Y=y", library)
    assert 1000 * netlist.loads[netlist.ports["a"][0]] == pytest.approx(2 + 4 * 0.5)


def test_a_default_wire_load_that_is_missing_is_explained(load):
    with pytest.raises(RunError, match="malformed wire load, or names one that it lacks"):
        load(liberty('default_wire_load : "absent";'))


def setup_check(when):
    return f'timing() {{ timing_type : setup_rising; related_pin : "CK"; when : "{when}"; }}'


SRAM = f"""library(ram) {{ capacitive_load_unit(1, pf); leakage_power_unit : "1uW";
  cell(RAM) {{ area : 5000; cell_leakage_power : 0.25;
    memory() {{ type : ram; address_width : 7; word_width : 32; }}
    pin(CK) {{
      {power(1, 0, when="CSB")}
      {power(10, 1, when="!CSB & WEB", related_pg_pin="VDD")}
      {power(4, 0, when="!CSB & WEB", related_pg_pin="VARRAY")}
      {power(20, 2, when="!CSB & !WEB", related_pg_pin="VDD")}
    }}
    bus(A) {{ {setup_check("!CSB")} pin(A[6:0]) {{ {power(0.25, 0.75)} }} }}
    bus(D) {{ memory_write() {{ address : A; clocked_on : CK; }} {setup_check("!CSB & !WEB")} }}
    bus(Q) {{ memory_read() {{ address : A; }}
      timing() {{ related_pin : "CK"; cell_rise(scalar) {{ values("1.5"); }} }}
    }}
  }}
}}"""


def test_a_macro_is_read_whatever_its_enables_are_called(tmp_path):
    (path := tmp_path / "ram.lib").write_text(SRAM)
    (macro,) = load_macros(tmp_path, [path, path])
    assert macro.model_dump() == {
        "name": "RAM",
        "digest": hashlib.sha256(SRAM.encode()).hexdigest(),
        "bytes": 512,
        "word_bits": 32,
        "area_um2": 5000,
        "read_pj": 10 + 1 + 4,
        "write_pj": 20 + 2,
        "address_pj_per_toggle": 0.5,
        "data_pj_per_toggle": 0,
        "leakage_uw": 0.25,
        "access_ns": 1.5,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(liberty(), "has no SRAM", id="cells"),
        pytest.param(
            SRAM.replace("setup_rising", "hold_rising"), "a read of RAM from a write", id="enables"
        ),
    ],
)
def test_a_file_without_a_usable_macro_is_explained(tmp_path, text, message):
    (tmp_path / "ram.lib").write_text(text)
    with pytest.raises(RunError, match=rf"ram\.lib .*{message}"):
        load_macros(tmp_path, [tmp_path / "ram.lib"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--sram ram.lib", "Add --technology"),
        ("--technology ihp-130 --sram ram.lib", "Liberty file of its cells"),
        ("--technology ihp-130 --liberty cells.lib", "Liberty file of an SRAM"),
        ("--technology ../mine", "lower-case letters"),
        ("--technology default", "is built in"),
        ("--no-area --noise", "these options leave out"),
    ],
)
def test_options_that_do_not_go_together_are_refused(arguments, message):
    with pytest.raises(SpecError, match=message):
        CliRunner().invoke(app, ["calibrate", *arguments.split()], catch_exceptions=False)


@needs_ihp
def test_the_shipped_figures_are_those_of_ihps_files(bench):
    cache_dir, model = bench.settings.cache_dir, shipped_model(technology=IHP)
    macros = load_macros(cache_dir, IHP_FILES.glob("RM_*.lib"))
    assert macros == model.process.macros
    assert [(m.bytes, m.read_pj, m.write_pj) for m in macros][-1] == (4096, 48.2666, 58.9183)
    library = load_library(cache_dir, IHP_FILES / "sg13g2_stdcell_typ_1p20V_25C.lib")
    assert library.digest == model.provenance.library_digest
    assert library.clock_gate.name == model.process.clock_gate == "sg13g2_lgcp_1"
    assert library.wire_load.capacitance(1) == pytest.approx(9.93 * 0.0002)
    assert library.voltage == model.process.voltage == 1.2
