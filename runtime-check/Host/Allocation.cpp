// The heap of the host run. It has no limit, and never uses a block again.

#include "Host/Builtins.h"
#include "llvm/Demangle/Demangle.h"
#include <cstring>

using namespace llvm;

namespace spirv_run {

/// The word before a block has its size.
static uint64_t allocateBlock(Memory &Heap, uint64_t Size, uint64_t Alignment) {
  constexpr uint64_t Largest = 1 << 30, ChunkBytes = 1 << 20;
  static uint64_t Next = 0, End = 0;
  if (Size > Largest || Alignment > Largest || !isPowerOf2_64(Alignment))
    return 0;
  Alignment = std::max<uint64_t>(Alignment, 16);
  if (uint64_t Needed = Size + 2 * Alignment; Needed > End - Next) {
    Next = reinterpret_cast<uint64_t>(
        Heap.allocate(Needed + ChunkBytes, Align(16), "the heap"));
    End = Next + Needed + ChunkBytes;
  }
  uint64_t Block = alignTo(Next + 8, Alignment);
  Next = Block + Size;
  return reinterpret_cast<uint64_t *>(Block)[-1] = Size, Block;
}

MaybeLeaves emitAllocation(const CallBase &Call, ArrayRef<Value *> Args,
                           CodeBuilder &B, Memory &Heap) {
  std::string Full = demangle(Call.getCalledOperand()->getName().str());
  StringRef Name = Full;
  Name.consume_front("__rustc::");
  if (is_contained({"__rust_dealloc", "__rust_no_alloc_shim_is_unstable_v2"},
                   Name) &&
      Call.getType()->isVoidTy())
    return Leaves();
  if (!Call.getType()->isPointerTy())
    return std::nullopt;
  auto Arg = [&](unsigned At) {
    return At < Args.size() ? B.resize(Args[At], 64) : B.getInt64(0);
  };
  Value *Old = B.getInt64(0), *Size = Arg(0), *Count = B.getInt64(1),
        *Alignment = B.getInt64(16);
  if (Name == "calloc")
    Count = Arg(1);
  else if (Name == "realloc")
    Old = Arg(0), Size = Arg(1);
  else if (Name == "__rust_realloc")
    Old = Arg(0), Alignment = Arg(2), Size = Arg(3);
  else if (Name == "aligned_alloc" || Name == "memalign")
    Alignment = Arg(0), Size = Arg(1);
  else if (Name == "__rust_alloc" || Name == "__rust_alloc_zeroed" ||
           (Name.starts_with("operator new") && Name.contains("align_val_t")))
    Alignment = Arg(1);
  else if (Name != "malloc" && !Name.starts_with("operator new"))
    return std::nullopt;
  auto Allocate = [&Heap](Operands X) {
    auto *From = reinterpret_cast<uint64_t *>(X[0].getZExtValue());
    uint64_t Bytes =
                 SaturatingMultiply(X[1].getZExtValue(), X[2].getZExtValue()),
             Block = From && !Bytes
                         ? 0
                         : allocateBlock(Heap, Bytes, X[3].getZExtValue());
    if (From && Block)
      std::memcpy(reinterpret_cast<void *>(Block), From,
                  std::min(From[-1], Bytes));
    return APInt(64, Block);
  };
  return Leaves{
      B.compute(Allocate, {Old, Size, Count, Alignment},
                Call.getModule()->getDataLayout().getPointerTypeSizeInBits(
                    Call.getType()))};
}

} // namespace spirv_run
