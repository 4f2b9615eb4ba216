// The JSON report of a simulation. worker/isebench_worker/pipeline/simulate.py reads it.
#pragma once

#include <ostream>

#include "profiler.h"
#include "window.h"

struct Ending {
    const char *outcome;
    uint64_t cycles;
    uint64_t pc; // of the last instruction that began
    uint64_t trap_cause = 0, trap_value = 0;
};

// Writes nothing the first time, and a comma from then on.
struct Comma {
    const char *text = "";
    friend std::ostream &operator<<(std::ostream &out, Comma &comma) {
        out << comma.text;
        comma.text = ",";
        return out;
    }
};

inline void write_node(std::ostream &out, const Profiler::Node &node) {
    out << R"({"parent":)" << node.parent << R"(,"address":)" << node.function.start
        << R"(,"calls":)" << node.calls << R"(,"events":[)";
    Comma events, words;
    for (const uint64_t count : node.events) out << events << count;
    out << R"(],"extension_words":{)";
    for (const auto &[word, count] : node.extension_words) {
        out << words << '"' << word << "\":" << count;
    }
    out << "}}";
}

inline void write_report(std::ostream &out, const Ending &ending, const Window &window,
                         const Profiler &profiler, const uint8_t *job, size_t job_bytes) {
    static const char *const kStates[] = {"waiting", "open", "closed"};
    out << R"({"outcome":")" << ending.outcome << R"(","total_cycles":)" << ending.cycles
        << R"(,"pc":)" << ending.pc << R"(,"trap_cause":)" << ending.trap_cause
        << R"(,"trap_value":)" << ending.trap_value << R"(,"window":")"
        << kStates[static_cast<int>(window.state())] << R"(","stack_bytes":)"
        << window.stack_bytes() << R"(,"nodes":[)";
    Comma nodes, costs;
    for (const auto &node : profiler.nodes()) write_node(out << nodes, node);
    out << R"(],"addresses":[)";
    uint64_t address = Bus::kRamBase;
    for (const auto &[cycles, executions] : profiler.costs()) {
        if (cycles) out << costs << '[' << address << ',' << cycles << ',' << executions << ']';
        address += 2;
    }
    out << R"(],"job":")";
    for (size_t i = 0; i < job_bytes; i++) {
        out << "0123456789abcdef"[job[i] >> 4] << "0123456789abcdef"[job[i] & 15];
    }
    out << "\"}\n";
}
