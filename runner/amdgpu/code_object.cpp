#include "runner/amdgpu/code_object.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace hipconform {
namespace {

constexpr std::uint64_t largest_image = std::uint64_t{1} << 30;
constexpr std::uint32_t metadata_note = 32;        // NT_AMDGPU_METADATA
constexpr std::uint32_t absolute_relocation = 3;   // R_AMDGPU_ABS64
constexpr std::uint32_t relative_relocation = 13;  // R_AMDGPU_RELATIVE64

[[noreturn]] void malformed(std::string_view cause) {
  throw std::runtime_error(fmt::format("malformed code object: {}", cause));
}

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) malformed("it is cut short");
  return bytes.substr(offset, size);
}

template <class Record>
std::vector<Record> records(std::string_view bytes, std::uint64_t offset, std::uint64_t count) {
  const std::string_view source = slice(bytes, offset, count * sizeof(Record));
  std::vector<Record> result(count);
  if (count > 0) std::memcpy(result.data(), source.data(), source.size());
  return result;
}

template <class Record>
std::vector<Record> records(std::string_view file, const Elf64_Shdr& section) {
  return records<Record>(file, section.sh_offset, section.sh_size / sizeof(Record));
}

const Elf64_Shdr& linked(const std::vector<Elf64_Shdr>& sections, const Elf64_Shdr& section) {
  if (section.sh_link >= sections.size()) malformed("a section links to none");
  return sections[section.sh_link];
}

std::string name_of(const Elf64_Sym& symbol, std::string_view file, const Elf64_Shdr& strings) {
  const std::string_view table = slice(file, strings.sh_offset, strings.sh_size);
  const std::size_t end = table.find('\0', symbol.st_name);
  if (end == std::string_view::npos) malformed("a symbol has no name");
  return std::string(table.substr(symbol.st_name, end - symbol.st_name));
}

std::string load_image(std::string_view file, const Elf64_Ehdr& header) {
  std::string image;
  for (const auto& segment : records<Elf64_Phdr>(file, header.e_phoff, header.e_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    if (segment.p_vaddr > largest_image || segment.p_memsz > largest_image - segment.p_vaddr) {
      malformed("its image is larger than 1 GiB");
    }
    if (segment.p_filesz > segment.p_memsz) malformed("a segment is larger than its memory");
    image.resize(std::max<std::uint64_t>(image.size(), segment.p_vaddr + segment.p_memsz));
    slice(file, segment.p_offset, segment.p_filesz).copy(&image[segment.p_vaddr], segment.p_filesz);
  }
  return image;
}

void read_symbols(CodeObject& object, std::string_view file, const Elf64_Shdr& table,
                  const Elf64_Shdr& strings) {
  for (const auto& symbol : records<Elf64_Sym>(file, table)) {
    const int type = ELF64_ST_TYPE(symbol.st_info);
    const bool in_image = symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < SHN_LORESERVE;
    if (!in_image || (type != STT_FUNC && type != STT_OBJECT)) continue;
    slice(object.image, symbol.st_value, symbol.st_size);
    object.symbols.push_back(
        {name_of(symbol, file, strings), symbol.st_value, symbol.st_size, type == STT_FUNC});
  }
}

void read_relocations(CodeObject& object, std::string_view file,
                      const std::vector<Elf64_Shdr>& sections, const Elf64_Shdr& section) {
  const Elf64_Shdr& table = linked(sections, section);
  const auto symbols = records<Elf64_Sym>(file, table);
  for (const auto& entry : records<Elf64_Rela>(file, section)) {
    const auto type = ELF64_R_TYPE(entry.r_info);
    const auto index = ELF64_R_SYM(entry.r_info);
    const auto addend = static_cast<std::uint64_t>(entry.r_addend);
    slice(object.image, entry.r_offset, sizeof(std::uint64_t));
    if (type == relative_relocation) {
      object.relocations.push_back({entry.r_offset, addend});
    } else if (type != absolute_relocation) {
      object.unresolved.push_back(fmt::format("relocation type {} is not supported", type));
    } else if (index >= symbols.size()) {
      malformed("a relocation names no symbol");
    } else if (symbols[index].st_shndx == SHN_UNDEF) {
      object.unresolved.push_back(
          fmt::format("{} is undefined", name_of(symbols[index], file, linked(sections, table))));
    } else {
      object.relocations.push_back({entry.r_offset, symbols[index].st_value + addend});
    }
  }
}

void read_notes(CodeObject& object, std::string_view notes) {
  const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
  for (std::uint64_t offset = 0; offset < notes.size();) {
    const auto note = records<Elf64_Nhdr>(notes, offset, 1).front();
    offset += sizeof(note) + padded(note.n_namesz);
    if (note.n_type == metadata_note) object.metadata = slice(notes, offset, note.n_descsz);
    offset += padded(note.n_descsz);
  }
}

}  // namespace

const ElfSymbol* CodeObject::find_symbol(std::string_view name) const {
  const auto found = std::ranges::find(symbols, name, &ElfSymbol::name);
  return found == symbols.end() ? nullptr : &*found;
}

std::string_view CodeObject::bytes_of(const ElfSymbol& symbol) const {
  return slice(image, symbol.address, symbol.size);
}

KernelDescriptor CodeObject::descriptor_of(const std::string& kernel) const {
  const ElfSymbol* symbol = find_symbol(kernel + ".kd");
  if (symbol == nullptr) {
    throw std::runtime_error(fmt::format("the code object has no kernel named {}", kernel));
  }
  return records<KernelDescriptor>(image, symbol->address, 1).front();
}

CodeObject read_code_object(std::string_view file) {
  if (!file.starts_with(ELFMAG)) malformed("it is no ELF file");
  const auto header = records<Elf64_Ehdr>(file, 0, 1).front();
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != EM_AMDGPU ||
      header.e_type != ET_DYN) {
    malformed("it is no linked AMDGPU code");
  }
  CodeObject object;
  object.image = load_image(file, header);
  const auto sections = records<Elf64_Shdr>(file, header.e_shoff, header.e_shnum);
  for (const auto& section : sections) {
    switch (section.sh_type) {
      case SHT_DYNSYM:
      case SHT_SYMTAB: read_symbols(object, file, section, linked(sections, section)); break;
      case SHT_RELA: read_relocations(object, file, sections, section); break;
      case SHT_NOTE: read_notes(object, slice(file, section.sh_offset, section.sh_size)); break;
      default: break;
    }
  }
  return object;
}

}  // namespace hipconform
