/* Builds a SPIR-V module on the caller's OpenCL context, and launches its
 * kernels. It passes the build options and the state argument that the module
 * needs, and returns the failure of a work-item as text:
 *
 *   spvl_program program;
 *   if (spvl_build(&program, context, device, bytes, size, "") == CL_SUCCESS) {
 *     cl_kernel kernel = clCreateKernel(program.program, "sum", NULL);
 *     clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
 *     if (spvl_launch(&program, queue, kernel, 1, &items, NULL) != CL_SUCCESS)
 *       puts(program.message);
 *   }
 *   spvl_release(&program);
 *
 * This header is all there is; link only with OpenCL. It is C99 and C++. One
 * thread at a time may use an spvl_program. docs/abi.md describes the state. */

#ifndef SPIRV_LEGALIZE_LAUNCH_H
#define SPIRV_LEGALIZE_LAUNCH_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(readability-identifier-naming, modernize-*) */

/* A work-item has failed. No status of OpenCL is positive. */
#define SPVL_ITEM_FAILED 1

typedef struct {
  /* The caller creates the kernels from this. */
  cl_program program;
  /* Why the last call did not succeed. A long build log is cut short. */
  char message[4096];
  /* After SPVL_ITEM_FAILED: how many items failed, and the first one's id. */
  uint32_t failures;
  uint64_t item[3];

  /* The kernels' state argument. Null if they have none. The buffer is
   * replaced when the heaps in it need more room. */
  cl_mem state;

  /* This is private. */
  char *description;
  size_t heaps;
} spvl_program;

/* Up to the next comment of this form, all is private. ********************* */

typedef struct {
  uint32_t count, site;
  uint64_t item[3];
} spvl_record_;

typedef struct {
  uint32_t *words;
  /* For each id, the index of the word at which its instruction starts. */
  size_t *starts, ids;
  /* The constant that is being read. */
  char *text;
  size_t length, room;
} spvl_reader_;

static inline cl_int spvl_fail_(spvl_program *self, cl_int status,
                                const char *what) {
  snprintf(self->message, sizeof self->message, "%s (OpenCL status %d)", what,
           (int)status);
  return status;
}

/* Appends the bytes of an integer, or of arrays of them. Returns 0 if the id is
 * something else. */
static inline int spvl_read_constant_(spvl_reader_ *from, uint32_t id,
                                      int depth) {
  enum { op_constant = 43, op_composite = 44, op_null = 46 };
  const uint32_t *op = from->words + (id < from->ids ? from->starts[id] : 0);
  uint32_t code = op[0] & 0xffff, size = op[0] >> 16, at;
  if (op == from->words || depth > 3 || from->length + 4 > from->room)
    return 0;
  if (code == op_composite) {
    for (at = 3; at < size; ++at)
      if (!spvl_read_constant_(from, op[at], depth + 1))
        return 0;
    return 1;
  }
  if (code == op_constant && size == 4)
    memcpy(from->text + from->length, op + 3, 4);
  from->length += 4;
  return code == op_null || (code == op_constant && size == 4);
}

/* The records of the module's description, each with a zero byte after it, and
 * then an empty one. Null if the module is damaged or has two descriptions, or
 * if memory is short. */
static inline char *spvl_describe_(const void *il, size_t size) {
  enum { header = 5, op_variable = 59, op_decorate = 71, linkage = 41 };
  static const char name[] = "legalize.state.";
  size_t count = size / 4, at = header, variable = 0;
  spvl_reader_ from = {NULL, NULL, 0, NULL, 0, size};
  int ok = count > header;
  from.words = (uint32_t *)malloc(size + 1);
  from.text = (char *)calloc(size + 2, 1);
  if ((ok = ok && from.words && from.text)) {
    memcpy(from.words, il, size);
    from.ids = from.words[3];
    from.starts = (size_t *)calloc(from.ids + 1, sizeof(size_t));
    ok = from.words[0] == 0x07230203 && from.starts;
  }
  while (ok && at < count) {
    const uint32_t *op = from.words + at;
    size_t code = op[0] & 0xffff, length = op[0] >> 16;
    if (!(ok = length && length <= count - at))
      break;
    if (code == op_decorate && length > 7 && op[2] == linkage &&
        !memcmp(op + 3, name, sizeof name - 1)) {
      ok = !variable;
      variable = op[1];
    }
    /* Constants and variables have their id in the third word. */
    if (code >= 41 && code <= op_variable && length > 2 && op[2] < from.ids)
      from.starts[op[2]] = at;
    if (code == op_variable && length == 5 && op[2] == variable)
      ok = spvl_read_constant_(&from, op[4], 0);
    at += length;
  }
  free(from.words);
  free(from.starts);
  if (!ok)
    free(from.text);
  return ok ? from.text : NULL;
}

