// Gathers variables in the arrays behind two windows. Read-only data stays in
// constant memory. The variables of global memory go into the state argument,
// and the module's description of that has their contents.

#include "Kernel/AlignByHand.h"
#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Effects.h"
#include "Kernel/Marks.h"
#include "Kernel/OptionalFeatures.h"
#include "Kernel/PassDown.h"
#include "Kernel/PointerLimits.h"
#include "Kernel/State.h"
#include "Memory/AddressSlots.h"
#include "Memory/ByteWriter.h"
#include "Memory/Windows.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

struct Layout {
  /// Each variable with its offset.
  SmallVector<std::pair<GlobalVariable *, uint64_t>> Members;
  uint64_t Size = 0;
  Align Alignment = Align(8);

  /// A narrow atomic updates the whole word around its value. The size leaves
  /// room for a pointer past the last variable.
  uint64_t add(GlobalVariable &Variable, const DataLayout &DL) {
    Align Own = std::max(Variable.getPointerAlignment(DL), Align(4));
    uint64_t Offset = alignTo(Size, Own);
    Members.push_back({&Variable, Offset});
    Size = Offset +
           std::max<uint64_t>(DL.getTypeAllocSize(Variable.getValueType()), 1);
    Alignment = std::max(Alignment, Own);
    return Offset;
  }
  uint64_t paddedSize() const { return alignTo(Size + 1, 8); }
};

} // namespace

/// A driver wants to see each string of `printf` as a variable.
static bool isPrintedString(Use &U) {
  return U->getType()->getPointerAddressSpace() == ConstantSpace &&
         asPrintfCall(*cast<Instruction>(U.getUser()));
}

static bool becomesGeneric(GlobalVariable &Variable) {
  PointerUses Uses(Variable);
  return Uses.Escapes || any_of(Uses.Derived, isGeneric);
}

static ByteWriter contentsOf(Job &J, const Layout &Arena,
                             const ByteWriter::AddressMap &Addresses) {
  ByteWriter Writer(J.Types.ModuleLayout, Arena.paddedSize(), &Addresses);
  for (auto [Variable, Offset] : Arena.Members)
    if (!Writer.write(Variable->getInitializer(), 8 * Offset))
      J.Diags.error(Variable, computedAddress());
  return Writer;
}

/// Long runs of zeros are left out.
static void describeVariables(Job &J, const Layout &State, StringRef Bytes) {
  for (auto [Variable, Offset] : State.Members)
    addStateRecord(J.M,
                   "variable " + Twine(Offset) + " " +
                       Twine(J.Types.ModuleLayout
                                 .getTypeAllocSize(Variable->getValueType())
                                 .getFixedValue()) +
                       " " + Variable->getName());
  const std::string Gap(16, '\0');
  for (size_t At = Bytes.find_first_not_of('\0'); At != StringRef::npos;) {
    StringRef Run = Bytes.slice(At, Bytes.find(Gap, At)).rtrim('\0');
    addStateRecord(J.M,
                   "data " + Twine(At) + " " + toHex(Run, /*LowerCase=*/true));
    At = Bytes.find_first_not_of('\0', At + Run.size());
  }
}

static void moveInto(Job &J, const Layout &Arena,
                     function_ref<Value *(IRBuilderBase &)> Start) {
  for (auto [Variable, Offset] : Arena.Members) {
    J.markRewritten("variable in a window", Variable->getValueType());
    replaceInEachFunction(
        J, *Variable,
        [&, Offset = Offset](LimbBuilder &B) {
          return B.Insert(GetElementPtrInst::Create(B.getInt8Ty(), Start(B),
                                                    B.getInt64(Offset)));
        },
        isPrintedString);
  }
}

/// The state lies where the driver puts it, so a larger alignment than that of
/// a buffer is found at run time.
static void alignBeyondBuffers(Job &J, const VariableSet &Named) {
  for (GlobalVariable &Variable : make_early_inc_range(J.M.globals())) {
    if (!isInGlobalMemory(Variable) ||
        Variable.getAlign().valueOrOne() <= KeptAlignment ||
        !PointerUses(Variable).Escapes)
      continue;
    Constant *Contents = Variable.getInitializer();
    if (Variable.hasLocalLinkage() && !Named.contains(&Variable) &&
        (Contents->isNullValue() || isa<UndefValue>(Contents))) {
      // The host must not find the room in place of the variable.
      Variable.setName("legalize.room");
      alignByHand(J, Variable);
    } else {
      J.Diags.error(&Variable,
                    "a variable in the state argument is aligned to at most "
                    "128 bytes, and this one's address is used as a number or "
                    "kept in memory",
                    "make it static, start it with zeros, and keep it out of "
                    "other variables' initializers");
    }
  }
}

Arenas gatherVariables(Job &J) {
  const DataLayout &DL = J.Types.ModuleLayout;
  VariableSet Named = variablesInInitializers(J.M);
  alignBeyondBuffers(J, Named);
  Arenas Places;
  Layout Constants, State;
  State.Size = reservedStateBytes(J.M);
  ByteWriter::AddressMap Addresses;
  for (GlobalVariable &Variable : J.M.globals()) {
    if (!Variable.hasInitializer() || Variable.getMetadata(FailureCountMark))
      continue;
    if (Variable.getAddressSpace() == GlobalSpace) {
      Addresses[&Variable] = baseOf(StateWindow) + State.add(Variable, DL);
      Places.HasStateWindow |= Named.contains(&Variable);
    } else if (Variable.getAddressSpace() == ConstantSpace &&
               (Named.contains(&Variable) ||
                holdsAddress(Variable.getInitializer()) ||
                becomesGeneric(Variable))) {
      Addresses[&Variable] =
          baseOf(ConstantWindow) + Constants.add(Variable, DL);
    }
  }
  Places.StateBytes = State.Members.empty() ? RecordBytes : State.paddedSize();
  IRBuilder<> B(J.M.getContext());
  Places.State = declarePlaceholder(J.M, B.getPtrTy(GlobalSpace));
  if (!Constants.Members.empty()) {
    Constant *Words =
        contentsOf(J, Constants, Addresses)
            .asArray(B.getInt64Ty(), 0, Constants.paddedSize() / 8);
    Places.Constants = new GlobalVariable(
        J.M, Words->getType(), true, GlobalValue::InternalLinkage, Words,
        "legalize.constants", nullptr, GlobalValue::NotThreadLocal,
        ConstantSpace);
    Places.Constants->setAlignment(Constants.Alignment);
  }
  if (!State.Members.empty())
    describeVariables(J, State,
                      toStringRef(contentsOf(J, State, Addresses).bytes()));
  moveInto(J, Constants, [&](IRBuilderBase &) { return Places.Constants; });
  moveInto(J, State,
           [&](IRBuilderBase &Here) { return Here.CreateCall(Places.State); });
  auto Moved =
      to_vector(make_first_range(concat<std::pair<GlobalVariable *, uint64_t>>(
          Constants.Members, State.Members)));
  for (GlobalVariable *Variable : Moved)
    if (holdsAddress(Variable->getInitializer()))
      Variable->setInitializer(
          Constant::getNullValue(Variable->getValueType()));
  for (GlobalVariable *Variable : Moved) {
    Variable->removeDeadConstantUsers();
    if (Variable->use_empty())
      Variable->eraseFromParent();
  }
  return Places;
}

} // namespace spirv_legalize
