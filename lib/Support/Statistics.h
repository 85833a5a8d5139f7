// Counts what was rewritten, by kind and type.

#ifndef SPIRV_LEGALIZE_SUPPORT_STATISTICS_H
#define SPIRV_LEGALIZE_SUPPORT_STATISTICS_H

#include "llvm/IR/Module.h"
#include "llvm/IR/ValueMap.h"
#include <map>

namespace spirv_legalize {

class Statistics {
public:
  /// Only the instructions that M has now are counted, each once: what one
  /// step makes and the next rewrites is not the user's code.
  explicit Statistics(const llvm::Module &M);

  void count(const llvm::Instruction &I);
  void count(llvm::StringRef Kind, const llvm::Type *Ty);

  std::string table() const;

private:
  struct StayWithValue : llvm::ValueMapConfig<const llvm::Value *> {
    enum { FollowRAUW = false };
  };
  llvm::ValueMap<const llvm::Value *, bool, StayWithValue> Uncounted;
  /// By width, type and kind.
  std::map<std::tuple<unsigned, std::string, std::string>, unsigned> Counts;
  const llvm::Module &M;
  const unsigned InstructionsBefore;
};

} // namespace spirv_legalize

#endif
