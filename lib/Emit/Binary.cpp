#include "Emit/Binary.h"
#include "Emit/Inspection.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned MinorVersionShift = 8;
constexpr uint32_t Version10 = 0x10000;

Expected<SpirvModule> SpirvModule::parse(StringRef Bytes) {
  SpirvModule Result;
  Inspection Call(Bytes);
  auto ReadHeader = [](void *Into, spv_endianness_t, uint32_t, uint32_t Version,
                       uint32_t Generator, uint32_t Bound, uint32_t) {
    *static_cast<SpirvModule *>(Into) = {
        (Version - Version10) >> MinorVersionShift, Generator, Bound, {}};
    return SPV_SUCCESS;
  };
  auto ReadInstruction = [](void *Into, const spv_parsed_instruction_t *I) {
    static_cast<SpirvModule *>(Into)->Instructions.push_back(
        {spv::Op(I->opcode),
         SmallVector<uint32_t, 4>(I->words + 1, I->words + I->num_words)});
    return SPV_SUCCESS;
  };
  if (spvBinaryParse(Call.Context, &Result, Call.Words.data(),
                     Call.Words.size(), ReadHeader, ReadInstruction,
                     &Call.Complaint))
    return Call.failure();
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
