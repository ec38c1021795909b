/* The table of every kernel of the fused distances. Define KERNELS as its name first. */
#ifndef ASC_PDIST_KERNELS_H
#define ASC_PDIST_KERNELS_H

#include "ops/pdist/template/dots.h"
#include "ops/pdist/template/panels.h"
#include "ops/pdist/template/strips.h"

const asc_pdist_kernels KERNELS = {.panels = panels_kernel,
                                   .strips = strips_kernel,
                                   .dots = dots_kernel,
                                   .merge = merge_kernel,
                                   .measure = measure_kernel,
                                   .panel_tiling = panel_tiling,
                                   .strip_tiling = {TILE_LEFTS, TILE_RIGHTS, SIDE, SIDE},
                                   .dot_tiling = {DOT_LEFTS, DOT_RIGHTS, GEMM_ROWS, GEMM_COLUMNS},
                                   .choose_unit = choose_unit,
                                   .lanes = LANES,
                                   .scale_bytes = sizeof(row_scale)};

#endif
