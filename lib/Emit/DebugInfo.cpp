// The translator's OpenCL.DebugInfo.100 breaks that specification in many ways.
// The OpLine instructions beside it are sound, and stay. With lines, it may
// also put a loop merge too early in its block.

#include "Emit/Binary.h"
#include "Emit/Emit.h"

using namespace llvm;

namespace spirv_legalize {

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
  return Binary->bytes();
}

} // namespace spirv_legalize
