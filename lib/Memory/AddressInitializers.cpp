// Neither emitter supports a pointer in a global's initializer. Each kernel
// that can reach such a global therefore stores those pointers when it starts:
//
//   if (!load_acquire(&filled)) {
//     table[0] = &first; ...
//     store_release(&filled, 1);
//   }
//
// No work-item waits for another, so several may do this, and one may be late.
// Each slot therefore starts with a mark, and is written by a compare-and-swap:
// a late item then writes nothing, where another may already read or change it.

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/FlatPointers.h"
#include "Kernel/Marks.h"
#include "Memory/AddressSlots.h"
#include "Memory/Steps.h"
#include "Memory/Windows.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

/// No device maps it, and each half is odd, so the program stores no pointer
/// that equals it.
constexpr uint64_t Unfilled = 0xfff7'5a3d'fff1'9e35;

static Constant *markOf(Type *Ty, const DataLayout &DL) {
  Constant *Mark = ConstantInt::get(
      Ty->getContext(),
      APInt(64, Unfilled).zextOrTrunc(DL.getTypeSizeInBits(Ty)));
  return Ty->isPointerTy() ? ConstantExpr::getIntToPtr(Mark, Ty) : Mark;
}

/// The widest atomic that can write the slot; 0 if there is none.
static unsigned wordBitsOf(const Job &J, const GlobalVariable &Variable,
                           const AddressSlot &Slot) {
  unsigned Bits =
      J.Types.ModuleLayout.getTypeSizeInBits(Slot.Address->getType());
  uint64_t WordBits = std::min<uint64_t>(
      {Bits, J.Types.LimbBits,
       8 * commonAlignment(*Variable.getAlign(), Slot.Offset).value()});
  return WordBits < 32 || Bits % WordBits ? 0 : WordBits;
}

static void swapIn(Job &J, IRBuilderBase &B, GlobalVariable &Variable,
                   const AddressSlot &Slot, unsigned WordBits) {
  unsigned Bits =
      J.Types.ModuleLayout.getTypeSizeInBits(Slot.Address->getType());
  Value *Number = B.CreateBitOrPointerCast(Slot.Address, B.getIntNTy(Bits));
  for (unsigned At = 0; At < Bits; At += WordBits)
    B.CreateAtomicCmpXchg(
        B.CreateConstGEP1_32(B.getInt8Ty(), &Variable, Slot.Offset + At / 8),
        B.getInt(
            APInt(64, Unfilled).zextOrTrunc(Bits).extractBits(WordBits, At)),
        B.CreateTrunc(At ? B.CreateLShr(Number, At) : Number,
                      B.getIntNTy(WordBits)),
        Align(WordBits / 8), AtomicOrdering::AcquireRelease,
        AtomicOrdering::Acquire);
}

static void fill(Job &J, IRBuilderBase &B, GlobalVariable &Variable) {
  const DataLayout &DL = J.Types.ModuleLayout;
  J.markRewritten("pointer table", Variable.getValueType());
  Constant *Old = Variable.getInitializer();
  auto IsIn = [&](unsigned Space) {
    return containsConstant(Old, [&](const Constant *C) {
      return isa<GlobalVariable>(C) &&
             C->getType()->getPointerAddressSpace() == Space;
    });
  };
  if (IsIn(LocalSpace))
    return J.Diags.error(&Variable,
                         "the initializer points to a local array, of which "
                         "each work-group has its own",
                         "take the address in the kernel");
  // Constant memory cannot be written, and each kernel may have its own copy.
  if (Variable.getAddressSpace() == ConstantSpace || IsIn(ConstantSpace))
    J.M.getOrInsertNamedMetadata(GlobalConstantsMark);
  Variable.setAlignment(std::max(Variable.getPointerAlignment(DL), Align(8)));
  bool IsReadOnly =
      Variable.isConstant() || Variable.getAddressSpace() == ConstantSpace;
  for (const AddressSlot &Slot : addressesIn(DL, Old)) {
    if (unsigned WordBits = wordBitsOf(J, Variable, Slot))
      swapIn(J, B, Variable, Slot, WordBits);
    else if (IsReadOnly)
      // A late item stores the bytes that are there already.
      B.CreateAlignedStore(
          Slot.Address,
          B.CreateConstGEP1_32(B.getInt8Ty(), &Variable, Slot.Offset),
          commonAlignment(*Variable.getAlign(), Slot.Offset));
    else
      J.Diags.error(&Variable,
                    "a writable variable starts with an address that fills no "
                    "aligned word",
                    "make the variable constant, or align the pointer");
  }
  Variable.setInitializer(
      replaceAddresses(Old, [&](Type *Ty) { return markOf(Ty, DL); }));
  Variable.setConstant(false);
  // Another module's kernels would not fill it.
  makeInternal(Variable);
}

