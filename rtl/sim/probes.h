// Which probes a core's simulation top has, beyond those that every top has.
#pragma once

#include <cstdint>
#include <type_traits>

template <class Top, class = void> constexpr bool kHasBuses = false;
template <class Top> constexpr bool kHasBuses<Top, std::void_t<decltype(Top::buses_o)>> = true;

template <class Top, class = void> constexpr bool kRetiresTwo = false;
template <class Top>
constexpr bool kRetiresTwo<Top, std::void_t<decltype(Top::second_retired_o)>> = true;

// The younger of two instructions that retire in one cycle, under the names of the older's probes.
// The cycle is the older's, so its events have none.
struct SecondInstruction {
    template <class Top>
    explicit SecondInstruction(const Top &top)
        : data_request_o(top.second_data_request_o), pc_o(top.second_pc_o),
          next_pc_o(top.second_next_pc_o), ra_o(top.second_ra_o), sp_o(top.second_sp_o),
          data_address_o(top.second_data_address_o), instr_o(top.second_instr_o),
          events_o(top.second_events_o) {}

    static constexpr bool executing_o = true, retired_o = true, extension_o = false;
    bool data_request_o;
    uint64_t pc_o, next_pc_o, ra_o, sp_o, data_address_o;
    uint32_t instr_o, events_o;
};
