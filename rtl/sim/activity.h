// Counts the bits that change on the core's buses and at each unit: the energy model's inputs.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

class Activity {
  public:
    static constexpr size_t kBuses = 24, kUnits = 32;

    // What a unit sees behind its operand isolation, where all is zero unless it is executing.
    // A wide unit's third operand counts with its second, and a pair's high word with its result.
    struct Unit {
        enum Signal { kBusy, kInstruction, kRs1, kRs2, kResult, kSignals };
        std::array<uint64_t, kSignals> last{};
        std::array<uint64_t, kSignals + 1> toggles{}; // and last, the cycles in which it executes
    };

    // Call once in each cycle. Outside the window, it only keeps up with the values.
    template <class Top> void observe(const Top &top, bool counted) {
        static_assert(sizeof top.buses_o == sizeof last_);
        std::array<uint32_t, kBuses> now;
        std::memcpy(now.data(), &top.buses_o, sizeof now);
        if (counted) {
            for (size_t i = 0; i < kBuses; i++) recent_[i] += ones_by_byte(now[i] ^ last_[i]);
            if (++recent_cycles_ == kMaxRecentCycles) {
                toggles_ = toggles();
                recent_ = {};
                recent_cycles_ = 0;
            }
        }
        last_ = now;

        for (uint64_t units = top.units_o | busy_; units; units &= units - 1) {
            const int index = __builtin_ctzll(units);
            Unit &unit = units_[index];
            decltype(unit.last) seen{};
            if (top.units_o >> index & 1) {
                seen = {1, top.instr_o & kFunctionBits, top.rs1_o,
                        uint64_t{top.rs3_o} << 32 | top.rs2_o,
                        uint64_t{top.unit_high_o} << 32 | top.unit_result_o};
            }
            for (size_t i = 0; counted && i < seen.size(); i++) {
                const uint64_t changed = seen[i] ^ unit.last[i];
                unit.toggles[i] +=
                    sum_of_bytes(ones_by_byte(changed) + ones_by_byte(changed >> 32));
            }
            if (counted) unit.toggles[Unit::kSignals] += seen[Unit::kBusy];
            unit.last = seen;
        }
        busy_ = top.units_o;
    }

    std::array<uint64_t, kBuses> toggles() const {
        auto totals = toggles_;
        for (size_t i = 0; i < kBuses; i++) totals[i] += sum_of_bytes(recent_[i]);
        return totals;
    }
    const std::array<Unit, kUnits> &units() const { return units_; }

  private:
    // funct7 and funct3.
    static constexpr uint32_t kFunctionBits = 0xfe007000;

    // Unlike the built-in, this vectorises on every host, without a -march flag.
    static uint32_t ones_by_byte(uint32_t x) {
        x -= x >> 1 & 0x55555555;
        x = (x & 0x33333333) + (x >> 2 & 0x33333333);
        return (x + (x >> 4)) & 0x0f0f0f0f;
    }

    static uint32_t sum_of_bytes(uint32_t x) {
        x = (x & 0x00ff00ff) + (x >> 8 & 0x00ff00ff);
        return (x + (x >> 16)) & 0xffff;
    }

    // Each byte of `recent_` gains at most 8 a cycle, so this many cycles cannot overflow it.
    static constexpr unsigned kMaxRecentCycles = 31;
    std::array<uint32_t, kBuses> recent_{};
    unsigned recent_cycles_ = 0;

    std::array<uint32_t, kBuses> last_{};
    std::array<uint64_t, kBuses> toggles_{};
    std::array<Unit, kUnits> units_{};
    uint64_t busy_ = 0;
};
