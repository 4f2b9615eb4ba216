// A 32-bit RISC-V ELF file: its segments and the extents of its functions.
#pragma once

#include <elf.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "bus.h"

struct Extent {
    uint64_t start, end;
    bool contains(uint64_t address) const { return address - start < end - start; }
};

class ElfFile {
  public:
    explicit ElfFile(const std::string &path) {
        std::ifstream file(path, std::ios::binary);
        if (!file) throw std::runtime_error("cannot open " + path);
        image_.assign(std::istreambuf_iterator<char>(file), {});
        header_ = read<Elf32_Ehdr>(0);
        if (std::memcmp(header_.e_ident, ELFMAG, SELFMAG) != 0 ||
            header_.e_ident[EI_CLASS] != ELFCLASS32 || header_.e_machine != EM_RISCV) {
            throw std::runtime_error("not a 32-bit RISC-V ELF file");
        }
    }

    void load(Bus &bus) const {
        for (uint64_t i = 0; i < header_.e_phnum; i++) {
            const auto segment = read<Elf32_Phdr>(header_.e_phoff + i * header_.e_phentsize);
            if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
            // Segments come in order of address, so this clears nothing that is already loaded.
            const uint64_t cleared = segment.p_memsz + (segment.p_flags & PF_X ? kPrefetched : 0);
            std::memset(bus.span(segment.p_paddr, cleared), 0, cleared);
            copy(bus.span(segment.p_paddr, segment.p_filesz), segment.p_offset, segment.p_filesz);
        }
    }

    // In order of address.
    std::vector<Extent> functions() const {
        std::vector<Extent> found;
        for (uint64_t i = 0; i < header_.e_shnum; i++) {
            const auto section = read<Elf32_Shdr>(header_.e_shoff + i * header_.e_shentsize);
            if (section.sh_type != SHT_SYMTAB) continue;
            for (uint64_t offset = 0; offset < section.sh_size; offset += sizeof(Elf32_Sym)) {
                const auto symbol = read<Elf32_Sym>(section.sh_offset + offset);
                if (ELF32_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_size == 0) continue;
                found.push_back({symbol.st_value, uint64_t{symbol.st_value} + symbol.st_size});
            }
        }
        std::sort(found.begin(), found.end(), [](Extent a, Extent b) { return a.start < b.start; });
        return found;
    }

  private:
    // The core fetches past its last instruction, and those bytes count towards the toggles.
    static constexpr uint64_t kPrefetched = 16;

    void copy(void *to, uint64_t offset, uint64_t bytes) const {
        if (offset + bytes > image_.size()) throw std::runtime_error("the ELF file is cut short");
        std::memcpy(to, image_.data() + offset, bytes);
    }

    template <class Record> Record read(uint64_t offset) const {
        Record record;
        copy(&record, offset, sizeof record);
        return record;
    }

    std::string image_;
    Elf32_Ehdr header_;
};