static Function *createFiller(Job &J, ArrayRef<GlobalVariable *> Variables) {
  IRBuilder<NoFolder> B(J.M.getContext());
  Function *Filler = createFunction(
      J.M, FunctionType::get(B.getVoidTy(), false), "legalize.fill");
  Filler->addFnAttr(Attribute::NoInline);
  J.markChanged(*Filler);
  auto *Flag = new GlobalVariable(
      J.M, B.getInt32Ty(), false, GlobalValue::InternalLinkage, B.getInt32(0),
      "legalize.filled", nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Filler));
  LoadInst *IsFilled = B.CreateAlignedLoad(B.getInt32Ty(), Flag, Align(4));
  IsFilled->setAtomic(AtomicOrdering::Acquire);
  Value *IsEmpty = B.CreateIsNull(IsFilled);
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(IsEmpty, B.CreateRetVoid(), false));
  for (GlobalVariable *Variable : Variables)
    fill(J, B, *Variable);
  B.CreateAlignedStore(B.getInt32(1), Flag, Align(4))
      ->setAtomic(AtomicOrdering::Release);
  return Filler;
}

/// With windows, the generic address of a variable is a known number.
static bool isKnownInWindows(const Job &J, GlobalVariable &Variable) {
  auto IsFlatOrNumber = [](const AddressSlot &Slot) {
    Type *Ty = Slot.Address->getType();
    return Ty->isPointerTy()
               ? is_contained({PrivateSpace, GenericSpace},
                              Ty->getPointerAddressSpace())
               : !containsConstant(Slot.Address, [](const Constant *C) {
                   return C->getType()->isPointerTy() && !isMisplaced(C) &&
                          isa<GlobalVariable>(C);
                 });
  };
  return all_of(addressesIn(J.Types.ModuleLayout, Variable.getInitializer()),
                IsFlatOrNumber) &&
         !containsConstant(Variable.getInitializer(), [](const Constant *C) {
           const auto *Other = dyn_cast<GlobalVariable>(C);
           return Other && (!Other->hasInitializer() ||
                            Other->getAddressSpace() > GlobalSpace);
         });
}

void lowerAddressInitializers(Job &J) {
  bool HasWindows = usesWindows(J);
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &Variable : J.M.globals())
    if (Variable.hasInitializer() && !Variable.getName().starts_with("llvm.") &&
        holdsAddress(Variable.getInitializer()) &&
        !(HasWindows && isKnownInWindows(J, Variable)))
      Variables.push_back(&Variable);
  if (Variables.empty())
    return;
  FunctionSet Users = functionsReaching(
      J.M, [Wanted = DenseSet<const Value *>(Variables.begin(),
                                             Variables.end())](Instruction &I) {
        return any_of(I.operand_values(), [&](Value *V) {
          return isa<Constant>(V) &&
                 containsConstant(cast<Constant>(V), [&](const Constant *C) {
                   return Wanted.contains(C);
                 });
        });
      });
  Function *Filler = createFiller(J, Variables);
  for (Function *F : Users) {
    if (F->hasLocalLinkage() && !isKernel(*F) && !F->hasAddressTaken())
      continue;
    if (!callsTo(*F).empty())
      moveBehindWrapper(*F, ".filled");
    J.markChanged(*F);
    F->removeFnAttr(Attribute::Memory);
    hoistAllocas(F->getEntryBlock());
    IRBuilder<> B(&*F->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    createCall(B, *Filler, {});
  }
}

} // namespace spirv_legalize
