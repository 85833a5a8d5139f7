#include "Memory/AddressSlots.h"
#include "Kernel/Constants.h"
#include "Kernel/Storage.h"

using namespace llvm;

namespace spirv_legalize {

bool holdsAddress(const Constant *C) {
  return containsConstant(
      C, [](const Constant *Part) { return isa<GlobalVariable>(Part); });
}

static void addSlots(const DataLayout &DL, Constant *C, uint64_t Offset,
                     SmallVectorImpl<AddressSlot> &Slots) {
  if (!holdsAddress(C))
    return;
  if (!isa<ConstantAggregate>(C))
    return Slots.push_back({Offset, C});
  for (auto [At, Member] : enumerate(C->operands()))
    addSlots(DL, cast<Constant>(Member),
             Offset + memberOffset(DL, C->getType(), At), Slots);
}

SmallVector<AddressSlot> addressesIn(const DataLayout &DL, Constant *C) {
  SmallVector<AddressSlot> Slots;
  addSlots(DL, C, 0, Slots);
  return Slots;
}

Constant *replaceAddresses(Constant *C,
                           function_ref<Constant *(Type *)> Replacement) {
  if (!holdsAddress(C))
    return C;
  if (!isa<ConstantAggregate>(C))
    return Replacement(C->getType());
  SmallVector<Constant *> Members;
  for (Value *Member : C->operands())
    Members.push_back(replaceAddresses(cast<Constant>(Member), Replacement));
  return withMembers(C->getType(), Members);
}

} // namespace spirv_legalize
