// Writes a record of each instruction that retires within the window, for the timing check.
#pragma once

#include <cstdint>
#include <fstream>
#include <stdexcept>
#include <string>

class Trace {
  public:
    explicit Trace(const std::string &path) : file_(path, std::ios::binary) {
        if (!file_) throw std::runtime_error("cannot write " + path);
        file_.exceptions(std::ios::failbit | std::ios::badbit);
    }

    // Call in each cycle of the window, with the node of the call tree that it is charged to.
    template <class Top> void observe(const Top &top, uint32_t node) {
        record_.cycles += top.events_o & 1;
        if (top.data_request_o && !record_.data_address) record_.data_address = top.data_address_o;
        if (!top.retired_o) return;
        record_.pc = top.pc_o;
        record_.node = node;
        file_.write(reinterpret_cast<const char *>(&record_), sizeof record_);
        record_ = {};
    }

    void close() { file_.close(); }

  private:
    // worker/isebench_worker/pipeline/timing_check.py reads these.
    struct Record {
        uint32_t pc;
        uint32_t data_address; // of the first byte, or 0
        uint32_t cycles;       // since the instruction before it retired
        uint32_t node;
    };

    std::ofstream file_;
    Record record_{};
};
