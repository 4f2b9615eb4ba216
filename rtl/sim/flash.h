// When a 32-bit core's accesses to flash are answered. It holds no data: bus.h does.
//
// One array serves fetches and loads, a line at a time, and a read keeps it busy for the wait
// states. Each of the two ports keeps the last line that it read. docs/memory.md has the rules.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "elf_file.h"
#include "options.h"

class Flash {
  public:
    // In the order of COUNTERS in backend/isebench/schema/memory.py.
    enum Counter {
        kFetches,
        kReads,
        kReadsForLoads,
        kLoadedBytes,
        kFetchStalls,
        kLoadStalls,
        kCacheHits,
        kCacheMisses,
        kCounters
    };
    using Counts = std::array<uint64_t, kCounters>;

    Flash(const Options &options, const ElfFile &elf)
        : wait_states_(options.number("wait_states")),
          line_shift_(__builtin_ctzll(options.number("line_bytes"))),
          prefetches_(options.number("prefetch")),
          extents_(elf.read_only(options.text("tables") == "flash")),
          cache_(options.number("cache_bytes") >> line_shift_, kNoLine) {}

    bool has_cache() const { return !cache_.empty(); }

    bool holds(uint32_t address) const {
        return std::any_of(extents_.begin(), extents_.end(),
                           [=](Extent extent) { return extent.contains(address); });
    }

    // The cycle of the accesses that follow, and where to count them.
    void begin_cycle(uint64_t cycle, Counts &counts) {
        now_ = cycle;
        counts_ = &counts;
    }

    // Each tells by how many cycles the reply is late.
    uint64_t fetch(uint32_t address) {
        const uint32_t line = address >> line_shift_;
        count(kFetches);
        if (has_cache()) {
            const bool hit = cached(line) == line;
            count(hit ? kCacheHits : kCacheMisses);
            if (hit) return 0;
            cached(line) = line;
        }
        if (line == fetched_line_) return 0;
        fetched_line_ = line;

        if (line == next_line_) {
            free_at_ = std::max(free_at_, next_ready_at_);
        } else {
            read_line();
            next_ready_at_ = free_at_;
        }
        const uint64_t late = std::max(next_ready_at_, now_) - now_;
        next_line_ = kNoLine;
        if (prefetches_ && !(has_cache() && cached(line + 1) == line + 1)) {
            next_line_ = line + 1;
            next_ready_at_ = std::max(free_at_, now_) + wait_states_;
            count(kReads);
        }
        count(kFetchStalls, late);
        return late;
    }

    uint64_t load(uint32_t address, uint32_t strobes) {
        if (!holds(address)) return 0;
        count(kLoadedBytes, __builtin_popcount(strobes));
        const uint32_t line = address >> line_shift_;
        if (line == loaded_line_) return 0;
        loaded_line_ = line;

        // A prefetch that is under way begins again afterwards.
        const bool interrupts = next_ready_at_ > std::max(free_at_, now_);
        read_line();
        if (interrupts) next_ready_at_ = free_at_ + wait_states_;
        count(kReadsForLoads);
        count(kLoadStalls, free_at_ - now_);
        return free_at_ - now_;
    }

  private:
    static constexpr uint32_t kNoLine = UINT32_MAX;

    void count(Counter counter, uint64_t amount = 1) { (*counts_)[counter] += amount; }
    uint32_t &cached(uint32_t line) { return cache_[line & (cache_.size() - 1)]; }

    void read_line() {
        free_at_ = std::max(free_at_, now_) + wait_states_;
        count(kReads);
    }

    const uint64_t wait_states_;
    const unsigned line_shift_;
    const bool prefetches_;
    const std::vector<Extent> extents_;
    std::vector<uint32_t> cache_; // the line in each slot

    uint32_t fetched_line_ = kNoLine, loaded_line_ = kNoLine, next_line_ = kNoLine;
    uint64_t now_ = 0;
    uint64_t free_at_ = 0;       // when the last read that a port waits for ends
    uint64_t next_ready_at_ = 0; // when the prefetch does
    Counts *counts_ = nullptr;
};
