// An emitted module as a list of instructions.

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
    return reinterpret_cast<const char *>(&Operands[First]);
  }
};

struct SpirvModule {
  static llvm::Expected<SpirvModule> parse(llvm::StringRef Bytes);
  std::string bytes() const;

  /// N of SPIR-V 1.N.
  unsigned MinorVersion = 0;
  uint32_t Generator = 0, Bound = 0;
  std::vector<SpirvInstruction> Instructions;
};

} // namespace spirv_legalize

#endif
