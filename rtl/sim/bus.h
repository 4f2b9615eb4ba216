// The core's address space. It is that of Ibex's simple system, so one ELF runs on both, with a
// second MiB of RAM for long messages.
//
// The 64-bit port has more, for a core with caches, whose start-up code runs `main` twice: a
// register that ends the first pass, one with the job's end, and RAM as it was at reset.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "timer.h"

class Bus {
  public:
    static constexpr uint32_t kRamBase = 0x100000;
    static constexpr uint32_t kRamBytes = 2 << 20;
    static constexpr uint32_t kConsole = 0x20000, kHalt = 0x20008;
    static constexpr uint32_t kRepeat = 0x20010, kJobEnd = 0x20018, kRamAtReset = 0x300000;
    static constexpr size_t kMaxConsoleBytes = 1 << 16;
    static constexpr uint64_t kError = uint64_t{1} << 32;

    Bus() {
        if (!ram_) throw std::bad_alloc();
    }

    bool halted() const { return halted_; }
    // Halted only to begin another pass.
    bool repeats() const { return repeats_; }
    void resume() {
        halted_ = repeats_ = false;
        console_.clear();
    }
    const std::string &console() const { return console_; }

    // Without this, an access to the timer is an error like any other outside RAM.
    void start_timer(const uint64_t &cycle) { timer_.emplace(cycle); }
    const std::optional<Timer> &timer() const { return timer_; }

    // The host's view of a stretch of RAM.
    uint8_t *span(uint64_t address, uint64_t bytes) {
        if (address < kRamBase || bytes > kRamBytes || address - kRamBase > kRamBytes - bytes) {
            throw std::runtime_error(std::to_string(bytes) + " bytes at address " +
                                     std::to_string(address) + " do not fit in RAM");
        }
        return ram_.get() + (address - kRamBase);
    }

    uint64_t read(uint32_t address) const {
        const uint32_t offset = (address & ~3u) - kRamBase;
        if (offset >= kRamBytes) return has_timer_at(address) ? timer_->read(address) : kError;
        uint32_t word;
        std::memcpy(&word, &ram_[offset], sizeof word);
        return word;
    }

    uint64_t write(uint32_t address, uint32_t data, uint32_t strobes) {
        const uint32_t offset = (address & ~3u) - kRamBase;
        if (offset >= kRamBytes) {
            if (has_timer_at(address)) {
                timer_->write(address, data, strobes);
                return 0;
            }
            if (address != kHalt && address != kConsole) return kError;
            if (address == kHalt)
                halted_ = data & 1;
            else if (console_.size() < kMaxConsoleBytes)
                console_ += static_cast<char>(data);
            return 0;
        }
        for (unsigned lane = 0; lane < 4; lane++) {
            if (strobes >> lane & 1) ram_[offset + lane] = static_cast<uint8_t>(data >> 8 * lane);
        }
        return 0;
    }

    // Up to the job's end, in whole double words. The start-up code restores nothing beyond it.
    void remember_ram(uint64_t job_end) {
        const uint64_t bytes = (job_end - kRamBase + 7) & ~uint64_t{7};
        ram_at_reset_.assign(ram_.get(), span(kRamBase, bytes) + bytes);
        job_end_ = job_end;
    }

    uint64_t read_64(uint32_t address) const {
        address &= ~7u;
        uint64_t data = address == kJobEnd ? job_end_ : 0;
        if (address - kRamBase < kRamBytes)
            std::memcpy(&data, &ram_[address - kRamBase], sizeof data);
        else if (address - kRamAtReset < ram_at_reset_.size())
            std::memcpy(&data, &ram_at_reset_[address - kRamAtReset], sizeof data);
        else if (has_timer_at(address))
            data = uint64_t{timer_->read(address + 4)} << 32 | timer_->read(address);
        return data;
    }

    void write_64(uint32_t address, uint64_t data, uint32_t strobes) {
        address &= ~7u;
        if (address == kRepeat) halted_ = repeats_ = true;
        if (strobes & 15) write(address, static_cast<uint32_t>(data), strobes & 15);
        if (strobes >> 4) write(address + 4, static_cast<uint32_t>(data >> 32), strobes >> 4);
    }

  private:
    bool has_timer_at(uint32_t address) const { return timer_ && Timer::holds(address); }

    // From calloc, so that a run pays only for the pages that it touches.
    std::unique_ptr<uint8_t[], decltype(&std::free)> ram_{
        static_cast<uint8_t *>(std::calloc(kRamBytes, 1)), &std::free};
    std::vector<uint8_t> ram_at_reset_;
    uint64_t job_end_ = 0;
    std::string console_;
    std::optional<Timer> timer_;
    bool halted_ = false, repeats_ = false;
};
