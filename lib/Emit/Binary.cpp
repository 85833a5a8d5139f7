#include "Emit/Binary.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned MinorVersionShift = 8;
constexpr uint32_t Version10 = 0x10000;

std::optional<SpirvModule> SpirvModule::split(StringRef Bytes) {
  constexpr size_t HeaderWords = 5;
  ArrayRef Words(reinterpret_cast<const support::ulittle32_t *>(Bytes.data()),
                 Bytes.size() / sizeof(uint32_t));
  if (Bytes.size() % sizeof(uint32_t) || Words.size() < HeaderWords ||
      Words[0] != spv::MagicNumber)
    return std::nullopt;
  SpirvModule Result{
      (Words[1] - Version10) >> MinorVersionShift, Words[2], Words[3], {}};
  for (Words = Words.drop_front(HeaderWords); !Words.empty();) {
    size_t Length = Words[0] >> spv::WordCountShift;
    if (!Length || Length > Words.size())
      return std::nullopt;
    Result.Instructions.push_back(
        {spv::Op(Words[0] & spv::OpCodeMask),
         SmallVector<uint32_t, 4>(Words.begin() + 1, Words.begin() + Length)});
    Words = Words.drop_front(Length);
  }
  return Result;
}

std::string SpirvModule::bytes() const {
  std::vector<uint32_t> Words{spv::MagicNumber,
                              Version10 | MinorVersion << MinorVersionShift,
                              Generator, Bound, 0};
  for (const SpirvInstruction &I : Instructions) {
    Words.push_back((I.Operands.size() + 1) << spv::WordCountShift | I.Opcode);
    append_range(Words, I.Operands);
  }
  return {reinterpret_cast<const char *>(Words.data()),
          Words.size() * sizeof(uint32_t)};
}

} // namespace spirv_legalize
