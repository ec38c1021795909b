# As the operators' repositories declare a kernel's tests: see docs/programs.md.
AddOpTestCase(scaled_add "ascend910B1" "-DDTYPE_X=float")
