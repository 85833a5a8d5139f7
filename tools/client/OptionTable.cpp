#include "client/OptionTable.h"
#include "Support/Problem.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace spirv_legalize {

using namespace llvm::opt;

#if LLVM_VERSION_MAJOR >= 20
#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#define STRING_TABLES OptionStrTable, OptionPrefixesTable,
#else
#define PREFIX(Name, Spellings)                                                \
  static constexpr StringLiteral Name##Storage[] = Spellings;                  \
  static constexpr ArrayRef<StringLiteral> Name(Name##Storage,                 \
                                                std::size(Name##Storage) - 1);
#define STRING_TABLES
#endif
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE
#undef PREFIX

static constexpr OptTable::Info Rows[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

const OptTable &optionTable() {
  static const struct Table : GenericOptTable {
    Table() : GenericOptTable(STRING_TABLES Rows) { setDashDashParsing(true); }
  } Options;
  return Options;
}

Expected<InputArgList> parseWords(ArrayRef<std::string> Words) {
  SmallVector<const char *> Pointers(
      map_range(Words, [](const std::string &Word) { return Word.c_str(); }));
  unsigned MissingAt = 0, Missing = 0;
  InputArgList Args = optionTable().ParseArgs(Pointers, MissingAt, Missing);
  if (Missing)
    return makeError(Words[MissingAt] + " needs a value");
  if (const Arg *Unknown = Args.getLastArg(OPT_UNKNOWN))
    return makeError("unknown option '" + Unknown->getSpelling() + "'");
  return Args;
}

std::string asWord(const Arg &Given) {
  return (Given.getOption().getPrefixedName() +
          Twine(Given.getNumValues() ? Given.getValue() : ""))
      .str();
}

} // namespace spirv_legalize
