// A count for each of many items in each lane, kept bit by bit so that one step adds to all lanes.
#pragma once

#include <array>
#include <vector>

#include "netlist.h"

class Tally {
  public:
    explicit Tally(size_t items) : items_(items), recent_(kRecentBits * items), total_(items) {}

    // `lanes(item)` tells in which lanes the item's count goes up.
    template <class Which> void add(Which lanes) {
        Lanes *__restrict const planes = recent_.data();
        for (size_t item = 0, items = items_; item < items; item++) {
            Lanes carry = lanes(item);
            for (unsigned bit = 0; bit < kRecentBits; bit++) {
                const Lanes was = planes[bit * items + item];
                planes[bit * items + item] = was ^ carry;
                carry &= was;
            }
        }
        if (++additions_ == (1 << kRecentBits) - 1) flush();
    }

    std::vector<uint32_t> counts(unsigned lane) {
        if (additions_) flush();
        std::vector<uint32_t> found(items_);
        for (size_t item = 0; item < items_; item++) {
            for (unsigned bit = 0; bit < bits_; bit++)
                found[item] |= (total_[item][bit] >> lane & 1) << bit;
        }
        return found;
    }

  private:
    static constexpr unsigned kRecentBits = 5, kBits = 32;

    void flush() {
        for (size_t item = 0; item < items_; item++) {
            Lanes carry = 0;
            unsigned bit = 0;
            for (; bit < kRecentBits || (carry && bit < kBits); bit++) {
                const Lanes was = total_[item][bit];
                const Lanes more = bit < kRecentBits ? recent_[bit * items_ + item] : 0;
                total_[item][bit] = was ^ more ^ carry;
                carry = (was & more) | (carry & (was ^ more));
            }
            bits_ = std::max(bits_, bit);
        }
        std::fill(recent_.begin(), recent_.end(), 0);
        additions_ = 0;
    }

    const size_t items_;
    std::vector<Lanes> recent_;
    std::vector<std::array<Lanes, kBits>> total_;
    unsigned additions_ = 0, bits_ = 0;
};
