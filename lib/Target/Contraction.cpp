// In LLVM, a multiply and an add fuse only if both say `contract`. In SPIR-V
// they may unless the kernel says ContractionOff. The back end says that of
// every kernel of a module without the metadata below, and of none otherwise;
// the translator says it where an add lacks the flag or a callee is
// unknown, and aborts if the metadata says it again.

#include "Kernel/Builtins.h"
#include "Kernel/Intrinsics.h"
#include "Support/Functions.h"
#include "Target/Steps.h"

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

static bool callsUnknown(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Call && (!Callee || (Callee->isDeclaration() &&
                              !Callee->isIntrinsic() && !isBuiltin(*Callee)));
}

static void sayContractionOff(Job &J, Function &Kernel) {
  J.markRewritten("contraction", Kernel.getReturnType());
  LLVMContext &Context = J.M.getContext();
  J.M.getOrInsertNamedMetadata(ExecutionModes)
      ->addOperand(MDNode::get(
          Context, {ConstantAsMetadata::get(&Kernel),
                    ConstantAsMetadata::get(ConstantInt::get(
                        Type::getInt32Ty(Context), ContractionOff))}));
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
    return callsUnknown(I) || (isSum(I) && !I.hasAllowContract());
  });
  SmallVector<Function *> Strict;
  bool AnyContracts = false;
  for (Function &F : make_filter_range(J.M, isKernel))
    if (Multiplying.contains(&F) && Adding.contains(&F) &&
        Flagless.contains(&F))
      Strict.push_back(&F);
    else
      AnyContracts |= Contracting.contains(&F);

  auto IsEvident = [&](Function *F) { return Evident.contains(F); };
  NamedMDNode *Allowance = J.M.getNamedMetadata(AllowsContraction);
  Emitter Target = J.Target.TargetEmitter;
  // Without any metadata, both emitters say it of these kernels.
  if (Target == Emitter::Any && !Strict.empty() && all_of(Strict, IsEvident) &&
      !J.M.getNamedMetadata(ExecutionModes)) {
    if (Allowance) {
      J.markRewritten("contraction", Strict.front()->getReturnType());
      Allowance->eraseFromParent();
    }
    return;
  }
  if (AnyContracts && !Allowance) {
    J.markRewritten("contraction", Type::getVoidTy(J.M.getContext()));
    J.M.getOrInsertNamedMetadata(AllowsContraction);
  }
  for (Function *Kernel : Strict)
    if (!saysContractionOff(*Kernel) &&
        !(Target == Emitter::Translator && IsEvident(Kernel)))
      sayContractionOff(J, *Kernel);
}

} // namespace spirv_legalize
