/* Runs sum.c twice: with a row that is too long, and then on good data. */

#include <spirv-legalize/launch.h>

enum { ROWS = 3, VALUES = 6 };

static void require(cl_int status, const char *what) {
  if (status == CL_SUCCESS)
    return;
  fprintf(stderr, "%s (status %d)\n", what, status);
  exit(1);
}

static void build(spvl_program *program, cl_context context,
                  cl_device_id device, const char *path) {
  static char bytes[1 << 20];
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  require(spvl_build(program, context, device, bytes, size, NULL),
          program->message);
}

static cl_mem pass_buffer(cl_context context, cl_kernel kernel, cl_uint index,
                          void *data, size_t size) {
  cl_int status;
  cl_mem buffer =
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, data, &status);
  require(status, "cannot create a buffer");
  require(clSetKernelArg(kernel, index, sizeof(cl_mem), (const void *)&buffer),
          "cannot pass a buffer");
  return buffer;
}

static void run(spvl_program *program, cl_context context,
                cl_command_queue queue, cl_kernel kernel, cl_uint end) {
  cl_uint starts[ROWS + 1] = {0, 1, 3, end}, count = VALUES;
  cl_int values[VALUES] = {1, 2, 3, 4, 5, 6}, sums[ROWS] = {0};
  cl_mem buffers[] = {pass_buffer(context, kernel, 0, starts, sizeof starts),
                      pass_buffer(context, kernel, 1, values, sizeof values),
                      pass_buffer(context, kernel, 3, sums, sizeof sums)};
  require(clSetKernelArg(kernel, 2, sizeof count, &count),
          "cannot pass the count");

  size_t items = ROWS;
  cl_int status = spvl_launch(program, queue, kernel, 1, &items, NULL);
  if (status == SPVL_ITEM_FAILED)
    printf("%s\n", program->message);
  else
    require(status, program->message);

  require(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof sums, sums,
                              0, NULL, NULL),
          "cannot read the sums");
  printf("sums: %d %d %d\n", sums[0], sums[1], sums[2]);
  for (int at = 0; at < 3; ++at)
    clReleaseMemObject(buffers[at]);
}

int main(int count, char **words) {
  if (count != 2) {
    fprintf(stderr, "usage: %s sum.spv\n", words[0]);
    return 2;
  }
  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  require(clGetPlatformIDs(1, &platform, NULL), "there is no OpenCL platform");
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL),
          "there is no OpenCL device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  require(status, "cannot create a context");
  cl_command_queue queue =
      clCreateCommandQueueWithProperties(context, device, NULL, &status);
  require(status, "cannot create a queue");

  spvl_program program;
  build(&program, context, device, words[1]);
  cl_kernel kernel = clCreateKernel(program.program, "sum", &status);
  require(status, "the module has no kernel 'sum'");
  run(&program, context, queue, kernel, VALUES + 1);
  run(&program, context, queue, kernel, VALUES);

  clReleaseKernel(kernel);
  spvl_release(&program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
