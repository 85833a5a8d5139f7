// Holds the options of one compilation.

#ifndef SPIRV_LEGALIZE_EMIT_SETTINGS_H
#define SPIRV_LEGALIZE_EMIT_SETTINGS_H

#include "Support/Problem.h"
#include "spirv-legalize/Options.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace spirv_legalize {

enum class Format { Spirv, SpirvAssembly, Text, Bitcode };

struct Settings {
  Options Passes;
  Format Output = Format::Spirv;
  /// N of SPIR-V 1.N.
  std::optional<unsigned> MinorVersion;
  /// Whether neither the user nor the triple has set it.
  bool IsVersionOpen = false;
  std::string Triple;
  std::string Translator;
  std::string DebugInfoVersion;
  std::vector<std::string> TranslatorOptions;
  /// What the names of the kept files start with.
  std::string TempsPrefix;
  bool Validate = true;
  bool Stats = false;
  bool Remarks = false;
  bool Requirements = false;

  bool emitsSpirv() const {
    return Output == Format::Spirv || Output == Format::SpirvAssembly;
  }
};

} // namespace spirv_legalize

#endif
