// Runs one ELF file on a mapped netlist and prints one JSON report.
//
//   gates NETLIST ELF JOB_ADDRESS FIRST_CYCLE LAST_CYCLE MAX_CYCLES [NAME=VALUE]... < job
//
// Memory, the options that put code in flash and the numbering of cycles are those of main.cpp,
// but there is only one pass. Toggles are counted from FIRST_CYCLE to LAST_CYCLE.
#include <fstream>
#include <iostream>
#include <iterator>
#include <optional>

#include "bus.h"
#include "elf_file.h"
#include "flash.h"
#include "gate_netlist.h"
#include "options.h"
#include "report.h"

namespace {

// One port of memory_ports.sv. Its grant is high whenever it is not waiting.
struct MemoryPort {
    MemoryPort(const Netlist &netlist, const std::string &name)
        : req(netlist.port(name + "_req_o")), gnt(netlist.port(name + "_gnt_i")),
          addr(netlist.port(name + "_addr_o")), rvalid(netlist.port(name + "_rvalid_i")),
          rdata(netlist.port(name + "_rdata_i")), err(netlist.port(name + "_err_i")) {}

    // Call once in each cycle. Tells whether an access begins, which sets `reply` and `late`.
    bool accepts(const Netlist &netlist) {
        if (!late) return requested = netlist.get(req);
        late--;
        return false;
    }

    void drive(Netlist &netlist) const {
        netlist.set(gnt, !late);
        netlist.set(rvalid, requested && !late);
        netlist.set(rdata, reply);
        netlist.set(err, reply >> 32);
    }

    const Netlist::Port req, gnt, addr, rvalid, rdata, err;
    bool requested = false;
    uint64_t reply = 0, late = 0;
};

void reset(Netlist &netlist) {
    netlist.set(netlist.port("rst_ni"), 0);
    for (int i = 0; i < 4; i++) {
        netlist.settle();
        netlist.clock(/*gated=*/false);
    }
    netlist.set(netlist.port("rst_ni"), 1);
    netlist.settle();
}

void simulate(char **args, const Options &options) {
    const auto number = [&](int i) { return std::stoull(args[i], nullptr, 0); };
    std::ifstream file(args[1]);
    Netlist netlist(file);
    Bus bus;
    const ElfFile elf(args[2]);
    elf.load(bus);
    std::optional<Flash> flash;
    Flash::Counts flash_counts{};
    if (options.has("wait_states")) flash.emplace(options, elf);
    const std::string job(std::istreambuf_iterator<char>(std::cin), {});
    uint8_t *const job_in_ram = bus.span(number(3), job.size());
    std::copy(job.begin(), job.end(), job_in_ram);

    MemoryPort fetch(netlist, "instr"), data(netlist, "data");
    const auto we = netlist.port("data_we_o"), be = netlist.port("data_be_o"),
               wdata = netlist.port("data_wdata_o");
    const uint64_t first = number(4), last = number(5), max_cycles = number(6);
    uint64_t cycle = 0;
    reset(netlist);
    while (!bus.halted() && cycle++ < max_cycles) {
        if (flash) flash->begin_cycle(cycle, flash_counts);
        if (data.accepts(netlist)) {
            const uint32_t address = netlist.get(data.addr), strobes = netlist.get(be);
            const bool stores = netlist.get(we);
            data.reply =
                stores ? bus.write(address, netlist.get(wdata), strobes) : bus.read(address);
            if (flash && !stores) data.late = flash->load(address, strobes);
        }
        if (fetch.accepts(netlist)) {
            const uint32_t address = netlist.get(fetch.addr);
            fetch.reply = bus.read(address);
            if (flash) fetch.late = flash->fetch(address);
        }
        netlist.counting = first <= cycle && cycle <= last;
        netlist.clock();
        fetch.drive(netlist);
        data.drive(netlist);
        netlist.settle();
    }

    Comma pulses;
    std::cout << R"({"total_cycles":)" << cycle << R"(,"toggles":)";
    write_counts(std::cout, netlist.toggles());
    std::cout << R"(,"pulses":[)";
    for (const auto &domain : netlist.domains()) std::cout << pulses << domain.pulses;
    write_hex(std::cout << R"(],"job":")", job_in_ram, job.size());
    std::cout << "\"}\n";
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 7) {
        std::cerr << "usage: gates NETLIST ELF JOB_ADDRESS FIRST_CYCLE LAST_CYCLE MAX_CYCLES\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    try {
        simulate(argv, Options(argc - 6, argv + 6));
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
