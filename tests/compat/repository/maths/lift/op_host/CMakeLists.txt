set(CHIPS "ascend910b" "ascend950")
add_modules_sources(OPTYPE lift DEPENDENCIES lift_utils COMPUTE_UNIT ${CHIPS} TILING_DIR arch22 arch35)
add_kernel_sources(COMPUTE_UNITS ascend910b OPTIONS -DBONUS=0)
add_kernel_sources(COMPUTE_UNITS ascend950 KERNEL_SRC arch35/lift.cpp)
