// Charges each cycle to an instruction address and to a node of the call tree.
//
// A cycle spent waiting for an instruction is that instruction's. A jump that links is a call. Any
// other way of leaving a function is a tail call, whose callee becomes a child and returns for
// both. Of two instructions that retire together, the older has the cycle. An interrupt's handler
// is a callee of the function that it interrupts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "elf_file.h"
#include "flash.h"

class Profiler {
  public:
    struct Node {
        int parent; // -1 for the measured function
        Extent function;
        unsigned depth;
        uint64_t calls = 0;
        std::array<uint64_t, 32> events{};
        Flash::Counts flash{};
        // How often each instruction word ran in an extension unit.
        std::unordered_map<uint32_t, uint64_t> extension_words{};
        std::map<uint64_t, int> children{};
    };

    struct Cost {
        uint64_t cycles = 0, executions = 0;
    };

    Profiler(std::vector<Extent> functions, uint64_t entry, bool expects_interrupts)
        : functions_(std::move(functions)), expects_interrupts_(expects_interrupts),
          frames_{{0, -1, 0}} {
        nodes_.push_back({-1, function_at(entry), 0, 1});
        go_to(entry);
    }

    // `last` is set in the cycle in which the measured function returns.
    template <class Top> void observe(const Top &top, bool last) {
        Node &node = nodes_[current_];
        for (uint32_t bits = top.events_o; bits; bits &= bits - 1) {
            node.events[__builtin_ctz(bits)]++;
        }
        cost_->cycles += top.events_o & 1;
        if (!top.retired_o) return;

        if (top.pc_o != address_) interrupt(top.pc_o);
        cost_->executions++;
        if (top.extension_o) nodes_[current_].extension_words[top.instr_o]++;
        if (last) return;
        if (top.instr_o == kMret) return resume(top.next_pc_o);
        follow(top.pc_o, top.instr_o, top.next_pc_o);
        go_to(top.next_pc_o);
    }

    uint64_t cycles() const {
        uint64_t total = 0;
        for (const Node &node : nodes_) total += node.events[0];
        return total;
    }

    Flash::Counts &flash_counts() { return nodes_[current_].flash; }
    uint64_t interrupts() const { return interrupts_; }
    int current_node() const { return current_; }
    const std::vector<Node> &nodes() const { return nodes_; }
    // Element i is the cost of address Bus::kRamBase + 2 i.
    const std::vector<Cost> &costs() const { return costs_; }

  private:
    struct Frame {
        uint64_t call_address;
        int caller, callee;
    };

    struct Interrupted {
        uint64_t address;
        int node;
        size_t frames;
    };

    static constexpr uint32_t kMret = 0x30200073;

    // Bounds on what runaway recursion can allocate. Deeper calls count towards the deepest node.
    static constexpr unsigned kMaxDepth = 48;
    static constexpr size_t kMaxNodes = 4096, kMaxFrames = 1 << 16;

    [[gnu::cold, gnu::noinline]] void interrupt(uint64_t handler) {
        if (!expects_interrupts_) throw std::logic_error("the next_pc_o probe was wrong");
        if (frames_.size() < kMaxFrames) {
            interrupts_++;
            interrupted_.push_back({address_, current_, frames_.size()});
            enter(handler);
            frames_.push_back({0, interrupted_.back().node, current_});
        }
        go_to(handler);
    }

    [[gnu::cold, gnu::noinline]] void resume(uint64_t next_pc) {
        if (interrupted_.empty()) return go_to(next_pc);
        const Interrupted before = interrupted_.back();
        interrupted_.pop_back();
        current_ = before.node;
        frames_.resize(std::min(frames_.size(), before.frames));
        go_to(before.address);
    }

    // `instruction` is the 32-bit form, also of a compressed one.
    void follow(uint64_t pc, uint32_t instruction, uint64_t next_pc) {
        const bool is_jump = (instruction & 0x77) == 0x67, links = instruction >> 7 & 31;
        const uint64_t past_call = next_pc - frames_.back().call_address;
        if (is_jump && links) {
            if (frames_.size() == kMaxFrames) return;
            const int caller = current_;
            enter(next_pc);
            frames_.push_back({pc, caller, current_});
        } else if (is_jump && frames_.size() > 1 && (past_call == 2 || past_call == 4)) {
            current_ = frames_.back().caller;
            frames_.pop_back();
        } else if (!nodes_[current_].function.contains(next_pc)) {
            // Back into a function that handed over to this one: a loop, not another call.
            for (int node = current_; node != frames_.back().callee;) {
                node = nodes_[node].parent;
                if (nodes_[node].function.contains(next_pc)) {
                    current_ = node;
                    return;
                }
            }
            enter(next_pc);
        }
    }

    void enter(uint64_t address) {
        const Extent function = function_at(address);
        const unsigned depth = nodes_[current_].depth + 1;
        auto &children = nodes_[current_].children;
        if (const auto known = children.find(function.start); known != children.end()) {
            current_ = known->second;
        } else if (depth <= kMaxDepth && nodes_.size() < kMaxNodes) {
            children[function.start] = static_cast<int>(nodes_.size());
            nodes_.push_back({current_, function, depth});
            current_ = static_cast<int>(nodes_.size()) - 1;
        } else {
            return;
        }
        nodes_[current_].calls++;
    }

    // Code outside every symbol gets the gap that it lies in.
    Extent function_at(uint64_t address) const {
        const auto after = std::partition_point(functions_.begin(), functions_.end(),
                                                [&](Extent f) { return f.start <= address; });
        const Extent before = after == functions_.begin() ? Extent{0, 0} : after[-1];
        if (before.contains(address)) return before;
        return {before.end, after == functions_.end() ? UINT64_MAX : after->start};
    }

    void go_to(uint64_t address) {
        // An address outside RAM is about to trap, so where its cycles go does not matter.
        const size_t index = (address - Bus::kRamBase) % Bus::kRamBytes / 2;
        if (index >= costs_.size()) costs_.resize(index + 1024);
        cost_ = &costs_[index];
        address_ = address;
    }

    const std::vector<Extent> functions_; // by address
    const bool expects_interrupts_;
    std::vector<Node> nodes_;
    std::vector<Frame> frames_;
    std::vector<Interrupted> interrupted_;
    uint64_t interrupts_ = 0;
    std::vector<Cost> costs_;
    int current_ = 0;
    uint64_t address_ = 0;
    Cost *cost_ = nullptr;
};
