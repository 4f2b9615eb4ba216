// Runs up to 64 ELF files side by side on a mapped netlist, and counts what its nets do.
//
//   gates NETLIST COUNTS [-- NAME=VALUE...]...
//
// Each `--` begins a program: elf=FILE job_file=FILE job=ADDRESS max_cycles=N, the window
// first=CYCLE last=CYCLE, how many of its cycles to replay with delays as samples=N, and the
// options of flash.h. For each program, it prints a line with its cycles and its job's memory, and
// writes these arrays of 32-bit numbers to COUNTS:
//
//   by net: toggles; probes that found it high; in the samples, lasting changes; and glitches
//   by domain: pulses
#include <deque>
#include <iomanip>
#include <iostream>

#include "lane.h"
#include "tally.h"
#include "timed.h"

namespace {

// A prime, which few loops keep in step with. Net 1 gives the number of probes.
constexpr uint64_t kCyclesBetweenProbes = 13;

void reset(Netlist &netlist) {
    netlist.set(netlist.port("rst_ni"), 0);
    for (int i = 0; i < 4; i++) {
        netlist.settle();
        netlist.force();
        netlist.settle();
        netlist.clock();
    }
    netlist.set(netlist.port("rst_ni"), 1);
    netlist.settle();
}

void write(std::ostream &out, const std::vector<uint32_t> &counts) {
    out.write(reinterpret_cast<const char *>(counts.data()), sizeof(uint32_t) * counts.size());
}

void simulate(Netlist &netlist, std::deque<Lane> &lanes, std::ostream &out) {
    reset(netlist);
    const std::vector<Lanes> &now = netlist.values();
    const auto &domains = netlist.domains();
    std::vector<Lanes> before;
    Tally toggles(now.size()), highs(now.size()), pulses(domains.size());
    std::vector lasting(lanes.size(), std::vector<uint32_t>(now.size())), glitches(lasting);
    Timed timed(netlist);

    for (uint64_t cycle = 1;; cycle++) {
        Lanes running = 0, counted = 0, sampled = 0;
        for (unsigned i = 0; i < lanes.size(); i++) {
            if (!lanes[i].is_running()) continue;
            lanes[i].serve(netlist);
            running |= Lanes{1} << i;
            counted |= Lanes{lanes[i].is_counted()} << i;
            sampled |= Lanes{lanes[i].is_sampled()} << i;
        }
        if (!running) break;
        before = now;
        netlist.clock();
        for_each_lane(running, [&](unsigned i) { lanes[i].reply(netlist); });
        netlist.settle();
        if (!counted) continue;

        const Lanes *const was = before.data(), *const is = now.data();
        pulses.add([&](size_t domain) { return was[domains[domain].enable] & counted; });
        toggles.add([=](size_t net) { return (was[net] ^ is[net]) & counted; });
        if (cycle % kCyclesBetweenProbes == 0)
            highs.add([=](size_t net) { return is[net] & counted; });
        for_each_lane(sampled,
                      [&](unsigned i) { timed.replay(before, now, i, lasting[i], glitches[i]); });
    }

    for (unsigned i = 0; i < lanes.size(); i++) {
        for (const auto &counts :
             {toggles.counts(i), highs.counts(i), lasting[i], glitches[i], pulses.counts(i)})
            write(out, counts);
        std::cout << std::dec << lanes[i].cycles << ' ' << std::hex << std::setfill('0');
        for (size_t byte = 0; byte < lanes[i].job_bytes; byte++)
            std::cout << std::setw(2) << unsigned{lanes[i].job_in_ram[byte]};
        std::cout << '\n';
    }
    if (!out.flush()) throw std::runtime_error("cannot write the counts");
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 3) {
        std::cerr << "usage: gates NETLIST COUNTS [-- NAME=VALUE...]...\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    try {
        std::ifstream file(argv[1]);
        Netlist netlist(file);
        std::deque<Lane> lanes;
        for (char **begin = argv + 3, **end; begin != argv + argc; begin = end) {
            if (lanes.size() == kLanes) throw std::runtime_error("there are over 64 programs");
            end = std::find(begin + 1, argv + argc, std::string("--"));
            lanes.emplace_back(netlist, lanes.size(), Options(end - begin, begin));
        }
        std::ofstream counts(argv[2], std::ios::binary);
        simulate(netlist, lanes, counts);
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
