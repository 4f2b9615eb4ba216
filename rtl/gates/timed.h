// Replays one cycle of one lane with the gates' delays, so that glitches show.
//
// Delays are inertial, as in Verilog: a gate swallows a pulse that is shorter than its own delay.
// States and ports change at the clock edge, and the cycle is long enough for all to settle.
#pragma once

#include <vector>

#include "netlist.h"

class Timed {
  public:
    explicit Timed(const Netlist &netlist)
        : gates_(netlist.gates()), waves_(netlist.values().size()), readers_(waves_.size()),
          due_((gates_.size() + 63) / 64) {
        std::vector<bool> driven(waves_.size());
        for (uint32_t index = 0; index < gates_.size(); index++) {
            const Netlist::Gate &gate = gates_[index];
            driven[gate.output] = true;
            for (unsigned i = 0; i < gate.arity; i++) readers_[gate.inputs[i]].push_back(index);
        }
        for (uint32_t net = 0; net < driven.size(); net++) {
            if (!driven[net]) sources_.push_back(net);
        }
    }

    // Adds to each net's count of lasting changes, and to that of its further toggles.
    void replay(const std::vector<Lanes> &before, const std::vector<Lanes> &after, unsigned lane,
                std::vector<uint32_t> &lasting, std::vector<uint32_t> &glitches) {
        times_.clear();
        for (const uint32_t net : sources_) {
            if (!((before[net] ^ after[net]) >> lane & 1)) continue;
            times_.push_back(0);
            publish(net, times_.size() - 1);
        }
        for (size_t word = 0; word < due_.size(); word++) {
            while (due_[word]) {
                const Netlist::Gate &gate = gates_[64 * word + __builtin_ctzll(due_[word])];
                due_[word] &= due_[word] - 1;
                propagate(gate, Netlist::row_of(gate, before, lane));
            }
        }
        for (const uint32_t net : changed_) {
            const uint32_t toggles = waves_[net].end - waves_[net].begin;
            if ((toggles ^ (before[net] ^ after[net]) >> lane) & 1)
                throw std::runtime_error("with delays, a net settles to another value");
            lasting[net] += toggles & 1;
            glitches[net] += toggles & ~1u;
            waves_[net] = {};
        }
        changed_.clear();
    }

  private:
    // A net's toggles, as a stretch of `times_`.
    struct Wave {
        uint32_t begin = 0, end = 0;
    };

    void propagate(const Netlist::Gate &gate, unsigned row) {
        std::array<Wave, Netlist::kMaxInputs> left;
        for (unsigned i = 0; i < gate.arity; i++) left[i] = waves_[gate.inputs[i]];
        const size_t begin = times_.size();
        bool value = gate.truth >> row & 1;
        for (;;) {
            uint32_t now = UINT32_MAX;
            for (unsigned i = 0; i < gate.arity; i++) {
                if (left[i].begin != left[i].end) now = std::min(now, times_[left[i].begin]);
            }
            if (now == UINT32_MAX) break;
            uint32_t delay = UINT32_MAX;
            for (unsigned i = 0; i < gate.arity; i++) {
                if (left[i].begin == left[i].end || times_[left[i].begin] != now) continue;
                left[i].begin++;
                row ^= 1 << i;
                delay = std::min(delay, gate.delays[i][!value]);
            }
            if ((gate.truth >> row & 1) == value) continue;
            value = !value;
            if (times_.size() > begin && times_.back() > now)
                times_.pop_back();
            else
                times_.push_back(now + delay);
        }
        if (times_.size() > begin) publish(gate.output, begin);
    }

    void publish(uint32_t net, size_t begin) {
        waves_[net] = {static_cast<uint32_t>(begin), static_cast<uint32_t>(times_.size())};
        changed_.push_back(net);
        for (const uint32_t gate : readers_[net]) due_[gate / 64] |= uint64_t{1} << gate % 64;
    }

    const std::vector<Netlist::Gate> &gates_;
    std::vector<Wave> waves_;
    std::vector<std::vector<uint32_t>> readers_;
    std::vector<uint64_t> due_; // a bit for each gate with an input that toggles
    std::vector<uint32_t> sources_, changed_, times_;
};
