// Runs one ELF file on a Verilated core and prints one JSON report.
//
//   simulator elf=FILE entry=ADDRESS job=ADDRESS max_cycles=N seed=N [unit=LIBRARY]... < job
//
// Standard input is copied to `job` before reset, and the report has the same stretch of RAM as
// the firmware left it. `entry` is the address of the function to measure. With a `seed` other
// than 0, registers and RAM start out random instead of zero. trace=FILE asks for trace.h's
// records, and wave=FILE wave_first=CYCLE wave_cycles=N for a waveform.
#include <iostream>
#include <iterator>
#include <optional>
#include <random>

#include "Vtop.h"
#include "Vtop__Dpi.h"
#include "activity.h"
#include "bus.h"
#include "elf_file.h"
#include "loaded/units.h"
#include "options.h"
#include "profiler.h"
#include "report.h"
#include "trace.h"
#include "waveform.h"
#include "window.h"

namespace {

Bus bus;
Units units;
uint64_t power_on_seed;
std::mt19937 power_on_noise;

struct Observers {
    Window window;
    Profiler profiler;
    Activity activity;
    Waveform waveform;
    std::optional<Trace> trace;
};

void set_clock(Vtop &top, bool level) {
    top.clk_i = level;
    top.eval();
}

void reset(Vtop &top) {
    top.rst_ni = 0;
    for (int i = 0; i < 8; i++) set_clock(top, i % 2);
    top.rst_ni = 1;
}

Ending run(Vtop &top, Observers &observers, uint64_t max_cycles) {
    auto &[window, profiler, activity, waveform, trace] = observers;
    uint64_t pc = 0;
    for (uint64_t cycle = 1; cycle <= max_cycles; cycle++) {
        set_clock(top, 0);
        waveform.observe(cycle - 1, true);
        set_clock(top, 1);
        waveform.observe(cycle, false);
        const bool measured = window.observe(top, cycle);
        if (measured) {
            if (trace) trace->observe(top, profiler.current_node());
            profiler.observe(top, window.state() == Window::State::kClosed);
        }
        activity.observe(top, measured);
        if (top.executing_o) pc = top.pc_o;
        if (bus.halted()) return {"halted", cycle, pc};
        if (top.trap_o) return {"trapped", cycle, pc, top.trap_cause_o, top.trap_value_o};
    }
    return {"cycle_limit", max_cycles, pc};
}

void simulate(const Options &options) {
    VerilatedContext context;
    // Or each model starts a thread for every processor, and never uses it.
    context.threads(1);
    power_on_seed = options.number("seed");
    if (power_on_seed) {
        // A model built with --x-initial unique starts every flip-flop at random too.
        context.randReset(2);
        context.randSeed(static_cast<int>(power_on_seed));
        power_on_noise.seed(power_on_seed);
        std::generate_n(bus.span(Bus::kRamBase, Bus::kRamBytes), Bus::kRamBytes, power_on_word);
    }

    const ElfFile elf(options.text("elf"));
    elf.load(bus);
    const std::string job(std::istreambuf_iterator<char>(std::cin), {});
    uint8_t *const job_in_ram = bus.span(options.number("job"), job.size());
    std::copy(job.begin(), job.end(), job_in_ram);

    Vtop top(&context);
    for (const std::string &library : options.all("unit")) units.load(library, &context);
    const uint64_t entry = options.number("entry");
    Observers observers{Window(entry), {elf.functions(), entry}, {}, {top, options}, {}};
    if (options.has("trace")) observers.trace.emplace(options.text("trace"));
    reset(top);
    const Ending ending = run(top, observers, options.number("max_cycles"));
    if (observers.trace) observers.trace->close();
    write_report(std::cout, ending, observers.window, observers.profiler, observers.activity,
                 bus.console(), job_in_ram, job.size());
    top.final();
}

} // namespace

// What the model imports. One with its units built in does without the first two.
extern "C" {
long long units_offer(int instruction, long long rs1, long long rs2, svBit, long long *claim,
                      svBit *done) {
    uint64_t claims;
    const UnitReply reply =
        units.offer({true, uint32_t(instruction), uint64_t(rs1), uint64_t(rs2)}, claims);
    *claim = claims;
    *done = reply.done;
    return reply.result;
}
svBit units_clock(svBit enabled, int instruction, long long rs1, long long rs2) {
    return units.clock({enabled != 0, uint32_t(instruction), uint64_t(rs1), uint64_t(rs2)});
}
long long bus_read(int address) { return bus.read(address); }
long long bus_write(int address, int data, int strobes) {
    return bus.write(address, data, strobes);
}
int power_on_word() { return power_on_seed ? static_cast<int>(power_on_noise()) : 0; }
}

int main(int argc, char **argv) {
    std::ios::sync_with_stdio(false);
    try {
        simulate(Options(argc, argv));
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
