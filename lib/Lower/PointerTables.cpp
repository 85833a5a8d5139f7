// No initializer may hold an address. It holds a tag instead, a number that no
// address equals, and each load of a pointer turns tags back into addresses.

#include "Lower/Constants.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Target/Device.h"
#include "Target/Storage.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Support/KnownBits.h"
#include <numeric>

using namespace llvm;

namespace spirv_legalize {

/// The last pages of the address space, which no device maps.
constexpr int64_t FirstTag = -(int64_t(1) << 20);

namespace {

class TableLowering {
public:
  explicit TableLowering(Job &J)
      : J(J), DL(J.Types.ModuleLayout), IndexTy(J.Types.indexType()),
        B(J.M.getContext()) {}
  void run();

private:
  Constant *encode(GlobalVariable &Table, Constant *C, uint64_t Offset);
  Function *decoderOf(Type *PointerTy);
  void decodeAfter(Instruction &I);
  bool mayReadTag(LoadInst &Load);

  Job &J;
  const DataLayout &DL;
  IntegerType *IndexTy;
  IRBuilder<> B;
  /// Each variable and offset that a table points to, with its tag.
  MapVector<std::pair<GlobalVariable *, int64_t>, Constant *> Tags;
  DenseMap<const Value *, SmallVector<uint64_t>> TagOffsets;
  DenseMap<Type *, Function *> Decoders;
};

} // namespace

Constant *TableLowering::encode(GlobalVariable &Table, Constant *C,
                                uint64_t Offset) {
  Type *Ty = C->getType();
  if (isa<ConstantAggregate>(C)) {
    SmallVector<Constant *> Members;
    for (auto [At, Member] : enumerate(C->operands()))
      Members.push_back(encode(Table, cast<Constant>(Member),
                               Offset + memberOffset(DL, Ty, At)));
    return withMembers(Ty, Members);
  }
  Value *Pointer = C;
  if (isa<PtrToIntOperator>(C) && Ty == IndexTy)
    Pointer = C->getOperand(0);
  if (!Pointer->getType()->isPointerTy())
    return C;
  APInt Distance(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  auto *Target = dyn_cast<GlobalVariable>(
      Pointer->stripAndAccumulateConstantOffsets(DL, Distance, true));
  if (!Target)
    return C;
  if (Target->getAddressSpace() == LocalSpace)
    J.Diags.error(&Table,
                  "the initializer points to a local array, of which each "
                  "work-group has its own",
                  "take the address in the kernel");
  Constant *Next = ConstantInt::getSigned(IndexTy, FirstTag + Tags.size());
  Constant *Tag =
      Tags.insert({{Target, Distance.getSExtValue()}, Next}).first->second;
  TagOffsets[&Table].push_back(Offset);
  return Ty == IndexTy ? Tag : ConstantExpr::getIntToPtr(Tag, Ty);
}

/// Null if no tag stands for a pointer of this type.
Function *TableLowering::decoderOf(Type *PointerTy) {
  auto [Entry, IsNew] = Decoders.try_emplace(PointerTy);
  Function *&Decoder = Entry->second;
  if (!IsNew)
    return Decoder;
  IRBuilder<NoFolder> Body(J.M.getContext());
  Value *Result = nullptr;
  for (auto [Place, Tag] : Tags) {
    auto [Target, Distance] = Place;
    if (Target->getType() != PointerTy &&
        (PointerTy->getPointerAddressSpace() != GenericSpace ||
         Target->getAddressSpace() == ConstantSpace))
      continue;
    if (!Decoder) {
      Decoder = Function::Create(FunctionType::get(PointerTy, PointerTy, false),
                                 Function::InternalLinkage, 0,
                                 "legalize.address", &J.M);
      Decoder->setCallingConv(CallingConv::SPIR_FUNC);
      Body.SetInsertPoint(BasicBlock::Create(J.M.getContext(), "", Decoder));
      Result = Decoder->getArg(0);
    }
    Value *IsTag = Body.CreateICmpEQ(Decoder->getArg(0),
                                     Body.CreateIntToPtr(Tag, PointerTy));
    Value *Address = Body.CreateGEP(Body.getInt8Ty(), Target,
                                    ConstantInt::getSigned(IndexTy, Distance));
    Result = Body.CreateSelect(
        IsTag, Body.CreateAddrSpaceCast(Address, PointerTy), Result);
  }
  if (Decoder)
    Body.CreateRet(Result);
  return Decoder;
}

/// Whether the load is from a table, at an offset that may overlap a tag.
bool TableLowering::mayReadTag(LoadInst &Load) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Load.getPointerOperand(), Objects, nullptr, 0);
  // The load is at Start, plus a multiple of Period.
  int64_t Start = 0, Period = 0;
  Value *Base = Load.getPointerOperand();
  for (; isa<GEPOperator>(Base); Base = cast<User>(Base)->getOperand(0))
    for (auto Step = gep_type_begin(cast<User>(Base));
         Step != gep_type_end(cast<User>(Base)); ++Step) {
      KnownBits Index = computeKnownBits(Step.getOperand(), DL);
      if (StructType *Struct = Step.getStructTypeOrNull())
        Start += memberOffset(DL, Struct, Index.getConstant().getZExtValue());
      else if (int64_t Stride = Step.getSequentialElementStride(DL);
               Index.isConstant())
        Start += Stride * Index.getConstant().getSExtValue();
      else
        Period = std::gcd(
            Period, Stride << std::min(Index.countMinTrailingZeros(), 16U));
    }
  int64_t Size = DL.getTypeStoreSize(Load.getType()),
          TagSize = IndexTy->getBitWidth() / 8;
  return any_of(Objects, [&](const Value *Table) {
    return any_of(TagOffsets.lookup(Table), [&](int64_t Offset) {
      int64_t Reach = Offset + TagSize - 1 - Start;
      if (Period && Reach >= 0)
        Reach %= Period;
      return Base != Table || (Reach >= 0 && Reach < Size + TagSize - 1);
    });
  });
}

