// Copies the segments of a 32-bit RISC-V ELF file into RAM.
#pragma once

#include <elf.h>

#include <fstream>
#include <iterator>

#include "bus.h"

inline void load_elf(const std::string &path, Bus &bus) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot open " + path);
    const std::string image(std::istreambuf_iterator<char>(file), {});

    const auto copy = [&](void *to, uint64_t offset, uint64_t bytes) {
        if (offset + bytes > image.size()) throw std::runtime_error("the ELF file is cut short");
        std::memcpy(to, image.data() + offset, bytes);
    };

    Elf32_Ehdr header;
    copy(&header, 0, sizeof header);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_machine != EM_RISCV) {
        throw std::runtime_error("not a 32-bit RISC-V ELF file");
    }
    for (uint64_t i = 0; i < header.e_phnum; i++) {
        Elf32_Phdr segment;
        copy(&segment, header.e_phoff + i * header.e_phentsize, sizeof segment);
        if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
        std::memset(bus.span(segment.p_paddr, segment.p_memsz), 0, segment.p_memsz);
        copy(bus.span(segment.p_paddr, segment.p_filesz), segment.p_offset, segment.p_filesz);
    }
}
