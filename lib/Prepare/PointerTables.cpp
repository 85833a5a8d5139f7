// No initializer may hold an address. It holds a tag instead, a number that no
// address equals, and each load of a pointer turns tags back into addresses.

#include "Lower/Constants.h"
#include "Prepare/PointerFlow.h"
#include "Prepare/PointerOrigins.h"
#include "Prepare/Steps.h"
#include "Support/Functions.h"
#include "Target/Device.h"
#include "Target/Storage.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace spirv_legalize {

/// No device maps it, in 64 bits or cut to 32, and it is no number that data is
/// likely to hold.
constexpr uint64_t FirstTag = 0xfff7'5a3c'fff1'9e35;

namespace {

/// Whether a load may read a tag: in plain sight, or by way of a call, a copy
/// or memory.
enum class TagRead { None, Direct, Indirect };

class PointerTableEncoder {
public:
  explicit PointerTableEncoder(Job &J)
      : J(J), DL(J.Types.ModuleLayout), IndexTy(J.Types.indexType()),
        B(J.M.getContext()) {}
  void run();

private:
  Constant *encode(GlobalVariable &Table, Constant *C, uint64_t Offset);
  Function *decoderOf(Type *PointerTy);
  void decodeAfter(Instruction &I);
  void findCopies();
  bool mayHoldTags(Value *Object) const;
  TagRead classify(LoadInst &Load) const;

  Job &J;
  const DataLayout &DL;
  IntegerType *IndexTy;
  IRBuilder<> B;
  /// Each variable and offset that a table points to, with its tag.
  MapVector<std::pair<GlobalVariable *, int64_t>, Constant *> Tags;
  DenseMap<const Value *, SmallVector<uint64_t>> TagOffsets;
  DenseMap<Type *, Function *> Decoders;
  SmallPtrSet<Value *, 4> Copies;
  bool TablesEscape = false;
};

} // namespace

Constant *PointerTableEncoder::encode(GlobalVariable &Table, Constant *C,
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
  Constant *Next = ConstantInt::get(
      IndexTy, APInt(64, FirstTag + Tags.size()).trunc(IndexTy->getBitWidth()));
  Constant *Tag =
      Tags.insert({{Target, Distance.getSExtValue()}, Next}).first->second;
  TagOffsets[&Table].push_back(Offset);
  return Ty == IndexTy ? Tag : ConstantExpr::getIntToPtr(Tag, Ty);
}

/// Null if no tag stands for a pointer of this type.
Function *PointerTableEncoder::decoderOf(Type *PointerTy) {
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

/// The stack variables into which a table may be copied hold tags anywhere.
void PointerTableEncoder::findCopies() {
  for (size_t Before = -1;
       std::exchange(Before, Copies.size()) != Copies.size();)
    for (Function &F : J.M)
      for (Instruction &I : instructions(F))
        if (auto *Copy = dyn_cast<MemTransferInst>(&I))
          if (any_of(PointerOrigins(Copy->getRawSource(), DL).Found,
                     [&](const Origin &From) {
                       return TagOffsets.contains(From.Object) ||
                              mayHoldTags(From.Object);
                     }))
            for (const Origin &To :
                 PointerOrigins(Copy->getRawDest(), DL).Found)
              Copies.insert(To.Object);
}

/// For an object that is no table. A pointer from memory or a call may be any.
bool PointerTableEncoder::mayHoldTags(Value *Object) const {
  return Copies.contains(Object) ||
         (!isa<Constant, Argument, AllocaInst>(Object) && TablesEscape);
}

TagRead PointerTableEncoder::classify(LoadInst &Load) const {
  PointerOrigins Origins(Load.getPointerOperand(), DL);
  TagRead Result = TagRead::None;
  for (const Origin &From : Origins.Found) {
    bool Overlaps = any_of(TagOffsets.lookup(From.Object), [&](int64_t Offset) {
      return Origins.mayOverlap(From, DL.getTypeStoreSize(Load.getType()),
                                Offset, IndexTy->getBitWidth() / 8);
    });
    if (Overlaps && !From.ThroughCall)
      return TagRead::Direct;
    if (Overlaps || mayHoldTags(From.Object))
      Result = TagRead::Indirect;
  }
  return Result;
}

void PointerTableEncoder::decodeAfter(Instruction &I) {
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

/// Whether the address, or one made from it, goes where its origin is lost.
static bool escapes(const Value *Address) {
  SetVector<const Value *> Derived;
  Derived.insert(Address);
  for (size_t At = 0; At < Derived.size(); ++At)
    for (const Use &U : Derived[At]->uses()) {
      if (Function *Callee = adaptableCallee(U))
        Derived.insert(Callee->getArg(U.getOperandNo()));
      else if (isa<StoreInst, ReturnInst, PtrToIntOperator>(U.getUser()))
        return true;
      else if (!isa<LoadInst>(U.getUser()) &&
               U.getUser()->getType()->isPointerTy())
        Derived.insert(U.getUser());
    }
  return false;
}

void PointerTableEncoder::run() {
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
  TablesEscape = any_of(make_first_range(TagOffsets), escapes) ||
                 any_of(make_first_range(Tags), [&](auto Place) {
                   return TagOffsets.contains(Place.first);
                 });
  findCopies();
  SmallVector<Instruction *> Reads;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F)) {
      if (isa<LoadInst, IntToPtrInst>(I) && I.getType()->isPointerTy()) {
        Reads.push_back(&I);
        continue;
      }
      TagRead Read =
          isa<LoadInst>(I) ? classify(cast<LoadInst>(I)) : TagRead::None;
      if (Read != TagRead::None && I.getType() == IndexTy)
        Reads.push_back(&I);
      else if (Read == TagRead::Direct)
        J.Diags.error(
            &I, "this may read part of an address in a global's initializer",
            "load the whole pointer, or keep the pointers in a table of their "
            "own");
    }
  for (Instruction *I : Reads)
    decodeAfter(*I);
}

void lowerPointerTables(Job &J) { PointerTableEncoder(J).run(); }

} // namespace spirv_legalize
