// Runs one ELF file on a Verilated core and prints one JSON report.
//
//   simulator ELF ENTRY JOB_ADDRESS UNIT_MASK MAX_CYCLES POWER_ON_SEED < job
//
// Standard input is copied to JOB_ADDRESS before reset, and the report has the same stretch of
// RAM as the firmware left it. ENTRY is the address of the function to measure. With a
// POWER_ON_SEED other than 0, registers and RAM start out random instead of zero.
#include <iostream>
#include <iterator>
#include <random>

#include "Vtop.h"
#include "Vtop__Dpi.h"
#include "activity.h"
#include "bus.h"
#include "elf_file.h"
#include "profiler.h"
#include "report.h"
#include "window.h"

namespace {

Bus bus;
uint64_t power_on_seed;
std::mt19937 power_on_noise;

void tick(Vtop &top) {
    top.clk_i = 0;
    top.eval();
    top.clk_i = 1;
    top.eval();
}

void reset(Vtop &top, uint64_t unit_mask) {
    top.ise_enable_i = unit_mask;
    top.rst_ni = 0;
    for (int i = 0; i < 4; i++) tick(top);
    top.rst_ni = 1;
}

Ending run(Vtop &top, Window &window, Profiler &profiler, Activity &activity, uint64_t max_cycles) {
    uint64_t pc = 0;
    for (uint64_t cycle = 1; cycle <= max_cycles; cycle++) {
        tick(top);
        const bool measured = window.observe(top, cycle);
        if (measured) profiler.observe(top, window.state() == Window::State::kClosed);
        activity.observe(top, measured);
        if (top.executing_o) pc = top.pc_o;
        if (bus.halted()) return {"halted", cycle, pc};
        if (top.trap_o) return {"trapped", cycle, pc, top.trap_cause_o, top.trap_value_o};
    }
    return {"cycle_limit", max_cycles, pc};
}

void simulate(char **args) {
    const auto number = [&](int i) { return std::stoull(args[i], nullptr, 0); };

    VerilatedContext context;
    power_on_seed = number(6);
    if (power_on_seed) {
        // A model built with --x-initial unique starts every flip-flop at random too.
        context.randReset(2);
        context.randSeed(static_cast<int>(power_on_seed));
        power_on_noise.seed(power_on_seed);
        std::generate_n(bus.span(Bus::kRamBase, Bus::kRamBytes), Bus::kRamBytes, power_on_word);
    }

    const ElfFile elf(args[1]);
    elf.load(bus);
    const std::string job(std::istreambuf_iterator<char>(std::cin), {});
    uint8_t *const job_in_ram = bus.span(number(3), job.size());
    std::copy(job.begin(), job.end(), job_in_ram);

    Vtop top(&context);
    Window window(number(2));
    Profiler profiler(elf.functions(), number(2));
    Activity activity;
    reset(top, number(4));
    const Ending ending = run(top, window, profiler, activity, number(5));
    write_report(std::cout, ending, window, profiler, activity, job_in_ram, job.size());
    top.final();
}

} // namespace

long long bus_read(int address) { return bus.read(address); }
long long bus_write(int address, int data, int strobes) {
    return bus.write(address, data, strobes);
}
int power_on_word() { return power_on_seed ? static_cast<int>(power_on_noise()) : 0; }

int main(int argc, char **argv) {
    if (argc != 7) {
        std::cerr << "usage: simulator ELF ENTRY JOB_ADDRESS UNIT_MASK MAX_CYCLES POWER_ON_SEED\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    try {
        simulate(argv);
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
