#include "Memory/Placement.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// What must have the operand's address space, if both are read-only.
static SmallVector<Value *> partnersOf(Use &U) {
  auto &I = cast<Instruction>(*U.getUser());
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration() ||
        Call->isByValArgument(U.getOperandNo()))
      return {};
    return {Callee->getArg(U.getOperandNo())};
  }
  if (isa<ReturnInst>(I))
    return {I.getFunction()};
  if (isa<ICmpInst>(I))
    return SmallVector<Value *>(I.operand_values());
  if (!isa<PtrToIntInst>(I))
    return isa<LoadInst>(I) ? SmallVector<Value *>() : SmallVector<Value *>{&I};
  SmallVector<Value *> Others;
  for (User *By : I.users())
    for (Value *Operand : By->operands())
      if (auto *Other = dyn_cast<PtrToIntInst>(Operand))
        Others.push_back(Other->getOperand(0));
  return Others;
}

void Placement::connect(Use &U, SmallVectorImpl<Value *> &Exposed) {
  if (!hasRegion(U) || Found.operandOf(U) != Region::ReadOnly)
    return;
  Region Wanted = Found.wantedBy(U);
  if (Wanted != Region::ReadOnly && Wanted != Region::Constant &&
      !(Wanted == Region::Generic && Found.HasConstantWindow))
    Exposed.push_back(U);
  if (Wanted == Region::ReadOnly)
    for (Value *Partner : partnersOf(U))
      if (!isa<ConstantData>(Partner))
        Groups.unionSets(U, Partner);
}

Placement::Placement(const Job &J, const Regions &Found) : Found(Found) {
  SmallVector<Value *> Exposed;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F)) {
      for (Use &U : I.operands())
        connect(U, Exposed);
      if (isa<CallInst>(I) && Found.of(&I) == Region::ReadOnly)
        Groups.unionSets(&I, cast<CallInst>(I).getCalledFunction());
    }
  if (!Found.HasConstantWindow)
    append_range(Exposed, variablesInInitializers(J.M));
  // However large a table is, it is no better off in global memory: OpenCL
  // promises the same 64 KiB there, and only as an option.
  for (Value *V : Exposed)
    InGlobalMemory.insert(Groups.getOrInsertLeaderValue(V));
}

unsigned Placement::spaceOf(Region Kind, Value *V, Type *Ty) const {
  switch (Kind) {
  case Region::None:
    return Ty->getPointerAddressSpace() == GenericSpace
               ? PrivateSpace
               : Ty->getPointerAddressSpace();
  case Region::ReadOnly: {
    auto Leader = Groups.findLeader(V);
    return Leader != Groups.member_end() && InGlobalMemory.contains(*Leader)
               ? GlobalSpace
               : ConstantSpace;
  }
  case Region::Private:
    return PrivateSpace;
  case Region::Global:
    return GlobalSpace;
  case Region::Constant:
    return ConstantSpace;
  case Region::Local:
    return LocalSpace;
  case Region::Generic:
    return GenericSpace;
  }
  llvm_unreachable("a region without an address space");
}

unsigned Placement::spaceOf(Value *V) const {
  auto *F = dyn_cast<Function>(V);
  return spaceOf(Found.of(V), V, F ? F->getReturnType() : V->getType());
}

unsigned Placement::spaceOf(Use &U) const {
  Region Wanted = Found.wantedBy(U);
  auto &I = cast<Instruction>(*U.getUser());
  if (isa<AddrSpaceCastInst>(I) && hasRegion(&I))
    return spaceOf(&I);
  Value *Member = U;
  // A null pointer joins the group of what it meets.
  if (Wanted == Region::ReadOnly && Found.operandOf(U) != Wanted)
    Member = isa<ICmpInst>(I) ? I.getOperand(!U.getOperandNo())
                              : partnersOf(U).front();
  return spaceOf(Wanted, Member, U->getType());
}

} // namespace spirv_legalize
