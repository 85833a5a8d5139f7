// Storing a pointer in shared memory is an escape. Copying bytes there is not
// yet one, because the analysis cannot tell the text in a block from the
// pointers in another block of the same allocator. Such a copy counts once some
// item loads a pointer from there, or uses an address that can only have come
// from there.

#include "Import/Heap/Escapes.h"
#include "Import/Heap/PointsTo.h"
#include "Import/RuntimeNames.h"
#include "Kernel/Legality.h"
#include "Support/Functions.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral
    IsStored = "may be stored where other work-items or the host can read it",
    IsUsed =
        "may have come here from another work-item, or from an earlier launch";

static bool includes(PointsTo::Kinds All, PointsTo::Kind Wanted) {
  return All >> Wanted & 1;
}

/// An address that can only come from the host's data is that of a buffer.
static bool mayBeShared(PointsTo &Analysis, Value *Address) {
  PointsTo::Kinds All = Analysis.kindsOf(Address);
  return includes(All, PointsTo::Shared) || All == 1 << PointsTo::Data;
}

static StringRef escapeAt(PointsTo &Analysis, Instruction &I,
                          bool IsLinkedLater) {
  auto IsInHeap = [&](Value *V) {
    return includes(Analysis.kindsOf(V), PointsTo::Heap);
  };
  auto IsOthers = [&](Value *V) {
    return V->getType()->isPointerTy() &&
           (Analysis.kindsOf(V) & ~(1 << PointsTo::Data)) ==
               1 << PointsTo::OthersHeap;
  };
  if (isa<LoadInst>(I) && holdsPointer(I.getType()) &&
      includes(Analysis.kindsSharedAt(I.getOperand(0)), PointsTo::OthersHeap))
    return IsUsed;
  if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    Value *Address = I.getOperand(isa<StoreInst>(I)),
          *Stored =
              I.getOperand(isa<StoreInst>(I) ? 0 : I.getNumOperands() - 1);
    if (!isa<LoadInst>(I) &&
        (holdsPointer(Stored->getType()) || isa<PtrToIntInst>(Stored)) &&
        IsInHeap(Stored) && mayBeShared(Analysis, Address))
      return IsStored;
    return IsOthers(Address) ? StringRef(IsUsed) : "";
  }
  Function *Callee = calleeOf(I);
  if (!Callee || !Callee->isDeclaration())
    return "";
  auto &Call = cast<CallInst>(I);
  if (IsLinkedLater && isForeign(*Callee) && any_of(Call.args(), [&](Use &Arg) {
        return Arg->getType()->isPointerTy() && IsInHeap(Arg) &&
               !Call.doesNotCapture(Arg.getOperandNo());
      }))
    return IsStored;
  // The fields of a variable are known exactly.
  if (auto *Copy = dyn_cast<MemTransferInst>(&I);
      Copy &&
      isa<AllocaInst>(Copy->getSource()->stripInBoundsConstantOffsets()))
    if (auto *Size = dyn_cast<ConstantInt>(Copy->getLength());
        Size && mayBeShared(Analysis, Copy->getDest()) &&
        holdsPointer(
            cast<AllocaInst>(Copy->getSource()->stripInBoundsConstantOffsets())
                ->getAllocatedType()) &&
        includes(Analysis.kindsIn(Copy->getSource(), Size->getLimitedValue()),
                 PointsTo::Heap))
      return IsStored;
  return any_of(Call.args(), IsOthers) ? StringRef(IsUsed) : "";
}

SmallVector<HeapEscape> findHeapEscapes(Module &M, bool IsLinkedLater) {
  PointsTo Analysis(M);
  SmallVector<HeapEscape> Found;
  for (Function *F : Analysis.Reached)
    for (Instruction &I : instructions(*F))
      if (StringRef How = escapeAt(Analysis, I, IsLinkedLater); !How.empty())
        Found.push_back({&I, How});
  // A use only follows from a store, if one was found.
  if (auto IsUse = [](const HeapEscape &Next) { return Next.How == IsUsed; };
      !all_of(Found, IsUse))
    erase_if(Found, IsUse);
  return Found;
}

} // namespace spirv_legalize
