// The timer of Ibex's simple system: mtime, which counts cycles, and then mtimecmp, in 32-bit
// halves.
#pragma once

#include <cstdint>

class Timer {
  public:
    static constexpr uint32_t kBase = 0x30000, kBytes = 16;

    // `cycle` is the harness's count, which goes on through a second reset.
    explicit Timer(const uint64_t &cycle) : cycle_(cycle), origin_(cycle) {}

    static bool holds(uint32_t address) { return address - kBase < kBytes; }

    bool is_pending() const { return time() >= compare_; }
    bool expires_within(uint64_t cycles) const {
        return !is_pending() && compare_ - time() <= cycles;
    }

    uint32_t read(uint32_t address) const {
        return static_cast<uint32_t>((address & 8 ? compare_ : time()) >> 8 * (address & 4));
    }

    void write(uint32_t address, uint32_t data, uint32_t strobes) {
        uint64_t mask = 0;
        for (unsigned lane = 0; lane < 4; lane++) {
            if (strobes >> lane & 1) mask |= uint64_t{0xff} << 8 * (lane + (address & 4));
        }
        const uint64_t bits = uint64_t{data} << 8 * (address & 4) & mask;
        if (address & 8)
            compare_ = (compare_ & ~mask) | bits;
        else
            origin_ = cycle_ - ((time() & ~mask) | bits);
    }

  private:
    uint64_t time() const { return cycle_ - origin_; }

    const uint64_t &cycle_;
    uint64_t origin_, compare_ = 0;
};
