// Joins modules, which may come from front ends with different data layouts.

#include "Import/Inputs/Reader.h"
#include "Support/Diagnostics.h"
#include "Support/Failure.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace spirv_legalize {

static bool liesAlike(Type *Ty, const DataLayout &A, const DataLayout &B,
                      DenseSet<Type *> &Seen) {
  if (!Ty->isSized() || !Seen.insert(Ty).second)
    return true;
  auto *Struct = dyn_cast<StructType>(Ty);
  return A.getTypeAllocSize(Ty) == B.getTypeAllocSize(Ty) &&
         (!Struct || A.getStructLayout(Struct)->getMemberOffsets() ==
                         B.getStructLayout(Struct)->getMemberOffsets()) &&
         all_of(Ty->subtypes(),
                [&](Type *Member) { return liesAlike(Member, A, B, Seen); });
}

/// A type whose bytes would move if M had the other layout, or null.
static Type *findMovedType(Module &M, const DataLayout &Other) {
  SetVector<Type *> Types;
  for (GlobalVariable &Variable : M.globals())
    Types.insert(Variable.getValueType());
  for (Function &F : M) {
    for (Argument &Parameter : F.args())
      Types.insert(Parameter.hasByValAttr() ? Parameter.getParamByValType()
                                            : Parameter.getType());
    for (Instruction &I : instructions(F)) {
      if (isa<LoadInst, StoreInst>(I))
        Types.insert(getLoadStoreType(&I));
      else if (auto *Variable = dyn_cast<AllocaInst>(&I))
        Types.insert(Variable->getAllocatedType());
      else if (auto *Address = dyn_cast<GEPOperator>(&I))
        Types.insert(Address->getSourceElementType());
    }
  }
  DenseSet<Type *> Seen;
  const auto *Moved = find_if(Types, [&](Type *Ty) {
    return !liesAlike(Ty, M.getDataLayout(), Other, Seen);
  });
  return Moved == Types.end() ? nullptr : *Moved;
}

Error link(Module &Into, std::unique_ptr<Module> Next) {
  if (Into.getDataLayout() != Next->getDataLayout()) {
    Type *Moved = findMovedType(*Next, Into.getDataLayout());
    bool FitsNext = !findMovedType(Into, Next->getDataLayout());
    if (Moved && !FitsNext)
      return fail(Status::Refused,
                  "the inputs' data layouts disagree on " + describe(Moved),
                  "compile the sources that use this type for one target");
    // A host's layout is preferred: it aligns the variadic arguments.
    if (Moved ||
        (FitsNext && StringRef(Next->getDataLayoutStr()).contains("m:")))
      Into.setDataLayout(Next->getDataLayout());
    Next->setDataLayout(Into.getDataLayout());
  }
  Next->setTargetTriple(Into.getTargetTriple());
  // The context's handler reports a failure.
  Linker::linkModules(Into, std::move(Next));
  return Error::success();
}

} // namespace spirv_legalize
