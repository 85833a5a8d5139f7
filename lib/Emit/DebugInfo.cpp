// The translator's OpenCL.DebugInfo.100 breaks that specification in many ways.
// The OpLine instructions beside it are sound, and stay. With lines, it may
// also put a loop merge too early in its block. In its other forms of debug
// info, a basic type has no flags, and a struct that points to itself is used
// before it is defined, which SPIR-V forbids. Such a pointer becomes one to an
// unknown type.

#include "Emit/Binary.h"
#include "Emit/Emit.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace spirv_legalize {

/// All operands of these instructions are ids.
static void repairNonSemanticInfo(SpirvModule &Binary) {
  constexpr uint32_t DebugInfoNone = 0, DebugTypeBasic = 2, FirstOperand = 4,
                     FlagsOfBasicType = 7;
  DenseSet<uint32_t> Sets, Later;
  for (const SpirvInstruction &I : Binary.Instructions)
    if (I.Opcode == spv::OpExtInstImport &&
        I.textAt(1).starts_with("NonSemantic.Shader.DebugInfo"))
      Sets.insert(I[0]);
    else if (I.Opcode == spv::OpExtInst && Sets.contains(I[2]))
      Later.insert(I[1]);
  uint32_t Unknown = 0, Word = 0, NoFlags = 0;
  for (SpirvInstruction &I : std::exchange(Binary.Instructions, {})) {
    if (I.Opcode == spv::OpTypeInt && I[1] == 32)
      Word = I[0];
    if (I.Opcode == spv::OpExtInst && Sets.contains(I[2])) {
      if (I[3] == DebugTypeBasic && I[FlagsOfBasicType]) {
        if (!NoFlags)
          Binary.Instructions.push_back(
              {spv::OpConstant, {Word, NoFlags = Binary.Bound++, 0}});
        I.Operands[FlagsOfBasicType] = NoFlags;
      }
      if (!Unknown)
        Binary.Instructions.push_back(
            {spv::OpExtInst,
             {I[0], Unknown = Binary.Bound++, I[2], DebugInfoNone}});
      for (uint32_t &Id : drop_begin(I.Operands, FirstOperand))
        Id = Later.contains(Id) ? Unknown : Id;
      Later.erase(I[1]);
    }
    Binary.Instructions.push_back(std::move(I));
  }
}

std::string repairDebugInfo(std::string Spirv) {
  // The validator reports what cannot be parsed, unless the user turned it off.
  std::optional<SpirvModule> Binary = expectedToOptional(parseModule(Spirv));
  if (!Binary)
    return Spirv;
  uint32_t DebugSet = 0;
  std::optional<SpirvInstruction> Merge;
  for (SpirvInstruction &I : std::exchange(Binary->Instructions, {})) {
    if (Merge &&
        (I.Opcode == spv::OpBranch || I.Opcode == spv::OpBranchConditional))
      Binary->Instructions.push_back(*std::exchange(Merge, std::nullopt));
    if (I.Opcode == spv::OpLoopMerge)
      Merge = I;
    else if (I.Opcode == spv::OpExtInstImport &&
             I.textAt(1) == "OpenCL.DebugInfo.100")
      DebugSet = I.Operands[0];
    else if (I.Opcode != spv::OpExtInst || I.Operands[2] != DebugSet)
      Binary->Instructions.push_back(std::move(I));
  }
  repairNonSemanticInfo(*Binary);
  return Binary->bytes();
}

} // namespace spirv_legalize
