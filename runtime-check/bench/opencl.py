"""The few OpenCL calls that timing a kernel needs."""

import ctypes as c
from typing import Any

DEVICE_TYPE_ALL, DEVICE_NAME, BUILD_LOG = 0xFFFFFFFF, 0x102B, 0x1183
QUEUE_PROFILING, PROFILING_START, PROFILING_END = 2, 0x1282, 0x1283
MEM_COPY_HOST_PTR = 1 << 5
GROUP_SIZE, BYTES_PER_ITEM = 64, 64


class Device:
    """The first device of the first platform. Handles live until the process ends."""

    def __init__(self) -> None:
        self.library = c.CDLL("libOpenCL.so.1")
        platform, self.device = c.c_void_p(), c.c_void_p()
        self.call("clGetPlatformIDs", 1, c.byref(platform), None)
        self.call("clGetDeviceIDs", platform, c.c_uint64(DEVICE_TYPE_ALL), 1, c.byref(self.device), None)
        self.context = self.create("clCreateContext", None, 1, c.byref(self.device), None, None)
        self.queue = self.create("clCreateCommandQueue", self.context, self.device, c.c_uint64(QUEUE_PROFILING))
        self.name = self.text("clGetDeviceInfo", self.device, DEVICE_NAME)

    def call(self, name: str, *arguments: Any) -> None:
        if status := getattr(self.library, name)(*arguments):
            raise RuntimeError(f"{name} failed with {status}")

    def create(self, name: str, *arguments: Any) -> c.c_void_p:
        function, status = getattr(self.library, name), c.c_int()
        function.restype = c.c_void_p
        handle = c.c_void_p(function(*arguments, c.byref(status)))
        if status.value:
            raise RuntimeError(f"{name} failed with {status.value}")
        return handle

    def text(self, name: str, *arguments: Any) -> str:
        answer = c.create_string_buffer(1 << 16)
        self.call(name, *arguments, c.c_size_t(len(answer)), answer, None)
        return answer.value.decode()

    def build(self, code: str | bytes, options: bytes = b"") -> c.c_void_p:
        """The kernel `run`."""
        return self.create("clCreateKernel", self.build_program(code, options), b"run")

    def build_program(self, code: str | bytes, options: bytes = b"") -> c.c_void_p:
        """Takes OpenCL C, or a SPIR-V module."""
        if isinstance(code, str):
            source = c.c_char_p(code.encode())
            program = self.create("clCreateProgramWithSource", self.context, 1, c.byref(source), None)
        else:
            program = self.create("clCreateProgramWithIL", self.context, code, c.c_size_t(len(code)))
        if self.library.clBuildProgram(program, 0, None, options, None, None):
            raise RuntimeError(self.text("clGetProgramBuildInfo", program, self.device, BUILD_LOG))
        return program

    def launch(self, kernel: c.c_void_p, data: bytes) -> tuple[bytes, int]:
        """The buffer after one launch, and the launch's nanoseconds."""
        size = c.c_size_t(len(data))
        buffer = self.create("clCreateBuffer", self.context, c.c_uint64(MEM_COPY_HOST_PTR), size, data)
        self.call("clSetKernelArg", kernel, 0, c.c_size_t(c.sizeof(buffer)), c.byref(buffer))
        items, group, event = c.c_size_t(len(data) // BYTES_PER_ITEM), c.c_size_t(GROUP_SIZE), c.c_void_p()
        grid = (1, None, c.byref(items), c.byref(group))
        self.call("clEnqueueNDRangeKernel", self.queue, kernel, *grid, 0, None, c.byref(event))
        result = c.create_string_buffer(len(data))
        self.call("clEnqueueReadBuffer", self.queue, buffer, 1, c.c_size_t(0), size, result, 0, None, None)
        self.call("clReleaseMemObject", buffer)
        start, end = c.c_uint64(), c.c_uint64()
        for moment, value in ((PROFILING_START, start), (PROFILING_END, end)):
            self.call("clGetEventProfilingInfo", event, moment, c.c_size_t(8), c.byref(value), None)
        return result.raw, end.value - start.value
