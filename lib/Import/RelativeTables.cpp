// LLVM's optimizer turns a table of pointers into one of distances from the
// table, which no initializer can hold. This turns it back.

#include "Import/Steps.h"
#include "Kernel/Replace.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned BytesPerDistance = 4;

/// Null unless V is an expression with that opcode.
static Constant *operandOf(Value *V, unsigned Opcode, unsigned At) {
  auto *Expression = dyn_cast_or_null<ConstantExpr>(V);
  return Expression && Expression->getOpcode() == Opcode
             ? Expression->getOperand(At)
             : nullptr;
}

/// Null if Table holds anything but distances from itself.
static Constant *pointersOf(GlobalVariable &Table) {
  auto *Distances = dyn_cast_or_null<ConstantArray>(
      Table.isConstant() && Table.hasInitializer() ? Table.getInitializer()
                                                   : nullptr);
  if (!Distances)
    return nullptr;
  SmallVector<Constant *> Pointers;
  for (Value *Distance : Distances->operands()) {
    if (Value *Wide = operandOf(Distance, Instruction::Trunc, 0))
      Distance = Wide;
    auto Side = [&](unsigned At) {
      return operandOf(operandOf(Distance, Instruction::Sub, At),
                       Instruction::PtrToInt, 0);
    };
    Constant *Pointer = Side(0);
    if (Side(1) != &Table || !Pointer || Pointer->getType() != Table.getType())
      return nullptr;
    Pointers.push_back(Pointer);
  }
  return ConstantArray::get(ArrayType::get(Table.getType(), Pointers.size()),
                            Pointers);
}

void lowerRelativeTables(Job &J) {
  DenseMap<GlobalVariable *, GlobalVariable *> Restored;
  replaceInstructions(
      J,
      [](Instruction &I) { return intrinsicOf(I) == Intrinsic::load_relative; },
      [&](LimbBuilder &B, Instruction &I) -> Value * {
        auto *Table = dyn_cast<GlobalVariable>(I.getOperand(0));
        Constant *Pointers = Table ? pointersOf(*Table) : nullptr;
        if (!Pointers) {
          J.Diags.error(
              &I, "llvm.load.relative reads no table that this module defines",
              "use a table of pointers");
          return PoisonValue::get(I.getType());
        }
        GlobalVariable *&New = Restored[Table];
        if (!New)
          New = new GlobalVariable(
              J.M, Pointers->getType(), true, GlobalValue::InternalLinkage,
              Pointers, Table->getName() + ".absolute", Table,
              GlobalValue::NotThreadLocal, Table->getAddressSpace());
        Value *Index = B.ashr(I.getOperand(1), Log2_32(BytesPerDistance));
        return B.CreateLoad(I.getType(), B.CreateGEP(I.getType(), New, Index));
      });
  for (GlobalVariable *Table : make_first_range(Restored)) {
    Table->setInitializer(nullptr);
    Table->removeDeadConstantUsers();
    if (Table->use_empty())
      Table->eraseFromParent();
    else
      J.Diags.error(Table, "a table of distances is also used as plain data",
                    "use a table of pointers");
  }
}

} // namespace spirv_legalize
