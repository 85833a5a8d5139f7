#include "Emit/Emit.h"
#include "spirv-tools/libspirv.h"

#include <cstring>

using namespace llvm;

namespace spirv_legalize {

namespace {

/// One call into SPIRV-Tools.
struct Inspection {
  explicit Inspection(StringRef Spirv) : Words(Spirv.size() / 4) {
    std::memcpy(Words.data(), Spirv.data(), Words.size() * 4);
  }
  Inspection(const Inspection &) = delete;
  ~Inspection() {
    spvDiagnosticDestroy(Complaint);
    spvContextDestroy(Context);
  }

  Error failure() const {
    auto [Cause, Instruction] =
        StringRef(Complaint ? Complaint->error : "").split('\n');
    return fail(Status::Failed,
                "the validator rejects the emitted module: " + Cause,
                ReproducerHint, Instruction);
  }

  std::vector<uint32_t> Words;
  spv_context Context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spv_diagnostic Complaint = nullptr;
};

} // namespace

Expected<SpirvModule> parseModule(StringRef Spirv) {
  Inspection Call(Spirv);
  if (spvBinaryParse(Call.Context, nullptr, Call.Words.data(),
                     Call.Words.size(), nullptr, nullptr, &Call.Complaint))
    return Call.failure();
  if (std::optional<SpirvModule> Binary = SpirvModule::split(Spirv))
    return std::move(*Binary);
  return fail(Status::Failed, "the emitted module is not little-endian words",
              ReproducerHint);
}

Error validate(StringRef Spirv) {
  Inspection Call(Spirv);
  if (spvValidateBinary(Call.Context, Call.Words.data(), Call.Words.size(),
                        &Call.Complaint))
    return Call.failure();
  return Error::success();
}

Expected<std::string> disassemble(StringRef Spirv) {
  Inspection Call(Spirv);
  spv_text Text = nullptr;
  if (spvBinaryToText(Call.Context, Call.Words.data(), Call.Words.size(),
                      SPV_BINARY_TO_TEXT_OPTION_INDENT |
                          SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                      &Text, &Call.Complaint))
    return Call.failure();
  std::string Assembly(Text->str, Text->length);
  spvTextDestroy(Text);
  return Assembly;
}

} // namespace spirv_legalize
