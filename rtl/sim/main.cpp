// Runs one ELF file on a Verilated core and prints one JSON report.
//
//   simulator elf=FILE entry=ADDRESS job=ADDRESS max_cycles=N seed=N [unit=LIBRARY]... < job
//
// Standard input is copied to `job` before reset, and the report has the same stretch of RAM as
// the firmware left it. `entry` is the address of the function to measure. With a `seed` other
// than 0, registers and RAM start out random instead of zero. wave=FILE wave_first=CYCLE
// wave_cycles=N asks for a waveform. trace=FILE asks for trace.h's records, and each public=ADDRESS
// and repeated=ADDRESS names a function for it.
//
// wait_states=N line_bytes=N prefetch=0|1 cache_bytes=N tables=flash|ram puts a 32-bit core's code
// in flash. With a cache, the program runs twice from reset. CVA6's start-up code makes two passes
// too. Each has `max_cycles`. The report and the trace are of the second, and cold_trace=FILE asks
// for a trace of the first.
//
// run_on=N is for a user's own program. It gets a timer, and is ended when it idles, or N cycles
// after the function has returned. reset=ADDRESS boot=WORD executes an instruction before it.
#include <iostream>
#include <iterator>
#include <optional>
#include <random>

#include "Vtop.h"
#include "Vtop__Dpi.h"
#include "accesses.h"
#include "activity.h"
#include "bus.h"
#include "elf_file.h"
#include "flash.h"
#include "loaded/units.h"
#include "options.h"
#include "own_program.h"
#include "probes.h"
#include "profiler.h"
#include "report.h"
#include "trace.h"
#include "waveform.h"
#include "window.h"

namespace {

Bus bus;
uint64_t present_cycle; // for the timer
std::optional<Flash> flash;
Accesses accesses;                  // since the window opened
constexpr unsigned kLateShift = 40; // in a reply to memory_ports.sv
Units units, pipelined_units;
uint64_t power_on_seed;
std::mt19937 power_on_noise;

// Of one pass.
struct Observers {
    Observers(const ElfFile &elf, const Options &options, bool first_pass)
        : window(options.number("entry")),
          profiler(elf.functions(), options.number("entry"), options.has("run_on")) {
        const char *const file = first_pass && options.has("cold_trace") ? "cold_trace" : "trace";
        if (options.has(file)) trace.emplace(options.text(file), options);
    }

    // Tells whether the instruction is within the window.
    template <class Probes> bool observe(const Probes &probes, uint64_t cycle) {
        if (!window.observe(probes, cycle)) return false;
        if (trace) trace->observe(probes, profiler);
        const bool last = window.state() == Window::State::kClosed;
        profiler.observe(probes, last);
        if (cycle == window.first_cycle()) accesses = {};
        if (last) within_window = accesses;
        return true;
    }

    // The accesses of a clock edge were asked for in the cycle before it.
    Flash::Counts &flash_counts() {
        return window.state() == Window::State::kOpen ? profiler.flash_counts() : outside_window;
    }

    Window window;
    Profiler profiler;
    Activity activity;
    std::optional<Trace> trace;
    Flash::Counts outside_window{};
    Accesses within_window;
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

// Goes on from the present cycle.
template <class Top>
Ending run(Top &top, Observers &observers, Waveform &waveform, uint64_t max_cycles) {
    uint64_t pc = 0;
    const uint64_t last_cycle = present_cycle + max_cycles;
    for (uint64_t cycle = present_cycle + 1; cycle <= last_cycle; cycle++) {
        present_cycle = cycle;
        if (flash) flash->begin_cycle(cycle, observers.flash_counts());
        set_clock(top, 0);
        waveform.observe(cycle - 1, true);
        set_clock(top, 1);
        waveform.observe(cycle, false);
        [[maybe_unused]] const bool measured = observers.observe(top, cycle);
        if constexpr (kHasBuses<Top>) observers.activity.observe(top, measured);
        if (top.executing_o) pc = top.pc_o;
        if constexpr (kRetiresTwo<Top>) {
            if (top.second_retired_o) {
                observers.observe(SecondInstruction(top), cycle);
                pc = top.second_pc_o;
            }
        }
        if (bus.halted()) return {"halted", cycle, pc};
        if (top.trap_o) return {"trapped", cycle, pc, top.trap_cause_o, top.trap_value_o};
    }
    return {"cycle_limit", last_cycle, pc};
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
        std::generate_n(bus.span(Bus::kRamBase, Bus::kRamBytes), Bus::kRamBytes,
                        std::ref(power_on_noise));
    }

