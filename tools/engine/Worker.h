// The worker process. Its code is in libspirv.so, so that an installed tree
// holds LLVM's back end once.

#ifndef SPIRV_LEGALIZE_ENGINE_WORKER_H
#define SPIRV_LEGALIZE_ENGINE_WORKER_H

/// The whole of spirv-legalize-worker. This is no public interface.
extern "C" [[gnu::visibility("default")]] int spvl_worker_main(int Count,
                                                               char **Words);

#endif
