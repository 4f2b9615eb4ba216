// The harness's command line: arguments of the form name=value. A name may be repeated.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

class Options {
  public:
    Options(int argc, char **argv) {
        for (int i = 1; i < argc; i++) {
            const std::string argument = argv[i];
            const size_t equals = argument.find('=');
            if (equals == std::string::npos)
                throw std::runtime_error("not name=value: " + argument);
            values_[argument.substr(0, equals)].push_back(argument.substr(equals + 1));
        }
    }

    bool has(const std::string &name) const { return values_.count(name); }

    std::vector<std::string> all(const std::string &name) const {
        return has(name) ? values_.at(name) : std::vector<std::string>{};
    }

    const std::string &text(const std::string &name) const {
        if (!has(name)) throw std::runtime_error("the argument " + name + "= is missing");
        return values_.at(name).back();
    }

    uint64_t number(const std::string &name) const { return std::stoull(text(name), nullptr, 0); }

  private:
    std::map<std::string, std::vector<std::string>> values_;
};
