// The headers of HCCL and of shared memory between chips lead here.
#error "asccpu models one chip, and does not run operators that communicate between chips (HCCL)"
