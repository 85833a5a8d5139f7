// A global whose type or initializer the emitters mishandle becomes plain
// storage with the same bytes.

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Limits.h"
#include "Kernel/Marks.h"
#include "Kernel/PointerLimits.h"
#include "Kernel/Storage.h"
#include "Memory/Steps.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class ByteWriter {
public:
  ByteWriter(const DataLayout &DL, uint64_t Size) : Bytes(Size), DL(DL) {}

  /// Fails on an address.
  bool write(Constant *C, uint64_t FirstBit);
  Constant *asArray(IntegerType *Unit, uint64_t First, uint64_t Count) const;

private:
  void write(const APInt &Number, uint64_t FirstBit);

  std::vector<uint8_t> Bytes;
  const DataLayout &DL;
};

} // namespace

void ByteWriter::write(const APInt &Number, uint64_t FirstBit) {
  for (unsigned Done = 0; Done < Number.getBitWidth();) {
    uint64_t At = FirstBit + Done;
    unsigned Count =
        std::min<unsigned>(8 - At % 8, Number.getBitWidth() - Done);
    Bytes[At / 8] |= Number.extractBitsAsZExtValue(Count, Done) << At % 8;
    Done += Count;
  }
}

bool ByteWriter::write(Constant *C, uint64_t FirstBit) {
  Type *Ty = C->getType();
  if (C->isNullValue() || isa<UndefValue>(C))
    return true;
  if (auto *Expression = dyn_cast<ConstantExpr>(C)) {
    // clang writes the null of one address space as a cast of another's.
    if (Expression->getOpcode() == Instruction::AddrSpaceCast)
      return write(Expression->getOperand(0), FirstBit);
    if (Expression->getOpcode() == Instruction::IntToPtr)
      if (auto *Number = dyn_cast<ConstantInt>(Expression->getOperand(0))) {
        write(Number->getValue().zextOrTrunc(DL.getTypeSizeInBits(Ty)),
              FirstBit);
        return true;
      }
    Constant *Folded = ConstantFoldConstant(C, DL);
    return Folded != C && write(Folded, FirstBit);
  }
  if (Ty->isAggregateType() || Ty->isVectorTy()) {
    for (unsigned At = 0; Constant *Member = C->getAggregateElement(At); ++At) {
      uint64_t Offset = Ty->isVectorTy()
                            ? At * DL.getTypeSizeInBits(Member->getType())
                            : 8 * memberOffset(DL, Ty, At);
      if (!write(Member, FirstBit + Offset))
        return false;
    }
    return true;
  }
  if (auto *Number = dyn_cast<ConstantInt>(C))
    write(Number->getValue(), FirstBit);
  else if (auto *Float = dyn_cast<ConstantFP>(C))
    write(Float->getValueAPF().bitcastToAPInt(), FirstBit);
  return isa<ConstantInt, ConstantFP>(C);
}

/// A long array becomes rows, and a shorter rest.
Constant *ByteWriter::asArray(IntegerType *Unit, uint64_t First,
                              uint64_t Count) const {
  uint64_t Size = Unit->getBitWidth() / 8;
  if (Count <= MaxCompositeElements)
    return ConstantDataArray::getRaw(
        toStringRef(Bytes).substr(First * Size, Count * Size), Count, Unit);
  uint64_t Row = bit_floor(MaxCompositeElements);
  SmallVector<Constant *> Rows;
  for (; Count >= Row; First += Row, Count -= Row)
    Rows.push_back(asArray(Unit, First, Row));
  Constant *Table =
      ConstantArray::get(ArrayType::get(Rows[0]->getType(), Rows.size()), Rows);
  return Count ? ConstantStruct::getAnon({Table, asArray(Unit, First, Count)})
               : Table;
}

static bool isMishandled(const Profile &Target, const Constant *Initializer) {
  if (isa<UndefValue>(Initializer) ||
      containsConstant(Initializer,
                       [](const Constant *C) { return isa<Function>(C); }))
    return false;
  return containsConstant(Initializer, [&](const Constant *C) {
    Type *Ty = C->getType();
    return isa<ConstantExpr>(C) || isMishandledMember(Target, C) ||
           Ty->getNumContainedTypes() > MaxStructMembers ||
           (Ty->isArrayTy() &&
            Ty->getArrayNumElements() > MaxCompositeElements &&
            !C->isNullValue());
  });
}

/// The translator guesses what a pointer in an aggregate leads to, and not
/// alike for a variable and its initializer.
static bool getsOtherPointerTypes(const Profile &Target,
                                  const GlobalVariable &Variable) {
  Type *Ty = Variable.getValueType();
  return Variable.hasInitializer() && holdsPointer(Ty) &&
         !containsConstant(
             Variable.getInitializer(),
             [](const Constant *C) { return isa<GlobalValue>(C); }) &&
         !Ty->isPointerTy() && Target.suffers(Fault::NullTables);
}

static void useStorage(Job &J, GlobalVariable &Old) {
  const DataLayout &DL = J.Types.ModuleLayout;
  J.markRewritten("global", Old.getValueType());
  Align Alignment = Old.getPointerAlignment(DL);
  ArrayType *Storage = storageFor(J.Types, Old.getValueType(), Alignment);
  Constant *Contents = Old.hasInitializer() ? Old.getInitializer() : nullptr;
  if (isa_and_nonnull<UndefValue>(Contents)) {
    Contents = UndefValue::get(Storage);
  } else if (Contents && Contents->isNullValue()) {
    Contents = Constant::getNullValue(Storage);
  } else if (Contents) {
    ByteWriter Writer(DL, J.Types.DeviceLayout.getTypeAllocSize(Storage));
    if (!Writer.write(Contents, 0))
      return J.Diags.error(&Old, computedAddress());
    Contents = Writer.asArray(cast<IntegerType>(Storage->getElementType()), 0,
                              Storage->getNumElements());
  }
  Old.replaceAllUsesWith(
      recreateGlobal(Old, Contents ? Contents->getType() : Storage, Contents,
                     Old.getAddressSpace()));
  Old.eraseFromParent();
}

/// The emitters would leave the initializer out, and drivers take such a
/// variable for an import.
static void defineContents(Job &J) {
  for (GlobalVariable &Variable : J.M.globals())
    if (Variable.hasInitializer() && !Variable.getMetadata(FailureCountMark) &&
        isa<UndefValue>(Variable.getInitializer()) &&
        is_contained({GlobalSpace, ConstantSpace},
                     Variable.getAddressSpace())) {
      J.markRewritten("undefined global", Variable.getValueType());
      Variable.setInitializer(withoutUndef(Variable.getInitializer()));
    }
}

void lowerGlobals(Job &J) {
  defineContents(J);
  for (GlobalVariable &Variable : make_early_inc_range(J.M.globals()))
    if (!Variable.getName().starts_with("llvm.") &&
        Variable.getSection() != "llvm.metadata" &&
        !isInBuiltinVariable(&Variable) &&
        (!J.Types.isPortable(Variable.getValueType()) ||
         getsOtherPointerTypes(J.Target, Variable) ||
         (Variable.hasInitializer() &&
          isMishandled(J.Target, Variable.getInitializer()))))
      useStorage(J, Variable);
}

} // namespace spirv_legalize
