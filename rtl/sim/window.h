// Measures the first call of one function, from the probes of a core's simulation top.
//
// The window opens in the first cycle of the function's first instruction, and closes after the
// last cycle of the instruction that returns. The caller's jump is outside it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>

class Window {
  public:
    enum class State { kWaiting, kOpen, kClosed };

    explicit Window(uint64_t entry) : entry_(entry) {}

    // Call once in each cycle.
    template <class Top> void observe(const Top &top) {
        if (state_ != State::kOpen) {
            if (state_ == State::kClosed || !top.executing_o || top.pc_o != entry_) return;
            state_ = State::kOpen;
            return_address_ = top.ra_o;
            entry_sp_ = lowest_sp_ = top.sp_o;
        }
        for (uint32_t bits = top.events_o; bits; bits &= bits - 1) events_[__builtin_ctz(bits)]++;
        lowest_sp_ = std::min<uint64_t>(lowest_sp_, top.sp_o);
        if (!top.retired_o) return;
        if (top.extension_o) extension_words_[top.instr_o]++;
        // The stack pointer tells the outermost return from a recursive one.
        if (top.next_pc_o == return_address_ && top.sp_o == entry_sp_) state_ = State::kClosed;
    }

    State state() const { return state_; }
    uint64_t stack_bytes() const { return entry_sp_ - lowest_sp_; }
    const auto &events() const { return events_; }
    // How often each instruction word ran in an extension unit.
    const auto &extension_words() const { return extension_words_; }

  private:
    const uint64_t entry_;
    State state_ = State::kWaiting;
    uint64_t return_address_ = 0;
    uint64_t entry_sp_ = 0;
    uint64_t lowest_sp_ = 0;
    std::array<uint64_t, 32> events_{};
    std::unordered_map<uint32_t, uint64_t> extension_words_;
};
