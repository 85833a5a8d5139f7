// A HIP kernel with a virtual call and dynamic shared memory. Each work-item
// measures a shape, and writes the sum of its own area and its neighbour's.
// It declares what HIP's headers would, so that it needs no HIP installation.

#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
__device__ unsigned long get_local_id(unsigned);
__device__ unsigned long get_local_size(unsigned);
__device__ void barrier(unsigned);

struct Shape {
  __device__ virtual int area(int side) const = 0;
};
struct Square : Shape {
  __device__ int area(int side) const override { return side * side; }
};
struct Triangle : Shape {
  __device__ int area(int side) const override { return side * side / 2; }
};

extern __shared__ int areas[];

extern "C" __global__ void measure(int *sides) {
  unsigned long id = get_local_id(0);
  Square square;
  Triangle triangle;
  const Shape &shape = id % 2 ? static_cast<Shape &>(triangle) : square;
  areas[id] = shape.area(sides[id]);
  barrier(1);
  sides[id] = areas[id] + areas[(id + 1) % get_local_size(0)];
}
