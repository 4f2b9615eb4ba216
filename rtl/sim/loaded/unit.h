// What a unit's shared library offers the harness.
#pragma once

#include <cstdint>
#include <initializer_list>

class VerilatedContext;

struct UnitRequest {
    bool enabled;
    uint32_t instruction;
    uint64_t rs1, rs2;
    bool settled = false;
    uint64_t rs3 = 0; // with rs3_high_i above it
};

struct UnitReply {
    bool claim, done, deferred;
    uint64_t result; // with result_high_o above it
};

// One line of ../ise_shapes.sv.
struct Shape {
    uint32_t mask, match;
    uint8_t bits;
};

class Unit {
  public:
    virtual ~Unit() = default;
    // Whether it has the ports of ise_pipelined_units.sv. If not, `settled` means nothing to it.
    virtual bool is_pipelined() const = 0;
    virtual uint64_t deferred_result() const = 0;
    virtual std::initializer_list<Shape> shapes() const = 0;
    virtual void reset() = 0;
    // The outputs for these inputs, within a cycle.
    virtual UnitReply offer(const UnitRequest &request) = 0;
    // One rising edge. Returns false once further edges without a request would change nothing.
    virtual bool clock(const UnitRequest &request) = 0;
};

// Returns the unit as reset leaves it.
extern "C" Unit *create_unit(VerilatedContext *context);
