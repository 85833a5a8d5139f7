// Constants and global variables. A variable gets its memory at once, so every
// constant folds to integers.

#include "Host/Translator.h"

#include <cstring>

using namespace llvm;

namespace spirv_run {

Leaves Translator::leavesOf(const Value *V) {
  if (auto Known = Values.find(V); Known != Values.end())
    return Known->second;
  Leaves Results = translateConstant(*cast<Constant>(V));
  return Values[V] = Results;
}

Leaves Translator::translateConstant(const Constant &C) {
  Type *Ty = C.getType();
  if (isRepresentable(Ty) && (isa<UndefValue>(C) || C.isNullValue()))
    return B.zeros(widthsOf(DL, Ty));
  if (const auto *Expression = dyn_cast<ConstantExpr>(&C)) {
    Instruction *I = Expression->getAsInstruction();
    Leaves Results = translate(*I);
    I->deleteValue();
    return Results;
  }
  if (Ty->isAggregateType() || isa<FixedVectorType>(Ty)) {
    Leaves Results;
    uint64_t Count = Ty->isVectorTy()
                         ? cast<FixedVectorType>(Ty)->getNumElements()
                         : memberCount(Ty);
    for (unsigned I = 0; I < Count; ++I)
      Results.append(leavesOf(C.getAggregateElement(I)));
    return Results;
  }
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return {B.getInt(Integer->getValue())};
  if (isa<ConstantFP>(C) && isRepresentable(Ty))
    return {B.getInt(cast<ConstantFP>(C).getValueAPF().bitcastToAPInt())};
  if (isa<GlobalValue>(C) && cast<GlobalValue>(C).hasExternalWeakLinkage())
    return B.zeros(widthsOf(DL, Ty));
  if (const auto *Variable = dyn_cast<GlobalVariable>(&C))
    return {B.number(reinterpret_cast<uint64_t>(storageFor(*Variable)),
                     DL.getPointerTypeSizeInBits(Ty))};
  if (const auto *F = dyn_cast<Function>(&C)) {
    Targets.push_back(F);
    if (!F->isDeclaration())
      functionFor(*F);
    return {B.number(Targets.size() * TargetSpacing,
                     DL.getPointerTypeSizeInBits(Ty))};
  }
  if (const auto *Alias = dyn_cast<GlobalAlias>(&C))
    return leavesOf(Alias->getAliasee());
  std::string Text = "the constant ";
  raw_string_ostream Stream(Text);
  C.printAsOperand(Stream);
  Lacking.insert(Text);
  return B.zeros(widthsOf(DL, Ty));
}

uint8_t *Translator::storageFor(const GlobalVariable &Variable) {
  if (uint8_t *Known = Globals.lookup(&Variable))
    return Known;
  Type *Ty = Variable.getValueType();
  uint64_t Size = Ty->isSized() ? DL.getTypeAllocSize(Ty).getFixedValue() : 0;
  uint8_t *Storage =
      Heap.allocate(Size, Size ? DL.getPreferredAlign(&Variable) : Align(),
                    "the variable " + Variable.getName().str());

  Globals[&Variable] = Storage;
  if (Variable.hasInitializer())
    initialize(*Variable.getInitializer(), Storage);
  else
    provideExternal(Variable, Storage);
  if (Variable.getAddressSpace() == LocalAddressSpace)
    Items.BeforeGroup.push_back(
        [=, Initial = std::vector<uint8_t>(Storage, Storage + Size)] {
          copy(Initial, Storage);
        });
  return Storage;
}

void Translator::provideExternal(const GlobalVariable &Variable,
                                 uint8_t *Storage) {
  Query Compute = findQuery(Variable.getName());
  // Only a failure or the end of the program reads these.
  if (Variable.getName() == "stderr" || Variable.getName() == "__dso_handle" ||
      Variable.getName().starts_with("_ZT") ||
      Variable.getName() == "_ZSt4cerr")
    return;
  if (!Compute) {
    Lacking.insert("the variable " + Variable.getName().str());
    return;
  }
  Items.BeforeResume.push_back(
      [=, &Items = Items, Axes = fieldsOf(DL, Variable.getValueType())] {
        for (auto [Axis, Place] : enumerate(Axes)) {
          uint64_t Answer = Compute(Items, Axis);
          std::memcpy(Storage + Place.Offset, &Answer,
                      std::min(Place.LaneBits, 64U) / 8);
        }
      });
}

void Translator::initialize(const Constant &C, uint8_t *Storage) {
  Type *Ty = C.getType();
  if (isa<UndefValue>(C) || C.isNullValue())
    return;
  if (Ty->isAggregateType()) {
    for (unsigned I = 0; I < memberCount(Ty); ++I)
      initialize(*C.getAggregateElement(I), Storage + memberOffset(DL, Ty, I));
    return;
  }
  if (const auto *Whole = dyn_cast<ConstantInt>(B.join(leavesOf(&C))))
    std::memcpy(Storage, Whole->getValue().getRawData(),
                DL.getTypeStoreSize(Ty));
  else
    Lacking.insert("an initializer that does not fold");
}

} // namespace spirv_run