/* What follows `start` in the first record from `record` on that has it. */
static inline const char *spvl_find_(const char *record, const char *start) {
  for (; *record; record += strlen(record) + 1)
    if (!strncmp(record, start, strlen(start)))
      return record + strlen(start);
  return NULL;
}

static inline int spvl_takes_state_(const char *description,
                                    const char *kernel) {
  const char *name = spvl_find_(description, "kernel ");
  while (name && strcmp(name, kernel) != 0)
    name = spvl_find_(name + strlen(name) + 1, "kernel ");
  return name != NULL;
}

/* The bytes with which the state starts. Null for a version that this header
 * does not know, or if memory is short. */
static inline unsigned char *spvl_first_state_(const char *description,
                                               size_t *size) {
  const char *record, *version = spvl_find_(description, "version "),
                      *bytes = spvl_find_(description, "size ");
  unsigned char *state;
  char *digit = NULL;
  *size = bytes ? strtoul(bytes, NULL, 10) : 0;
  if (!version || strcmp(version, "1") != 0 || *size < sizeof(spvl_record_) ||
      !(state = (unsigned char *)calloc(*size, 1)))
    return NULL;
  for (record = description; *record; record += strlen(record) + 1) {
    size_t at =
        strncmp(record, "data ", 5) ? *size : strtoul(record + 5, &digit, 10);
    for (; at < *size && digit[0] && digit[1] && digit[2]; ++at, digit += 2) {
      char pair[3] = {digit[1], digit[2], 0};
      state[at] = (unsigned char)strtoul(pair, NULL, 16);
    }
  }
  return state;
}

/* The offset of the first heap in a state whose other parts have that size. */
static inline uint64_t spvl_heaps_at_(size_t size) {
  return (size + 127) & ~(size_t)127;
}

/* The loader would call through a null pointer for a function that the device's
 * version of OpenCL lacks. */
static inline cl_int spvl_create_(spvl_program *self, cl_context context,
                                  cl_device_id device, const void *il,
                                  size_t size) {
  typedef cl_program(CL_API_CALL * creator)(cl_context, const void *, size_t,
                                            cl_int *);
  char version[256] = "";
  cl_platform_id platform = NULL;
  creator create = NULL;
  cl_int status = CL_SUCCESS;
  void *extension;
  clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
#ifdef CL_VERSION_2_1
  if (strcmp(version, "OpenCL 2.1") >= 0)
    create = clCreateProgramWithIL;
#endif
  if (!create) {
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                    (void *)&platform, NULL);
    extension = clGetExtensionFunctionAddressForPlatform(
        platform, "clCreateProgramWithILKHR");
    memcpy((void *)&create, (const void *)&extension, sizeof create);
  }
  if (!create)
    return spvl_fail_(
        self, CL_INVALID_OPERATION,
        "the device has neither OpenCL 2.1 nor cl_khr_il_program");
  self->program = create(context, il, size, &status);
  return status ? spvl_fail_(self, status, "the device cannot load the module")
                : CL_SUCCESS;
}

static inline cl_int spvl_compile_(spvl_program *self, cl_device_id device,
                                   const char *options) {
  static const char exact[] = " -cl-fp32-correctly-rounded-divide-sqrt";
  cl_device_fp_config floats = 0;
  size_t size = strlen(options) + sizeof exact, used;
  char *text = (char *)malloc(size);
  cl_int status = CL_OUT_OF_HOST_MEMORY;
  clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats,
                  NULL);
  if (text) {
    snprintf(text, size, "%s%s", options,
             floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? exact : "");
    status = clBuildProgram(self->program, 1, &device, text, NULL, NULL);
    free(text);
  }
  if (!status)
    return CL_SUCCESS;
  spvl_fail_(self, status, "the device cannot build the module");
  size = 0;
  clGetProgramBuildInfo(self->program, device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                        &size);
  if ((text = (char *)calloc(size + 1, 1))) {
    clGetProgramBuildInfo(self->program, device, CL_PROGRAM_BUILD_LOG, size,
                          text, NULL);
    used = strlen(self->message);
    snprintf(self->message + used, sizeof self->message - used, "\n%s", text);
    free(text);
  }
  return status;
}

