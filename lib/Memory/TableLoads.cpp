// A load of an address from a small constant table becomes a choice among the
// entries. The pointer then has known sources, and the table may need no
// addresses, so that all can stay in constant memory:
//
//   %name = load ptr, ptr %entry
//
// becomes
//
//   %is = icmp eq ptr %entry, getelementptr (i8, ptr @names, i64 8)
//   %name = select i1 %is, ptr @one, ptr @zero

#include "Kernel/Effects.h"
#include "Kernel/PointerOrigins.h"
#include "Memory/AddressSlots.h"
#include "Memory/Steps.h"
#include "Support/Functions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace spirv_legalize {

constexpr size_t MaxChoices = 64;

static bool isTable(const Value *V) {
  const auto *Table = dyn_cast<GlobalVariable>(V);
  return Table && Table->isConstant() && Table->hasDefinitiveInitializer();
}

static bool foldLoad(Job &J, LoadInst &Load) {
  const DataLayout &DL = J.Types.ModuleLayout;
  Value *Address = Load.getPointerOperand();
  PointerOrigins Origins(Address, DL);
  SmallVector<std::tuple<GlobalVariable *, int64_t, Constant *>> Choices;
  for (const Origin &From : Origins.Found) {
    if (!isTable(From.Object))
      return false;
    auto *Table = cast<GlobalVariable>(From.Object);
    int64_t Size = DL.getTypeAllocSize(Table->getValueType()),
            Step = Origins.Period ? Origins.Period : Size + 1;
    if (Origins.Period && Size / Step > int64_t(MaxChoices) * 8)
      return false;
    for (int64_t At = (From.Offset % Step + Step) % Step;
         At + int64_t(DL.getTypeStoreSize(Load.getType())) <= Size;
         At += Step) {
      if (Table->getPointerAlignment(DL) >= Load.getAlign() &&
          !isAligned(Load.getAlign(), At))
        continue;
      Constant *Entry = ConstantFoldLoadFromConst(
          Table->getInitializer(), Load.getType(), APInt(64, At), DL);
      if (!Entry || Choices.size() == MaxChoices)
        return false;
      Choices.push_back({Table, At, Entry});
    }
  }
  if (Choices.empty() ||
      (!Load.getType()->isPointerTy() && none_of(Choices, [](auto &Choice) {
        return holdsAddress(std::get<2>(Choice));
      })))
    return false;
  J.markRewritten(Load);
  IRBuilder<NoFolder> B(&Load);
  Value *Result = std::get<2>(Choices.front());
  for (auto [Table, At, Entry] : drop_begin(Choices)) {
    Value *Place = B.CreateAddrSpaceCast(
        B.CreateConstGEP1_32(B.getInt8Ty(), Table, At), Address->getType());
    Result = B.CreateSelect(B.CreateICmpEQ(Address, Place), Entry, Result);
  }
  Load.replaceAllUsesWith(Result);
  Load.eraseFromParent();
  return true;
}

static bool dropUnreadAddresses(Job &J, GlobalVariable &Table) {
  const DataLayout &DL = J.Types.ModuleLayout;
  Table.removeDeadConstantUsers();
  PointerUses Uses(Table);
  if (Uses.mayComeBack() ||
      !all_of(Uses.Accesses, [](Instruction *I) { return isa<LoadInst>(I); }))
    return false;
  SmallVector<AddressSlot> Slots = addressesIn(DL, Table.getInitializer());
  for (Instruction *Load : Uses.Accesses) {
    PointerOrigins Origins(Load->getOperand(0), DL);
    for (const Origin &From : Origins.Found)
      if (From.Object == &Table && any_of(Slots, [&](const AddressSlot &Slot) {
            return Origins.mayOverlap(
                From, DL.getTypeStoreSize(Load->getType()), Slot.Offset,
                DL.getTypeStoreSize(Slot.Address->getType()));
          }))
        return false;
  }
  J.markRewritten("pointer table", Table.getValueType());
  Table.setInitializer(replaceAddresses(Table.getInitializer(), [](Type *Ty) {
    return Constant::getNullValue(Ty);
  }));
  // Another module would miss the addresses.
  makeInternal(Table);
  return true;
}

static bool hasAddresses(GlobalVariable &Table) {
  return isTable(&Table) && !Table.getName().starts_with("llvm.") &&
         holdsAddress(Table.getInitializer());
}

void foldTableLoads(Job &J) {
  // A loaded address may be that of the next table.
  for (bool Changed = true;
       std::exchange(Changed, false) && any_of(J.M.globals(), hasAddresses);) {
    for (Function &F : J.M)
      for (Instruction &I : make_early_inc_range(instructions(F)))
        if (auto *Load = dyn_cast<LoadInst>(&I);
            Load && Load->isSimple() &&
            (I.getType()->isPointerTy() || I.getType() == J.Types.indexType()))
          Changed |= foldLoad(J, *Load);
    for (GlobalVariable &Table : J.M.globals())
      Changed |= hasAddresses(Table) && dropUnreadAddresses(J, Table);
  }
}

} // namespace spirv_legalize
