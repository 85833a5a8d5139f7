#include "Import/Constructors/Objects.h"
#include "Kernel/Device.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>
#include <numeric>

using namespace llvm;

namespace spirv_legalize {

ObjectMemory::ObjectMemory(const DataLayout &DL, bool IsSecondRun)
    : DL(DL), Descends(IsSecondRun),
      Next((IsSecondRun ? 0xe9d5'3700 : 0x1b37'9100) *
           (DL.getPointerSize() == 8 ? uint64_t(0x1357) : 1)) {}

MemoryObject &ObjectMemory::add(uint64_t Size, Align Alignment,
                                GlobalValue *Global) {
  constexpr uint64_t Gap = 16;
  uint64_t Start = Descends ? alignDown(Next - Gap - Size, Alignment.value())
                            : alignTo(Next + Gap, Alignment);
  Next = Descends ? Start : Start + Size;
  Objects.push_back({Start, Size, Alignment, Global});
  return Objects.back();
}

uint64_t ObjectMemory::addressOf(GlobalValue &Global) {
  uint64_t &Address = Addresses[&Global];
  auto *Variable = dyn_cast<GlobalVariable>(&Global);
  if (!Address)
    Address = Variable && Variable->getValueType()->isSized()
                  ? add(DL.getTypeAllocSize(Variable->getValueType()),
                        DL.getPreferredAlign(Variable), Variable)
                        .Start
                  : add(0, Align(16), &Global).Start;
  return Address;
}

size_t ObjectMemory::indexOf(uint64_t Address) const {
  auto Found = partition_point(Objects, [&](const MemoryObject &Object) {
    return Descends ? Object.Start > Address
                    : Object.Start + Object.Size < Address;
  });
  return Found != Objects.end() && Address - Found->Start <= Found->Size
             ? Found - Objects.begin()
             : Objects.size();
}

MemoryObject *ObjectMemory::find(uint64_t Address) {
  size_t Index = indexOf(Address);
  return Index < Objects.size() ? &Objects[Index] : nullptr;
}

std::optional<SmallVector<ObjectMemory::Pointer>>
ObjectMemory::pointersIn(size_t Index, ObjectMemory &Second) {
  ArrayRef<uint8_t> Own = Objects[Index].Bytes,
                    Other = Second.Objects[Index].Bytes;
  if (Own.size() != Other.size())
    return std::nullopt;
  unsigned Word = DL.getPointerSize();
  SmallVector<Pointer> Found;
  for (uint64_t At = 0; At < Own.size(); ++At) {
    uint64_t First = 0, Moved = 0;
    if (At + Word <= Own.size()) {
      std::memcpy(&First, &Own[At], Word);
      std::memcpy(&Moved, &Other[At], Word);
    }
    size_t Target = First == Moved ? Objects.size() : indexOf(First);
    if (Target < Objects.size() &&
        First - Objects[Target].Start == Moved - Second.Objects[Target].Start) {
      Found.push_back({At, Target, First - Objects[Target].Start});
      At += Word - 1;
    } else if (Own[At] != Other[At]) {
      return std::nullopt;
    }
  }
  return Found;
}

/// An array of the widest words that fit the bytes at this offset.
static Constant *asWords(LLVMContext &Context, ArrayRef<uint8_t> Bytes,
                         Align Alignment) {
  uint64_t Word =
      std::gcd(std::min<uint64_t>(Alignment.value(), 8), Bytes.size());
  return ConstantDataArray::getRaw(toStringRef(Bytes), Bytes.size() / Word,
                                   Type::getIntNTy(Context, 8 * Word));
}

bool ObjectMemory::commit(Module &M, ObjectMemory &Second) {
  auto AreAlike = [](const MemoryObject &A, const MemoryObject &B) {
    return A.Size == B.Size && A.Global == B.Global &&
           A.IsWritten == B.IsWritten;
  };
  if (!std::equal(Objects.begin(), Objects.end(), Second.Objects.begin(),
                  Second.Objects.end(), AreAlike))
    return false;
  MapVector<size_t, SmallVector<Pointer>> Changed;
  for (auto [Index, Object] : enumerate(Objects))
    if (Object.Global && Object.IsWritten)
      Changed.insert({Index, {}});
  for (size_t At = 0; At < Changed.size(); ++At) {
    std::optional<SmallVector<Pointer>> Pointers =
        pointersIn(Changed.begin()[At].first, Second);
    if (!Pointers)
      return false;
    Changed.begin()[At].second = *Pointers;
    for (const Pointer &Held : *Pointers)
      if (Objects[Held.Target].Lasts && !Objects[Held.Target].Global)
        Changed.insert({Held.Target, {}});
  }

  LLVMContext &Context = M.getContext();
  // The first round gives each variable its type, so its pointers stay null.
  auto ContentsOf = [&](MemoryObject &Object, ArrayRef<Pointer> Pointers,
                        bool HasTargets) {
    SmallVector<Constant *> Pieces;
    uint64_t Done = 0;
    auto AddBytes = [&](uint64_t End) {
      if (Done < End)
        Pieces.push_back(asWords(Context,
                                 ArrayRef(Object.Bytes).slice(Done, End - Done),
                                 commonAlignment(Object.Alignment, Done)));
    };
    for (const Pointer &Held : Pointers) {
      AddBytes(Held.At);
      Done = Held.At + DL.getPointerSize();
      GlobalValue *Target = Objects[Held.Target].Global;
      auto *Ty = PointerType::get(Context, Target && Target->getAddressSpace()
                                               ? GenericSpace
                                               : PrivateSpace);
      Pieces.push_back(
          !Target || !HasTargets
              ? Constant::getNullValue(Ty)
              : ConstantExpr::getPointerCast(
                    ConstantExpr::getGetElementPtr(
                        Type::getInt8Ty(Context), Target,
                        ConstantInt::get(DL.getIndexType(Target->getType()),
                                         Held.Offset)),
                    Ty));
    }
    AddBytes(Object.Size);
    bool IsPacked = Object.Size % DL.getPointerSize() ||
                    any_of(Pointers, [&](const Pointer &Held) {
                      return Held.At % DL.getPointerSize();
                    });
    return Pointers.empty() ? Pieces[0]
                            : ConstantStruct::getAnon(Pieces, IsPacked);
  };
  for (auto &[Index, Pointers] : Changed) {
    MemoryObject &Object = Objects[Index];
    Constant *Contents = ContentsOf(Object, Pointers, false);
    auto *Old = cast_or_null<GlobalVariable>(Object.Global);
    GlobalVariable *New =
        Old ? recreateGlobal(*Old, Contents->getType(), Contents,
                             Old->getAddressSpace())
            : new GlobalVariable(M, Contents->getType(), false,
                                 GlobalValue::InternalLinkage, Contents,
                                 "legalize.block");
    New->setAlignment(Object.Alignment);
    if (Old) {
      Old->replaceAllUsesWith(New);
      Old->eraseFromParent();
    }
    Object.Global = New;
  }
  for (auto &[Index, Pointers] : Changed)
    cast<GlobalVariable>(Objects[Index].Global)
        ->setInitializer(ContentsOf(Objects[Index], Pointers, true));
  return true;
}

} // namespace spirv_legalize
