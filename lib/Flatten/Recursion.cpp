// OpenCL forbids a cycle of calls. A tail call becomes a loop. Where the ranges
// of the arguments show that the recursion ends, each level gets its own copy
// of the function, without the branches that it cannot take. The rest gets
// frames.

#include "Flatten/Frames.h"
#include "Flatten/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/DeadCode.h"
#include "Support/Functions.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/TailRecursionElimination.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned MaxCopies = 64;
/// A function that calls itself twice doubles with each level once it is
/// inlined. GPU compilers inline it, and pocl visits each path through the
/// calls.
constexpr uint64_t MaxUnrolledInstructions = 50000;

namespace {

/// Of each argument; what is no integer has the full range of one bit.
using Ranges = SmallVector<ConstantRange, 4>;

class RecursionUnroller {
public:
  RecursionUnroller(Job &J, const FunctionSet &Recursive)
      : J(J), Recursive(Recursive) {}

  /// Returns whether each call got a copy.
  bool redirectCalls(Function &Caller);

private:
  Function *copyFor(Function &F, const Ranges &Arguments);
  bool foldBranches(Function &F);

  struct Copy {
    Function *Original;
    Ranges Arguments;
    /// Null while its own calls are not all redirected.
    Function *Finished;
  };

  Job &J;
  const FunctionSet &Recursive;
  SmallVector<Copy> Copies;
  /// The instructions of each copy, with those of the copies that it calls.
  DenseMap<Function *, uint64_t> InlinedSizes;
};

} // namespace

static ConstantRange rangeAt(LazyValueInfo &Values, Value *V, Instruction *At) {
  return V->getType()->isIntegerTy() ? Values.getConstantRange(V, At, false)
                                     : ConstantRange::getFull(1);
}

static void assumeRanges(Function &F, const Ranges &Arguments) {
  IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (auto [Parameter, Range] : zip(F.args(), Arguments)) {
    if (const APInt *Only = Range.getSingleElement())
      Parameter.replaceAllUsesWith(B.getInt(*Only));
    else if (!Range.isFullSet())
      B.CreateAssumption(
          B.CreateICmpULT(B.CreateAdd(&Parameter, B.getInt(-Range.getLower())),
                          B.getInt(Range.getUpper() - Range.getLower())));
  }
}

bool RecursionUnroller::foldBranches(Function &F) {
  LazyValueInfo &Values = J.freshAnalyses().getResult<LazyValueAnalysis>(F);
  SmallVector<std::pair<Instruction *, APInt>> Decided;
  for (Instruction &I : instructions(F)) {
    if (auto *Test = dyn_cast<ICmpInst>(&I);
        Test && I.getOperand(0)->getType()->isIntegerTy()) {
      ConstantRange L = rangeAt(Values, I.getOperand(0), Test),
                    R = rangeAt(Values, I.getOperand(1), Test);
      bool Holds = L.icmp(Test->getPredicate(), R);
      if (Holds || L.icmp(Test->getInversePredicate(), R))
        Decided.push_back({Test, APInt(1, Holds)});
    }
  }
  J.freshAnalyses();
  bool Changed = false;
  for (auto &[Test, Result] : Decided)
    Test->replaceUsesWithIf(
        ConstantInt::get(F.getContext(), Result), [&](Use &U) {
          return !isa<AssumeInst>(U.getUser()) && (Changed = true);
        });
  for (BasicBlock &Block : F) {
    Changed |= SimplifyInstructionsInBlock(&Block);
    Changed |= ConstantFoldTerminator(&Block);
  }
  EliminateUnreachableBlocks(F);
  return Changed;
}

Function *RecursionUnroller::copyFor(Function &F, const Ranges &Arguments) {
  for (const Copy &Known : Copies)
    if (Known.Original == &F && Known.Arguments == Arguments)
      return Known.Finished;
  size_t Index = Copies.size();
  if (Index == MaxCopies)
    return nullptr;
  Copies.push_back({&F, Arguments, nullptr});
  ValueToValueMapTy Unused;
  Function *Level = CloneFunction(&F, Unused);
  makeInternal(*Level);
  J.markChanged(*Level);
  assumeRanges(*Level, Arguments);
  while (foldBranches(*Level))
    continue;
  if (!redirectCalls(*Level))
    return nullptr;
  for (Instruction &I : make_early_inc_range(instructions(*Level)))
    if (isa<AssumeInst>(I))
      I.eraseFromParent();
  uint64_t Size = 0;
  for (Instruction &I : instructions(*Level))
    Size = SaturatingAdd(Size, 1 + InlinedSizes.lookup(calleeOf(I)));
  // Frames are not possible for a function that waits.
  if (Size > MaxUnrolledInstructions &&
      !functionsReaching(J.M, isCollective).contains(&F))
    return nullptr;
  InlinedSizes[Level] = std::min<uint64_t>(Size, UINT32_MAX);
  return Copies[Index].Finished = Level;
}

bool RecursionUnroller::redirectCalls(Function &Caller) {
  for (Instruction &I : instructions(Caller)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Recursive.contains(Call->getCalledFunction()))
      continue;
    Ranges Arguments;
    LazyValueInfo &Values =
        J.freshAnalyses().getResult<LazyValueAnalysis>(Caller);
    for (Value *Arg : Call->args())
      Arguments.push_back(rangeAt(Values, Arg, Call));
    Function *Level = copyFor(*Call->getCalledFunction(), Arguments);
    if (!Level)
      return false;
    J.markRewritten(I);
    Call->setCalledFunction(Level);
  }
  return true;
}

void lowerRecursion(Job &J) {
  // A device that has function pointers has a stack of calls.
  FunctionSet Recursive = recursiveFunctions(J.M);
  if (Recursive.empty() || J.Target.supports(Feature::FunctionPointers))
    return;
  for (Function *F : Recursive) {
    J.markChanged(*F);
    promoteAllocas(*F, [](AllocaInst &) { return true; });
    TailCallElimPass().run(*F, J.freshAnalyses());
  }
  Recursive = recursiveFunctions(J.M);
  for (Function *F : to_vector(make_pointer_range(J.M)))
    if (!F->isDeclaration() && !Recursive.contains(F))
      RecursionUnroller(J, Recursive).redirectCalls(*F);
  removeDeadCode(J);
  for (const FunctionSet &Cycle : cyclesOfCalls(J.M))
    lowerToFrames(J, Cycle);
}

} // namespace spirv_legalize
