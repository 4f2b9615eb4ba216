// One program, and the memory around its copy of the chip.
//
// Memory, the options that put code in flash and the numbering of cycles are those of
// ../sim/main.cpp, but there is only one pass.
#pragma once

#include <fstream>
#include <iterator>
#include <optional>
#include <random>

#include "../sim/bus.h"
#include "../sim/elf_file.h"
#include "../sim/flash.h"
#include "../sim/options.h"
#include "netlist.h"

// One port of memory_ports.sv. Its grant is high whenever it is not waiting.
struct MemoryPort {
    MemoryPort(const Netlist &netlist, const std::string &name)
        : req(netlist.port(name + "_req_o")), gnt(netlist.port(name + "_gnt_i")),
          addr(netlist.port(name + "_addr_o")), rvalid(netlist.port(name + "_rvalid_i")),
          rdata(netlist.port(name + "_rdata_i")), err(netlist.port(name + "_err_i")) {}

    // Call once in each cycle. Tells whether an access begins, which sets `reply` and `late`.
    bool accepts(const Netlist &netlist, unsigned lane) {
        if (!late) return requested = netlist.get(req, lane);
        late--;
        return false;
    }

    void drive(Netlist &netlist, Lanes lane) const {
        netlist.set(gnt, !late, lane);
        netlist.set(rvalid, requested && !late, lane);
        netlist.set(rdata, reply, lane);
        netlist.set(err, reply >> 32, lane);
    }

    const Netlist::Port req, gnt, addr, rvalid, rdata, err;
    bool requested = false;
    uint64_t reply = 0, late = 0;
};

class Lane {
  public:
    Lane(const Netlist &netlist, unsigned index, const Options &options)
        : index_(index), first_(options.number("first")), last_(options.number("last")),
          max_cycles_(options.number("max_cycles")), fetch_(netlist, "instr"),
          data_(netlist, "data"), we_(netlist.port("data_we_o")), be_(netlist.port("data_be_o")),
          wdata_(netlist.port("data_wdata_o")) {
        const ElfFile elf(options.text("elf"));
        elf.load(bus_);
        if (options.has("wait_states")) flash_.emplace(options, elf);
        std::ifstream file(options.text("job_file"), std::ios::binary);
        const std::string job(std::istreambuf_iterator<char>(file), {});
        job_bytes = job.size();
        job_in_ram = bus_.span(options.number("job"), job_bytes);
        std::copy(job.begin(), job.end(), job_in_ram);
        choose_samples(options.number("samples"));
    }

    bool is_running() const { return !bus_.halted() && cycles < max_cycles_; }
    bool is_counted() const { return first_ <= cycles && cycles <= last_; }
    bool is_sampled() const { return std::binary_search(samples_.begin(), samples_.end(), cycles); }

    // Begins a cycle, with the accesses that the core asks for before its clock edge.
    void serve(const Netlist &netlist) {
        cycles++;
        if (flash_) flash_->begin_cycle(cycles, flash_counts_);
        if (data_.accepts(netlist, index_)) {
            const uint32_t address = netlist.get(data_.addr, index_);
            const uint32_t strobes = netlist.get(be_, index_);
            const bool stores = netlist.get(we_, index_);
            data_.reply = stores ? bus_.write(address, netlist.get(wdata_, index_), strobes)
                                 : bus_.read(address);
            if (flash_ && !stores) data_.late = flash_->load(address, strobes);
        }
        if (fetch_.accepts(netlist, index_)) {
            const uint32_t address = netlist.get(fetch_.addr, index_);
            fetch_.reply = bus_.read(address);
            if (flash_) fetch_.late = flash_->fetch(address);
        }
    }

    void reply(Netlist &netlist) const {
        fetch_.drive(netlist, Lanes{1} << index_);
        data_.drive(netlist, Lanes{1} << index_);
    }

    uint64_t cycles = 0;
    uint8_t *job_in_ram;
    size_t job_bytes;

  private:
    // One at random from each of as many equal stretches of the window, or else every cycle.
    void choose_samples(uint64_t wanted) {
        const uint64_t window = last_ + 1 - first_, count = std::min(wanted, window);
        std::mt19937 random(window);
        for (uint64_t i = 0; i < count; i++) {
            const uint64_t begin = i * window / count, end = (i + 1) * window / count;
            samples_.push_back(first_ + begin + random() % (end - begin));
        }
    }

    const unsigned index_;
    const uint64_t first_, last_, max_cycles_;
    MemoryPort fetch_, data_;
    const Netlist::Port we_, be_, wdata_;
    Bus bus_;
    std::optional<Flash> flash_;
    Flash::Counts flash_counts_{};
    std::vector<uint64_t> samples_;
};
