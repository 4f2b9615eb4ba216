// Dumps a stretch of a run as FST, in a model that was Verilated with --trace-fst.
#pragma once

#include "options.h"

#if VM_TRACE
#include "verilated_fst_c.h"

class Waveform {
  public:
    template <class Top>
    Waveform(Top &top, const Options &options)
        : first_(options.number("wave_first")), cycles_(options.number("wave_cycles")) {
        top.contextp()->traceEverOn(true);
        top.trace(&file_, kEveryLevel);
        file_.open(options.text("wave").c_str());
    }

    // Cycles count from 1 after reset. Cycle `first_` begins at time 0, with the clock's rise.
    void observe(uint64_t cycle, bool second_half) {
        if (cycle - first_ < cycles_)
            file_.dump((2 * (cycle - first_) + second_half) * kHalfPeriod);
    }

  private:
    // In the model's picoseconds: a clock of 500 MHz.
    static constexpr uint64_t kHalfPeriod = 1000;
    static constexpr int kEveryLevel = 99;

    const uint64_t first_, cycles_;
    VerilatedFstC file_;
};
#else
struct Waveform {
    template <class Top> Waveform(Top &, const Options &) {}
    void observe(uint64_t, bool) {}
};
#endif
