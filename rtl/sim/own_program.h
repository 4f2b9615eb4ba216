// One pass of a user's own program, which knows nothing of the harness and need not halt.
//
// `Run` simulates up to a number of cycles. Everything here happens between such stretches, so that
// it costs the loop over the cycles nothing.
#pragma once

#include <algorithm>
#include <cstring>

#include "bus.h"
#include "options.h"
#include "report.h"
#include "window.h"

template <class Run> class OwnProgram {
  public:
    OwnProgram(Run run, Bus &bus, const Window &window, const Options &options)
        : run_(run), bus_(bus), window_(window), options_(options),
          left_(options.number("max_cycles")) {}

    // Beside the harness's usual outcomes, "idle" or "ran_on".
    Ending finish() {
        if (options_.has("boot")) boot(options_.number("reset"), options_.number("boot"));
        uint64_t since_return = 0;
        while (advance(kStretch)) {
            if (is_idle()) return ended("idle");
            if (window_.state() == Window::State::kClosed) since_return += kStretch;
            if (is_running() && since_return > options_.number("run_on")) return ended("ran_on");
        }
        return last_;
    }

  private:
    static constexpr uint64_t kStretch = 1 << 15;
    // Longer than any one instruction takes.
    static constexpr uint64_t kIdleCycles = 1 << 12;
    static constexpr uint32_t kJumpToItself = 0x0000006f, kJumpToNext = 0x0040006f;
    static constexpr uint32_t kJumpBack8 = 0xff9ff06f;

    bool is_running() const { return left_ && std::strcmp(last_.outcome, "cycle_limit") == 0; }

    bool advance(uint64_t cycles) {
        if (!is_running()) return false;
        const uint64_t pc = last_.pc;
        last_ = run_(cycles = std::min(cycles, left_));
        left_ -= cycles;
        if (!last_.pc) last_.pc = pc; // The core sleeps or waits.
        return is_running();
    }

    Ending ended(const char *outcome) {
        last_.outcome = outcome;
        return last_;
    }

    // It jumps to itself or sleeps, and no interrupt is to come.
    bool is_idle() {
        const uint64_t pc = last_.pc;
        for (uint64_t cycle = 0; cycle < kIdleCycles; cycle++) {
            if (!advance(1) || last_.pc != pc) return false;
        }
        return !bus_.timer()->expires_within(left_);
    }

    // Executes one instruction before the program's first, from the two words below that. The core
    // waits in a loop while the program's own words are put back.
    void boot(uint32_t reset, uint32_t instruction) {
        uint32_t own[3];
        std::memcpy(own, bus_.span(reset - 8, sizeof own), sizeof own);
        const auto put = [&](uint32_t address, uint32_t word) { bus_.write(address, word, 15); };
        const auto reach = [&](uint32_t address) {
            while (last_.pc != address && advance(1)) {
            }
        };
        put(reset - 8, instruction);
        put(reset - 4, kJumpToItself);
        put(reset, kJumpBack8);
        reach(reset - 4);
        put(reset, own[2]);
        put(reset - 4, kJumpToNext);
        reach(reset);
        put(reset - 8, own[0]);
        put(reset - 4, own[1]);
    }

    Run run_;
    Bus &bus_;
    const Window &window_;
    const Options &options_;
    uint64_t left_;
    Ending last_{"cycle_limit", 0, 0};
};
