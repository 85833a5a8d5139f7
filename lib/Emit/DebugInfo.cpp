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

/// All operands of these instructions must be ids.
static void repairNonSemanticInfo(SpirvModule &Binary) {
  enum : uint32_t {
    DebugInfoNone = 0,
    DebugTypeBasic = 2,
    DebugTypeComposite = 10,
    DebugFunction = 20,
    DebugLocalVariable = 26,
    DebugSource = 35,
    DebugLine = 103
  };
  // The positions of operands.
  constexpr size_t FirstOperand = 4, FlagsOfBasicType = 7, LinkageName = 10,
                   ArgNumber = 11, Declaration = 13;
  DenseSet<uint32_t> Sets, Later, Nones;
  for (const SpirvInstruction &I : Binary.Instructions)
    if (I.Opcode == spv::OpExtInstImport &&
        I.textAt(1).starts_with("NonSemantic.Shader.DebugInfo"))
      Sets.insert(I[0]);
    else if (I.Opcode == spv::OpExtInst && Sets.contains(I[2]))
      Later.insert(I[1]);
  DenseMap<uint32_t, uint32_t> Sources;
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
      // In OpenCL C a struct has none, and its own name will do.
      if (I[3] == DebugTypeComposite && Nones.contains(I[LinkageName]))
        I.Operands[LinkageName] = I[FirstOperand];
      // It is optional, and written as a literal.
      if (I[3] == DebugLocalVariable && I.Operands.size() > ArgNumber)
        I.Operands.truncate(ArgNumber);
      if (I[3] == DebugFunction && Nones.contains(I[Declaration]))
        I.Operands.truncate(Declaration);
      // A line names the string of its file, and not the source.
      if (I[3] == DebugSource)
        Sources[I[FirstOperand]] = I[1];
      if (uint32_t Source =
              I[3] == DebugLine ? Sources.lookup(I[FirstOperand]) : 0)
        I.Operands[FirstOperand] = Source;
      if (I[3] == DebugInfoNone)
        Nones.insert(I[1]);
      if (!Unknown)
        Binary.Instructions.push_back(
            {spv::OpExtInst,
             {I[0], Unknown = Binary.Bound++, I[2], DebugInfoNone}});
      for (uint32_t &Id : drop_begin(I.Operands, FirstOperand))
        Id = Later.contains(Id) ? Unknown : Id;
      Later.erase(I[1]);
    }
    // Variables and phis must come first in their block.
    auto Place = Binary.Instructions.end();
    if (I.Opcode == spv::OpPhi ||
        (I.Opcode == spv::OpVariable && I[2] == spv::StorageClassFunction))
      while (Place[-1].Opcode == spv::OpExtInst && Sets.contains(Place[-1][2]))
        --Place;
    Binary.Instructions.insert(Place, std::move(I));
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
