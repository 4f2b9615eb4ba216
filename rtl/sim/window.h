// Finds the first call of one function, from the probes of a core's simulation top.
//
// The window opens in the first cycle of the function's first instruction, and closes after the
// last cycle of the instruction that returns. The caller's jump is outside it. Where the probes are
// at a commit stage, an instruction's first cycle is the one after its predecessor retired.
#pragma once

#include <algorithm>
#include <cstdint>

class Window {
  public:
    enum class State { kWaiting, kOpen, kClosed };

    explicit Window(uint64_t entry) : entry_(entry) {}

    // Call once in each cycle, and again for a second instruction. Tells whether that is within.
    template <class Top> bool observe(const Top &top, uint64_t cycle) {
        if (state_ != State::kOpen) {
            if (state_ == State::kClosed || !top.executing_o || top.pc_o != entry_) return false;
            state_ = State::kOpen;
            first_cycle_ = cycle;
            return_address_ = top.ra_o;
            entry_sp_ = lowest_sp_ = top.sp_o;
        }
        lowest_sp_ = std::min<uint64_t>(lowest_sp_, top.sp_o);
        // The stack pointer tells the outermost return from a recursive one.
        if (top.next_pc_o == return_address_ && top.retired_o && top.sp_o == entry_sp_ &&
            (top.instr_o & 0x7f) == kJalr) {
            state_ = State::kClosed;
        }
        return true;
    }

    State state() const { return state_; }
    uint64_t first_cycle() const { return first_cycle_; }
    uint64_t entry_sp() const { return entry_sp_; }
    uint64_t stack_bytes() const { return entry_sp_ - lowest_sp_; }

  private:
    static constexpr uint32_t kJalr = 0x67;

    const uint64_t entry_;
    State state_ = State::kWaiting;
    uint64_t first_cycle_ = 0;
    uint64_t return_address_ = 0;
    uint64_t entry_sp_ = 0;
    uint64_t lowest_sp_ = 0;
};
