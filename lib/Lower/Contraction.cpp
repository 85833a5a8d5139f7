// In LLVM, a multiply and an add fuse only if both say `contract`. In SPIR-V
// they may unless the kernel says ContractionOff. The back end says that of
// every kernel of a module without the metadata below, and of none otherwise;
// the translator says it where an add takes a product directly.

#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Intrinsics.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned ContractionOff = 31;
constexpr StringLiteral ExecutionModes = "spirv.ExecutionMode",
                        AllowsContraction = "opencl.enable.FP_CONTRACT";

static bool isProduct(const Value *V) {
  return isa<Instruction>(V) &&
         cast<Instruction>(V)->getOpcode() == Instruction::FMul;
}

static bool isSum(const Instruction &I) {
  return I.getOpcode() == Instruction::FAdd ||
         I.getOpcode() == Instruction::FSub;
}

static bool saysContractionOff(const Function &Kernel) {
  NamedMDNode *Modes = Kernel.getParent()->getNamedMetadata(ExecutionModes);
  return Modes && any_of(Modes->operands(), [&](MDNode *Mode) {
           auto *Number = Mode->getNumOperands() > 1
                              ? mdconst::dyn_extract_or_null<ConstantInt>(
                                    Mode->getOperand(1))
                              : nullptr;
           return Number && Number->equalsInt(ContractionOff) &&
                  mdconst::dyn_extract_or_null<Function>(Mode->getOperand(0)) ==
                      &Kernel;
         });
}

void limitContraction(Job &J) {
  auto IsArithmetic = [](Instruction &I) { return isProduct(&I) || isSum(I); };
  FunctionSet Multiplying = functionsReaching(
                  J.M, [](Instruction &I) { return isProduct(&I); }),
              Adding = functionsReaching(J.M, isSum);
  FunctionSet Flagless = functionsReaching(J.M, [&](Instruction &I) {
    return IsArithmetic(I) && !I.hasAllowContract();
  });
  FunctionSet Contracting = functionsReaching(J.M, [&](Instruction &I) {
    return intrinsicNameOf(I) == "fmuladd" ||
           (IsArithmetic(I) && I.hasAllowContract());
  });
  FunctionSet Evident = functionsReaching(J.M, [](Instruction &I) {
    return isSum(I) && !I.hasAllowContract() &&
           any_of(I.operand_values(), isProduct);
  });

  SmallVector<Function *> Strict;
  bool MustSpellOut = J.M.getNamedMetadata(ExecutionModes) ||
                      J.M.getNamedMetadata(AllowsContraction);
  for (Function &F : J.M) {
    if (!isKernel(F))
      continue;
    if (Multiplying.contains(&F) && Adding.contains(&F) &&
        Flagless.contains(&F)) {
      Strict.push_back(&F);
      MustSpellOut |= !Evident.contains(&F);
    } else if (Contracting.contains(&F) &&
               !J.M.getNamedMetadata(AllowsContraction)) {
      J.markRewritten("contraction", F.getReturnType());
      J.M.getOrInsertNamedMetadata(AllowsContraction);
      MustSpellOut = true;
    }
  }
  for (Function *Kernel : Strict)
    if (MustSpellOut && !saysContractionOff(*Kernel)) {
      J.markRewritten("contraction", Kernel->getReturnType());
      LLVMContext &Context = J.M.getContext();
      J.M.getOrInsertNamedMetadata(ExecutionModes)
          ->addOperand(MDNode::get(
              Context, {ConstantAsMetadata::get(Kernel),
                        ConstantAsMetadata::get(ConstantInt::get(
                            Type::getInt32Ty(Context), ContractionOff))}));
    }
}

} // namespace spirv_legalize
