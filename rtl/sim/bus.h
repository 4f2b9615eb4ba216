// The core's address space. It is that of Ibex's simple system, so one ELF runs on both.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

class Bus {
  public:
    static constexpr uint32_t kRamBase = 0x100000;
    static constexpr uint32_t kRamBytes = 1 << 20;
    static constexpr uint32_t kConsole = 0x20000, kHalt = 0x20008;
    static constexpr size_t kMaxConsoleBytes = 1 << 16;
    static constexpr uint64_t kError = uint64_t{1} << 32;

    bool halted() const { return halted_; }
    const std::string &console() const { return console_; }

    // The host's view of a stretch of RAM.
    uint8_t *span(uint64_t address, uint64_t bytes) {
        if (address < kRamBase || bytes > kRamBytes || address - kRamBase > kRamBytes - bytes) {
            throw std::runtime_error(std::to_string(bytes) + " bytes at address " +
                                     std::to_string(address) + " do not fit in RAM");
        }
        return ram_.data() + (address - kRamBase);
    }

    uint64_t read(uint32_t address) const {
        const uint32_t offset = (address & ~3u) - kRamBase;
        if (offset >= kRamBytes) return kError;
        uint32_t word;
        std::memcpy(&word, &ram_[offset], sizeof word);
        return word;
    }

    uint64_t write(uint32_t address, uint32_t data, uint32_t strobes) {
        const uint32_t offset = (address & ~3u) - kRamBase;
        if (offset >= kRamBytes) {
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

  private:
    std::vector<uint8_t> ram_ = std::vector<uint8_t>(kRamBytes);
    std::string console_;
    bool halted_ = false;
};
