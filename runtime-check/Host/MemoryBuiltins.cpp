// Builtins that read and write memory: block operations, vectors and atomics.

#include "Host/Builtins.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_run {

static Value *loadScalar(CodeBuilder &B, Value *Address, unsigned Bits) {
  return B.load(Address, Field{0, Bits, 1}).front();
}

static void storeScalar(CodeBuilder &B, Value *Address, Value *Scalar) {
  B.store(Address, Field{0, widthOf(Scalar), 1}, Scalar);
}

Value *emitUpdate(CodeBuilder &B, const BuiltinName &Name, Format Float,
                  Value *Address, Value *Operand) {
  Operation Step = Float ? floatOperation(Name.Text, 2, Float)
                         : integerOperation(Name.Text, Name.Signed, 2);
  if (!Step && Name.Text != "xchg")
    return nullptr;
  B.noteAtomicUpdate(Address);
  Value *Old = loadScalar(B, Address, widthOf(Operand));
  storeScalar(B, Address,
              Step ? B.compute(Step, {Old, Operand}, widthOf(Old)) : Operand);
  return Old;
}

Value *emitCompareExchange(CodeBuilder &B, Value *Address, Value *Expected,
                           Value *Desired) {
  B.noteAtomicUpdate(Address);
  Value *Old = loadScalar(B, Address, widthOf(Desired));
  storeScalar(B, Address,
              B.CreateSelect(B.CreateICmpEQ(Old, Expected), Desired, Old));
  return Old;
}

/// Values are the operands without the address, scopes and orderings before
/// them.
static MaybeLeaves atomic(const BuiltinCall &Call, BuiltinName Name,
                          ArrayRef<Leaves> Values) {
  CodeBuilder &B = Call.B;
  Value *Address = Call.Args[0][0];
  if ((Name.Text == "store" || Name.Text == "init") && !Values.empty()) {
    storeScalar(B, Address, Values[0][0]);
    return Leaves();
  }
  if (Name.Text == "flag_clear") {
    storeScalar(B, Address, B.getInt32(0));
    return Leaves();
  }
  if (Call.ResultBits.size() != 1)
    return std::nullopt;
  unsigned Bits = Call.ResultBits[0];
  if (Name.Text == "flag_test_and_set")
    return Leaves{B.resize(B.CreateIsNotNull(emitUpdate(
                               B, {"xchg"}, nullptr, Address, B.getInt32(1))),
                           Bits)};
  if (Name.Text == "load")
    return Leaves{loadScalar(B, Address, Bits)};
  if (Name.Text == "inc" || Name.Text == "dec")
    return Leaves{emitUpdate(B, {Name.Text == "inc" ? "add" : "sub"}, nullptr,
                             Address, B.number(1, Bits))};
  if (Values.size() >= 2 && Name.Text == "cmpxchg")
    return Leaves{emitCompareExchange(B, Address, Values[0][0], Values[1][0])};
  if (Values.size() >= 2 &&
      StringRef(Name.Text).starts_with("compare_exchange_")) {
    Value *Expected = loadScalar(B, Values[0][0], widthOf(Values[1][0]));
    Value *Old = emitCompareExchange(B, Address, Expected, Values[1][0]);
    storeScalar(B, Values[0][0], Old);
    return Leaves{B.resize(B.CreateICmpEQ(Old, Expected), Bits)};
  }
  if (Name.Text == "exchange")
    Name.Text = "xchg";
  Format Float = formatOf(Call.Source.getType());
  if (Value *Old = Values.empty()
                       ? nullptr
                       : emitUpdate(B, Name, Float, Address, Values[0][0]))
    return Leaves{Old};
  return std::nullopt;
}

/// Name is what follows "__spirv_Atomic".
static MaybeLeaves spirvAtomic(const BuiltinCall &Call, StringRef Name) {
  ArrayRef<Leaves> Args = Call.Args;
  if (Name.starts_with("CompareExchange") && Args.size() == 6)
    return atomic(Call, {"cmpxchg"}, {Args[5], Args[4]});
  if (Args.size() < 3)
    return std::nullopt;
  Name.consume_back("EXT");
  if (Name == "IIncrement" || Name == "IDecrement")
    Name = Name.take_front(strlen("IInc"));
  Name.consume_front("I");
  return atomic(Call, operationName(Name.lower()), Args.drop_front(3));
}

/// Where vector number Index of a packed array of them starts.
static Value *vectorAddress(CodeBuilder &B, Value *Base, Value *Index,
                            ArrayRef<Field> Lanes) {
  unsigned Bits = widthOf(Base);
  return B.CreateAdd(
      Base, B.CreateMul(B.resize(Index, Bits),
                        B.number(Lanes.size() * Lanes[0].LaneBits / 8, Bits)));
}

static bool isVectorAccess(StringRef Name, StringRef Stem) {
  return Name.consume_front(Stem) &&
         is_contained({"2", "3", "4", "8", "16", "n"}, Name);
}

MaybeLeaves emitMemoryAccess(const BuiltinCall &Call) {
  CodeBuilder &B = Call.B;
  ArrayRef<Leaves> Args = Call.Args;
  StringRef Name = Call.Name;
  if (Args.empty())
    return std::nullopt;
  if (isa<MemTransferInst>(Call.Source)) {
    B.copy(Args[0][0], Args[1][0], Args[2][0]);
    return Leaves();
  }
  if (isa<MemSetInst>(Call.Source)) {
    B.fill(Args[0][0], Args[1][0], Args[2][0]);
    return Leaves();
  }
  if (Call.Source.getIntrinsicID() == Intrinsic::load_relative) {
    Value *Table = Args[0][0];
    Value *Entry =
        B.CreateAdd(Table, B.CreateSExtOrTrunc(Args[1][0], Table->getType()));
    return Leaves{B.CreateAdd(
        Table, B.CreateSExt(loadScalar(B, Entry, 32), Table->getType()))};
  }
  if (isVectorAccess(Name, "vload") && Args.size() >= 2 &&
      !Call.ResultBits.empty()) {
    SmallVector<Field> Lanes = fieldsOf(Call.DL, Call.Source.getType());
    return B.load(vectorAddress(B, Args[1][0], Args[0][0], Lanes), Lanes);
  }
  if (isVectorAccess(Name, "vstore") && Args.size() == 3) {
    SmallVector<Field> Lanes =
        fieldsOf(Call.DL, Call.Source.getArgOperand(0)->getType());
    B.store(vectorAddress(B, Args[2][0], Args[1][0], Lanes), Lanes, Args[0]);
    return Leaves();
  }
  if (Name.consume_front("__spirv_Atomic"))
    return spirvAtomic(Call, Name);
  if (!Name.consume_front("atomic_") && !Name.consume_front("atom_"))
    return std::nullopt;
  Name.consume_front("fetch_");
  Name.consume_back("_explicit");
  return atomic(Call, {Name.str(), Call.Signed}, Args.drop_front());
}

} // namespace spirv_run
