// What a unit's shared library offers the harness.
#pragma once

#include <cstdint>

class VerilatedContext;

struct UnitRequest {
    bool enabled;
    uint32_t instruction;
    uint64_t rs1, rs2;
    bool settled = false;
};

struct UnitReply {
    bool claim, done, deferred;
    uint64_t result;
};

class Unit {
  public:
    virtual ~Unit() = default;
    // Whether it has the ports of ise_pipelined_units.sv. If not, `settled` means nothing to it.
    virtual bool is_pipelined() const = 0;
    virtual uint64_t deferred_result() const = 0;
    // The outputs for these inputs, within a cycle.
    virtual UnitReply offer(const UnitRequest &request) = 0;
    // One rising edge. Returns false once further edges without a request would change nothing.
    virtual bool clock(const UnitRequest &request) = 0;
};

// Returns the unit as reset leaves it.
extern "C" Unit *create_unit(VerilatedContext *context);
