// An order in LLVM holds for all memory. In SPIR-V it holds for the storage
// classes that are named with it, and the emitters name one at most. So atomics
// and fences become SPIR-V's own builtins, with every operand spelled out:
//
//   %x = load atomic i32, ptr addrspace(1) %p syncscope("device") acquire
//
// becomes
//
//   %x = call i32 @__spirv_AtomicLoad(%p, Device,
//                                     Acquire | Workgroup | CrossWorkgroup)

#include "Kernel/MemoryModel.h"
#include "Kernel/AtomicAccess.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

/// A name such as `device-mem-global+image` also lists kinds of memory.
static StringRef scopeNameOf(Instruction &I) {
  SmallVector<StringRef> Names;
  I.getContext().getSyncScopeNames(Names);
  return Names[*getAtomicSyncScopeID(&I)];
}

static MemoryScope spirvScopeOf(const Job &J, Instruction &I) {
  StringRef Name = scopeNameOf(I).split('-').first;
  // SPIR-V's, OpenCL's and AMDGPU's names.
  MemoryScope Scope = StringSwitch<MemoryScope>(Name)
                          .Case("singlethread", Invocation)
                          .Case("work_item", Invocation)
                          .Case("subgroup", Subgroup)
                          .Case("sub_group", Subgroup)
                          .Case("wavefront", Subgroup)
                          .Case("workgroup", Workgroup)
                          .Case("work_group", Workgroup)
                          .Case("device", Device)
                          .Case("agent", Device)
                          .Default(CrossDevice);
  // Mesa shares no memory with a running host, so Device is all that it needs.
  bool MayNarrow =
      Name != ScopeNames[CrossDevice] || J.Target.runsOnlyOn({Driver::Mesa});
  return Scope == CrossDevice && MayNarrow &&
                 J.Target.suffers(Fault::SystemScope)
             ? Device
             : Scope;
}

static uint32_t semanticsOf(AtomicOrdering Order) {
  if (Order == AtomicOrdering::Monotonic)
    return Relaxed;
  return WorkgroupMemory | CrossWorkgroupMemory |
         (Order == AtomicOrdering::Acquire          ? Acquire
          : Order == AtomicOrdering::Release        ? Release
          : Order == AtomicOrdering::AcquireRelease ? AcquireRelease
                                                    : SequentiallyConsistent);
}

static Builtin builtinFor(AtomicRMWInst::BinOp Op) {
  static constexpr std::pair<AtomicRMWInst::BinOp, Builtin> Builtins[] = {
      {AtomicRMWInst::Xchg, Builtin::OpAtomicExchange},
      {AtomicRMWInst::Add, Builtin::OpAtomicAdd},
      {AtomicRMWInst::Sub, Builtin::OpAtomicSub},
      {AtomicRMWInst::And, Builtin::OpAtomicAnd},
      {AtomicRMWInst::Or, Builtin::OpAtomicOr},
      {AtomicRMWInst::Xor, Builtin::OpAtomicXor},
      {AtomicRMWInst::Max, Builtin::OpAtomicSMax},
      {AtomicRMWInst::Min, Builtin::OpAtomicSMin},
      {AtomicRMWInst::UMax, Builtin::OpAtomicUMax},
      {AtomicRMWInst::UMin, Builtin::OpAtomicUMin},
      {AtomicRMWInst::FAdd, Builtin::OpAtomicFAdd},
      {AtomicRMWInst::FSub, Builtin::OpAtomicFAdd},
      {AtomicRMWInst::FMax, Builtin::OpAtomicFMax},
      {AtomicRMWInst::FMin, Builtin::OpAtomicFMin}};
  for (auto [Known, Id] : Builtins)
    if (Known == Op)
      return Id;
  llvm_unreachable("the step for atomics lowers the others");
}

static Value *spellOutOrder(const Job &J, LimbBuilder &B, Instruction &I) {
  MemoryScope Scope = spirvScopeOf(J, I);
  uint32_t Semantics = semanticsOf(orderOf(I));
  if (isa<FenceInst>(I)) {
    bool OrdersImages = scopeNameOf(I).contains("image");
    // Only its images can hide an item's own stores from it.
    if (Scope == Invocation && !OrdersImages)
      return nullptr;
    if (Scope == Invocation)
      Semantics &= ~(WorkgroupMemory | CrossWorkgroupMemory);
    return callBuiltin(
        B, Builtin::OpMemoryBarrier, B.getVoidTy(),
        {B.getInt32(Scope),
         B.getInt32(OrdersImages ? Semantics | ImageMemory : Semantics)},
        "s");
  }
  Value *Order = B.getInt32(Semantics);
  unsigned Space = accessedAddress(I)->getType()->getPointerAddressSpace();
  // No other item can write there.
  if (Space == PrivateSpace || Space == ConstantSpace)
    return accessPlainly(B, I);
  // OpenCL has no atomic of a narrower scope, and none sees local memory from a
  // wider one.
  if (Scope > Workgroup || Space == LocalSpace)
    Scope = Workgroup;
  auto Call = [&](Builtin Id, ArrayRef<Value *> Operands) {
    SmallVector<Value *> Args{accessedAddress(I), B.getInt32(Scope), Order};
    append_range(Args, Operands);
    return callBuiltin(
        B, Id, isa<StoreInst>(I) ? B.getVoidTy() : accessedType(I), Args,
        Id == Builtin::OpAtomicUMin || Id == Builtin::OpAtomicUMax ? "ussu"
                                                                   : "s");
  };
  if (isa<LoadInst>(I))
    return Call(Builtin::OpAtomicLoad, {});
  if (isa<StoreInst>(I))
    return Call(Builtin::OpAtomicStore, I.getOperand(0));
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Call(builtinFor(Update->getOperation()),
                Update->getOperation() == AtomicRMWInst::FSub
                    ? B.CreateFNeg(I.getOperand(1))
                    : I.getOperand(1));
  Value *OnFailure =
      B.getInt32(semanticsOf(cast<AtomicCmpXchgInst>(I).getFailureOrdering()));
  Value *Seen = Call(Builtin::OpAtomicCompareExchange,
                     {OnFailure, I.getOperand(2), I.getOperand(1)});
  return makePair(B, I.getType(), Seen, B.CreateICmpEQ(Seen, I.getOperand(1)));
}

/// Both emitters are right about a relaxed update at the widest scope.
static bool hasImpliedOrder(const Job &J, Instruction &I) {
  return I.isAtomic() &&
         !(isa<AtomicRMWInst>(I) && orderOf(I) == AtomicOrdering::Monotonic &&
           spirvScopeOf(J, I) == CrossDevice &&
           getAtomicSyncScopeID(&I) == SyncScope::System &&
           accessedAddress(I)->getType()->getPointerAddressSpace() ==
               GlobalSpace);
}

void lowerMemoryModel(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return hasImpliedOrder(J, I); },
      [&](LimbBuilder &B, Instruction &I) { return spellOutOrder(J, B, I); });
}

} // namespace spirv_legalize