void TableLowering::decodeAfter(Instruction &I) {
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  insertAfterDefinition(B, &I);
  auto Decode = [&](Value *Pointer) -> Value * {
    Function *Decoder = decoderOf(Pointer->getType());
    if (!Decoder)
      return Pointer;
    CallInst *Call = B.CreateCall(Decoder, Pointer);
    Call->setCallingConv(CallingConv::SPIR_FUNC);
    return Call;
  };
  Value *Result = &I;
  if (I.getType()->isPointerTy())
    Result = Decode(Result);
  else
    for (unsigned Space : {GlobalSpace, ConstantSpace})
      if (decoderOf(B.getPtrTy(Space)))
        Result = B.CreatePtrToInt(
            Decode(B.CreateIntToPtr(Result, B.getPtrTy(Space))), IndexTy);
  for (Use *U : Uses)
    *U = Result;
}

void TableLowering::run() {
  for (GlobalVariable &Table : J.M.globals()) {
    if (!Table.hasInitializer() || Table.getName().starts_with("llvm.") ||
        !containsConstant(Table.getInitializer(), [](const Constant *C) {
          return isa<GlobalVariable>(C);
        }))
      continue;
    J.markRewritten("pointer table", Table.getValueType());
    Table.setInitializer(encode(Table, Table.getInitializer(), 0));
    // Another module would take the tags for addresses.
    Table.setLinkage(GlobalValue::InternalLinkage);
    Table.setComdat(nullptr);
  }
  if (Tags.empty())
    return;
  SmallVector<Instruction *> Reads;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F)) {
      if (isa<LoadInst, IntToPtrInst>(I) && I.getType()->isPointerTy())
        Reads.push_back(&I);
      else if (!isa<LoadInst>(I) || !mayReadTag(cast<LoadInst>(I)))
        continue;
      else if (I.getType() == IndexTy)
        Reads.push_back(&I);
      else
        J.Diags.error(
            &I, "this may read part of an address in a global's initializer",
            "load the whole pointer, or keep the pointers in a table of their "
            "own");
    }
  for (Instruction *I : Reads)
    decodeAfter(*I);
}

void lowerPointerTables(Job &J) { TableLowering(J).run(); }

} // namespace spirv_legalize
