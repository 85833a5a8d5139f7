// The translator repeats a phi entry for each edge from one block, which is
// invalid. Such edges get one new block between them.

#include "Support/Edges.h"
#include "Target/Steps.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace spirv_legalize {

void mergeRepeatedEdges(Job &J) {
  for (Function &F : J.M)
    for (BasicBlock &From : F) {
      SmallPtrSet<BasicBlock *, 4> Seen;
      SmallSetVector<BasicBlock *, 4> Repeated;
      for (BasicBlock *To : successors(&From))
        if (isa<PHINode>(To->front()) && !Seen.insert(To).second)
          Repeated.insert(To);
      for (BasicBlock *To : Repeated) {
        J.markRewritten(To->front());
        mergeEdges(&From, To);
      }
    }
}

} // namespace spirv_legalize
