// The options of Options.td.

#ifndef SPIRV_LEGALIZE_CLIENT_OPTIONTABLE_H
#define SPIRV_LEGALIZE_CLIENT_OPTIONTABLE_H

#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

enum OptionId {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

const llvm::opt::OptTable &optionTable();

/// The result points into Words. An unknown option is an error.
llvm::Expected<llvm::opt::InputArgList>
parseWords(llvm::ArrayRef<std::string> Words);

/// The option as one word, in its main spelling.
std::string asWord(const llvm::opt::Arg &Given);

} // namespace spirv_legalize

#endif
