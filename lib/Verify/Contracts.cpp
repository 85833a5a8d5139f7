// What holds after each stage. Later stages rely on it, so it is checked in
// every build, and the last check repeats all the others. A broken contract is
// a bug of ours, which must not reach an emitter.
//
// Each `keeps...` function takes a global or an instruction.

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/FlatPointers.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Support/Compat.h"
#include "Support/Functions.h"
#include "Verify/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// Kernel IR has plain functions and variables, and no trace of a host's
/// linker, exceptions or variadic calls. Builtins that are mere instructions
/// are gone.
static bool keepsKernelForm(const Job &, Value &V) {
  if (auto *F = dyn_cast<Function>(&V);
      F && (F->hasPersonalityFn() || !F->hasName()))
    return false;
  if (auto *Global = dyn_cast<GlobalValue>(&V))
    return !isa<GlobalAlias>(V) && Global->hasDefaultVisibility() &&
           !Global->hasAvailableExternallyLinkage() &&
           !Global->hasExternalWeakLinkage() &&
           Global->getAddressSpace() != GenericSpace &&
           V.getName() != "llvm.global_ctors";
  auto &I = cast<Instruction>(V);
  BuiltinInfo Called = describeCall(I);
  return !I.isEHPad() &&
         !isa<InvokeInst, ResumeInst, VAStartInst, VACopyInst, VAEndInst>(I) &&
         I.getOpcode() != compat::PtrToAddr &&
         ruleOf(I) != IntrinsicRule::Dropped &&
         (Called.Kind != BuiltinKind::Atomic || Called.IsSpirv) &&
         !is_contained({Builtin::VLoad, Builtin::VStore, Builtin::Prefetch},
                       Called.Id);
}

static bool keepsDirectCalls(const Job &J, Value &V) {
  auto *Call = dyn_cast<CallBase>(&V);
  return !Call || Call->isInlineAsm() ||
         J.Target.supports(Feature::FunctionPointers) ||
         (Call->getCalledFunction() && !isRefusedIntrinsic(J.Target, *Call));
}

static bool keepsNoTrap(const Job &J, Value &V) {
  return J.Target.KeepTraps || !isa<Instruction>(V) ||
         !isTrap(cast<Instruction>(V));
}

static bool keepsLegalTypes(const Job &J, Value &V) {
  auto *I = dyn_cast<Instruction>(&V);
  return !I ||
         (!J.Types.needsRewrite(*I) && ruleOf(*I) != IntrinsicRule::Lowered);
}

/// SPIR-V casts only to and from generic pointers; Intel's extensions add
/// address spaces with casts of their own.
static bool isListedCast(AddrSpaceCastInst &Cast) {
  auto [Low, High] =
      std::minmax({Cast.getSrcAddressSpace(), Cast.getDestAddressSpace()});
  return High > GenericSpace || (High == GenericSpace && Low != ConstantSpace);
}

static bool keepsAddressSpaces(const Job &, Value &V) {
  auto *Cast = dyn_cast<AddrSpaceCastInst>(&V);
  return Cast ? isListedCast(*Cast) : !isMisplaced(&V);
}

static bool isListedCall(const Job &J, CallInst &Call) {
  if (Call.isInlineAsm())
    return J.Target.supports(Feature::InlineAssembly);
  if (calls<Builtin::AsyncCopy, Builtin::WaitForCopies>(Call))
    return false;
  std::optional<IntrinsicRule> Rule = ruleOf(Call);
  return Rule != IntrinsicRule::Lowered && Rule != IntrinsicRule::Dropped &&
         !isRefusedIntrinsic(J.Target, Call);
}

static bool isListed(const Job &J, Instruction &I) {
  if (auto *Call = dyn_cast<CallInst>(&I))
    return isListedCall(J, *Call);
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return J.Types.isPortable(Alloca->getAllocatedType()) &&
           (!Alloca->isArrayAllocation() ||
            isSpecConstant(*Alloca->getArraySize()) ||
            J.Target.supports(Feature::VariableAllocas));
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return J.Types.isPortable(Address->getSourceElementType());
  if (I.isAtomic())
    return isa<AtomicRMWInst>(I);
  if (isa<BinaryOperator>(I) && I.getOpcode() != Instruction::FRem)
    return I.isBitwiseLogicOp() || !I.getType()->isIntOrIntVectorTy(1);
  return compat::isBranch(I) ||
         isa<ReturnInst, SwitchInst, UnreachableInst, PHINode, SelectInst,
             FreezeInst, UnaryOperator, CmpInst, LoadInst, StoreInst, TruncInst,
             ZExtInst, SExtInst, FPTruncInst, FPExtInst, FPToUIInst, FPToSIInst,
             UIToFPInst, SIToFPInst, PtrToIntInst, IntToPtrInst, BitCastInst,
             AddrSpaceCastInst, ExtractElementInst, InsertElementInst,
             ShuffleVectorInst, ExtractValueInst, InsertValueInst>(I);
}

static bool keepsEmittableForm(const Job &J, Value &V) {
  return keepsKernelForm(J, V) && keepsDirectCalls(J, V) && keepsNoTrap(J, V) &&
         keepsLegalTypes(J, V) && keepsAddressSpaces(J, V) &&
         (!isa<Instruction>(V) || isListed(J, cast<Instruction>(V)));
}

static void reportBreach(Job &J, Value &At, const Twine &What) {
  J.Diags.error(
      &At, "this " + What + " is still illegal",
      "after the stage that lowers it, this is a bug in spirv-legalize");
}

static void verify(Job &J, bool (*Keeps)(const Job &, Value &)) {
  // A step that has refused something leaves it in the module.
  if (J.Diags.failed())
    return;
  for (GlobalValue &Global : J.M.global_values())
    if (!Keeps(J, Global))
      reportBreach(J, Global, "symbol");
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (!Keeps(J, I))
        reportBreach(J, I, I.getOpcodeName());
}

static void verifyAcyclic(Job &J) {
  if (!J.Diags.failed() && !J.Target.supports(Feature::FunctionPointers))
    for (Function *F : recursiveFunctions(J.M))
      reportBreach(J, *F, "recursion");
}

void verifyImported(Job &J) { verify(J, keepsKernelForm); }

void verifyFlattened(Job &J) {
  verify(J, keepsDirectCalls);
  verifyAcyclic(J);
}

void verifyWorkGroups(Job &J) { verify(J, keepsNoTrap); }
void verifyLegalized(Job &J) { verify(J, keepsLegalTypes); }
void verifyMemory(Job &J) { verify(J, keepsAddressSpaces); }

void verifyEmittable(Job &J) {
  verify(J, keepsEmittableForm);
  verifyAcyclic(J);
}

} // namespace spirv_legalize
