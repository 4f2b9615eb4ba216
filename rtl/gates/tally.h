// A count for each of many items in each lane, kept bit by bit so that one step adds to all lanes.
#pragma once

#include <deque>
#include <vector>

#include "netlist.h"

// A chain of carry-save adders. Each level passes a carry on for every second addend that it gets,
// so an addition takes two passes over the items on average.
class Tally {
  public:
    explicit Tally(size_t items) : items_(items) {}

    // `lanes(item)` tells in which lanes the item's count goes up.
    template <class Which> void add(Which lanes) {
        if (!take(0, lanes)) return;
        for (size_t bit = 1;; bit++) {
            const Lanes *const carries = levels_[bit - 1].held.data();
            if (!take(bit, [=](size_t item) { return carries[item]; })) return;
        }
    }

    std::vector<uint32_t> counts(unsigned lane) const {
        std::vector<uint32_t> found(items_);
        for (size_t bit = 0; bit < levels_.size(); bit++) {
            const Level &level = levels_[bit];
            for (size_t item = 0; item < items_; item++) {
                const Lanes held = level.is_waiting & level.held[item] >> lane;
                found[item] += ((level.sum[item] >> lane & 1) + held) << bit;
            }
        }
        return found;
    }

  private:
    struct Level {
        std::vector<Lanes> sum, held; // the addend that waits for another, or else the carries
        bool is_waiting = false;
    };

    // Tells whether there are carries.
    template <class Which> bool take(size_t bit, Which lanes) {
        if (bit == levels_.size())
            levels_.push_back({std::vector<Lanes>(items_), std::vector<Lanes>(items_)});
        Level &level = levels_[bit];
        Lanes *const sum = level.sum.data(), *const held = level.held.data();
        const size_t items = items_;
        level.is_waiting = !level.is_waiting;
        if (level.is_waiting) {
            for (size_t item = 0; item < items; item++) held[item] = lanes(item);
            return false;
        }
        for (size_t item = 0; item < items; item++) {
            const Lanes a = sum[item], b = held[item], c = lanes(item);
            sum[item] = a ^ b ^ c;
            held[item] = (a & b) | (c & (a ^ b));
        }
        return true;
    }

    const size_t items_;
    std::deque<Level> levels_;
};
