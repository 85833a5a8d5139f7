// Reads a SPIR-V module as a list of instructions. `spirv-run` uses this too,
// so it must not need SPIRV-Tools, of which a driver brings its own copy.

#ifndef SPIRV_LEGALIZE_EMIT_BINARY_H
#define SPIRV_LEGALIZE_EMIT_BINARY_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <spirv/unified1/spirv.hpp>
#include <vector>

namespace spirv_legalize {

struct SpirvInstruction {
  spv::Op Opcode;
  /// All words but the first.
  llvm::SmallVector<uint32_t, 4> Operands;

  /// Zero for an operand that is missing.
  uint32_t operator[](size_t At) const {
    return At < Operands.size() ? Operands[At] : 0;
  }

  bool isLinkage() const {
    return Opcode == spv::OpDecorate &&
           Operands[1] == spv::DecorationLinkageAttributes;
  }
  bool isImport() const {
    return isLinkage() && Operands.back() == spv::LinkageTypeImport;
  }

  bool isAtomic() const {
    return (spv::OpAtomicLoad <= Opcode && Opcode <= spv::OpAtomicXor) ||
           llvm::is_contained({spv::OpAtomicFlagTestAndSet,
                               spv::OpAtomicFlagClear, spv::OpAtomicFAddEXT,
                               spv::OpAtomicFMinEXT, spv::OpAtomicFMaxEXT},
                              Opcode);
  }

  /// The literal string that starts at this operand.
  llvm::StringRef textAt(size_t First) const {
    llvm::StringRef All(reinterpret_cast<const char *>(Operands.data()),
                        Operands.size_in_bytes());
    return All.substr(First * sizeof(uint32_t)).split('\0').first;
  }
};

struct SpirvModule {
  /// Empty unless the bytes are a header and whole instructions. It does not
  /// check their operands.
  static std::optional<SpirvModule> split(llvm::StringRef Bytes);
  std::string bytes() const;

  /// N of SPIR-V 1.N.
  unsigned MinorVersion = 0;
  uint32_t Generator = 0, Bound = 0;
  std::vector<SpirvInstruction> Instructions;
};

} // namespace spirv_legalize

#endif
