// A kernel finds this as ../inc/step.h.
#pragma once

constexpr float STEP = 1;
