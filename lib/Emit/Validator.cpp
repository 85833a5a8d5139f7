#include "Emit/Emit.h"
#include "Emit/Inspection.h"

using namespace llvm;

namespace spirv_legalize {

const bool CanInspect = true;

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
