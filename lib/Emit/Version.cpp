// Drivers load only the versions that they know, so a module gets the lowest in
// which the validator takes it. The emitters write 1.4, of which most modules
// use only hints and shorter spellings.

#include "Emit/Binary.h"
#include "Emit/Emit.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace spirv_legalize {

static bool isLateHint(const SpirvInstruction &I) {
  return I.Opcode == spv::OpDecorate &&
         is_contained({spv::DecorationNoSignedWrap,
                       spv::DecorationNoUnsignedWrap,
                       spv::DecorationMaxByteOffset},
                      spv::Decoration(I.Operands[1]));
}

/// The same program, without what came after SPIR-V 1.0 and has an older form.
static SpirvModule inOldestForms(const SpirvModule &Binary) {
  DenseSet<uint32_t> Inputs;
  uint32_t AddressBits = 0, AddressType = 0;
  for (const SpirvInstruction &I : Binary.Instructions) {
    if (I.Opcode == spv::OpVariable && I.Operands[2] == spv::StorageClassInput)
      Inputs.insert(I.Operands[1]);
    else if (I.Opcode == spv::OpMemoryModel)
      AddressBits = I.Operands[0] == spv::AddressingModelPhysical32 ? 32 : 64;
    else if (I.Opcode == spv::OpTypeInt && I.Operands[1] == AddressBits)
      AddressType = I.Operands[0];
  }
  SpirvModule Old{0, Binary.Generator, Binary.Bound, {}};
  for (SpirvInstruction I : Binary.Instructions) {
    if (I.Opcode == spv::OpEntryPoint) {
      uint32_t *Interface =
          I.Operands.begin() + 3 + I.textAt(2).size() / sizeof(uint32_t);
      I.Operands.erase(
          std::remove_if(Interface, I.Operands.end(),
                         [&](uint32_t Id) { return !Inputs.contains(Id); }),
          I.Operands.end());
    } else if (AddressType && (I.Opcode == spv::OpPtrEqual ||
                               I.Opcode == spv::OpPtrNotEqual)) {
      for (uint32_t &Pointer : drop_begin(I.Operands, 2)) {
        Old.Instructions.push_back(
            {spv::OpConvertPtrToU, {AddressType, Old.Bound, Pointer}});
        Pointer = Old.Bound++;
      }
      I.Opcode = I.Opcode == spv::OpPtrEqual ? spv::OpIEqual : spv::OpINotEqual;
    }
    if (!isLateHint(I))
      Old.Instructions.push_back(std::move(I));
  }
  return Old;
}

std::string withoutExtension(std::string Spirv, StringRef Name) {
  // The validator reports what cannot be parsed.
  std::optional<SpirvModule> Binary = expectedToOptional(parseModule(Spirv));
  if (!Binary)
    return Spirv;
  erase_if(Binary->Instructions, [&](const SpirvInstruction &I) {
    return I.Opcode == spv::OpExtension && I.textAt(0) == Name;
  });
  return Binary->bytes();
}

std::optional<std::string> inLowestVersion(StringRef Spirv) {
  std::optional<SpirvModule> Binary = expectedToOptional(parseModule(Spirv));
  if (!Binary)
    return std::nullopt;
  SpirvModule Old = inOldestForms(*Binary);
  for (unsigned Minor = 0; Minor <= NewestMinorVersion; ++Minor) {
    SpirvModule &Next = Minor < DefaultMinorVersion ? Old : *Binary;
    Next.MinorVersion = Minor;
    if (std::string Bytes = Next.bytes(); !errorToBool(validate(Bytes)))
      return Bytes;
  }
  return std::nullopt;
}

} // namespace spirv_legalize