    const ElfFile elf(options.text("elf"));
    const std::string job(std::istreambuf_iterator<char>(std::cin), {});
    uint8_t *const job_in_ram = bus.span(options.number("job"), job.size());
    const auto load = [&] {
        elf.load(bus);
        std::copy(job.begin(), job.end(), job_in_ram);
    };
    load();
    if (options.has("wait_states")) flash.emplace(options, elf);
    // Only the 64-bit port reads it, and the copy would double the start-up time of a short run.
    if (sizeof(Vtop::pc_o) == 8) bus.remember_ram(options.number("job") + job.size());

    Vtop top(&context);
    for (const std::string &library : options.all("unit")) {
        Unit *const unit = load_unit(library, &context);
        (unit->is_pipelined() ? pipelined_units : units).add(unit);
    }
    Waveform waveform(top, options);
    reset(top);

    std::optional<ColdPass> cold;
    const bool is_own_program = options.has("run_on");
    for (;;) {
        Observers observers(elf, options, !cold);
        const auto advance = [&](uint64_t cycles) { return run(top, observers, waveform, cycles); };
        if (is_own_program) bus.start_timer(present_cycle);
        Ending ending = is_own_program
                            ? OwnProgram(advance, bus, observers.window, options).finish()
                            : advance(options.number("max_cycles"));
        ending.sp = top.sp_o;
        if (observers.trace) observers.trace->close();
        const bool warms_cache = flash && flash->has_cache() && (bus.halted() || is_own_program);
        const bool repeats = warms_cache || bus.repeats();
        if (cold || !repeats || observers.window.state() != Window::State::kClosed) {
            write_report(std::cout, ending, observers.window, observers.profiler,
                         observers.activity, observers.within_window, bus.console(), job_in_ram,
                         job.size(), cold);
            break;
        }
        cold = {observers.profiler.cycles(), {job_in_ram, job_in_ram + job.size()}};
        bus.resume();
        if (warms_cache) {
            load();
            reset(top);
            units.reset();
        }
    }
    top.final();
}

} // namespace

// What loaded/ise_units.sv calls. The status is of the last offer: the claims, above `done`.
static QData offer_status;
QData units_offer(IData instruction, QData rs1, QData rs2, QData rs3, bool) {
    uint64_t claims;
    const UnitReply reply = units.offer({true, instruction, rs1, rs2, false, rs3}, claims);
    offer_status = claims << 1 | reply.done;
    return reply.result;
}
QData units_status(QData) { return offer_status; }
CData units_shape(IData instruction) { return units.shape(instruction); }

// What the model imports. One with its units built in does without theirs.
extern "C" {
svBit units_clock(svBit enabled, int instruction, long long rs1, long long rs2, long long rs3) {
    return units.clock(
        {enabled != 0, uint32_t(instruction), uint64_t(rs1), uint64_t(rs2), false, uint64_t(rs3)});
}
long long pipelined_units_offer(svBit settled, int instruction, long long rs1, long long rs2, svBit,
                                svBit *claim, svBit *done, svBit *deferred) {
    uint64_t claims;
    const UnitReply reply = pipelined_units.offer(
        {true, uint32_t(instruction), uint64_t(rs1), uint64_t(rs2), settled != 0}, claims);
    *claim = claims != 0;
    *done = reply.done;
    *deferred = reply.deferred;
    return reply.result;
}
svBit pipelined_units_clock(svBit enabled, svBit settled, int instruction, long long rs1,
                            long long rs2) {
    return pipelined_units.clock(
        {enabled != 0, uint32_t(instruction), uint64_t(rs1), uint64_t(rs2), settled != 0});
}
long long pipelined_units_deferred_result(svBit) { return pipelined_units.deferred_result(); }
long long bus_read_64(int address) { return bus.read_64(address); }
void bus_write_64(int address, long long data, int strobes) {
    bus.write_64(address, data, strobes);
}
long long bus_fetch(int address) {
    accesses.fetches++;
    return bus.read(address) | (flash ? flash->fetch(address) << kLateShift : 0);
}
long long bus_load(int address, int strobes) {
    accesses.loads++;
    if (!flash || !flash->holds(address)) return bus.read(address);
    accesses.flash_loads++;
    return bus.read(address) | flash->load(address, strobes) << kLateShift;
}
long long bus_write(int address, int data, int strobes) {
    accesses.stores++;
    if (flash && flash->holds(address)) return Bus::kError;
    return bus.write(address, data, strobes);
}
svBit bus_timer_pending() { return bus.timer() && bus.timer()->is_pending(); }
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