/* The public functions. *************************************************** */

/* Builds a module for one device. `options` go to clBuildProgram, and may be
 * null. Call spvl_release afterwards, whatever the result is. */
static inline cl_int spvl_build(spvl_program *self, cl_context context,
                                cl_device_id device, const void *il,
                                size_t size, const char *options) {
  size_t state_size = 0;
  unsigned char *state = NULL;
  cl_int status;
  memset(self, 0, sizeof *self);
  if (!(self->description = spvl_describe_(il, size)))
    return spvl_fail_(self, CL_INVALID_VALUE,
                      "this is no intact SPIR-V module");
  if (*self->description &&
      !(state = spvl_first_state_(self->description, &state_size)))
    return spvl_fail_(
        self, CL_INVALID_VALUE,
        "the module's state argument needs a newer launch.h, or more memory");
  if (!(status = spvl_create_(self, context, device, il, size)) &&
      !(status = spvl_compile_(self, device, options ? options : "")) &&
      state) {
    self->state =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                       state_size, state, &status);
    if (status)
      spvl_fail_(self, status, "the device has no room for the state");
  }
  free(state);
  return status;
}

/* Finds a variable that lives in the state, by its symbol's name. The host can
 * read or write it in the buffer `self->state`. Returns 0 if there is none. */
static inline int spvl_find_variable(const spvl_program *self, const char *name,
                                     size_t *offset, size_t *size) {
  const char *record = spvl_find_(self->description, "variable ");
  char *rest;
  for (; record;
       record = spvl_find_(record + strlen(record) + 1, "variable ")) {
    *offset = strtoul(record, &rest, 10);
    *size = strtoul(rest, &rest, 10);
    if (*rest && !strcmp(rest + 1, name))
      return 1;
  }
  return 0;
}

/* Makes room for a launch of that many work-items, if the module keeps its
 * heaps in the state. If their blocks may outlast a launch, the room cannot
 * grow later, so ask for that of the largest launch first. */
static inline cl_int spvl_reserve_heaps(spvl_program *self,
                                        cl_command_queue queue, size_t items) {
  const char *record = spvl_find_(self->description, "heap ");
  const cl_uint zero = 0;
  uint64_t place[2];
  size_t size, each;
  cl_context context = NULL;
  cl_int status;
  cl_mem grown;
  if (!record || items <= self->heaps)
    return CL_SUCCESS;
  if (self->heaps && strstr(record, " kept"))
    return spvl_fail_(self, CL_INVALID_OPERATION,
                      "the heaps of an earlier launch may be in use; call "
                      "spvl_reserve_heaps before the first");
  size = strtoul(spvl_find_(self->description, "size "), NULL, 10);
  each = strtoul(record, NULL, 10);
  place[0] = spvl_heaps_at_(size);
  place[1] = items;
  if (!each || items > (SIZE_MAX - place[0]) / each)
    return spvl_fail_(self, CL_INVALID_BUFFER_SIZE,
                      "the device has no room for the heaps");
  clGetMemObjectInfo(self->state, CL_MEM_CONTEXT, sizeof(cl_context),
                     (void *)&context, NULL);
  grown = clCreateBuffer(context, CL_MEM_READ_WRITE, place[0] + items * each,
                         NULL, &status);
  if (status)
    return spvl_fail_(self, status, "the device has no room for the heaps");
  if ((status = clFinish(queue)) ||
      (strstr(record, " kept") &&
       (status = clEnqueueFillBuffer(queue, grown, &zero, sizeof zero, place[0],
                                     items * each, 0, NULL, NULL))) ||
      (status = clEnqueueCopyBuffer(queue, self->state, grown, 0, 0, size, 0,
                                    NULL, NULL)) ||
      (status = clFinish(queue)) ||
      (status =
           clEnqueueWriteBuffer(queue, grown, CL_TRUE, sizeof(spvl_record_),
                                sizeof place, place, 0, NULL, NULL))) {
    clReleaseMemObject(grown);
    return spvl_fail_(self, status, "the device has no room for the heaps");
  }
  clReleaseMemObject(self->state);
  self->state = grown;
  self->heaps = items;
  return CL_SUCCESS;
}

