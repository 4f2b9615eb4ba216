// Gives a netlist's port `in` a word in each cycle, and prints what each net did in lane 5: its
// toggles without delays, its lasting changes with them, and its glitches.
//
//   driver NETLIST < words
#include <fstream>
#include <iostream>

#include "../gates/tally.h"
#include "../gates/timed.h"

int main(int, char **argv) {
    constexpr unsigned kLane = 5;
    std::ifstream file(argv[1]);
    Netlist netlist(file);
    Timed timed(netlist);
    const auto &now = netlist.values();
    Tally toggles(now.size());
    std::vector<uint32_t> lasting(now.size()), glitches(now.size());
    netlist.settle();
    for (uint64_t word; std::cin >> word;) {
        const auto before = now;
        netlist.set(netlist.port("in"), ~word * word >> 3);
        netlist.set(netlist.port("in"), word, Lanes{1} << kLane);
        netlist.settle();
        toggles.add([&](size_t net) { return before[net] ^ now[net]; });
        timed.replay(before, now, kLane, lasting, glitches);
    }
    const auto counts = toggles.counts(kLane);
    for (size_t net = 0; net < now.size(); net++)
        std::cout << counts[net] << ' ' << lasting[net] << ' ' << glitches[net] << '\n';
}
