#include "Host/Memory.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace spirv_run {

Memory::Memory(const DataLayout &DL) {
  constexpr unsigned GenericAddressSpace = 4;
  for (unsigned Space = 0; Space <= GenericAddressSpace; ++Space)
    if (DL.getPointerSizeInBits(Space) < 64)
      NextLow = 1 << 28;
}

uint8_t *Memory::allocate(uint64_t Size, Align Alignment, std::string Name) {
  uint64_t Page = sysconf(_SC_PAGESIZE);
  uint64_t Usable = alignTo(Size + Alignment.value(), Page);
  uint64_t Total = Usable + 2 * Page;
  void *Mapped = mmap(reinterpret_cast<void *>(NextLow), Total, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  uint64_t First = reinterpret_cast<uint64_t>(Mapped) + Page;
  if (Mapped == MAP_FAILED || (NextLow && !isUInt<32>(First + Usable)) ||
      mprotect(reinterpret_cast<void *>(First), Usable, PROT_READ | PROT_WRITE))
    report_fatal_error("no room for " + Twine(Size) + " bytes", false);
  if (NextLow)
    NextLow += Total;
  // Close to the upper guard, so that an overrun faults early.
  uint64_t Start = alignDown(First + Usable - Size, Alignment.value());
  Blocks[First + Usable + Page] = {Start, Size, std::move(Name)};
  return reinterpret_cast<uint8_t *>(Start);
}

std::string Memory::describeOverrun(uint64_t Address, uint64_t Size) const {
  constexpr uint64_t Near = 8192;
  auto Found = Blocks.upper_bound(Address);
  if (Found == Blocks.end() || Address + Near < Found->second.Start)
    return "memory that is in no buffer or variable";
  const Block &Around = Found->second;
  uint64_t Offset = Address - Around.Start;
  if (Offset <= Around.Size && Size <= Around.Size - Offset)
    return "";
  return (Twine(Size) + " bytes at offset " + Twine(int64_t(Offset)) + " of " +
          Around.Name + ", which has " + Twine(Around.Size))
      .str();
}

} // namespace spirv_run