/* Sets the kernel's state argument, if it has one. A host that enqueues the
 * kernel itself calls spvl_reserve_heaps and then this before, and spvl_check
 * afterwards. */
static inline cl_int spvl_prepare(spvl_program *self, cl_kernel kernel) {
  size_t size = 0;
  cl_uint count = 0;
  char *name;
  cl_int status =
      clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
  if (!status && self->state) {
    name = (char *)calloc(size + 1, 1);
    status = name ? clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name,
                                    NULL)
                  : CL_OUT_OF_HOST_MEMORY;
    if (!status && spvl_takes_state_(self->description, name)) {
      clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
      status = clSetKernelArg(kernel, count - 1, sizeof(cl_mem),
                              (const void *)&self->state);
    }
    free(name);
  }
  return status ? spvl_fail_(self, status, "the kernel cannot take its state")
                : CL_SUCCESS;
}

/* Waits for the queue. Returns SPVL_ITEM_FAILED if a work-item has failed since
 * the last check. Only a module compiled with --failures=state can tell that.
 */
static inline cl_int spvl_check(spvl_program *self, cl_command_queue queue) {
  const spvl_record_ none = {0, 0, {0, 0, 0}};
  spvl_record_ record = none;
  const char *cause;
  char site[32];
  cl_int status = clFinish(queue);
  if (!status && self->state)
    status = clEnqueueReadBuffer(queue, self->state, CL_TRUE, 0, sizeof record,
                                 &record, 0, NULL, NULL);
  if (!status && record.site)
    status = clEnqueueWriteBuffer(queue, self->state, CL_TRUE, 0, sizeof none,
                                  &none, 0, NULL, NULL);
  if (status)
    return spvl_fail_(self, status, "the device cannot return the state");
  self->failures = record.count;
  memcpy(self->item, record.item, sizeof record.item);
  self->message[0] = 0;
  if (!record.site)
    return CL_SUCCESS;
  snprintf(site, sizeof site, "site %lu ", (unsigned long)record.site);
  cause = spvl_find_(self->description, site);
  snprintf(self->message, sizeof self->message,
           "work-item %llu,%llu,%llu failed: %s; %lu in all",
           (unsigned long long)record.item[0],
           (unsigned long long)record.item[1],
           (unsigned long long)record.item[2],
           cause ? cause : "the record has been overwritten",
           (unsigned long)record.count);
  return SPVL_ITEM_FAILED;
}

/* Runs a kernel whose own arguments are set, and waits for it. `local` may be
 * null. Returns CL_SUCCESS, SPVL_ITEM_FAILED, or an error of OpenCL. */
static inline cl_int spvl_launch(spvl_program *self, cl_command_queue queue,
                                 cl_kernel kernel, cl_uint dimensions,
                                 const size_t *global, const size_t *local) {
  cl_event event = NULL;
  size_t items = 1;
  cl_uint axis;
  cl_int status;
  for (axis = 0; global && axis < dimensions && axis < 3; ++axis)
    items *= global[axis];
  if ((status = spvl_reserve_heaps(self, queue, items)) ||
      (status = spvl_prepare(self, kernel)))
    return status;
  status = clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global,
                                  local, 0, NULL, &event);
  if (status)
    return spvl_fail_(self, status, "the device cannot launch the kernel");
  /* When pocl cannot link a kernel, only the event tells. */
  clWaitForEvents(1, &event);
  status = CL_INVALID_EVENT;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                 &status, NULL);
  clReleaseEvent(event);
  if (status != CL_COMPLETE)
    return spvl_fail_(self, status < 0 ? status : CL_INVALID_EVENT,
                      "the device cannot run the kernel");
  return spvl_check(self, queue);
}

static inline void spvl_release(spvl_program *self) {
  if (self->state)
    clReleaseMemObject(self->state);
  if (self->program)
    clReleaseProgram(self->program);
  free(self->description);
  memset(self, 0, sizeof *self);
}

/* NOLINTEND(readability-identifier-naming, modernize-*) */

#endif
