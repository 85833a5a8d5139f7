int elsewhere(int);
kernel void run(global int *p) { *p = elsewhere(*p); }
