// Intel's GPU compiler aborts on a call that it does not inline if an array is
// passed or returned, as each wide integer is, and hangs on arithmetic with a
// byte or a bool from such a call's struct. Calls inside the module use a
// struct of the same members, with 16 bits for those. An exported function
// keeps its signature, on a wrapper.

#include "Kernel/Leaves.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"
#include "Support/Sources.h"
#include "Target/Steps.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace spirv_legalize {

static Type *withoutArrays(Type *Ty) {
  if (!Ty->isAggregateType())
    return Ty;
  SmallVector<Type *> Members(map_range(Ty->subtypes(), [](Type *Member) {
    return Member->isIntOrIntVectorTy(1) || Member->isIntegerTy(8)
               ? Member->getWithNewBitWidth(16)
               : withoutArrays(Member);
  }));
  if (Ty->isArrayTy())
    Members.assign(Ty->getArrayNumElements(), Members.front());
  else if (equal(Members, Ty->subtypes()))
    return Ty;
  return StructType::get(Ty->getContext(), Members);
}

/// A bool comes from a compare, as the back end cannot truncate to a vector of
/// them.
static Value *resizeMember(IRBuilderBase &B, Value *Member, Type *Ty) {
  if (Member->getType() == Ty)
    return Member;
  return Ty->isIntOrIntVectorTy(1) ? B.CreateIsNotNull(Member)
                                   : B.CreateZExtOrTrunc(Member, Ty);
}

/// The same members, in a type of the same shape.
static Value *repack(IRBuilderBase &B, Value *V, Type *Ty) {
  if (V->getType() == Ty)
    return V;
  Value *All = Constant::getNullValue(Ty);
  SmallVector<unsigned> Path;
  forEachPath(Ty, Path, [&](Type *Wanted) {
    Value *Member = B.CreateExtractValue(V, Path);
    All = B.CreateInsertValue(All, resizeMember(B, Member, Wanted), Path);
  });
  return All;
}

static void passStructs(Job &J, Function &Old, FunctionType *Ty) {
  J.markRewritten("array in a signature", Old.getReturnType());
  IRBuilder<NoFolder> B(Old.getContext());
  SignatureChange Change(Old, Ty);
  for (auto [From, To] : Change.Retyped) {
    insertAfterDefinition(B, To);
    From->replaceAllUsesWith(repack(B, To, From->getType()));
  }
  for (Use *Result : returnedBy(Change.New)) {
    B.SetInsertPoint(cast<Instruction>(Result->getUser()));
    Result->set(repack(B, *Result, Ty->getReturnType()));
  }
  for (CallInst *Call : Change.Calls) {
    B.SetInsertPoint(Call);
    SmallVector<Value *> Args;
    for (auto [Arg, Wanted] : zip(Call->args(), Ty->params()))
      Args.push_back(repack(B, Arg, Wanted));
    Call->replaceAllUsesWith(
        repack(B, Change.recreateCall(B, *Call, Args), Call->getType()));
    Call->eraseFromParent();
  }
}

void passArraysAsStructs(Job &J) {
  // Limbs of a byte are only for tests on the host, and allow nothing wider.
  if (J.Target.LimbBits < 16)
    return;
  for (Function *F : to_vector(make_pointer_range(J.M))) {
    if (!isOnlyCalled(*F))
      continue;
    SmallVector<Type *> Types(
        map_range(F->getFunctionType()->subtypes(), withoutArrays));
    auto *Ty =
        FunctionType::get(Types.front(), ArrayRef(Types).drop_front(), false);
    if (Ty != F->getFunctionType())
      passStructs(J, internalBodyOf(*F), Ty);
  }
}

} // namespace spirv_legalize
