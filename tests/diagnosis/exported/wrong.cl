kernel void root() { undeclared; }
