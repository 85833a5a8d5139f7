// One call into SPIRV-Tools.

#ifndef SPIRV_LEGALIZE_EMIT_INSPECTION_H
#define SPIRV_LEGALIZE_EMIT_INSPECTION_H

#include "Emit/Failure.h"
#include "spirv-tools/libspirv.h"
#include <cstring>

namespace spirv_legalize {

struct Inspection {
  explicit Inspection(llvm::StringRef Spirv) : Words(Spirv.size() / 4) {
    std::memcpy(Words.data(), Spirv.data(), Words.size() * 4);
  }
  Inspection(const Inspection &) = delete;
  ~Inspection() {
    spvDiagnosticDestroy(Complaint);
    spvContextDestroy(Context);
  }

  llvm::Error failure() const {
    auto [Cause, Instruction] =
        llvm::StringRef(Complaint ? Complaint->error : "").split('\n');
    return fail(Status::Failed,
                "the validator rejects the emitted module: " + Cause,
                ReproducerHint, Instruction);
  }

  std::vector<uint32_t> Words;
  spv_context Context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spv_diagnostic Complaint = nullptr;
};

} // namespace spirv_legalize

#endif
